#include "model.h"

#include "common/memory.h"
#include "sim/edit.h"

static Node *add_node(Model *model, Node *before, int64_t seq, World world) {
    Node *node = NEW(Node, 1);
    *node = (Node){before, model->newest, seq, world, looks_hash(&world)};
    return model->newest = node;
}

Model model_new(World world) {
    Model model = {.stepper = stepper_new(1, PATH_BEST)};
    Node *root = add_node(&model, NULL, 0, world);
    model.now = model.committed = (Book){
        .lines = {{1, root, root}},
        .line_count = 1,
        .branch = 1,
        .last_branch = 1,
        .step_to = ABSENT,
        .at = root,
        .speed = 1,
    };
    return model;
}

void model_free(Model *model) {
    for (Node *node = model->newest, *older; node; node = older) {
        older = node->older;
        world_free(&node->world);
        free(node);
    }
    stepper_free(model->stepper);
}

Line *model_line(Model *model, int64_t id) {
    Line *line = model->now.lines;
    while (line->id != id)
        line++;
    return line;
}

Node *model_nearest(const Line *line, int64_t tick, int64_t seq) {
    Node *node = line->head;
    if (tick == ABSENT)
        tick = node->world.tick;
    tick = MAX(tick, line->first->world.tick);
    while (node->world.tick > tick)
        node = node->before;
    while (seq != ABSENT && node->seq > seq && node != line->first &&
           node->before->world.tick == tick)
        node = node->before;
    return node;
}

bool model_holds(const Line *line, const Node *node) {
    const Node *each = line->head;
    while (each != node && each != line->first)
        each = each->before;
    return each == node;
}

bool model_edit(Model *model, const Command *edit) {
    Book *book = &model->now;
    Line *line = model_line(model, book->branch);
    Error err;
    if ((book->at != line->head && !edit->fork) || !edit_check(&book->at->world, edit, &err))
        return false;
    if (book->at != line->head) {
        book->branch = ++book->last_branch;
        book->lines[book->line_count] = (Line){book->branch, line->first};
        line = &book->lines[book->line_count++];
        book->speed = 1;
    }
    World world = world_copy(&book->at->world);
    edit_apply(&world, edit);
    book->at = line->head = add_node(model, book->at, ++book->last_seq, world);
    return true;
}

// Going back from the first tick leads to before its edits.
static void move_by(Book *book, const Line *line, int64_t ticks) {
    if (ticks < 0 && book->at->world.tick == line->first->world.tick)
        book->at = line->first;
    else if (ticks != 0)
        book->at = model_nearest(line, MAX(book->at->world.tick + ticks, 0), ABSENT);
}

void model_transport(Model *model, const Command *command) {
    Book *book = &model->now;
    book->last_seq++;
    book->paused = command->kind != CMD_PLAY;
    book->step_to = ABSENT;
    if (command->kind == CMD_CHECKOUT)
        book->branch = command->branch;
    const Line *line = model_line(model, book->branch);
    int64_t target = book->at->world.tick + command->ticks;
    if (command->kind == CMD_PLAY)
        book->speed = (int)command->speed;
    else if (command->kind == CMD_SEEK || command->kind == CMD_CHECKOUT)
        book->at = model_nearest(line, command->tick, command->seq);
    else if (command->kind == CMD_STEP && target > line->head->world.tick)
        book->step_to = target;
    else if (command->kind == CMD_STEP)
        move_by(book, line, command->ticks);
}

int model_advance(Model *model, int ticks) {
    Book *book = &model->now;
    Line *line = model_line(model, book->branch);
    int64_t from = book->at->world.tick;
    if (book->paused && book->step_to == ABSENT)
        return 0;
    if (!book->paused && book->speed < 0) {
        move_by(book, line, -ticks);
        book->paused = book->at->world.tick == line->first->world.tick;
        if (book->paused)
            book->at = line->first;
        return (int)(from - book->at->world.tick);
    }
    if (book->at != line->head) {
        move_by(book, line, ticks);
        if (book->at == line->head && !book->paused)
            book->speed = 1;
    }
    if (book->at->world.tick == from) {
        World world = world_copy(&book->at->world);
        stepper_step(model->stepper, &world, NULL);
        book->at = line->head = add_node(model, book->at, book->at->seq, world);
        if (book->step_to == world.tick)
            book->step_to = ABSENT;
    }
    return (int)(book->at->world.tick - from);
}
