// The directions of sim/habitat.h for a block, and the choice of one that no wall blocks.
#pragma once

#include "sim/habitat.h"
#include "sim/kernel/block.h"

// The unit vector on the map.
INLINE Vectors compass_vector(const Block *block, int direction) {
    Point way = compass[direction];
    return (Vectors){block->heading.x * way.x - block->heading.y * way.y,
                     block->heading.y * way.x + block->heading.x * way.y};
}

INLINE Ints compass_bit(Mask where, int direction) {
    return where & (1 << direction);
}

INLINE Mask compass_has(Ints set, int direction) {
    return (set & (1 << direction)) != 0;
}

// The way to go, for an animal that wants to go `way`: that itself, unless the direction nearest to
// it is blocked. Then it is the open direction nearest to it. Turning back counts against a
// direction, so an animal keeps on along a wall, and does not dither where it met it.
INLINE Vectors compass_open_way(const Block *block, Ints blocked, Vectors way) {
    const float onward_bonus = 0.5F, backward_penalty = 2.5F;
    if (!any(blocked != 0))
        return way;
    Vectors unit = resized(way, floats(1));
    Floats ahead = dot(unit, block->heading), beside = dot(unit, block_sideways(block));
    Vectors best = {ahead, beside};
    Floats nearest = floats(0), best_score = floats(-INFINITY);
    Mask barred = {0};
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Point turn = compass[direction];
        Floats closeness = ahead * turn.x + beside * turn.y;
        Mask shut = compass_has(blocked, direction);
        barred = pick_ints(closeness > nearest, shut, barred);
        nearest = at_least(nearest, closeness);

        Floats score = closeness + turn.x * (turn.x > 0 ? onward_bonus : backward_penalty);
        Mask better = ~shut & (score > best_score);
        best_score = pick(better, score, best_score);
        best = pick_level(better, (Vectors){floats(turn.x), floats(turn.y)}, best);
    }
    return pick_level(
        barred, plus(times(block->heading, best.x), times(block_sideways(block), best.y)), way);
}
