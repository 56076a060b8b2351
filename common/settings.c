#include "common/settings.h"

#include "common/memory.h"

Settings settings_initial(void) {
    Settings settings = {.edge = EDGE_BOUNCE, .regrowth = DEFAULT_REGROWTH};
    for (int species = 0; species < SPECIES_COUNT; species++)
        for (int param = 0; param < PARAM_COUNT; param++)
            settings.params[species][param] = param_info[param].initial[species];
    return settings;
}

bool settings_same(const Settings *a, const Settings *b) {
    for (int species = 0; species < SPECIES_COUNT; species++) {
        const Waypoint *one = &a->waypoints[species], *other = &b->waypoints[species];
        if (one->placed != other->placed || one->at.x != other->at.x || one->at.y != other->at.y)
            return false;
        for (int param = 0; param < PARAM_COUNT; param++)
            if (a->params[species][param] != b->params[species][param])
                return false;
    }
    return a->edge == b->edge && a->foraging == b->foraging && a->regrowth == b->regrowth;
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
