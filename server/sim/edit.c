#include "sim/edit.h"

#include <assert.h>

#include "sim/clearance.h"
#include "sim/erase.h"
#include "sim/spawn.h"

#define DEFAULT_STRENGTH 0.5F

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

static bool check_room_for_obstacle(const World *world, const Command *edit, Error *err) {
    if (world->obstacles.count >= MAX_OBSTACLES)
        return FAIL(err, ERROR_FULL, "A world holds at most %d obstacles.", MAX_OBSTACLES);
    if (world->last_obstacle == UINT32_MAX)
        return FAIL(err, ERROR_FULL, "This world has used up its ids for obstacles.");
    Obstacle obstacle = obstacle_of(world, edit);
    if (!clearance_refuge(world, &obstacle, &(Point){0}))
        return FAIL(err, ERROR_FULL, "That obstacle would cover the last open ground.");
    return true;
}

static bool check_param(const Command *edit, Error *err) {
    const ParamInfo *info = &param_info[edit->param];
    if (!species_has_param(edit->species, edit->param))
        return FAIL(err, ERROR_INVALID, "\"param\" cannot be %s: the %s has no such parameter.",
                    info->word.name, species_info[edit->species].word.name);
    if (!(edit->value >= info->min && edit->value <= info->max))
        return FAIL(err, ERROR_INVALID, "\"value\" must be from %g to %g for %s, not %g.",
                    info->min, info->max, info->word.name, edit->value);
    if (info->whole && edit->value != floorf(edit->value))
        return FAIL(err, ERROR_INVALID, "\"value\" must be a whole number for %s, not %g.",
                    info->word.name, edit->value);
    return true;
}

static bool check_habitat(const Command *edit, Error *err) {
    bool given = false;
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++) {
        const HabitatInfo *info = &habitat_info[habitat];
        float value = edit->habitat[habitat];
        if (isnan(value))
            continue;
        given = true;
        if (!species_has_habitat(edit->species, habitat))
            return FAIL(err, ERROR_INVALID, "\"%s\" cannot be set for the %s, which %s.",
                        info->word.name, species_info[edit->species].word.name,
                        species_is(edit->species, info->needs) ? "eats only what it catches"
                                                               : "flies over any ground");
        if (value < info->min || value > info->max)
            return FAIL(err, ERROR_INVALID, "\"%s\" must be from %g to %g, not %g.",
                        info->word.name, info->min, info->max, value);
    }
    return given || FAIL(err, ERROR_INVALID,
                         "The command habitat needs \"liking\", \"drag\", \"grip\" or \"food\".");
}

bool edit_check(const World *world, const Command *edit, Error *err) {
    switch (edit->kind) {
    case CMD_SPAWN:
        return check_point(world, edit, err) && check_room_for_animals(world, edit, err);
    case CMD_SCATTER:
        return check_room_for_animals(world, edit, err);
    case CMD_OBSTACLE:
        return check_point(world, edit, err) && check_room_for_obstacle(world, edit, err);
    case CMD_FILL:
    case CMD_WAYPOINT:
        return check_point(world, edit, err);
    case CMD_PAINT:
    case CMD_SCULPT:
    case CMD_ERASE:
        return edit->path.count > 0 || FAIL(err, ERROR_INVALID, "\"points\" must not be empty.");
    case CMD_SET:
        return check_param(edit, err);
    case CMD_FORAGING:
        return !(edit->regrowth < MIN_REGROWTH || edit->regrowth > MAX_REGROWTH) ||
               FAIL(err, ERROR_INVALID, "\"regrowth\" must be from %d to %d.", MIN_REGROWTH,
                    MAX_REGROWTH);
    case CMD_HABITAT:
        return check_habitat(edit, err);
    case CMD_MODEL:
        return (edit->model >= FIRST_MODEL && edit->model <= LATEST_MODEL) ||
               FAIL(err, ERROR_INVALID, "\"model\" must be from %d to %d.", FIRST_MODEL,
                    LATEST_MODEL);
    case CMD_CLEAR_WAYPOINT:
    case CMD_EDGE:
    case CMD_NEWCOMERS:
        return true;
    default:
        return FAIL(err, ERROR_INVALID, "\"cmd\" must be a command that changes the world.");
    }
}

static void place_obstacle(World *world, const Command *edit) {
    Obstacle obstacle = obstacle_of(world, edit);
    obstacles_append(&world->obstacles, obstacle);
    world->last_obstacle = obstacle.id;
    spawn_make_way(world, &obstacle);
}

static void edit_ground(Ground *ground, const Command *edit, const Stroke *stroke) {
    if (edit->kind == CMD_PAINT)
        brush_paint(ground, stroke, edit->biome);
    else if (edit->kind == CMD_FILL)
        brush_fill(ground, space_admit((Space){(float)ground->size}, (Point){edit->x, edit->y}),
                   edit->biome);
    else
        brush_sculpt(ground, stroke, edit->sculpt,
                     isnan(edit->strength) ? DEFAULT_STRENGTH : edit->strength);
    ground_seal(ground);
}

static void clear_waypoints(Settings *settings, int which) {
    for (int species = 0; species < SPECIES_COUNT; species++)
        if (which == ABSENT || which == species)
            settings->waypoints[species] = (Waypoint){0};
}

static void switch_foraging(World *world, const Command *edit) {
    world->settings.foraging = edit->on;
    if (!isnan(edit->regrowth))
        world->settings.regrowth = edit->regrowth;
    if (edit->on)
        return;
    buffer_free(&world->pasture);
    for (int i = 0; i < world->animals.count; i++)
        world->animals.patch[i] = 0;
}

static void set_habitat(Settings *settings, const Command *edit) {
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
        if (!isnan(edit->habitat[habitat]))
            settings->habitats[edit->species][habitat][edit->biome] = edit->habitat[habitat];
}

void edit_apply(World *world, const Command *edit) {
    Stroke stroke = {edit->shape == ABSENT ? SHAPE_CIRCLE : edit->shape, edit->size, edit->path};
    switch (edit->kind) {
    case CMD_SPAWN:
    case CMD_SCATTER:
        spawn_animals(world, edit);
        break;
    case CMD_OBSTACLE:
        place_obstacle(world, edit);
        break;
    case CMD_PAINT:
    case CMD_FILL:
    case CMD_SCULPT:
        edit_ground(&world->ground, edit, &stroke);
        break;
    case CMD_ERASE:
        if (edit->animal_id > 0 || edit->obstacle_id > 0)
            erase_named(world, edit->animal_id, edit->obstacle_id);
        else if (edit->size > 0)
            erase_under(world, &stroke);
        else
            erase_one(world, edit->path.points[0]);
        break;
    case CMD_WAYPOINT:
        world->settings.waypoints[edit->species] = (Waypoint){true, {edit->x, edit->y}};
        break;
    case CMD_CLEAR_WAYPOINT:
        clear_waypoints(&world->settings, edit->species);
        break;
    case CMD_SET:
        (edit->reset ? settings_reset_param : settings_set_param)(&world->settings, edit->species,
                                                                  edit->param, edit->value);
        break;
    case CMD_EDGE:
        world->settings.edge = edit->edge;
        if (edit->edge == EDGE_WRAP)
            spawn_make_way(world, NULL); // Obstacles may now reach across the seam.
        break;
    case CMD_FORAGING:
        switch_foraging(world, edit);
        break;
    case CMD_HABITAT:
        set_habitat(&world->settings, edit);
        break;
    case CMD_NEWCOMERS:
        world->settings.newcomers = edit->on;
        break;
    case CMD_MODEL:
        settings_set_model(&world->settings, (int)edit->model);
        break;
    default:
        assert(!"Not an edit");
    }
}
