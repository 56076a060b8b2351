// How a benchmark in C gives its results: one line each on standard output, for table.mjs. The
// fields, between tabs, are what, the scene, the figure, its target, and "met" or "missed".
#pragma once

#include <stdio.h>

typedef struct {
    enum { BOUND_NONE, BOUND_AT_MOST, BOUND_AT_LEAST } bound;
    double limit; // In the figure's unit.
} Target;

#define NO_TARGET ((Target){BOUND_NONE})
#define AT_MOST(limit) ((Target){BOUND_AT_MOST, (limit)})
#define AT_LEAST(limit) ((Target){BOUND_AT_LEAST, (limit)})

typedef struct {
    char text[120];
} SceneLabel;

// `neighbours` is the mean for each animal, or 0 if it was not counted.
static inline SceneLabel report_scene(int size, int animals, double neighbours) {
    SceneLabel label;
    int length = snprintf(label.text, sizeof label.text, "%d world, %d animals", size, animals);
    if (neighbours > 0)
        snprintf(label.text + length, sizeof label.text - (size_t)length, ", %.1f neighbours",
                 neighbours);
    return label;
}

static inline void report(const char *what, SceneLabel scene, double figure, const char *unit,
                          Target target) {
    int decimals = figure < 10 ? 2 : figure < 100 ? 1 : 0;
    printf("%s\t%s\t%.*f %s\t", what, scene.text, decimals, figure, unit);
    if (target.bound == BOUND_AT_MOST)
        printf("≤ %g\t%s\n", target.limit, figure <= target.limit ? "met" : "missed");
    else if (target.bound == BOUND_AT_LEAST)
        printf("≥ %g\t%s\n", target.limit, figure >= target.limit ? "met" : "missed");
    else
        puts("\t");
}
