// What is on a world's map beside its animals and obstacles: fences, zones, members' own waypoints,
// ants' nests and food, who steers what, the look of the scent, histograms of genes and cases of
// disease. Each is a sorted list, which a world, its scenes and its viewers share. An `owner` is
// the member who made the thing, or 0.
#pragma once

#include "common/genes.h"
#include "common/limits.h"
#include "common/maths.h"
#include "common/sorted_list.h"
#include "common/species.h"
#include "common/words.h"

// One straight length. Its key is its ends.
typedef struct {
    Point from, to;
    int64_t owner;
} Fence;

#define SHORTEST_FENCE 0.25F // Pixels.

// A named area in which animals are counted. Its key is its name, in any letter case, and what it
// does not use of its arrays is zeros.
typedef struct {
    char name[NAME_BYTES + 3];
    int count;
    Point corners[MAX_ZONE_CORNERS];
    int64_t owner;
} Zone;

// What is measured of each species in each zone. The measure's name is the word, ':' and the
// zone's.
typedef enum { ZONE_HEAD_COUNT, ZONE_ENTRIES, ZONE_MEASURES } ZoneMeasure;

extern const Vocabulary zone_measure_words;
enum { MEASURE_NAME_BYTES = 16 + NAME_BYTES };

// Where one member's animals of a species head for, in place of that species' waypoint. Its key is
// its owner and its species, whose name is filled with zeros. While the world has no such species,
// it does nothing.
typedef struct {
    char species[SPECIES_NAME_BYTES];
    Point at;
    int64_t owner;
} OwnWaypoint;

typedef enum { SITE_NEST, SITE_FOOD, SITE_KINDS } SiteKind;

enum { SITE_RADIUS = 8 }; // Pixels, within which an ant has arrived.

// A nest or a pile of food. Its key is its id, which is given out with the obstacles'.
typedef struct {
    uint32_t id;
    SiteKind kind;
    Point at;
    int64_t loads; // That have been brought to a nest, or are left in a pile.
    int64_t owner;
} Site;

// What is measured of each member's own animals.
typedef enum { OWN_POPULATION, OWN_ENERGY, OWN_CATCHES, OWN_MEASURES } OwnMeasure;

typedef struct {
    Word word;
    const char *unit;
    unsigned needs; // Only species with these traits have a value.
} OwnMeasureInfo;

extern const OwnMeasureInfo own_measure_info[OWN_MEASURES];
extern const Vocabulary own_measure_words;

// Why a player no longer has the animal that they took.
typedef enum {
    LOSS_NONE,
    LOSS_EATEN,
    LOSS_STARVED,
    LOSS_FALLEN,
    LOSS_REMOVED,
    LOSS_DISEASE,
    LOSS_COUNT
} Loss;

// A member who has taken an animal, or entered a game. Its key is the member.
typedef struct {
    uint32_t animal;  // The id of the one that they steer, or 0.
    uint32_t catches; // By all that they have steered.
    Species species;  // Of the last that they took.
    Loss loss;
    Species eaten_by; // If that is the loss.
    uint16_t team;    // From 1, or 0.
    uint16_t entry;   // How many animals they have entered a game with, or 0.
    int64_t member;
} Player;

// The first leads home, and is laid on the way out. The second is laid on the way back from food.
typedef enum { SCENT_HOME, SCENT_FOOD, SCENT_KINDS } ScentKind;

enum { GLOW_SIDE = 16, GLOW_BITS = 4, GLOW_LEVELS = 1 << GLOW_BITS };

// A square of the picture of all the nests' scent. Those with none are left out.
typedef struct {
    uint32_t number;                       // Its key. They go in rows from the top left.
    uint8_t levels[GLOW_SIDE * GLOW_SIDE]; // GLOW_BITS for each kind, the first lowest.
} GlowTile;

// Pixels along the side of a tile's cell. A larger world's are coarser, to bound the picture's
// size.
static inline int glow_cell(int world_size) {
    return world_size <= 512 ? 4 : world_size <= 2048 ? 8 : 16;
}

static inline int glow_tiles_along(int world_size) {
    return divide_up(world_size, GLOW_SIDE * glow_cell(world_size));
}

enum { BINS_TO_1 = 16, HISTOGRAM_BINS = 3 * BINS_TO_1 };

// How many animals have each deviation. The first bin starts at LEAST_DEVIATION.
typedef struct {
    float mean;
    uint32_t counts[HISTOGRAM_BINS];
} Bins;

static inline uint32_t bins_total(const Bins *bins) {
    uint32_t total = 0;
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        total += bins->counts[bin];
    return total;
}

// One heritable gene of one species, which are its key. No rule reads it.
typedef struct {
    Species species;
    Gene gene;
    uint32_t turnover; // The species' births and deaths so far, when `start` was counted.
    Bins now, start;
} Histogram;

// An animal's falling sick. Its key is the tick and the animal. No rule reads it.
typedef struct {
    uint32_t tick;
    uint32_t animal, source; // Ids. The second gave it to the first, or is 0 if an edit did.
    uint16_t species, source_species;
    uint16_t x, y; // Where it was, in whole pixels.
} Case;

typedef enum {
    FEATURE_FENCES,
    FEATURE_ZONES,
    FEATURE_WAYPOINTS,
    FEATURE_SITES,
    FEATURE_PLAYERS,
    FEATURE_GLOW,
    FEATURE_HISTOGRAMS,
    FEATURE_CASES,
    FEATURE_LISTS,
} FeatureList;

#define LAYOUT_LISTS FEATURE_SITES  // The first three are the layout, which only edits change.
#define OWNED_LISTS FEATURE_PLAYERS // Each record of the first four ends with its owner.

extern const ListType feature_types[FEATURE_LISTS];

// Holds a reference to each list. Starts as {0}.
typedef struct {
    Blob *lists[FEATURE_LISTS];
} Features;

Features features_share(const Features *features);
void features_set(Features *features, const Features *to);
void features_free(Features *features);
bool features_same(const Features *a, const Features *b);
void features_disown(Features *features); // Makes them nobody's, or else drops them.

static inline int features_count(const Features *features, FeatureList list) {
    return list_count(&feature_types[list], features->lists[list]);
}

static inline const Fence *features_fence(const Features *features, int index) {
    return (const Fence *)features->lists[FEATURE_FENCES]->data + index;
}

static inline const Zone *features_zone(const Features *features, int index) {
    return (const Zone *)features->lists[FEATURE_ZONES]->data + index;
}

static inline const OwnWaypoint *features_waypoint(const Features *features, int index) {
    return (const OwnWaypoint *)features->lists[FEATURE_WAYPOINTS]->data + index;
}

static inline const Player *features_player(const Features *features, int index) {
    return (const Player *)features->lists[FEATURE_PLAYERS]->data + index;
}

static inline const Site *features_site(const Features *features, int index) {
    return (const Site *)features->lists[FEATURE_SITES]->data + index;
}

static inline const GlowTile *features_glow(const Features *features, int index) {
    return (const GlowTile *)features->lists[FEATURE_GLOW]->data + index;
}

static inline const Histogram *features_histogram(const Features *features, int index) {
    return (const Histogram *)features->lists[FEATURE_HISTOGRAMS]->data + index;
}

static inline const Case *features_case(const Features *features, int index) {
    return (const Case *)features->lists[FEATURE_CASES]->data + index;
}

// As list_change().
static inline void features_change(Features *features, FeatureList list, Buffer *gone,
                                   Buffer *more) {
    list_change(&feature_types[list], &features->lists[list], gone, more);
}

// Each gives NULL if there is none.
const Zone *features_find_zone(const Features *features, const char *name);
const Site *features_find_site(const Features *features, uint32_t id);
const OwnWaypoint *features_find_waypoint(const Features *features, int64_t owner,
                                          const char *species);
const Player *features_find_player(const Features *features, int64_t member);
const Player *features_find_steerer(const Features *features, uint32_t animal);
const Histogram *features_find_histogram(const Features *features, Species species, Gene gene);
const Case *features_find_case(const Features *features, uint32_t animal);
int features_count_cases_at(const Features *features, int64_t latest_tick); // They come last.

int features_count_sites(const Features *features, SiteKind kind);

static inline float fence_length(const Fence *fence) {
    return sqrtf(squared(fence->to.x - fence->from.x) + squared(fence->to.y - fence->from.y));
}

Aabb zone_bounds(const Zone *zone);

// By the even-odd rule, so where its outline crosses itself, what is enclosed twice is outside.
// `bounds` is its own.
bool zone_holds(const Zone *zone, Aabb bounds, Point point);
