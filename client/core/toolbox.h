// The tool in the user's hand, and its settings.
#pragma once

#include "common/species.h"

enum { MAX_SPAWN_SIZE = 50, USUAL_BRUSH_SIZE = 40 };
enum { LEAST_SCULPT_SIZE = 10 }; // A finer brush moves the ground too little to see.

typedef enum {
    TOOL_NONE,
    TOOL_SPECIES,
    TOOL_WAYPOINT,
    TOOL_OBSTACLE,
    // The brushes.
    TOOL_BIOME,
    TOOL_SCULPT,
    TOOL_ERASER,
} ToolKind;

typedef struct {
    ToolKind kind;
    int word; // Which species, obstacle, biome or way of sculpting.
} Tool;

typedef struct {
    Tool tool;
    Species species; // The one chosen last, which the panels are about.
    int spawn_size;
    Shape shape;
    float strength; // For sculpting, from 0 to 1.
    int width, most_size;
} Toolbox;

Toolbox toolbox_new(int most_size);

static inline bool tool_is_brush(Tool tool) {
    return tool.kind >= TOOL_BIOME;
}

static inline bool tool_is_for_species(Tool tool) {
    return tool.kind == TOOL_SPECIES || tool.kind == TOOL_WAYPOINT;
}

static inline bool toolbox_holds(const Toolbox *toolbox, Tool tool) {
    return toolbox->tool.kind == tool.kind && toolbox->tool.word == tool.word;
}

void toolbox_pick(Toolbox *toolbox, Tool tool);

// Changes the species that the panels are about, and any tool in hand with it.
void toolbox_choose_species(Toolbox *toolbox, Species species);

// The brush's width in terrain pixels, and the least that it can be with this tool.
int toolbox_size(const Toolbox *toolbox);
int toolbox_least_size(const Toolbox *toolbox);

// One notch of the wheel, up (1) or down (-1). Notches are finer for a small brush.
void toolbox_notch(Toolbox *toolbox, int direction);

// Whether the tool works by dragging.
static inline bool toolbox_drags(const Toolbox *toolbox) {
    return tool_is_brush(toolbox->tool) && toolbox_size(toolbox) > 0;
}
