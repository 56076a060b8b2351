// Runs a built-in lesson from its own file, and keeps its measures at each second.
#pragma once

#include "lab/sweep.h"
#include "sim/measures.h"
#include "support/commands.h"
#include "support/test.h"

enum { MINUTE = 60, CYCLING = 20 * MINUTE }; // No run is longer.
enum { FRESH_SEED = 2001 };                  // No tuning used those from here on.

Scenario open_lesson(const char *name);

// Adds a command at the start, as a student would. It is written with ' for ".
PRINTF_LIKE(2) void give(Scenario *scenario, const char *format, ...);

// Frees the scenario. `changes` are written as for --vary, and end with NULL.
void observe(Scenario scenario, int seed, int seconds, const char *const *changes);
#define OBSERVE(scenario, seed, seconds, ...)                                                      \
    observe(scenario, seed, seconds, (const char *const[]){__VA_ARGS__, NULL})

extern void (*each_second)(const World *world); // A test may set it.

// The rest are about the last run.
double at(int second, Species species, Measure measure);
double mean(int from, int to, Species species, Measure measure); // After `from`, up to `to`.
double peak(int to, Species species, Measure measure);
double in_zone(int second, Species species, int zone,
               ZoneMeasure measure); // In the order of their names.
