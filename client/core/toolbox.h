// The tool in the user's hand, and its settings.
#pragma once

#include "common/limits.h"
#include "common/maths.h"
#include "common/species.h"
#include "core/controls.h"

enum { USUAL_BRUSH_SIZE = 40 };
enum { LEAST_SCULPT_SIZE = 10 }; // A finer brush moves the ground too little to see.

typedef enum {
    TOOL_NONE,
    TOOL_SPECIES,
    TOOL_WAYPOINT,
    TOOL_OBSTACLE,
    TOOL_FENCE,
    TOOL_ZONE,
    TOOL_GATE,
    TOOL_NEST,
    TOOL_FOOD,
    TOOL_INFECT,
    // The brushes.
    TOOL_BIOME,
    TOOL_SCULPT,
    TOOL_VACCINATE,
    TOOL_ERASER,
} ToolKind;

typedef struct {
    ToolKind kind;
    int word; // Which species, obstacle, biome or way of sculpting.
} Tool;

// A tool, and how it is set.
typedef struct {
    Tool tool;
    int size; // A brush's or a gate's, in terrain pixels. At 0 a brush fills, or takes one thing.
    Shape shape;
    float strength; // For sculpting, from 0 to 1.
    int spawn_size;
    int amount; // The loads in a pile of food.
} Brush;

enum { TOOL_KINDS = TOOL_ERASER + 1, MOST_TOOL_WORDS = MAX_SPECIES };

typedef struct {
    Tool tool;
    Species species; // The one that the panels are about.
    bool species_chosen;
    bool only_mine; // Whether waypoints are for the user's own animals alone.
    Brush settings[TOOL_KINDS][MOST_TOOL_WORDS]; // Each tool's own, as the user left them.
    char zone_name[NAME_BYTES];                  // For the next zone, as it is typed.
    int widest_brush, most_spawned;              // What the rules allow.
} Toolbox;

Toolbox toolbox_new(void);

static inline bool tool_is_brush(Tool tool) {
    return tool.kind >= TOOL_BIOME;
}

static inline bool tool_is_sketched(Tool tool) {
    return tool.kind == TOOL_FENCE || tool.kind == TOOL_ZONE;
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

// Until the user has chosen a species, the panels are about one that is in the world.
void toolbox_suggest_species(Toolbox *toolbox, const int populations[MAX_SPECIES]);

// The tool in hand: its settings, to be changed, and what they come to within the limits.
Brush *toolbox_settings(Toolbox *toolbox);
Brush toolbox_brush(const Toolbox *toolbox);
int toolbox_least_size(const Toolbox *toolbox);
int toolbox_most_spawn_size(const Toolbox *toolbox);

// One notch of the wheel, up (1) or down (-1). Notches are finer for a small brush.
void toolbox_notch(Toolbox *toolbox, int direction);

// Whether the tool is a brush that works by dragging.
static inline bool toolbox_drags(const Toolbox *toolbox) {
    return tool_is_brush(toolbox->tool) && toolbox_brush(toolbox).size > 0;
}

// Whether a click acts on the one animal or obstacle that is drawn there.
static inline bool toolbox_picks(const Toolbox *toolbox) {
    return toolbox->tool.kind == TOOL_NONE || toolbox->tool.kind == TOOL_INFECT ||
           (toolbox->tool.kind == TOOL_ERASER && !toolbox_drags(toolbox));
}

// The tool's row in assets/controls.json.
const json_t *tool_row(Tool tool);
