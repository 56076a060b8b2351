#include "room/view.h"

#define STICKINESS 1.25F   // What is held may grow this much dearer than it took to get it.
#define SLOW_KEY_SECONDS 3 // The longest that regions which stand alone may tie up a slow link.

// Of a viewer's rate.
#define ANIMALS_SHARE 0.8F
#define MIXED_SHARE 0.55F // For animals, if there are herds beside them.
#define HERDS_SHARE 0.65F

enum {
    DEFAULT_PIXELS = 1024,
    CLOSE_WIDTH = 768,   // In a wider view, a few exact regions among the herds would look odd.
    SAMPLE_PIXELS = 100, // Of the screen, for each sample at least.
    LEAST_SAMPLES = 50,
};

bool view_read(const Command *command, View *out, Error *err) {
    int absent = !!isnan(command->x) + !!isnan(command->y) + !!isnan(command->width) +
                 !!isnan(command->height);
    if (absent % 4 != 0)
        return FAIL(err, ERROR_INVALID,
                    "A view needs all of \"x\", \"y\", \"width\" and \"height\", or none of them.");
    *out = absent ? (View){0} : (View){command->x, command->y, command->width, command->height};
    out->pixels = isnan(command->pixels) ? 0 : command->pixels;
    out->all = command->all;
    return true;
}

Extent view_extent(const View *view, int world_size) {
    float size = (float)world_size;
    View it = view->width > 0 && !view->all ? *view : (View){0, 0, size, size, view->pixels};
    Extent extent = {(int)CLAMP(it.x, 0, size - 1), (int)CLAMP(it.y, 0, size - 1),
                     (int)CLAMP(ceilf(it.x + it.width) - 1, 0, size - 1),
                     (int)CLAMP(ceilf(it.y + it.height) - 1, 0, size - 1)};
    extent.middle =
        (Point){(float)(extent.left + extent.right) / 2, (float)(extent.top + extent.bottom) / 2};
    extent.scale = view->all ? 1 : it.width / (it.pixels > 0 ? it.pixels : DEFAULT_PIXELS);
    return extent;
}

bool interest_same(const Interest *a, const Interest *b) {
    const View *one = &a->view, *other = &b->view;
    return one->x == other->x && one->y == other->y && one->width == other->width &&
           one->height == other->height && one->pixels == other->pixels && one->all == other->all &&
           a->held == b->held && a->level == b->level && a->slow_rate == b->slow_rate &&
           a->stalled == b->stalled;
}

int regions_by_distance(RegionSet regions, Point from, int world_size, int order[MAX_REGIONS]) {
    float distances[MAX_REGIONS];
    int count = 0, side = regions_per_side(world_size);
    for (int region = 0; region < side * side; region++) {
        if (!regions_have(regions, region))
            continue;
        int row = region / side, column = region % side;
        float distance = squared(((float)column + 0.5F) * (1 << REGION_SHIFT) - from.x) +
                         squared(((float)row + 0.5F) * (1 << REGION_SHIFT) - from.y);
        int place = count++;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            order[place] = order[place - 1];
        }
        distances[place] = distance;
        order[place] = region;
    }
    return count;
}

static RegionSet regions_in(const Extent *extent, int world_size) {
    RegionSet regions = 0;
    int side = regions_per_side(world_size);
    for (int row = extent->top >> REGION_SHIFT; row <= extent->bottom >> REGION_SHIFT; row++)
        for (int column = extent->left >> REGION_SHIFT; column <= extent->right >> REGION_SHIFT;
             column++)
            regions |= region_bit(row * side + column);
    return regions;
}

static int count_animals(const Census *census, RegionSet regions) {
    int count = 0;
    for (regions &= census->peopled; regions; regions &= regions - 1)
        count += census->counts[regions_first(regions)];
    return count;
}

static bool fits(const Interest *interest, const Census *census, RegionSet regions, float share) {
    float cost = 0;
    for (RegionSet left = regions & census->peopled; left; left &= left - 1) {
        int region = regions_first(left);
        cost += census->costs[region] * (regions_have(interest->held, region) ? 1 : STICKINESS);
    }
    return cost <= share * (float)interest_rate(interest) &&
           (!interest->slow_rate ||
            count_animals(census, regions & ~interest->held) * KEY_BYTES_EACH <=
                interest->slow_rate * SLOW_KEY_SECONDS);
}

static bool is_cheap(const Interest *interest, const Census *census, RegionSet all) {
    float limit = CHEAP_ANIMALS * (interest->held == all ? STICKINESS : 1);
    return (float)census->animals <= limit && fits(interest, census, all, ANIMALS_SHARE);
}

// Those that it has come first, so that a view that trembles on a border does not swap them.
static RegionSet nearest_that_fit(const Interest *interest, const Census *census,
                                  const Extent *extent, RegionSet seen) {
    enum { SLACK = 32 };
    Extent middle = {MAX((int)extent->middle.x - SLACK, extent->left),
                     MAX((int)extent->middle.y - SLACK, extent->top),
                     MIN((int)extent->middle.x + SLACK, extent->right),
                     MIN((int)extent->middle.y + SLACK, extent->bottom)};
    RegionSet central = regions_in(&middle, census->world_size), chosen = 0;
    const RegionSet ranks[] = {central & interest->held, central, seen & interest->held, seen};
    for (size_t rank = 0; rank < sizeof ranks / sizeof *ranks; rank++) {
        int order[MAX_REGIONS];
        int count = regions_by_distance(ranks[rank], extent->middle, census->world_size, order);
        for (int i = 0; i < count; i++)
            if (fits(interest, census, chosen | region_bit(order[i]), MIXED_SHARE))
                chosen |= region_bit(order[i]);
    }
    return chosen;
}

static int choose_level(const Interest *interest, const Census *census, const Extent *extent,
                        const Plan *plan) {
    float screen = (float)(extent->right - extent->left + 1) *
                   (float)(extent->bottom - extent->top + 1) / squared(extent->scale);
    float affordable = HERDS_SHARE * (float)interest_rate(interest) * SLOW_BEATS /
                       (FRAMES_PER_SECOND * SAMPLE_BYTES);
    float most = fminf(MAX_SAMPLES, affordable) / (plan->exact & census->peopled ? 2 : 1);
    most = fmaxf(fminf(most, screen / SAMPLE_PIXELS), LEAST_SAMPLES);
    int animals = count_animals(census, plan->seen), level = 0;
    while (level < HERD_LEVELS - 1 && (float)(animals >> level) > most)
        level++;
    bool only_just = (float)(animals >> level) * STICKINESS > most;
    return only_just && interest->level == level + 1 ? interest->level : level;
}

Plan view_plan(const Interest *interest, const Census *census) {
    RegionSet all = regions_all(census->world_size);
    if (interest->view.all || is_cheap(interest, census, all))
        return (Plan){all, all, .whole = true};

    Extent extent = view_extent(&interest->view, census->world_size);
    Plan plan = {regions_in(&extent, census->world_size)};
    if (fits(interest, census, plan.seen, ANIMALS_SHARE))
        plan.exact = plan.seen;
    else if (MAX(extent.right - extent.left, extent.bottom - extent.top) + 1 < CLOSE_WIDTH)
        plan.exact = nearest_that_fit(interest, census, &extent, plan.seen);
    plan.level = choose_level(interest, census, &extent, &plan);
    return plan;
}

float view_resting_cost(void) {
    return ANIMALS_SHARE * VIEWER_RATE / (STICKINESS * (PAUSED_ANIMALS + 1));
}
