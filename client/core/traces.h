// Trails and density: what a user can lay over their own map. Both come from the animals in the
// picture, and cost nothing while they are off.
#pragma once

#include "core/geometry.h"
#include "core/motion.h"

enum {
    TRAIL_POINTS = 48,
    TRAIL_TICKS = 10,   // Between them.
    MAX_TRAILS = 1000,  // In a greater crowd, only some have one.
    REFRESH_TICKS = 3,  // The traces are made again this often.
    DENSITY_SIDE = 128, // Cells, at the most.
};

typedef struct {
    uint32_t id;
    Species species;
    int count;
    Point points[TRAIL_POINTS]; // The first is where the animal is, and the rest are ever older.
} Trail;

// Owns its lists. Starts as {0}.
typedef struct {
    bool shows_trails, shows_density; // For the caller to set.
    int hidden_scents;                // Likewise: a bit for each ScentKind.
    bool shows_contacts;              // Likewise: arrows for who infected whom.
    Gene gene;    // Likewise: the one whose histograms are shown, if the world has it,
    bool colours; // and whether coats show it.

    Trail *trails, *spare; // In order of id.
    int count;
    uint8_t density[DENSITY_SIDE * DENSITY_SIDE]; // The densest place has 255, if it is crowded.
    int side;                                     // Of that grid, which covers the world.
    uint64_t changes;                             // Rises whenever they are made again.

    Playhead playhead; // When that was.
    int64_t tick;
    bool had_trails, had_density;
} Traces;

void traces_free(Traces *traces);

// Brings them up to the poses. Trails are kept for the animals in `visible`, in terrain pixels; a
// rewind takes them back, and a jump ends them. Returns whether they have changed.
bool traces_follow(Traces *traces, const Motion *motion, const Playhead *at, Box visible);
