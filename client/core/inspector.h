// What the selected animal sees and why it moves, as the server tells it: see "The inspector" in
// docs/http.md. It is asked for only when the moment in view has changed.
#pragma once

#include "core/http.h"
#include "core/labels.h"
#include "core/mirror.h"
#include "core/playback.h"
#include "core/sender.h"

enum { MAX_RULES = 16, MAX_NEIGHBOUR_KINDS = 8, MAX_NEIGHBOUR_IDS = 1000 };

typedef struct {
    Word word;
    Point used;                  // As seen on the map.
    float asked_size, used_size; // From 0 to 1, in three dimensions.
    int priority;                // The most urgent has the lowest.
} RuleUse;

typedef struct {
    Word word;
    int count;
    float range;
    uint32_t ids[MAX_NEIGHBOUR_IDS];
    int listed;
} Neighbours;

enum { PROBES = 3 };

// What an ant senses.
typedef struct {
    bool given;
    bool homing, carrying;
    Point probes[PROBES]; // To the left, ahead and to the right.
    float strengths[PROBES];
    const char *sees; // "nest", "food" or "".
} Smelling;

// An animal's own, and the means of its herd and of its species.
typedef struct {
    const char *label, *unit;
    float own, herd, all;
} GeneValues;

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
    RuleUse rule_uses[MAX_RULES]; // From the most urgent down.
    int rule_use_count;
    Smelling smell;
    GeneValues genes[GENE_COUNT];
    int gene_count;
    uint32_t parent, generation, has_infected;
} Inspection;

// Owns everything in it. Starts as {0}.
typedef struct {
    json_t *answer;
    Inspection inspection;
    // A bit for each rule that has asked this animal for something. Only those are among the
    // findings, and they stay there, so that no row jumps about.
    unsigned acted;
    Error trouble; // Why there are none. Its message is empty if they are only on their way.

    Request request;
    uint32_t id;   // What was last asked about,
    Moment moment; // and when in the world.
    bool paused;
    double asked_at;
} Inspector;

void inspector_free(Inspector *inspector);

// If a question is due, notes that it is being asked, and returns its route. Else that is empty.
Label inspector_next_route(Inspector *inspector, uint32_t id, const Mirror *mirror,
                           const Sender *sender);

// Takes the answer to it, which is safe on any value.
void inspector_take(Inspector *inspector, const Tables *tables, json_t *answer);

// Does both, over the network. Returns whether anything may look different.
bool inspector_poll(Inspector *inspector, uint32_t id, const Mirror *mirror, const Sender *sender,
                    Network *network);

// NULL unless they are about this animal.
static inline const Inspection *inspector_of(const Inspector *inspector, uint32_t id) {
    return id && inspector->inspection.id == id ? &inspector->inspection : NULL;
}
