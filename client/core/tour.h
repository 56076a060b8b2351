// The tour that a first visit offers: short hints, each of which ends when it has been tried.
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum { TOUR_OFFERED = -1, TOUR_OVER = 99, MAX_GOALS = 3 };

typedef struct {
    const char *title, *text;
    // Each must be met, in any order, by a command of its own: its name, and perhaps a field that
    // it must have, with that field's text.
    struct {
        const char *cmd, *field, *word;
    } goals[MAX_GOALS];
} Hint;

typedef struct {
    int place;    // TOUR_OFFERED, a hint's index, or TOUR_OVER.
    bool teacher; // Only teachers can choose a landscape.
    bool met[MAX_GOALS];
} Tour;

int tour_length(const Tour *tour);
const Hint *tour_hint(const Tour *tour); // NULL unless the tour is under way.
void tour_go_to(Tour *tour, int place);

// The hint stays up once it has been tried, as there is usually something to watch.
bool tour_tried(const Tour *tour);

// Takes note of something that the user did: a command that was carried out, or "zoom" with no map.
void tour_notice(Tour *tour, const char *cmd, const json_t *map);
