// Small arithmetic for the view. Unlike common/maths.h, it need not give the same bits everywhere.
#pragma once

#include <stdbool.h>

#include "common/maths.h"

#define TURN 6.2831853F

typedef struct {
    float x, y, width, height;
} Box;

static inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

// The remainder that is never negative.
static inline float wrap(float value, float period) {
    return value - floorf(value / period) * period;
}

static inline int wrap_index(int index, int count) {
    return (index % count + count) % count;
}

static inline float length_of(float x, float y) {
    return sqrtf(x * x + y * y);
}

static inline float distance_between(Point a, Point b) {
    return length_of(a.x - b.x, a.y - b.y);
}

static inline bool box_holds(Box box, Point point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static inline Point box_middle(Box box) {
    return (Point){box.x + box.width / 2, box.y + box.height / 2};
}

static inline Box box_about(Point middle, float width, float height) {
    return (Box){middle.x - width / 2, middle.y - height / 2, width, height};
}

// A negative margin makes it larger.
static inline Box box_inset(Box box, float across, float down) {
    return (Box){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

static inline Box box_overlap(Box a, Box b) {
    float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (Box){x, y, fmaxf(fminf(a.x + a.width, b.x + b.width) - x, 0),
                 fmaxf(fminf(a.y + a.height, b.y + b.height) - y, 0)};
}

// Each of these takes a strip off one side of a box, and returns the strip.
static inline Box cut_left(Box *box, float width) {
    box->x += width;
    box->width -= width;
    return (Box){box->x - width, box->y, width, box->height};
}

static inline Box cut_right(Box *box, float width) {
    box->width -= width;
    return (Box){box->x + box->width, box->y, width, box->height};
}

static inline Box cut_top(Box *box, float height) {
    box->y += height;
    box->height -= height;
    return (Box){box->x, box->y - height, box->width, height};
}

static inline Box cut_bottom(Box *box, float height) {
    box->height -= height;
    return (Box){box->x, box->y + box->height, box->width, height};
}

// How far along a straight line a point lies: from 0 to 1, if it is between the ends.
static inline float share_along_line(Point from, Point to, Point point) {
    float x = to.x - from.x, y = to.y - from.y;
    return ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y + 1e-9F);
}
