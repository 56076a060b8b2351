// Where the species stand in the food web's diagram, and their totals at the moment in view.
#pragma once

#include "core/http.h"
#include "core/mirror.h"
#include "core/sender.h"

enum { PLANTS = MAX_SPECIES }; // Stands for them, among species.

// For the listed species and the plants. `x` is a share of the width, and `y` counts rows from the
// top. Each species is a level above the highest that it eats.
typedef struct {
    Point places[PLANTS + 1];
    int rows;
} WebLayout;

WebLayout food_web_lay_out(const Tables *tables);

// `other` may be PLANTS.
bool food_web_relates(const SpeciesInfo *info, Relation relation, Species other);

// Owns everything in it. Starts as {0}.
typedef struct {
    json_t *measures;
    Request request;
    Moment asked;
    bool whole; // The answer is about that very moment.
    double asked_at;
} Totals;

void totals_free(Totals *totals);

// Call it while they are on show. Returns whether anything may look different.
bool totals_poll(Totals *totals, const Mirror *mirror, const Sender *sender, Network *network);

double totals_value(const Totals *totals, const char *species, const char *measure); // Or NAN.
int totals_kills(const Totals *totals, const char *hunter, const char *prey);
