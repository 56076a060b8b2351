// A list of trees, boulders and bushes, in rising order of id.
#pragma once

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
void obstacles_copy(Obstacles *to, const Obstacles *from);
