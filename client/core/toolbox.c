#include "core/toolbox.h"

#include "common/maths.h"

Toolbox toolbox_new(int most_size) {
    return (Toolbox){
        .spawn_size = 10, .strength = 0.5F, .width = USUAL_BRUSH_SIZE, .most_size = most_size};
}

void toolbox_pick(Toolbox *toolbox, Tool tool) {
    toolbox->tool = tool;
    if (tool_is_for_species(tool))
        toolbox->species = tool.word;
}

void toolbox_choose_species(Toolbox *toolbox, Species species) {
    toolbox->species = species;
    if (tool_is_for_species(toolbox->tool))
        toolbox->tool.word = (int)species;
}

int toolbox_least_size(const Toolbox *toolbox) {
    return toolbox->tool.kind == TOOL_SCULPT ? LEAST_SCULPT_SIZE : 0;
}

int toolbox_size(const Toolbox *toolbox) {
    return CLAMP(toolbox->width, toolbox_least_size(toolbox), toolbox->most_size);
}

void toolbox_notch(Toolbox *toolbox, int direction) {
    int size = toolbox_size(toolbox);
    int stride = (direction > 0 ? size < 20 : size <= 20) ? 4 : 10;
    toolbox->width =
        ((direction > 0 ? size / stride : divide_up(size, stride)) + direction) * stride;
    toolbox->width = toolbox_size(toolbox);
}
