#include "common/obstacles.h"

#include "common/memory.h"

void obstacles_free(Obstacles *obstacles) {
    free(obstacles->items);
    *obstacles = (Obstacles){0};
}

void obstacles_append(Obstacles *obstacles, Obstacle obstacle) {
    RESERVE(obstacles->items, obstacles->capacity, obstacles->count + 1);
    obstacles->items[obstacles->count++] = obstacle;
}

void obstacles_copy(Obstacles *to, const Obstacles *from) {
    RESERVE(to->items, to->capacity, from->count);
    to->count = from->count;
    for (int i = 0; i < from->count; i++)
        to->items[i] = from->items[i];
}
