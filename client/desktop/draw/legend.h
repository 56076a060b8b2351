// The colours that stand for rules, neighbours and costs, from assets/controls.json.
#pragma once

#include "core/controls.h"
#include "desktop/draw/palette.h"

static inline Colour legend_colour(const char *table, const char *name) {
    const char *text =
        json_string_value(json_object_get(json_object_get(controls("colours"), table), name));
    return text ? 0xff000000 | (Colour)strtoul(text + 1, NULL, 16) : WHITE;
}
