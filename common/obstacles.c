#include "common/obstacles.h"

#include <string.h>

#include "common/ids.h"
#include "common/memory.h"

void obstacles_free(Obstacles *obstacles) {
    free(obstacles->items);
    *obstacles = (Obstacles){0};
}

void obstacles_append(Obstacles *obstacles, Obstacle obstacle) {
    RESERVE(obstacles->items, obstacles->capacity, obstacles->count + 1);
    obstacles->items[obstacles->count++] = obstacle;
}

void obstacles_insert(Obstacles *obstacles, Obstacle obstacle) {
    size_t count = (size_t)obstacles->count,
           place = ids_count_below(obstacles->items, count, sizeof obstacle, obstacle.id);
    if (place < count && obstacles->items[place].id == obstacle.id)
        return;
    obstacles_append(obstacles, obstacle);
    Obstacle *at = obstacles->items + place;
    memmove(at + 1, at, (count - place) * sizeof obstacle);
    *at = obstacle;
}

void obstacles_copy(Obstacles *to, const Obstacles *from) {
    RESERVE(to->items, to->capacity, from->count);
    to->count = from->count;
    for (int i = 0; i < from->count; i++)
        to->items[i] = from->items[i];
}
