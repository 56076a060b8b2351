#include "core/toolbox.h"

enum { MAX_SPAWN_SIZE = 50, MAX_COLONY_SIZE = 300 };
enum { LEAST_WIDTH = 4 }; // Of a gate, or of the brush that vaccinates.

Toolbox toolbox_new(void) {
    Toolbox toolbox = {0};
    for (ToolKind kind = 0; (int)kind < TOOL_KINDS; kind++)
        for (int word = 0; word < MOST_TOOL_WORDS; word++)
            toolbox.settings[kind][word] = (Brush){{kind, word},
                                                   USUAL_BRUSH_SIZE,
                                                   .strength = 0.5F,
                                                   .spawn_size = kind == TOOL_NEST ? 100 : 10,
                                                   .amount = 500};
    return toolbox;
}

void toolbox_pick(Toolbox *toolbox, Tool tool) {
    toolbox->tool = tool;
    if (tool_is_for_species(tool))
        toolbox_choose_species(toolbox, tool.word);
}

void toolbox_choose_species(Toolbox *toolbox, Species species) {
    toolbox->species = species;
    toolbox->species_chosen = true;
    if (tool_is_for_species(toolbox->tool))
        toolbox->tool.word = (int)species;
}

void toolbox_suggest_species(Toolbox *toolbox, const int populations[MAX_SPECIES]) {
    for (Species species = 0; species < MAX_SPECIES && !toolbox->species_chosen; species++)
        if (populations[toolbox->species] == 0 && populations[species] > 0)
            toolbox->species = species;
}

Brush *toolbox_settings(Toolbox *toolbox) {
    return &toolbox->settings[toolbox->tool.kind][toolbox->tool.word];
}

Brush toolbox_brush(const Toolbox *toolbox) {
    Brush brush = toolbox->settings[toolbox->tool.kind][toolbox->tool.word];
    brush.size = CLAMP(brush.size, toolbox_least_size(toolbox), toolbox->widest_brush);
    brush.spawn_size = MIN(brush.spawn_size, toolbox_most_spawn_size(toolbox));
    return brush;
}

int toolbox_least_size(const Toolbox *toolbox) {
    ToolKind kind = toolbox->tool.kind;
    return kind == TOOL_SCULPT                           ? LEAST_SCULPT_SIZE
           : kind == TOOL_GATE || kind == TOOL_VACCINATE ? LEAST_WIDTH
                                                         : 0;
}

int toolbox_most_spawn_size(const Toolbox *toolbox) {
    return CLAMP(toolbox->most_spawned, 1,
                 toolbox->tool.kind == TOOL_NEST ? MAX_COLONY_SIZE : MAX_SPAWN_SIZE);
}

void toolbox_notch(Toolbox *toolbox, int direction) {
    int size = toolbox_brush(toolbox).size;
    int stride = (direction > 0 ? size < 20 : size <= 20) ? 4 : 10;
    size = ((direction > 0 ? size / stride : divide_up(size, stride)) + direction) * stride;
    toolbox_settings(toolbox)->size =
        CLAMP(size, toolbox_least_size(toolbox), toolbox->widest_brush);
}

const json_t *tool_row(Tool tool) {
    static const char *const names[TOOL_KINDS] = {
        "none", "species", "waypoint", "obstacle", "fence",  "zone",      "gate",
        "nest", "food",    "infect",   "biome",    "sculpt", "vaccinate", "eraser"};
    return json_object_get(controls("tools"), names[tool.kind]);
}
