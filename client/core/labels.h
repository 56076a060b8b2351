// How numbers and times read in the panels and on the map.
#pragma once

#include "core/lineage.h"
#include "core/sentences.h"

Label label_value(double value, const char *unit); // Such as "40°" or "18 px/s".
Label label_bytes(int64_t bytes);                  // Such as "0.3 MB".
Label label_clock(int64_t tick);                   // Such as "1:05", or "1:01:05" after an hour.
Label label_zoom(float zoom);                      // Such as "1.5×" or "½×".
Label label_brief(double value);                   // For an axis, such as "0.5", "20k" or "1.5M".
Label label_branch(const Branch *branch);          // Accepts NULL.
Label label_bookmark(const Bookmark *bookmark);

// Names of things of one kind, for a sentence. Starts zeroed.
typedef struct {
    int count;
    Label names;
} NameList;

void name_list_add(NameList *list, Label name);

// Such as " It deletes 2 bookmarks: Dawn, Dusk.", or empty if the list is.
Label label_name_list(const char *key, const NameList *list);

// A value of a measure that is described as in docs/http.md, such as "0.93" or "1,250". NAN is a
// dash.
Label label_measured(double value, const json_t *measure);

// The nearest thing to a title that can name a room. It may be empty.
Label label_slug(const char *title);
