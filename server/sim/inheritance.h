// Genes: how animals come by them, what they cost, how a coat hides, and their histograms.
#pragma once

#include "common/command.h"
#include "sim/world.h"

void inheritance_set(World *world, const Command *edit); // The handler of `inherit`.

// For an animal that has been enrolled. The second has been given its parent's INHERITED fields.
void inheritance_draw(World *world, int index);
void inheritance_pass_on(World *world, int parent, int young);

// What one animal uses to stay alive, as a multiple of what an ordinary one does. `usual` is the
// total of upkeep_of() for its species.
float inheritance_upkeep(const World *world, int index, float usual);

// The share of their range at which others notice an animal, if its shade is heritable.
float inheritance_visibility(const World *world, int index);

// Brings the histograms up to date. Each one's start follows it, until the first of its species is
// born or dies.
void inheritance_count(World *world);
