// What a timeline should do, in the simplest way: every state there has been stays in memory, in a
// tree, and a branch is a path through it.
#pragma once

#include "lesson.h"

enum { MODEL_BRANCHES = 12, MODEL_BOOKMARKS = 12 };

typedef struct Node {
    struct Node *before; // One tick or one edit earlier.
    struct Node *older;  // Of all the nodes, the one made before this.
    int64_t seq;
    World world;
    uint64_t looks;
} Node;

typedef struct {
    int64_t id;
    Node *first, *head;
} Line;

typedef struct {
    int64_t id, branch;
    Node *node;
} Pin;

// All that a commit keeps. It can be copied by assignment.
typedef struct {
    Line lines[MODEL_BRANCHES];
    Pin pins[MODEL_BOOKMARKS];
    int line_count, pin_count;
    int64_t branch, last_branch, last_pin, last_seq, step_to;
    Node *at;
    int speed;
    bool paused;
} Book;

typedef struct {
    Book now, committed;
    Node *newest;
    Stepper *stepper;
} Model;

Model model_new(World world);
void model_free(Model *model);

Line *model_line(Model *model, int64_t id);
Node *model_nearest(const Line *line, int64_t tick, int64_t seq);
bool model_holds(const Line *line, const Node *node);

// Returns whether the timeline should accept it.
bool model_edit(Model *model, const Command *edit);
void model_transport(Model *model, const Command *command);

int model_advance(Model *model, int ticks);
