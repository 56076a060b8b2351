#include "sim/design.h"

#include "common/memory.h"
#include "common/upkeep.h"
#include "sim/erase.h"
#include "sim/spawn.h"

// ---- Checking

static bool check_invention(const Settings *settings, const Command *edit, Error *err) {
    if (settings_find_species(settings, edit->species) >= 0 || builtin_named(edit->species))
        return FAIL(err, ERROR_CONFLICT,
                    builtin_named(edit->species)
                        ? "There is already a species named \"%s\". Choose another \"name\"."
                        : "There is already a species named \"%s\". Choose another \"name\", or "
                          "leave out \"like\" to change it.",
                    edit->species);
    bool brings_original = settings_find_species(settings, edit->other) < 0;
    return species_check_name("name", edit->species, err) &&
           settings_preview_species(settings, "like", edit->other, err) &&
           settings_check_room(settings, 1 + brings_original, err);
}

bool design_check(const World *world, const Command *edit, Error *err) {
    if (command_invents(edit))
        return check_invention(&world->settings, edit, err);
    if (builtin_named(edit->species))
        return FAIL(err, ERROR_CONFLICT,
                    "The %s is built in, and its design cannot change. Invent a species that is "
                    "\"like\" it.",
                    edit->species);
    return settings_find_species(&world->settings, edit->species) >= 0 ||
           FAIL(err, ERROR_INVALID,
                "There is no species \"%s\". To invent it, say what it is \"like\".",
                edit->species);
}

bool design_check_relation(const World *world, const Command *edit, Error *err) {
    const Settings *settings = &world->settings;
    bool given = false;
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        given |= edit->relations[relation] != ABSENT;
    int newcomers = (settings_find_species(settings, edit->species) < 0) +
                    (settings_find_species(settings, edit->other) < 0 &&
                     strcmp(edit->other, edit->species) != 0);
    return settings_preview_species(settings, "other", edit->other, err) &&
           settings_check_room(settings, newcomers, err) &&
           (given || FAIL(err, ERROR_INVALID,
                          "The command relation needs \"eats\", \"flees\" or \"follows\"."));
}

bool design_check_removal(const World *world, const Command *edit, Error *err) {
    Species species = settings_find_species(&world->settings, edit->species);
    if (species >= 0 && species < FIRST_SPECIES)
        return FAIL(err, ERROR_INVALID,
                    "The %s is in every world, and cannot be removed. A teacher can hide it.",
                    edit->species);
    int living = world_population(world, species);
    return living == 0 || edit->erase ||
           FAIL(err, ERROR_CONFLICT,
                living == 1
                    ? "The %s has %d living animal. Say \"erase\":true to remove it too."
                    : "The %s has %d living animals. Say \"erase\":true to remove them too.",
                edit->species, living);
}

// ---- Designing

// What every designed species starts with, whichever it is like, so that only its design tells.
static const struct {
    Param param;
    float value;
} life_cycle[] = {
    {PARAM_EFFORT_COST, 1},       {PARAM_APPETITE, 80},    {PARAM_FOOD_VALUE, 60},
    {PARAM_BREEDING_ENERGY, 60},  {PARAM_BIRTH_RATE, 2},   {PARAM_CROWD_LIMIT, 20},
    {PARAM_HUNGER_THRESHOLD, 10}, {PARAM_USUAL_NUMBER, 0},
};

#define PLANT_VALUE 15.0F // The energy in a full cell at home...
#define AWAY_SHARE 0.4F   // ...and the share of that which it gets elsewhere.
#define HOME_LIKING 0.5F
#define AGILITY 2.0F // Its acceleration, for each unit of its top speed.
#define MASS_PER_PIXEL 0.125F

// The first built-in species that has these traits.
static const Builtin *builtin_with(unsigned traits) {
    int index = 0;
    while (!species_is(&builtin_at(index)->info, traits))
        index++;
    return builtin_at(index);
}

static const SpeciesDefaults *usual_for(const Settings *settings, unsigned traits) {
    return &builtin_with(traits)->defaults[settings->model - FIRST_MODEL];
}

// It takes what only walkers have from the first species that moves as it now does.
static void set_flight(Settings *settings, Species species, bool flies) {
    SpeciesInfo *info = &settings->species[species];
    unsigned way = flies ? TRAIT_FLIES : TRAIT_WALKS;
    if (species_is(info, way))
        return;
    info->traits =
        (info->traits & ~(unsigned)(TRAIT_WALKS | TRAIT_FLIES | TRAIT_WADES | TRAIT_NESTS)) | way |
        (flies ? 0 : builtin_at(info->origin)->info.traits & TRAIT_NESTS);
    memset(info->haste, 0, sizeof info->haste);
    const SpeciesDefaults *usual = usual_for(settings, way);
    for (Param param = 0; param < PARAM_COUNT; param++)
        if (param_info[param].needs & TRAIT_WALKS || param == PARAM_WALL_RANGE)
            settings->params[species][param] = usual->params[param];
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
        if (habitat_info[habitat].needs & TRAIT_WALKS)
            memcpy(settings->habitats[species][habitat], usual->habitats[habitat],
                   sizeof usual->habitats[habitat]);
}

// At home it gets about as the first walker does on its best ground, and elsewhere as that one
// does.
static void set_home(Settings *settings, Species species, Biome home) {
    SpeciesInfo *info = &settings->species[species];
    float(*habitats)[BIOME_COUNT] = settings->habitats[species];
    if (species_is(info, TRAIT_WALKS)) {
        memcpy(habitats, usual_for(settings, TRAIT_WALKS)->habitats, sizeof settings->habitats[0]);
        memset(info->haste, 0, sizeof info->haste);
        habitats[HABITAT_DRAG][home] = habitats[HABITAT_DRAG][BIOME_GRASS];
        habitats[HABITAT_GRIP][home] = habitats[HABITAT_GRIP][BIOME_GRASS];
        info->traits &= ~(unsigned)TRAIT_WADES;
        info->traits |= biome_info[home].slope == SLOPE_FLOWS ? TRAIT_WADES : 0;
    }
    info->traits |= TRAIT_DESIGNED;
    habitats[HABITAT_LIKING][settings_home(settings, species)] = 0;
    habitats[HABITAT_LIKING][home] = HOME_LIKING;
}

static void set_grazing(Settings *settings, Species species, bool grazes) {
    SpeciesInfo *info = &settings->species[species];
    info->traits = (info->traits & ~(unsigned)TRAIT_GRAZES) | (grazes ? TRAIT_GRAZES : 0);
    Biome home = settings_home(settings, species);
    float yield = PLANT_VALUE / MAX(settings->params[species][PARAM_FOOD_VALUE], PLANT_VALUE);
    for (Biome biome = 0; biome < BIOME_COUNT; biome++)
        settings->habitats[species][HABITAT_FOOD][biome] =
            grazes ? yield * (biome == home ? 1 : AWAY_SHARE) : 0;
}

// Otherwise a grazer could escape them just by starting from a species that nothing eats.
static void expose_to_hunters(Settings *settings, Species species) {
    for (Species hunter = 0; hunter < settings->species_count; hunter++) {
        SpeciesInfo *info = &settings->species[hunter];
        if (species_is(info, TRAIT_INVENTED) || !species_is(info, TRAIT_HUNTS))
            continue;
        species_relate(info, RELATION_EATS, species, true);
        species_relate(&settings->species[species], RELATION_FLEES, hunter, true);
    }
}

static void set_top_speed(Settings *settings, Species species, float speed) {
    float *params = settings->params[species], old = params[PARAM_MAX_VELOCITY];
    float pace = old > 0 ? params[PARAM_CRUISING_SPEED] / old : 1;
    if (old > 0)
        params[PARAM_MAX_ACCELERATION] = MIN(params[PARAM_MAX_ACCELERATION] * (speed / old),
                                             param_info[PARAM_MAX_ACCELERATION].max);
    params[PARAM_MAX_VELOCITY] = speed;
    params[PARAM_CRUISING_SPEED] = MIN(pace * speed, speed);
}

// An invented hunter pays for each kind of prey, so what it eats stays its inventor's choice.
static void leave_diets_alone(Settings *settings, Species species) {
    for (Species hunter = FIRST_SPECIES; hunter < settings->species_count; hunter++)
        if (hunter != species && species_is(&settings->species[hunter], TRAIT_INVENTED))
            species_relate(&settings->species[hunter], RELATION_EATS, species, false);
}

static void start_design(Settings *settings, Species species) {
    float *params = settings->params[species];
    for (size_t i = 0; i < COUNT_OF(life_cycle); i++)
        params[life_cycle[i].param] = life_cycle[i].value;
    params[PARAM_METABOLISM] = upkeep_of_origin(settings, species);
    params[PARAM_MAX_ACCELERATION] = AGILITY * params[PARAM_MAX_VELOCITY];
    settings->species[species].mass = MASS_PER_PIXEL * settings->species[species].size;
    leave_diets_alone(settings, species);
}

// So that copies can be told apart until they are given colours of their own.
static uint32_t colour_for(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++)
        hash = maths_hash(hash, (uint8_t)*name);
    return colour_info[hash % COLOUR_COUNT].rgb;
}

static Species invent(World *world, const Command *edit) {
    Settings *settings = &world->settings;
    Species species =
        settings_copy_species(settings, world_admit_species(world, edit->other), edit->species);
    world_forget_species(world, species);
    SpeciesInfo *info = &settings->species[species];
    info->traits |= TRAIT_INVENTED;
    info->colour = colour_for(edit->species);
    info->owner = command_owner(edit);
    if (edit->biome != ABSENT)
        start_design(settings, species);
    return species;
}

static void set_body(Settings *settings, Species species, const Command *edit) {
    SpeciesInfo *info = &settings->species[species];
    if (edit->colour != ABSENT)
        info->colour = (uint32_t)edit->colour;
    if (edit->look != ABSENT)
        info->look = edit->look;
    if (edit->marking != ABSENT)
        info->marking = edit->marking;
    if (!isnan(edit->size))
        species_resize(info, edit->size);
    if (!isnan(edit->mass))
        info->mass = edit->mass;
    if (edit->flies != ABSENT)
        set_flight(settings, species, edit->flies);
    if (!isnan(edit->top_speed))
        set_top_speed(settings, species, edit->top_speed);
    if (!isnan(edit->sight)) {
        settings_set_param(settings, species, PARAM_FLOCKMATE_RANGE, edit->sight);
        settings_set_param(settings, species, PARAM_FOOD_RANGE, edit->sight);
    }
}

static void set_way_of_life(Settings *settings, Species species, const Command *edit) {
    bool grazed = species_is(&settings->species[species], TRAIT_GRAZES);
    bool grazes = edit->grazes == ABSENT ? grazed : edit->grazes, moves = edit->biome != ABSENT;
    if (moves)
        set_home(settings, species, edit->biome);
    if (moves || grazes != grazed)
        set_grazing(settings, species, grazes);
    if (grazes && (!grazed || (moves && command_invents(edit))))
        expose_to_hunters(settings, species);
}

// Those that no longer fly come down, and not inside an obstacle.
static void land_animals(World *world, Species species, const SpeciesInfo *was) {
    Animals *animals = &world->animals;
    if (!species_is(was, TRAIT_FLIES) || !species_is(world_species(world, species), TRAIT_WALKS))
        return;
    for (int i = 0; i < animals->count; i++)
        if (animals->species[i] == species)
            animals->z[i] = animals->vz[i] = 0;
    spawn_free_the_trapped(world);
}

void design_apply(World *world, const Command *edit) {
    Settings *settings = &world->settings;
    Species species = command_invents(edit) ? invent(world, edit)
                                            : settings_find_species(settings, edit->species);
    SpeciesInfo was = settings->species[species];
    set_body(settings, species, edit);
    set_way_of_life(settings, species, edit);
    land_animals(world, species, &was);
}

void design_relate(World *world, const Command *edit) {
    Settings *settings = &world->settings;
    Species species = settings_find_species(settings, edit->species);
    Species other = world_admit_species(world, edit->other);
    SpeciesInfo *info = &settings->species[species];
    int eats = edit->relations[RELATION_EATS];
    if (edit->feared && eats != ABSENT && (eats || species_relates(info, RELATION_EATS, other)))
        species_relate(&settings->species[other], RELATION_FLEES, species, eats);
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        if (edit->relations[relation] != ABSENT)
            species_relate(info, relation, other, edit->relations[relation]);
    world_mend_references(world);
}

// Its totals stay in its place, for an undo to find.
void design_remove(World *world, const Command *edit) {
    Species species = settings_find_species(&world->settings, edit->species);
    erase_species(world, species);
    settings_remove_species(&world->settings, species);
}

void design_take_species(World *world, const Settings *settings) {
    Settings old = world->settings, *own = &world->settings;
    bool same = old.species_count == settings->species_count;
    for (Species species = 0; same && species < old.species_count; species++)
        same = species_same(&old.species[species], &settings->species[species]);
    if (same)
        return;
    for (Species place = FIRST_SPECIES; place < old.species_count; place++) {
        if (strcmp(old.species[place].name, settings->species[place].name) != 0)
            erase_species(world, place);
        if (place >= settings->species_count)
            world_forget_species(world, place);
    }
    own->species_count = settings->species_count;
    memcpy(own->species, settings->species, sizeof own->species);
    memcpy(own->params, settings->params, sizeof own->params);
    memcpy(own->heredity, settings->heredity, sizeof own->heredity);
    memcpy(own->habitats, settings->habitats, sizeof own->habitats);
    for (Species species = FIRST_SPECIES; species < own->species_count; species++)
        land_animals(world, species, &old.species[species]);
    world_mend_references(world);
}
