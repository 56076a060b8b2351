#include "core/motion.h"

#include "common/memory.h"
#include "core/geometry.h"

#define LEAST_DELAY 0.1 // Seconds.
#define MOST_DELAY 0.4
#define DELAY_DECAY 0.00025 // Each frame.
#define NUDGE 0.06
// Velocities on the wire are good to about 2 px/s, so a slow animal's heading needs smoothing.
#define SMOOTHING 0.3F
#define TURN_SPEED 0.8F // Sideways px/s at which an animal turns to face the other way.
#define STILL_SPEED 0.5F

void motion_free(Motion *motion) {
    for (size_t i = 0; i < COUNT_OF(motion->legs); i++)
        free(motion->legs[i].passages);
    free(motion->poses);
    *motion = (Motion){0};
}

static Leg *leg_at(Motion *motion, int index) {
    return &motion->legs[(motion->first + index) % (MAX_LEGS + 1)];
}

static void drop_legs(Motion *motion, int count) {
    motion->first = (motion->first + count) % (MAX_LEGS + 1);
    motion->queued -= count;
}

static void drop_passed(Motion *motion, double now) {
    while (motion->queued > MAX_LEGS || (motion->queued > 1 && leg_at(motion, 0)->due <= now))
        drop_legs(motion, 1);
}

// The short way round, which in a wrapped world may be over the seam.
static float shortest(float offset, float size) {
    return fabsf(offset) > size / 2 ? offset - copysignf(size, offset) : offset;
}

// `before` is NULL for a new animal. `direction` is that of time, or NAN after a jump.
static Passage pass(const Sighting *seen, const Pose *before, float direction, float size) {
    Passage passage = {{
        .id = seen->id,
        .herd = seen->herd,
        .species = seen->species,
        .at = {scene_pixels(seen->at[0]), scene_pixels(seen->at[1])},
        .z = scene_pixels(seen->at[2]),
        .velocity = {seen->velocity[0], seen->velocity[1]},
        .heading = before ? before->heading : 0,
        // So that a herd does not march in step.
        .travelled = before ? before->travelled : (float)(seen->id % 1000) * 1.7F,
        .faces_left = before ? before->faces_left : seen->velocity[0] < 0,
    }};
    Pose *pose = &passage.pose;
    if (before && !isnan(direction)) {
        float share = SMOOTHING * fabsf(direction);
        pose->velocity = (Point){mix(before->velocity.x, pose->velocity.x, share),
                                 mix(before->velocity.y, pose->velocity.y, share)};
        passage.dx = shortest(pose->at.x - before->at.x, size);
        passage.dy = shortest(pose->at.y - before->at.y, size);
        passage.dz = pose->z - before->z;
        passage.stride = direction * length_of(passage.dx, passage.dy);
        pose->travelled += passage.stride;
    }
    if (fabsf(pose->velocity.x) > TURN_SPEED)
        pose->faces_left = pose->velocity.x < 0;
    if (length_of(pose->velocity.x, pose->velocity.y) > STILL_SPEED)
        pose->heading = atan2f(pose->velocity.y, pose->velocity.x);
    return passage;
}

static void schedule(Motion *motion, Leg *leg, const Leg *last, double now) {
    const Playhead *at = &leg->playhead;
    double ticks = (double)llabs(at->tick - leg->from_tick);
    leg->start = leg->due = fmax(last->due, now);
    if (ticks == 0 || (at->paused && last->playhead.paused))
        return;
    double rate = TICKS_PER_SECOND * MAX(abs(at->speed), 1) * fmax(at->pace, 0.001);
    double due = leg->start + fmin(ticks / rate, MOST_DELAY);
    double late = last->playhead.paused || last->playhead.key ? 0 : leg->start - last->due;
    motion->delay = CLAMP(motion->delay + late - DELAY_DECAY, LEAST_DELAY, MOST_DELAY);
    due += NUDGE * (now + motion->delay - due);
    leg->due = CLAMP(due, leg->start, now + 2 * MOST_DELAY);
}

void motion_push(Motion *motion, Mirror *mirror, double now) {
    Scene *scene = mirror_scene(mirror);
    scene_sort(scene);
    const Playhead *at = &mirror->playhead;
    const Leg *last = motion->queued > 0 ? leg_at(motion, motion->queued - 1) : &(Leg){0};
    bool cut = motion->queued == 0 || at->key || at->epoch != last->playhead.epoch;
    motion->size = (float)mirror->land.ground.size;

    Leg *leg = leg_at(motion, motion->queued);
    RESERVE(leg->passages, leg->capacity, scene->count);
    *leg = (Leg){
        *at, leg->passages, scene->count, leg->capacity, cut ? at->tick : last->playhead.tick, now,
        now};
    float direction = cut ? NAN : (float)CLAMP(at->tick - leg->from_tick, -1, 1);
    for (int i = 0, old = 0; i < scene->count; i++) {
        const Sighting *seen = &scene->animals[i];
        while (old < last->count && last->passages[old].pose.id < seen->id)
            old++;
        bool known = old < last->count && last->passages[old].pose.id == seen->id;
        leg->passages[i] =
            pass(seen, known ? &last->passages[old].pose : NULL, direction, motion->size);
    }
    if (cut)
        drop_legs(motion, motion->queued);
    else
        schedule(motion, leg, last, now);
    motion->queued++;
    motion->settled = false;
    drop_passed(motion, now);
}

bool motion_advance(Motion *motion, double now) {
    if (motion->queued == 0 || motion->settled)
        return false;
    drop_passed(motion, now);
    const Leg *leg = leg_at(motion, 0);
    motion->settled = now >= leg->due;
    float back = motion->settled ? 0 : (float)fmin((leg->due - now) / (leg->due - leg->start), 1);
    motion->tick =
        (double)leg->playhead.tick + back * (double)(leg->from_tick - leg->playhead.tick);
    RESERVE(motion->poses, motion->capacity, leg->count);
    motion->count = leg->count;
    for (int i = 0; i < leg->count; i++) {
        const Passage *passage = &leg->passages[i];
        Pose *pose = &motion->poses[i];
        *pose = passage->pose;
        pose->at.x = wrap(pose->at.x - passage->dx * back, motion->size);
        pose->at.y = wrap(pose->at.y - passage->dy * back, motion->size);
        pose->z -= passage->dz * back;
        pose->travelled -= passage->stride * back;
    }
    return true;
}

static int compare_id(const void *id, const void *pose) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const Pose *)pose)->id;
    return (wanted > found) - (wanted < found);
}

const Pose *motion_find(const Motion *motion, uint32_t id) {
    return motion->count == 0
               ? NULL
               : bsearch(&id, motion->poses, (size_t)motion->count, sizeof(Pose), compare_id);
}
