// A moment of a room as a scenario: the start of a group, a lesson or an experiment.
//
// The seed mostly just places the animals. So at the room's first tick, its edits stay commands,
// which another seed gives another outcome. At a later tick the scenario carries the world as it
// is, and only what is still to come can differ. Either way it is paused, and has the commands that
// the room's own scenario has timed for later. Nobody is steering in it.
#pragma once

#include "lab/scenario.h"

typedef struct {
    Moment moment;        // With a tick of ABSENT, it is as the room's scenario set it up.
    const World *world;   // That of the moment, if it is at hand.
    uint64_t seed_offset; // An edit that no longer fits, with the animals elsewhere, is left out.

    // Otherwise an edit that was undone is left out with its undo, which names the very animals
    // that it changes. Those that were added after it then land elsewhere than they did in the
    // room.
    bool exactly;
} StartingPoint;

// The scenario has a world, which keeps its tick. The caller frees it, also after a failure.
bool room_scenario(const char *path, StartingPoint point, Scenario *out, Error *err);

// The rest are for such a scenario.

// Whether the seed places all its animals.
bool scenario_starts_afresh(const Scenario *scenario);

// Makes its first tick 0.
void scenario_reset_clock(Scenario *scenario);

// Makes the edits of its first tick part of its world, if there are more than `most`.
void scenario_fold_edits(Scenario *scenario, int most);
