// A world to start from, and commands to give it as time passes: see docs/scenarios.md.
#pragma once

#include "common/file.h"
#include "sim/measures.h"
#include "timeline/timeline.h"

enum { MAX_SCENARIO_BYTES = 32 << 20, MAX_CUES = 200000 };

// Owns its world, its lesson, its labels, and its cues, which are in order of tick, and as written
// within a tick.
typedef struct Scenario {
    uint64_t seed;
    int model;                // ABSENT if it names none.
    char terrain[PATH_BYTES]; // A name in the terrain library, or else an image's path.
    char folder[PATH_BYTES];  // What that path is relative to. Empty if no file may be read.
    int size;
    float relief;
    Biome biome;
    World *world; // To start from, in place of the terrain and the biome; or NULL.
    Cue *cues;
    int cue_count;
    json_t *lesson; // From lesson_plan_read(), or NULL if it is not a lesson.
    json_t *labels; // See proto/labels.h. Those of its commands are here, and not in the cues.
} Scenario;

// Each checks everything but the terrain. On success the caller frees the scenario.
bool scenario_from_map(const json_t *map, Scenario *out, Error *err);
bool scenario_from_text(Bytes text, Scenario *out, Error *err);
bool scenario_from_file(const char *path, Scenario *out, Error *err);
void scenario_free(Scenario *scenario);

// The settings that it starts with, before any cue.
Settings scenario_settings(const Scenario *scenario);

// The same with every species that its cues invent, as each is first designed, and with all
// that each ever eats.
Settings scenario_all_species(const Scenario *scenario);

// Adds those that its world has, and those that its commands bring: of zones, genes and disease.
void scenario_measures(const Scenario *scenario, MeasureSet *out);

// Refuses to run until a tick that is before the scenario's first.
bool scenario_check_end(const Scenario *scenario, int64_t tick, Error *err);

// The world that it starts from, before any cue. `library` is the folder of uploaded
// terrains, or NULL. An image's notices are logged. The caller frees the world.
bool scenario_world(const Scenario *scenario, const char *library, World *out, Error *err);

// Applies the edits that are due at the world's tick. `*next` is the first cue not yet given: 0 at
// the start. With no playhead to act on, play and pause do nothing.
bool scenario_give_cues(const Scenario *scenario, World *world, int *next, Error *err);
