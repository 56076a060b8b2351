#include "common/settings.h"

#include <string.h>

#include "common/memory.h"

Settings settings_initial(int model) {
    Settings settings = {model, .edge = EDGE_BOUNCE, .regrowth = DEFAULT_REGROWTH};
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const SpeciesInfo *info = &species_info[species];
        memcpy(settings.habitats[species], info->habitat, sizeof info->habitat);
        if (model > FIRST_MODEL)
            memcpy(settings.habitats[species][HABITAT_LIKING], info->liking, sizeof info->liking);
        for (Param param = 0; param < PARAM_COUNT; param++) {
            const ParamInfo *row = &param_info[param];
            bool revised = model > FIRST_MODEL && row->revised[species] != 0;
            settings.params[species][param] = (revised ? row->revised : row->initial)[species];
        }
    }
    return settings;
}

static bool same_values(const float *a, const float *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

bool settings_same(const Settings *a, const Settings *b) {
    for (int species = 0; species < SPECIES_COUNT; species++) {
        const Waypoint *one = &a->waypoints[species], *other = &b->waypoints[species];
        if (one->placed != other->placed || one->at.x != other->at.x || one->at.y != other->at.y)
            return false;
        if (!same_values(a->params[species], b->params[species], PARAM_COUNT))
            return false;
        for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
            if (!same_values(a->habitats[species][habitat], b->habitats[species][habitat],
                             BIOME_COUNT))
                return false;
    }
    return a->model == b->model && a->edge == b->edge && a->foraging == b->foraging &&
           a->regrowth == b->regrowth && a->newcomers == b->newcomers;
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
    Settings initial = settings_initial(settings->model);
    for (int n = 0; n < 2 * PARAM_COUNT; n++) { // Twice, as one may stand in another's way.
        Param other = (Param)(n % PARAM_COUNT);
        if (pushed[other] && !would_push(params, other, initial.params[species][other]))
            params[other] = initial.params[species][other];
    }
}

static void move_defaults(float *values, const float *old, const float *new, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] == old[i])
            values[i] = new[i];
}

void settings_set_model(Settings *settings, int model) {
    Settings old = settings_initial(settings->model), new = settings_initial(model);
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const float *params = settings->params[species];
        for (Param param = 0; param < PARAM_COUNT; param++)
            if (params[param] == old.params[species][param] &&
                !would_push(params, param, new.params[species][param]))
                settings->params[species][param] = new.params[species][param];
        for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
            move_defaults(settings->habitats[species][habitat], old.habitats[species][habitat],
                          new.habitats[species][habitat], BIOME_COUNT);
    }
    settings->model = model;
}
