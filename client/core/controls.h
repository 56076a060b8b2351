// The tables that this client shares with the page: tools, shortcuts, sliders' stops and colours.
#pragma once

#include <jansson.h>

// A table from assets/controls.json, which lasts as long as the program. For one thread only.
const json_t *controls(const char *table);

// The stops of a slider that has round numbers: how many, one of them, and the first that is not
// below a value.
int stops_count(const char *slider);
int stops_at(const char *slider, int stop);
int stops_find(const char *slider, double value);
