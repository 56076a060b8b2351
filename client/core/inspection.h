// What the selected animal sees and why it moves, as the server tells it: see "The inspector" in
// docs/http.md. It is asked for only when the moment in view has changed.
#pragma once

#include "core/http.h"
#include "core/labels.h"
#include "core/playback.h"

enum { MAX_RULES = 16, MAX_NEIGHBOUR_KINDS = 8, MAX_NEIGHBOUR_IDS = 1000 };

typedef struct {
    Word word;
    Point used;                  // As seen on the map.
    float asked_size, used_size; // From 0 to 1, in three dimensions.
    int priority;                // The most urgent has the lowest.
} Urge;

typedef struct {
    Word word;
    int count;
    float range;
    uint32_t ids[MAX_NEIGHBOUR_IDS];
    int listed;
} Neighbours;

// Borrows its words from the answer.
typedef struct {
    uint32_t id, herd; // `id` is 0 if the answer was senseless.
    uint32_t target;   // 0 if it has none.
    int64_t tick;
    Point at, velocity;
    Species species;
    bool exact, informed;
    float speed, altitude, hunger, energy;
    float heading;                // Radians clockwise from the right.
    float view_angle, view_range; // Degrees to each side, and terrain pixels.
    int biome;                    // -1 if this build does not know it.
    float height, slope;
    Neighbours neighbours[MAX_NEIGHBOUR_KINDS];
    int kind_count;
    Urge urges[MAX_RULES]; // From the most urgent down.
    int urge_count;
} Findings;

// Owns everything in it. Starts as {0}.
typedef struct {
    json_t *answer;
    Findings findings;
    // A bit for each rule that has asked this animal for something. Only those are among the
    // findings, and they stay there, so that no row jumps about.
    unsigned acted;
    Error trouble; // Why there are none. Its message is empty if they are only on their way.

    Request request;
    uint32_t id; // What was last asked about,
    Spot spot;   // and when in the world.
    bool paused;
    double asked_at;
} Inspection;

void inspection_free(Inspection *inspection);

// If a question is due, notes that it is being asked, and returns its route. Else that is empty.
Label inspection_next_route(Inspection *inspection, const Session *session);

// Takes the answer to it, which is safe on any value.
void inspection_take(Inspection *inspection, json_t *answer);

// Does both, over the network. Returns whether anything may look different.
bool inspection_poll(Inspection *inspection, const Session *session, Network *network);

// NULL unless they are about this animal.
static inline const Findings *inspection_of(const Inspection *inspection, uint32_t id) {
    return id && inspection->findings.id == id ? &inspection->findings : NULL;
}
