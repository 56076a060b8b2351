// What the fuzz targets share. A target fails by an assertion, or by a sanitizer's report.
#pragma once

#include <assert.h>

#include "common/command.h"
#include "sim/world.h"

enum { FUZZ_WORLD_SIZE = 256 }; // That of the room which the seeds come from: see seeds.mjs.

// Each target defines this. The input is only borrowed.
void fuzz(Bytes input);

// A refusal must be words that can be shown.
void fuzz_check_refusal(const Error *err);

// A world that has passed its checks must step, be measured, and still pass them.
void fuzz_check_world(World *world);

// Makes an edit in a small world, if that accepts it, and checks the outcome.
void fuzz_try_edit(const Command *edit);
