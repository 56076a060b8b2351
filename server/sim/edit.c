#include "sim/edit.h"

#include "sim/clearance.h"
#include "sim/colony.h"
#include "sim/design.h"
#include "sim/epidemic.h"
#include "sim/erase.h"
#include "sim/fences.h"
#include "sim/inheritance.h"
#include "sim/players.h"
#include "sim/spawn.h"
#include "sim/waypoints.h"
#include "sim/zones.h"
#include "terrain/brush.h"

#define DEFAULT_STRENGTH 0.5F

// ---- Checking

static bool check_coordinate(const World *world, const char *field, float value, Error *err) {
    if (value >= 0 && value <= (float)world->ground.size)
        return true;
    return FAIL(err, ERROR_INVALID, "\"%s\" must be from 0 to %d in this world, not %g.", field,
                world->ground.size, value);
}

static bool check_point(const World *world, const Command *edit, Error *err) {
    return check_coordinate(world, "x", edit->x, err) && check_coordinate(world, "y", edit->y, err);
}

static bool check_room_for_animals(const World *world, const Command *edit, Error *err) {
    int limit = animal_limit(world->ground.size), room = limit - world->animals.count;
    if (spawn_count(edit) > room)
        return FAIL(err, ERROR_FULL,
                    "\"count\" is too high: this world holds %d animals, and has room for %d more.",
                    limit, room);
    if (spawn_count(edit) > UINT32_MAX - world->last_animal)
        return FAIL(err, ERROR_FULL, "This world has used up its ids for animals.");
    return true;
}

static Obstacle obstacle_of(const World *world, const Command *edit) {
    return (Obstacle){world->last_obstacle + 1, edit->obstacle, {edit->x, edit->y}};
}

// Of an obstacle, a nest or a pile.
static bool check_place_and_id(const World *world, const Command *edit, Error *err) {
    return check_point(world, edit, err) &&
           (world->last_obstacle < UINT32_MAX ||
            FAIL(err, ERROR_FULL, "This world has used up its ids for obstacles."));
}

static bool check_site(const World *world, const Command *edit, Error *err) {
    return check_place_and_id(world, edit, err) && colony_check_site(world, edit, err);
}

static bool check_obstacle(const World *world, const Command *edit, Error *err) {
    if (!check_place_and_id(world, edit, err))
        return false;
    if (world->obstacles.count >= MAX_OBSTACLES)
        return FAIL(err, ERROR_FULL, "A world holds at most %d obstacles.", MAX_OBSTACLES);
    Obstacle obstacle = obstacle_of(world, edit);
    if (!clearance_refuge(world, &obstacle, &(Point){0}))
        return FAIL(err, ERROR_FULL, "That obstacle would cover the last open ground.");
    return true;
}

// It need not be in the world yet.
static const SpeciesInfo *species_named(const World *world, const Command *edit, Error *err) {
    return settings_preview_species(&world->settings, "species", edit->species, err);
}

static bool check_param(const World *world, const Command *edit, Error *err) {
    const ParamInfo *info = &param_info[edit->param];
    if (!species_has_param(species_named(world, edit, err), edit->param))
        return FAIL(err, ERROR_INVALID, "\"param\" cannot be %s: the %s has no such parameter.",
                    info->word.name, edit->species);
    if (!(edit->value >= info->min && edit->value <= info->max))
        return FAIL(err, ERROR_INVALID, "\"value\" must be from %g to %g for %s, not %g.",
                    info->min, info->max, info->word.name, edit->value);
    if (info->whole && edit->value != floorf(edit->value))
        return FAIL(err, ERROR_INVALID, "\"value\" must be a whole number for %s, not %g.",
                    info->word.name, edit->value);
    return true;
}

static bool check_habitat(const World *world, const Command *edit, Error *err) {
    const SpeciesInfo *species = species_named(world, edit, err);
    bool given = false;
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++) {
        const HabitatInfo *info = &habitat_info[habitat];
        float value = edit->habitat[habitat];
        if (isnan(value))
            continue;
        given = true;
        if (!species_has_habitat(species, habitat))
            return FAIL(err, ERROR_INVALID, "\"%s\" cannot be set for the %s, which %s.",
                        info->word.name, edit->species,
                        info->needs == TRAIT_GRAZES ? PHRASE("eats only what it catches")
                                                    : PHRASE("flies over any ground"));
        if (value < info->min || value > info->max)
            return FAIL(err, ERROR_INVALID, "\"%s\" must be from %g to %g, not %g.",
                        info->word.name, info->min, info->max, value);
    }
    return given || FAIL(err, ERROR_INVALID,
                         "The command habitat needs \"liking\", \"drag\", \"grip\" or \"food\".");
}

static bool check_spawn(const World *world, const Command *edit, Error *err) {
    return check_point(world, edit, err) && check_room_for_animals(world, edit, err);
}

static bool check_waypoint(const World *world, const Command *edit, Error *err) {
    return check_point(world, edit, err) && waypoints_check(world, edit, err);
}

static bool check_infection(const World *world, const Command *edit, Error *err) {
    return (isnan(edit->x + edit->y) || check_point(world, edit, err)) &&
           epidemic_check_infection(world, edit, err);
}

static bool check_path(const World *world, const Command *edit, Error *err) {
    (void)world;
    return edit->path.count > 0 || FAIL(err, ERROR_INVALID, "\"points\" must not be empty.");
}

static bool check_regrowth(const World *world, const Command *edit, Error *err) {
    (void)world;
    return !(edit->regrowth < MIN_REGROWTH || edit->regrowth > MAX_REGROWTH) ||
           FAIL(err, ERROR_INVALID, "\"regrowth\" must be from %d to %d.", MIN_REGROWTH,
                MAX_REGROWTH);
}

static bool check_model(const World *world, const Command *edit, Error *err) {
    (void)world;
    return (edit->model >= FIRST_MODEL && edit->model <= LATEST_MODEL) ||
           FAIL(err, ERROR_INVALID, "\"model\" must be from %d to %d.", FIRST_MODEL, LATEST_MODEL);
}

// ---- Applying

static Species species_of(const World *world, const Command *edit) {
    return settings_find_species(&world->settings, edit->species);
}

static void place_obstacle(World *world, const Command *edit) {
    Obstacle obstacle = obstacle_of(world, edit);
    obstacles_append(&world->obstacles, obstacle);
    world->last_obstacle = obstacle.id;
    spawn_make_way(world, &obstacle);
}

static void paint(World *world, const Command *edit) {
    Stroke stroke = stroke_of(edit);
    brush_paint(&world->ground, &stroke, edit->biome);
    ground_seal(&world->ground);
}

static void fill(World *world, const Command *edit) {
    Point start = space_admit((Space){(float)world->ground.size}, (Point){edit->x, edit->y});
    brush_fill(&world->ground, start, edit->biome);
    ground_seal(&world->ground);
}

static void sculpt(World *world, const Command *edit) {
    Stroke stroke = stroke_of(edit);
    brush_sculpt(&world->ground, &stroke, edit->sculpt,
                 isnan(edit->strength) ? DEFAULT_STRENGTH : edit->strength);
    ground_seal(&world->ground);
}

static void set_param(World *world, const Command *edit) {
    (edit->reset ? settings_reset_param : settings_set_param)(
        &world->settings, species_of(world, edit), edit->param, edit->value);
}

static void set_edge(World *world, const Command *edit) {
    world->settings.edge = edit->edge;
    if (edit->edge == EDGE_WRAP)
        spawn_make_way(world, NULL); // Obstacles may now reach across the seam.
}

static void clear_pasture(World *world) {
    buffer_free(&world->pasture);
    for (int i = 0; i < world->animals.count; i++)
        world->animals.patch[i] = 0;
}

static void switch_foraging(World *world, const Command *edit) {
    world->settings.foraging = edit->on;
    if (!isnan(edit->regrowth))
        world->settings.regrowth = edit->regrowth;
    if (!edit->on)
        clear_pasture(world);
}

static void set_habitat(World *world, const Command *edit) {
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
        if (!isnan(edit->habitat[habitat]))
            world->settings.habitats[species_of(world, edit)][habitat][edit->biome] =
                edit->habitat[habitat];
}

static void switch_newcomers(World *world, const Command *edit) {
    world->settings.newcomers = edit->on;
}

static void set_model(World *world, const Command *edit) {
    settings_set_model(&world->settings, (int)edit->model);
}

// ---- The handlers. The species that an edit names is known, and by `apply` it is in the world,
// unless the edit may invent it.

typedef struct {
    bool (*check)(const World *world, const Command *edit, Error *err); // NULL if any will do.
    void (*apply)(World *world, const Command *edit);
    bool invents;
} Handler;

static const Handler spawn_handler = {check_spawn, spawn_animals};
static const Handler scatter_handler = {check_room_for_animals, spawn_animals};
static const Handler obstacle_handler = {check_obstacle, place_obstacle};
static const Handler paint_handler = {check_path, paint};
static const Handler fill_handler = {check_point, fill};
static const Handler sculpt_handler = {check_path, sculpt};
static const Handler erase_handler = {check_path, erase_apply};
static const Handler waypoint_handler = {check_waypoint, waypoints_place};
static const Handler clear_waypoint_handler = {waypoints_check, waypoints_clear};
static const Handler set_handler = {check_param, set_param};
static const Handler edge_handler = {NULL, set_edge};
static const Handler foraging_handler = {check_regrowth, switch_foraging};
static const Handler habitat_handler = {check_habitat, set_habitat};
static const Handler newcomers_handler = {NULL, switch_newcomers};
static const Handler model_handler = {check_model, set_model};
static const Handler species_handler = {design_check, design_apply, .invents = true};
static const Handler relation_handler = {design_check_relation, design_relate};
static const Handler remove_species_handler = {design_check_removal, design_remove};
static const Handler fence_handler = {fences_check, fences_build};
static const Handler gate_handler = {fences_check_gate, fences_cut_gate};
static const Handler zone_handler = {zones_check, zones_draw};
static const Handler remove_zone_handler = {zones_check_removal, zones_remove};
static const Handler nest_handler = {check_site, colony_place_site};
static const Handler food_handler = {check_site, colony_place_site};
static const Handler take_handler = {players_check_take, players_take};
static const Handler steer_handler = {players_check_steer, players_steer};
static const Handler release_handler = {NULL, players_release};
static const Handler steering_handler = {players_check_steering, players_steer_all};
static const Handler enter_handler = {players_check_place, players_enter};
static const Handler inherit_handler = {NULL, inheritance_set};
static const Handler disease_handler = {NULL, epidemic_set};
static const Handler infect_handler = {check_infection, epidemic_infect};
static const Handler vaccinate_handler = {epidemic_check_vaccination, epidemic_vaccinate};

static const Handler *const handlers[CMD_COUNT] = {
#define EDIT(KIND, name, ...) [CMD_##KIND] = &name##_handler,
#define COMMAND(...)
#include "common/commands.def"
};

bool edit_check(const World *world, const Command *edit, Error *err) {
    const Handler *handler = handlers[edit->kind];
    if (!handler)
        return FAIL(err, ERROR_INVALID, "\"cmd\" must be a command that changes the world.");
    return (!edit->species[0] || handler->invents || species_named(world, edit, err)) &&
           (!handler->check || handler->check(world, edit, err));
}

void edit_apply(World *world, const Command *edit) {
    ASSERT(handlers[edit->kind]);
    world_admit_species(world, edit->species);
    handlers[edit->kind]->apply(world, edit);
    if (edit->kind != CMD_STEER && edit->kind != CMD_STEERING) // Those come many times a second.
        inheritance_count(world);
}

void edit_take_settings(World *world, const Settings *settings) {
    bool starts_to_wrap = settings->edge == EDGE_WRAP && world->settings.edge != EDGE_WRAP;
    design_take_species(world, settings);
    world->settings = *settings;
    if (starts_to_wrap)
        spawn_make_way(world, NULL);
    if (!settings->foraging)
        clear_pasture(world);
}
