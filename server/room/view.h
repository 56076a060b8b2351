// What a viewer looks at, and what of that it can afford: see "Views" in docs/protocol.md.
// The room and the network each work out a viewer's plan, from the same interest and the same
// census. So the room has encoded just what the network will want to send.
#pragma once

#include "common/command.h"
#include "proto/overview.h"

enum {
    VIEWER_RATE = 100000, // Bytes a second. With every header, that is under 1 Mbit/s.
    SLOW_BEATS = 6,      // Between the frames of the slow stream, and between samples of the herds.
    KEY_BYTES_EACH = 13, // About what an animal takes in a region that stands alone.
    CHEAP_ANIMALS = 3000,   // A world of no more is sent whole.
    PAUSED_ANIMALS = 25000, // In view at once, while they cost nothing to keep up.
    MAX_SAMPLES = 4000,
    CLASSROOM_SIZE = 1024, // The ground of a world no larger is sent whole.
};

// As the command gives it. {0} is the whole world.
typedef struct {
    float x, y, width, height, pixels;
    bool all;
} View;

// From a hello or a view.
bool view_read(const Command *command, View *out, Error *err);

// A view, within a world.
typedef struct {
    int left, top, right, bottom; // The last two are the last pixels in it.
    Point middle;
    float scale; // Terrain pixels to a screen pixel.
} Extent;

Extent view_extent(const View *view, int world_size);

// The animals of one picture, counted.
typedef struct {
    int world_size, animals;
    int population[MAX_SPECIES];
    RegionSet peopled;
    int counts[MAX_REGIONS];
    float costs[MAX_REGIONS]; // Bytes a second, to keep a viewer up with each.
} Census;

// What a connection asks of the room. {0} is a newcomer who has said nothing.
typedef struct {
    View view;
    RegionSet held; // The regions that it has exactly, and can build on.
    int level;      // Of the herds that it was last sent.
    int slow_rate;  // Bytes a second, if it is on the slow stream. Else 0.
    bool stalled;   // It is not reading, so nothing need be made for it.
} Interest;

bool interest_same(const Interest *a, const Interest *b);

static inline int interest_rate(const Interest *interest) {
    return interest->slow_rate ? interest->slow_rate : VIEWER_RATE;
}

typedef struct {
    RegionSet seen, exact; // In view; and to be sent animal by animal.
    bool whole;            // It gets every region at once, and never herds.
    int level;             // Of the herds that stand in for what it lacks.
} Plan;

Plan view_plan(const Interest *interest, const Census *census);

// The cost of an animal in a paused world, at which PAUSED_ANIMALS just fit.
float view_resting_cost(void);

// Puts the regions in order of their distance from a point, and returns how many there are.
int regions_by_distance(RegionSet regions, Point from, int world_size, int order[MAX_REGIONS]);
