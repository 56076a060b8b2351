#include "common/settings.h"

#include <string.h>
#include <strings.h>

#include "common/assert.h"
#include "common/memory.h"

const SpeciesDefaults *settings_defaults(const Settings *settings, Species species, int model) {
    ASSERT(model >= FIRST_MODEL && model <= LATEST_MODEL);
    const SpeciesInfo *info = &settings->species[species];
    const Builtin *builtin =
        species < FIRST_SPECIES ? builtin_at(species) : builtin_named(info->name);
    return &(builtin ? builtin : builtin_at(info->stand_in))->defaults[model - FIRST_MODEL];
}

// A relation between two built-in species holds in any world that has both.
static void relate(Settings *settings, Species from, int from_index, Species to, int to_index) {
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        if (builtin_at(from_index)->info.relations[relation] & species_bit(to_index))
            settings->species[from].relations[relation] |= species_bit(to);
}

static Species add_builtin(Settings *settings, int index) {
    Species added = settings->species_count++;
    SpeciesInfo *info = &settings->species[added];
    *info = builtin_at(index)->info;
    memset(info->relations, 0, sizeof info->relations);
    for (Species other = 0; other <= added; other++) {
        int other_index = other < FIRST_SPECIES
                              ? other
                              : vocabulary_find(builtin_words(), settings->species[other].name);
        if (other_index < 0)
            continue;
        relate(settings, added, index, other, other_index);
        relate(settings, other, other_index, added, index);
    }
    const SpeciesDefaults *defaults = settings_defaults(settings, added, settings->model);
    memcpy(settings->params[added], defaults->params, sizeof defaults->params);
    memcpy(settings->habitats[added], defaults->habitats, sizeof defaults->habitats);
    return added;
}

Settings settings_initial(int model) {
    Settings settings = {model, .edge = EDGE_BOUNCE, .regrowth = DEFAULT_REGROWTH};
    for (int index = 0; index < FIRST_SPECIES; index++)
        add_builtin(&settings, index);
    return settings;
}

bool settings_have_usual_species(const Settings *settings) {
    bool usual = settings->species_count == FIRST_SPECIES;
    for (Species species = 0; usual && species < FIRST_SPECIES; species++) {
        SpeciesInfo info = builtin_at(species)->info;
        for (Relation relation = 0; relation < RELATION_COUNT; relation++)
            info.relations[relation] &= species_bit(FIRST_SPECIES) - 1;
        usual = species_same(&info, &settings->species[species]);
    }
    return usual;
}

Species settings_find_species(const Settings *settings, const char *name) {
    for (Species species = 0; species < settings->species_count; species++)
        if (strcasecmp(settings->species[species].name, name) == 0)
            return species;
    return -1;
}

Species settings_admit_species(Settings *settings, const char *name) {
    Species species = settings_find_species(settings, name);
    if (species >= 0 || settings->species_count == MAX_SPECIES)
        return species;
    int index = vocabulary_find(builtin_words(), name);
    return index < 0 ? -1 : add_builtin(settings, index);
}

static void refuse_species(const Settings *settings, const char *field, const char *name,
                           Error *err) {
    Word words[2 * MAX_SPECIES];
    Vocabulary known = {.rows = words, .stride = sizeof *words};
    for (Species species = 0; species < settings->species_count; species++)
        words[known.count++].name = settings->species[species].name;
    for (int index = 0; index < builtin_words()->count; index++)
        if (settings_find_species(settings, builtin_at(index)->word.name) < 0)
            words[known.count++] = builtin_at(index)->word;
    char list[sizeof err->message];
    error_set(err, ERROR_INVALID, "\"%s\" cannot be \"%s\": use %s.", field, name,
              vocabulary_list(&known, list, sizeof list));
}

const SpeciesInfo *settings_preview_species(const Settings *settings, const char *field,
                                            const char *name, Error *err) {
    Species species = settings_find_species(settings, name);
    if (species >= 0)
        return &settings->species[species];
    const Builtin *builtin = builtin_named(name);
    if (!builtin)
        refuse_species(settings, field, name, err);
    else if (settings->species_count == MAX_SPECIES)
        error_set(err, ERROR_FULL, "A world holds at most %d species.", MAX_SPECIES);
    else
        return &builtin->info;
    return NULL;
}

static bool same_values(const float *a, const float *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

bool settings_same(const Settings *a, const Settings *b) {
    for (Species species = 0; species < a->species_count; species++) {
        const Waypoint *one = &a->waypoints[species], *other = &b->waypoints[species];
        if (one->placed != other->placed || one->at.x != other->at.x || one->at.y != other->at.y ||
            !species_same(&a->species[species], &b->species[species]) ||
            !same_values(a->params[species], b->params[species], PARAM_COUNT))
            return false;
        for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
            if (!same_values(a->habitats[species][habitat], b->habitats[species][habitat],
                             BIOME_COUNT))
                return false;
    }
    return a->species_count == b->species_count && a->model == b->model && a->edge == b->edge &&
           a->foraging == b->foraging && a->regrowth == b->regrowth && a->newcomers == b->newcomers;
}

// It goes four bytes at a time, so that it need not know the settings: no two share such a word.
void settings_merge(Settings *settings, const Settings *old, const Settings *now) {
    for (size_t at = 0; at < sizeof *settings; at += sizeof(float))
        if (memcmp((const char *)old + at, (const char *)now + at, sizeof(float)) != 0)
            memcpy((char *)settings + at, (const char *)now + at, sizeof(float));
}

// Pairs that must stay in order, by at least `gap`. A chain is listed from its low end up.
static const struct {
    Param low, high;
    float gap;
} orders[] = {
    {PARAM_DANGER_ZONE, PARAM_COMFORT_ZONE, 1},
    {PARAM_COMFORT_ZONE, PARAM_FLOCKMATE_RANGE, 0},
    {PARAM_CRUISING_SPEED, PARAM_MAX_VELOCITY, 0},
};

void settings_set_param(Settings *settings, Species species, Param param, float value) {
    float *params = settings->params[species];
    bool rising = value > params[param];
    params[param] = value;
    for (size_t n = 0; n < COUNT_OF(orders); n++) {
        size_t i = rising ? n : COUNT_OF(orders) - 1 - n;
        float *low = &params[orders[i].low];
        float *high = &params[orders[i].high];
        if (*low + orders[i].gap <= *high)
            continue;
        if (rising)
            *high = *low + orders[i].gap;
        else
            *low = *high - orders[i].gap;
    }
}

static bool would_push(const float *params, Param param, float value) {
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if ((orders[i].low == param && value + orders[i].gap > params[orders[i].high]) ||
            (orders[i].high == param && params[orders[i].low] + orders[i].gap > value))
            return true;
    return false;
}

// Pushed are those that lie tight against it, or against another that is pushed.
void settings_reset_param(Settings *settings, Species species, Param param, float value) {
    float *params = settings->params[species];
    bool pushed[PARAM_COUNT] = {0};
    pushed[param] = true;
    for (size_t n = 0; n < 2 * COUNT_OF(orders); n++) {
        size_t i = n % COUNT_OF(orders);
        Param low = orders[i].low, high = orders[i].high;
        if (params[low] + orders[i].gap == params[high] && (pushed[low] || pushed[high]))
            pushed[low] = pushed[high] = true;
    }
    pushed[param] = false;
    settings_set_param(settings, species, param, value);
    const float *initial = settings_defaults(settings, species, settings->model)->params;
    for (int n = 0; n < 2 * PARAM_COUNT; n++) { // Twice, as one may stand in another's way.
        Param other = (Param)(n % PARAM_COUNT);
        if (pushed[other] && !would_push(params, other, initial[other]))
            params[other] = initial[other];
    }
}

static void move_defaults(float *values, const float *old, const float *new, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] == old[i])
            values[i] = new[i];
}

void settings_set_model(Settings *settings, int model) {
    for (Species species = 0; species < settings->species_count; species++) {
        const SpeciesDefaults *old = settings_defaults(settings, species, settings->model),
                              *new = settings_defaults(settings, species, model);
        float *params = settings->params[species];
        for (Param param = 0; param < PARAM_COUNT; param++)
            if (params[param] == old->params[param] &&
                !would_push(params, param, new->params[param]))
                params[param] = new->params[param];
        for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
            move_defaults(settings->habitats[species][habitat], old->habitats[habitat],
                          new->habitats[habitat], BIOME_COUNT);
    }
    settings->model = model;
}
