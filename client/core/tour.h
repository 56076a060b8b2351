// The tour that a first visit offers: short hints, each of which ends when it has been tried. They
// are those of assets/tour.json that suit the member.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "core/mirror.h"

enum { TOUR_OFFERED = -1, TOUR_OVER = 99 };

// Owns its hints.
typedef struct {
    const Mirror *mirror;
    json_t *hints;
    int place;           // TOUR_OFFERED, an index among all the hints, or TOUR_OVER.
    const json_t *goals; // The list that `met` is about.
    unsigned met;        // A bit for each goal.
} Tour;

typedef struct {
    const char *title, *text; // NULL unless the tour is under way.
    int number, count;        // From 1.
    bool has_goals;
    bool tried; // It stays up even so, as there is usually something to watch.
} Hint;

Tour tour_new(const Mirror *mirror);
void tour_free(Tour *tour);

Hint tour_hint(const Tour *tour);
void tour_go_to(Tour *tour, int place);
void tour_next(Tour *tour);

// Takes note of something that the user did: a command that was carried out, or else "zoom" or
// "select" with no map.
void tour_notice(Tour *tour, const char *action, const json_t *map);
