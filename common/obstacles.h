// A list of trees, boulders and bushes, in rising order of id.
#pragma once

#include <stdbool.h>

#include "common/maths.h"
#include "common/words.h"

typedef struct {
    uint32_t id;
    ObstacleKind kind;
    Point at;
} Obstacle;

// Owns its items. Starts as {0}.
typedef struct {
    Obstacle *items;
    int count, capacity;
} Obstacles;

void obstacles_free(Obstacles *obstacles);
void obstacles_append(Obstacles *obstacles, Obstacle obstacle);
void obstacles_insert(Obstacles *obstacles, Obstacle obstacle); // Unless its id is there.
void obstacles_copy(Obstacles *to, const Obstacles *from);

static inline bool obstacle_same(const Obstacle *a, const Obstacle *b) {
    return a->id == b->id && a->kind == b->kind && a->at.x == b->at.x && a->at.y == b->at.y;
}
