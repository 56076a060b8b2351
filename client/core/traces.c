#include "core/traces.h"

#include <string.h>

#include "common/memory.h"

#define CROWDED 0.3F // Animals to a cell. So that a few loners are not shown as a throng.

enum { LEAST_CELL = 8, BLUR_PASSES = 6, LONGEST_GAP = 2 * TICKS_PER_SECOND };

void traces_free(Traces *traces) {
    free(traces->trails);
    free(traces->spare);
    *traces = (Traces){0};
}

// `laid` is how many points have fallen due, and is negative in a rewind.
static void move_trail(Trail *trail, Point at, int laid) {
    Point *older = trail->points + 1;
    if (laid > 0 && trail->count > 0) {
        trail->count = MIN(trail->count + 1, TRAIL_POINTS);
        memmove(older, trail->points, (size_t)(trail->count - 1) * sizeof at);
    } else if (laid < 0) {
        int dropped = MIN(-laid, MAX(trail->count - 1, 0));
        trail->count -= dropped;
        memmove(trail->points, trail->points + dropped, (size_t)trail->count * sizeof at);
    }
    trail->count = MAX(trail->count, 1);
    trail->points[0] = at;
}

static void follow_trails(Traces *traces, const Motion *motion, Box visible, int laid) {
    if (!traces->trails) {
        traces->trails = NEW(Trail, MAX_TRAILS);
        traces->spare = NEW(Trail, MAX_TRAILS);
    }
    int in_view = motion_count(motion, visible).shown, count = 0, old = 0;
    uint32_t every = 1; // A power of two, so that much the same animals keep theirs.
    while ((uint32_t)in_view > every * MAX_TRAILS)
        every *= 2;
    for (int i = 0; i < motion->count && count < MAX_TRAILS; i++) {
        const Pose *pose = &motion->poses[i];
        if (pose->id % every != 0 || !box_holds(visible, pose->at))
            continue;
        while (old < traces->count && traces->trails[old].id < pose->id)
            old++;
        bool known = old < traces->count && traces->trails[old].id == pose->id;
        traces->spare[count] = known ? traces->trails[old] : (Trail){pose->id, pose->species};
        move_trail(&traces->spare[count++], pose->at, laid);
    }
    SWAP(traces->trails, traces->spare);
    traces->count = count;
}

// Along lines of cells that are `stride` apart. Nothing is lost at the edges.
static void blur(float *cells, int side, int stride) {
    for (int line = 0; line < side; line++) {
        float *at = cells + (stride == 1 ? line * side : line), before = *at;
        for (int i = 0; i < side; i++, at += stride) {
            float own = *at;
            *at = 0.25F * (before + 2 * own + (i + 1 < side ? at[stride] : own));
            before = own;
        }
    }
}

static void measure_density(Traces *traces, const Motion *motion) {
    int side = traces->side = CLAMP((int)motion->size / LEAST_CELL, 1, DENSITY_SIDE);
    float *cells = NEW(float, side *side), per_pixel = (float)side / fmaxf(motion->size, 1);
    for (const Pose *pose = motion->poses; pose < motion->poses + motion->count; pose++)
        cells[CLAMP((int)(pose->at.y * per_pixel), 0, side - 1) * side +
              CLAMP((int)(pose->at.x * per_pixel), 0, side - 1)] += (float)pose->weight;
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        blur(cells, side, 1);
        blur(cells, side, side);
    }
    float peak = CROWDED;
    for (int i = 0; i < side * side; i++)
        peak = MAX(peak, cells[i]);
    for (int i = 0; i < side * side; i++)
        traces->density[i] = (uint8_t)(255 * cells[i] / peak + 0.5F);
    free(cells);
}

bool traces_follow(Traces *traces, const Motion *motion, const Playhead *at, Box visible) {
    const Playhead *was = &traces->playhead;
    int64_t tick = (int64_t)motion->tick;
    bool jumped = at->branch != was->branch || llabs(tick - traces->tick) > LONGEST_GAP;
    bool switched =
        traces->shows_trails != traces->had_trails || traces->shows_density != traces->had_density;
    bool edited = motion->settled && (tick != traces->tick || at->seq != was->seq);
    bool due = jumped || edited || llabs(tick - traces->tick) >= REFRESH_TICKS;
    if (!switched && !(due && (traces->shows_trails || traces->shows_density)))
        return false;

    if (jumped || !traces->shows_trails)
        traces->count = 0;
    if (traces->shows_trails)
        follow_trails(traces, motion, visible,
                      (int)(tick / TRAIL_TICKS - traces->tick / TRAIL_TICKS));
    if (traces->shows_density)
        measure_density(traces, motion);
    traces->had_trails = traces->shows_trails;
    traces->had_density = traces->shows_density;
    traces->playhead = *at;
    traces->tick = tick;
    traces->changes++;
    return true;
}
