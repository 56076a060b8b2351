#include "sim/zones.h"

#include "common/text.h"

static Zone zone_of(const World *world, const Command *edit) {
    Zone zone = {.count = edit->path.count, .owner = command_owner(edit)};
    TEXT_COPY(zone.name, edit->name);
    float size = (float)world->ground.size;
    for (int i = 0; i < zone.count; i++)
        zone.corners[i] = (Point){CLAMP(edit->path.points[i].x, 0, size) + 0.0F, // Never -0.
                                  CLAMP(edit->path.points[i].y, 0, size) + 0.0F};
    return zone;
}

// It may cross itself, so the triangles of its fan must not cancel.
static bool has_area(const Zone *zone) {
    const Point *at = zone->corners;
    float twice = 0;
    for (int i = 2; i < zone->count; i++)
        twice += fabsf((at[i - 1].x - at->x) * (at[i].y - at->y) -
                       (at[i - 1].y - at->y) * (at[i].x - at->x));
    return twice >= 2;
}

bool zones_check(const World *world, const Command *edit, Error *err) {
    if (edit->path.count > MAX_ZONE_CORNERS)
        return FAIL(err, ERROR_LIMIT, "A zone's \"points\" may be %d, not %d.", MAX_ZONE_CORNERS,
                    edit->path.count);
    Zone zone = zone_of(world, edit);
    if (!has_area(&zone))
        return FAIL(err, ERROR_INVALID,
                    "A zone needs three or more \"points\", which must enclose some of the world.");
    return features_count(&world->features, FEATURE_ZONES) < MAX_ZONES ||
           features_find_zone(&world->features, edit->name) ||
           FAIL(err, ERROR_FULL, "A world holds at most %d zones. Remove one first.", MAX_ZONES);
}

// Its entries stay in the world, for an undo or a new zone of that name to find.
void zones_remove(World *world, const Command *edit) {
    const Zone *zone = features_find_zone(&world->features, edit->name);
    Buffer gone = {0};
    buffer_put(&gone, zone, zone ? sizeof *zone : 0);
    features_change(&world->features, FEATURE_ZONES, &gone, NULL);
}

// One that is redrawn keeps its name as it was written, its owner and its entries.
void zones_draw(World *world, const Command *edit) {
    Zone zone = zone_of(world, edit);
    const Zone *old = features_find_zone(&world->features, edit->name);
    if (old) {
        memcpy(zone.name, old->name, sizeof zone.name);
        zone.owner = old->owner;
    }
    zones_remove(world, edit);
    Buffer more = {0};
    buffer_put(&more, &zone, sizeof zone);
    features_change(&world->features, FEATURE_ZONES, NULL, &more);
}

bool zones_check_removal(const World *world, const Command *edit, Error *err) {
    return features_find_zone(&world->features, edit->name) ||
           FAIL(err, ERROR_NOT_FOUND, "There is no zone \"%s\".", edit->name);
}

static uint32_t count_entries(const Zone *zone, Aabb bounds, const Population *population) {
    uint32_t entries = 0;
    for (int slot = 0; slot < population->count; slot++) {
        const GridEntry *was = &population->grid.entries[slot];
        const Outcome *is = &population->outcomes[slot];
        Point at = {is->x, is->y};
        entries += aabb_holds(bounds, at) && zone_holds(zone, bounds, at) &&
                   !zone_holds(zone, bounds, (Point){was->x, was->y});
    }
    return entries;
}

void zones_count_entries(const StepContext *step, World *world) {
    for (int i = 0; i < features_count(&world->features, FEATURE_ZONES); i++) {
        const Zone *zone = features_zone(&world->features, i);
        Aabb bounds = zone_bounds(zone);
        for (Species species = 0; species < world->settings.species_count; species++) {
            uint32_t entries = count_entries(zone, bounds, &step->populations[species]);
            if (entries > 0)
                world_zone_tally(world, zone->name)->entries[species] += entries;
        }
    }
}
