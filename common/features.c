#include "common/features.h"

#include <stdlib.h>
#include <strings.h>

#include "common/ids.h"
#include "common/memory.h"
#include "common/text.h"

_Static_assert(sizeof(Fence) == 24 && sizeof(Site) == 32 && sizeof(GlowTile) == 260 &&
                   sizeof(OwnWaypoint) == 40 && sizeof(Player) == 32 && sizeof(Case) == 20 &&
                   sizeof(Zone) == NAME_BYTES + 15 + MAX_ZONE_CORNERS * sizeof(Point),
               "They have no padding");

static const Word zone_measure_info[ZONE_MEASURES] = {
    {"zone", "In", "How many are in this zone."},
    {"entries", "Entries to", "How many times one has come into this zone."},
};

const Vocabulary zone_measure_words = VOCABULARY("ZoneMeasure", zone_measure_info);

const OwnMeasureInfo own_measure_info[OWN_MEASURES] = {
    {{"mine", "My animals", "How many of one's own are alive, with their young."}, "animals"},
    {{"mine_energy", "My animals' energy", "All that one's own have left. A full animal has 100."},
     "units"},
    {{"catches", "My catches", "What one has caught while steering a hunter."},
     "animals",
     TRAIT_HUNTS},
};

const Vocabulary own_measure_words = VOCABULARY("OwnMeasure", own_measure_info);

static int compare_points(Point a, Point b) {
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int compare_fences(const void *left, const void *right) {
    const Fence *a = left, *b = right;
    int order = compare_points(a->from, b->from);
    return order ? order : compare_points(a->to, b->to);
}

static int compare_names(const void *left, const void *right) {
    return strcasecmp(left, right);
}

static int compare_wholes(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int compare_waypoints(const void *left, const void *right) {
    const OwnWaypoint *a = left, *b = right;
    return a->owner != b->owner ? compare_wholes(a->owner, b->owner)
                                : strcmp(a->species, b->species);
}

static int compare_players(const void *left, const void *right) {
    return compare_wholes(((const Player *)left)->member, ((const Player *)right)->member);
}

static int compare_histograms(const void *left, const void *right) {
    const Histogram *a = left, *b = right;
    return a->species != b->species ? a->species - b->species : (int)a->gene - (int)b->gene;
}

static int compare_cases(const void *left, const void *right) {
    const Case *a = left, *b = right;
    return a->tick != b->tick ? compare_wholes(a->tick, b->tick)
                              : compare_wholes(a->animal, b->animal);
}

const ListType feature_types[FEATURE_LISTS] = {
    [FEATURE_FENCES] = {sizeof(Fence), MAX_FENCES, compare_fences},
    [FEATURE_ZONES] = {sizeof(Zone), MAX_ZONES, compare_names},
    [FEATURE_WAYPOINTS] = {sizeof(OwnWaypoint), MAX_OWN_WAYPOINTS, compare_waypoints},
    [FEATURE_SITES] = {sizeof(Site), MAX_NESTS + MAX_PILES, ids_compare},
    [FEATURE_PLAYERS] = {sizeof(Player), MAX_PLAYERS, compare_players},
    [FEATURE_GLOW] = {sizeof(GlowTile), 16 * 16, ids_compare},
    [FEATURE_HISTOGRAMS] = {sizeof(Histogram), MAX_SPECIES *GENE_COUNT, compare_histograms},
    [FEATURE_CASES] = {sizeof(Case), MAX_CASES, compare_cases},
};

Features features_share(const Features *features) {
    for (FeatureList list = 0; list < FEATURE_LISTS; list++)
        blob_retain(features->lists[list]);
    return *features;
}

void features_set(Features *features, const Features *to) {
    for (FeatureList list = 0; list < FEATURE_LISTS; list++)
        if (features->lists[list] != to->lists[list])
            blob_replace(&features->lists[list], blob_retain(to->lists[list]));
}

void features_free(Features *features) {
    features_set(features, &(Features){0});
}

bool features_same(const Features *a, const Features *b) {
    for (FeatureList list = 0; list < FEATURE_LISTS; list++)
        if (!list_same(a->lists[list], b->lists[list]))
            return false;
    return true;
}

void features_disown(Features *features) {
    blob_replace(&features->lists[FEATURE_WAYPOINTS], NULL);
    for (FeatureList list = 0; list < OWNED_LISTS; list++) {
        const ListType *type = &feature_types[list];
        Buffer records = {0};
        for (int i = 0; i < features_count(features, list); i++) {
            buffer_put(&records, list_at(type, features->lists[list], i),
                       type->size - sizeof(int64_t));
            buffer_put(&records, &(int64_t){0}, sizeof(int64_t));
        }
        blob_replace(&features->lists[list], list_new(type, &records));
    }
}

static const void *find(const Features *features, FeatureList list, const void *key) {
    const ListType *type = &feature_types[list];
    const Blob *all = features->lists[list];
    return all ? bsearch(key, all->data, all->size / type->size, type->size, type->compare) : NULL;
}

const Zone *features_find_zone(const Features *features, const char *name) {
    return find(features, FEATURE_ZONES, name);
}

const Site *features_find_site(const Features *features, uint32_t id) {
    return find(features, FEATURE_SITES, &id);
}

const OwnWaypoint *features_find_waypoint(const Features *features, int64_t owner,
                                          const char *species) {
    OwnWaypoint key = {.owner = owner};
    TEXT_COPY(key.species, species);
    return find(features, FEATURE_WAYPOINTS, &key);
}

const Player *features_find_player(const Features *features, int64_t member) {
    return find(features, FEATURE_PLAYERS, &(Player){.member = member});
}

const Player *features_find_steerer(const Features *features, uint32_t animal) {
    for (int i = 0; i < features_count(features, FEATURE_PLAYERS); i++)
        if (features_player(features, i)->animal == animal)
            return features_player(features, i);
    return NULL;
}

const Histogram *features_find_histogram(const Features *features, Species species, Gene gene) {
    return find(features, FEATURE_HISTOGRAMS, &(Histogram){species, gene});
}

int features_count_cases_at(const Features *features, int64_t latest_tick) {
    int all = features_count(features, FEATURE_CASES), count = 0;
    while (count < all && features_case(features, all - 1 - count)->tick == latest_tick)
        count++;
    return count;
}

const Case *features_find_case(const Features *features, uint32_t animal) {
    for (int i = features_count(features, FEATURE_CASES); i-- > 0;)
        if (features_case(features, i)->animal == animal)
            return features_case(features, i);
    return NULL;
}

int features_count_sites(const Features *features, SiteKind kind) {
    int count = 0;
    for (int i = 0; i < features_count(features, FEATURE_SITES); i++)
        count += features_site(features, i)->kind == kind;
    return count;
}

Aabb zone_bounds(const Zone *zone) {
    return aabb_around(zone->corners, zone->count);
}

// Counts the sides that a ray to the right crosses. A point on a side that two zones share is in
// just one of them.
bool zone_holds(const Zone *zone, Aabb bounds, Point point) {
    if (!aabb_holds(bounds, point))
        return false;
    bool inside = false;
    for (int i = 0, before = zone->count - 1; i < zone->count; before = i++) {
        Point low = zone->corners[before], high = zone->corners[i];
        if ((low.y > point.y) == (high.y > point.y))
            continue;
        if (low.y > high.y)
            SWAP(low, high);
        inside ^= (point.x - low.x) * (high.y - low.y) < (high.x - low.x) * (point.y - low.y);
    }
    return inside;
}
