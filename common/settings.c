#include "common/settings.h"

#include <string.h>
#include <strings.h>

#include "common/assert.h"
#include "common/memory.h"
#include "common/text.h"

const SpeciesDefaults *settings_defaults(const Settings *settings, Species species, int model) {
    static const SpeciesDefaults none;
    ASSERT(model >= FIRST_MODEL && model <= LATEST_MODEL);
    const SpeciesInfo *info = &settings->species[species];
    return species_exists(info) ? &builtin_at(info->origin)->defaults[model - FIRST_MODEL] : &none;
}

Species settings_free_place(const Settings *settings) {
    if (settings->species_count < MAX_SPECIES)
        return settings->species_count;
    for (Species place = FIRST_SPECIES; place < MAX_SPECIES; place++)
        if (!species_exists(&settings->species[place]))
            return place;
    return -1;
}

bool settings_check_room(const Settings *settings, int wanted, Error *err) {
    for (Species species = 0; species < settings->species_count; species++)
        wanted += species_exists(&settings->species[species]);
    return wanted <= MAX_SPECIES ||
           FAIL(err, ERROR_FULL, "A world holds at most %d species. Remove one first.",
                MAX_SPECIES);
}

static Species take_place(Settings *settings) {
    Species place = settings_free_place(settings);
    ASSERT(place >= 0);
    settings->species_count = MAX(settings->species_count, place + 1);
    return place;
}

static void copy_place(Settings *to, Species place, const Settings *from, Species species) {
    to->species[place] = from->species[species];
    to->waypoints[place] = from->waypoints[species];
    memcpy(to->params[place], from->params[species], sizeof to->params[place]);
    memcpy(to->habitats[place], from->habitats[species], sizeof to->habitats[place]);
    memcpy(to->heredity[place], from->heredity[species], sizeof to->heredity[place]);
}

static const Settings no_species;

// A relation between two built-in species holds in any world that has both, and for their copies.
static void relate(Settings *settings, Species from, Species to) {
    SpeciesInfo *info = &settings->species[from];
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        species_relate(info, relation, to,
                       species_relates(&builtin_at(info->origin)->info, relation,
                                       settings->species[to].origin));
}

static Species add_builtin(Settings *settings, int index) {
    Species added = take_place(settings);
    SpeciesInfo *info = &settings->species[added];
    *info = builtin_at(index)->info;
    memset(info->relations, 0, sizeof info->relations);
    for (Species other = 0; other < settings->species_count; other++) {
        if (!species_exists(&settings->species[other]))
            continue;
        relate(settings, added, other);
        relate(settings, other, added);
    }
    const SpeciesDefaults *defaults = settings_defaults(settings, added, settings->model);
    memcpy(settings->params[added], defaults->params, sizeof defaults->params);
    memcpy(settings->habitats[added], defaults->habitats, sizeof defaults->habitats);
    return added;
}

Settings settings_initial(int model) {
    Settings settings = {model, .disease = usual_disease, .edge = EDGE_BOUNCE,
                         .regrowth = DEFAULT_REGROWTH};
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
    for (Species species = 0; name[0] && species < settings->species_count; species++)
        if (strcasecmp(settings->species[species].name, name) == 0)
            return species;
    return -1;
}

Species settings_admit_species(Settings *settings, const char *name) {
    Species species = settings_find_species(settings, name);
    if (species >= 0 || settings_free_place(settings) < 0)
        return species;
    int index = vocabulary_find(builtin_words(), name);
    return index < 0 ? -1 : add_builtin(settings, index);
}

const char *settings_list_species(const Settings *settings, char *out, size_t size) {
    Word words[2 * MAX_SPECIES];
    Vocabulary known = {.rows = words, .stride = sizeof *words};
    for (Species species = 0; species < settings->species_count; species++)
        if (species_exists(&settings->species[species]))
            words[known.count++].name = settings->species[species].name;
    for (int index = 0; index < builtin_words()->count; index++)
        if (settings_find_species(settings, builtin_at(index)->word.name) < 0)
            words[known.count++] = builtin_at(index)->word;
    return vocabulary_list(&known, out, size);
}

static void refuse_species(const Settings *settings, const char *field, const char *name,
                           Error *err) {
    char list[sizeof err->message];
    error_set(err, ERROR_INVALID, "\"%s\" cannot be \"%s\": use %s.", field, name,
              settings_list_species(settings, list, sizeof list));
}

const SpeciesInfo *settings_preview_species(const Settings *settings, const char *field,
                                            const char *name, Error *err) {
    Species species = settings_find_species(settings, name);
    if (species >= 0)
        return &settings->species[species];
    const Builtin *builtin = builtin_named(name);
    if (!builtin)
        refuse_species(settings, field, name, err);
    return builtin && settings_check_room(settings, 1, err) ? &builtin->info : NULL;
}

Species settings_copy_species(Settings *settings, Species like, const char *name) {
    Species copy = take_place(settings);
    copy_place(settings, copy, settings, like);
    settings->waypoints[copy] = (Waypoint){0};
    memset(settings->species[copy].name, 0, SPECIES_NAME_BYTES);
    TEXT_COPY(settings->species[copy].name, name);
    for (SpeciesInfo *it = settings->species; it < settings->species + settings->species_count;
         it++)
        for (Relation relation = 0; relation < RELATION_COUNT; relation++)
            species_relate(it, relation, copy, species_relates(it, relation, like));
    return copy;
}

void settings_remove_species(Settings *settings, Species species) {
    ASSERT(species >= FIRST_SPECIES);
    copy_place(settings, species, &no_species, 0);
    for (SpeciesInfo *it = settings->species; it < settings->species + settings->species_count;
         it++)
        for (Relation relation = 0; relation < RELATION_COUNT; relation++)
            species_relate(it, relation, species, false);
}

// A species that is only in `from` gets its own place, or else the first that is free.
static void choose_places(const Settings *from, const Settings *layout, Species *places) {
    SpeciesSet taken = 0;
    for (Species species = 0; species < from->species_count; species++) {
        places[species] = settings_find_species(layout, from->species[species].name);
        taken |= places[species] < 0 ? 0 : species_bit(places[species]);
    }
    for (Species species = 0; species < from->species_count; species++) {
        if (places[species] >= 0 || !species_exists(&from->species[species]))
            continue;
        places[species] = taken & species_bit(species) ? species_first(~taken) : species;
        taken |= species_bit(places[species]);
    }
}

void settings_arrange(Settings *settings, const Settings *layout) {
    const Settings from = *settings;
    Species places[MAX_SPECIES];
    choose_places(&from, layout, places);
    for (Species place = 0; place < MAX_SPECIES; place++)
        copy_place(settings, place, &no_species, 0);
    settings->species_count = layout->species_count;
    for (Species species = 0; species < from.species_count; species++) {
        Species place = places[species];
        if (place < 0)
            continue;
        copy_place(settings, place, &from, species);
        settings->species_count = MAX(settings->species_count, place + 1);
        for (Relation relation = 0; relation < RELATION_COUNT; relation++) {
            SpeciesSet *moved = &settings->species[place].relations[relation], left = *moved;
            for (*moved = 0; left; left &= left - 1)
                *moved |= species_bit(places[species_first(left)]);
        }
    }
}

unsigned settings_all_genes(const Settings *settings) {
    unsigned genes = 0;
    for (Species species = 0; species < settings->species_count; species++)
        genes |= settings_genes(settings, species);
    return genes;
}

Biome settings_home(const Settings *settings, Species species) {
    const float *liking = settings->habitats[species][HABITAT_LIKING];
    const float *food = settings->habitats[species][HABITAT_FOOD];
    Biome home = 0;
    for (Biome biome = 1; biome < BIOME_COUNT; biome++)
        if (liking[biome] != liking[home] ? liking[biome] > liking[home] : food[biome] > food[home])
            home = biome;
    return home;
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
            !same_values(a->params[species], b->params[species], PARAM_COUNT) ||
            memcmp((const char *)a->heredity[species], (const char *)b->heredity[species],
                   sizeof a->heredity[species]) != 0)
            return false;
        for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
            if (!same_values(a->habitats[species][habitat], b->habitats[species][habitat],
                             BIOME_COUNT))
                return false;
    }
    return a->species_count == b->species_count && a->model == b->model && a->edge == b->edge &&
           a->foraging == b->foraging && a->regrowth == b->regrowth &&
           a->newcomers == b->newcomers && disease_same(&a->disease, &b->disease);
}

// It goes four bytes at a time, so that it need not know the settings: no two share such a word.
void settings_merge(Settings *settings, const Settings *old, const Settings *now) {
    for (size_t at = 0; at < sizeof *settings; at += sizeof(float))
        if (memcmp((const char *)old + at, (const char *)now + at, sizeof(float)) != 0)
            memcpy((char *)settings + at, (const char *)now + at, sizeof(float));
    for (Species place = FIRST_SPECIES; place < MAX_SPECIES; place++)
        if (place >= settings->species_count || !species_exists(&settings->species[place]))
            copy_place(settings, place, &no_species, 0);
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
