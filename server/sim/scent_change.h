// What becomes of the scent on the ground: it spreads, fades, is rubbed out, and is shown as a
// glow. It fades by whole numbers, so that it comes to an end.
#pragma once

#include "sim/world.h"
#include "terrain/stroke.h"

static inline void scent_follow_nests(World *world) {
    scents_follow_nests(&world->scents, &world->features, world->ground.size);
}

// One tick's spreading and fading. Once a second it calls scent_show().
void scent_step(World *world);

void scent_rub_out(World *world, const Stroke *stroke);

// Brings the glow among the world's features up to date.
void scent_show(World *world);
