// What people call each species, and whether a teacher has hidden it. This lies outside a room's
// history, so that no rewind brings back a label that has been changed.
//
// It is a map, by the species' names, of maps with any of "label", a user's text; "hidden"; and
// "fixed", which says that a teacher gave the label. NULL stands for an empty one.
#pragma once

#include <jansson.h>

#include "common/error.h"
#include "common/settings.h"

enum { MAX_LABELS = 1000 }; // In a room, whose history may have had many more species than a world.

// These are safe on any value.
const char *labels_text(const json_t *labels, const char *species); // NULL if it has none.
bool labels_hide(const json_t *labels, const char *species);
bool labels_are_fixed(const json_t *labels, const char *species);

// Replaces a species' entry. The text may be NULL or empty.
void labels_set(json_t *labels, const char *species, const char *text, bool hidden, bool fixed);

// Whether the world has a species of this name, or the room has had one.
bool labels_name_is_taken(const json_t *labels, const Settings *world, const char *name);

// Makes up a neutral name that is not taken, such as "wolf-4821".
void labels_make_name(const json_t *labels, const Settings *world, const char *stem, uint64_t seed,
                      char name[SPECIES_NAME_BYTES]);

// Checks a scenario's, and adds them to a map.
bool labels_read(const json_t *given, json_t *labels, Error *err);

// A new map of what may outlive the room, as in a lesson: which species are hidden, and the labels
// that a teacher gave the others.
json_t *labels_publish(const json_t *labels);

// A new map of what someone may see. Only teachers see the label of a hidden species.
json_t *labels_show(const json_t *labels, bool to_teacher);
