#include "core/motion.h"

#include "common/memory.h"

#define LEAST_DELAY 0.1 // Seconds.
#define MOST_DELAY 0.4
#define MOST_SLOW_DELAY 0.55 // On a slow link, where one frame takes 0.4 s to show.
#define DELAY_DECAY 0.00025  // Each frame.
#define NUDGE 0.06
// Velocities on the wire are good to about 2 px/s, so a slow animal's heading needs smoothing.
#define SMOOTHING 0.3F
#define TURN_SPEED 0.8F // Sideways px/s at which an animal turns to face the other way.
#define STILL_SPEED 0.5F
#define OLDEST_SAMPLE 2.5F   // Seconds of the world's time. It is carried no further than this.
#define MENDING_SECONDS 0.2F // In which two thirds of a wrong guess is made good.
#define USUAL_ALTITUDE 60    // Of a flier whose own is not known.
#define BORDER_SLACK 4.0F    // Pixels by which a guess may be on the wrong side of a region's edge.

void motion_free(Motion *motion) {
    for (size_t i = 0; i < COUNT_OF(motion->legs); i++)
        free(motion->legs[i].passages);
    free(motion->poses);
    free(motion->samples);
    *motion = (Motion){0};
}

// For ids, and for poses and animal states, which start with theirs.
static int compare_ids(const void *one, const void *other) {
    uint32_t a = *(const uint32_t *)one, b = *(const uint32_t *)other;
    return (a > b) - (a < b);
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
static Passage pass(const AnimalState *seen, const Pose *before, float direction, float size) {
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
        .carrying = seen->carrying,
        .health = MIN(seen->health, HEALTH_COUNT - 1),
        .weight = 1,
    }};
    Pose *pose = &passage.pose;
    memcpy(pose->genes, seen->genes, sizeof pose->genes);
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

// It stops at the world's edge.
static float carried(float from, float speed, float seconds, float size) {
    return CLAMP(from + speed * CLAMP(seconds, -OLDEST_SAMPLE, OLDEST_SAMPLE), 0, size - 0.125F);
}

static float seconds_between(int64_t from_tick, int64_t to_tick) {
    return (float)(to_tick - from_tick) / TICKS_PER_SECOND;
}

// Where a sample should be by now. A new one seldom agrees with what was made of the old, so the
// difference is made good over a few frames.
static AnimalState guess(Fix fix, const Pose *before, const Leg *leg, float size,
                         const Tables *tables) {
    AnimalState seen = fix.seen;
    float passed = seconds_between(leg->from_tick, leg->playhead.tick);
    bool glides = before && passed != 0 && !leg->playhead.paused;
    for (int axis = 0; axis < 2; axis++) {
        float at = carried(scene_pixels(seen.at[axis]), seen.velocity[axis],
                           seconds_between(fix.tick, leg->playhead.tick), size);
        if (glides) {
            float onward =
                carried(axis ? before->at.y : before->at.x, seen.velocity[axis], passed, size);
            at += shortest(onward - at, size) * expf(-fabsf(passed) / MENDING_SECONDS);
        }
        seen.at[axis] = scene_quantise(wrap(at, size), (int)size);
    }
    float usual = species_is(&tables->species[seen.species].info, TRAIT_FLIES) ? USUAL_ALTITUDE : 0;
    seen.at[2] = (uint16_t)((before ? before->z : usual) * SUBPIXELS);
    seen.herd = before ? before->herd : seen.id;
    return seen;
}

// Whether the frame could lack the animal though it lives.
static bool may_be_left_out(Fix fix, Mirror *mirror, const Leg *leg, float size) {
    if (!fix.seen.id || fabsf(seconds_between(fix.tick, leg->playhead.tick)) > OLDEST_SAMPLE)
        return false;
    AnimalState there = guess(fix, NULL, leg, size, &mirror->tables);
    for (int corner = 0; corner < 4; corner++) {
        Point near = {scene_pixels(there.at[0]) + (corner % 2 ? BORDER_SLACK : -BORDER_SLACK),
                      scene_pixels(there.at[1]) + (corner / 2 ? BORDER_SLACK : -BORDER_SLACK)};
        if (!mirror_has_all_at(mirror, near))
            return true;
    }
    return false;
}

// In order of id. It borrows the motion's scratch list.
static Scene gather_samples(Motion *motion, const Overview *overview, Fix kept) {
    RESERVE(motion->samples, motion->sample_capacity, overview->count + 1);
    Scene samples = {motion->samples};
    for (int i = 0; i < overview->count; i++)
        if (overview->samples[i].id != kept.seen.id)
            samples.animals[samples.count++] = overview->samples[i];
    if (kept.seen.id)
        samples.animals[samples.count++] = kept.seen;
    qsort(samples.animals, (size_t)samples.count, sizeof(AnimalState), compare_ids);
    return samples;
}

// Ids must be asked for in rising order, with `*place` starting at 0.
static const Pose *pose_before(const Leg *last, int *place, uint32_t id) {
    while (*place < last->count && last->passages[*place].pose.id < id)
        ++*place;
    bool known = *place < last->count && last->passages[*place].pose.id == id;
    return known ? &last->passages[*place].pose : NULL;
}

// Merges the exact animals with the samples. One that has just crossed a border may be in both.
static void fill_leg(Motion *motion, Leg *leg, const Leg *last, Mirror *mirror, Fix kept,
                     float direction) {
    const Overview *overview = mirror_overview(mirror);
    Scene *exact = mirror_scene(mirror);
    scene_sort(exact);
    if (!may_be_left_out(kept, mirror, leg, motion->size))
        kept = (Fix){0};
    Scene samples = gather_samples(motion, overview, kept);
    RESERVE(leg->passages, leg->capacity, exact->count + samples.count);
    for (int i = 0, j = 0, place = 0; i < exact->count || j < samples.count;) {
        bool sampled = i == exact->count ||
                       (j < samples.count && samples.animals[j].id < exact->animals[i].id);
        AnimalState seen = sampled ? samples.animals[j++] : exact->animals[i++];
        while (j < samples.count && samples.animals[j].id == seen.id)
            j++;
        const Pose *before = pose_before(last, &place, seen.id);
        bool is_kept = seen.id == kept.seen.id;
        if (sampled)
            seen = guess(is_kept ? kept : (Fix){seen, overview->tick}, before, leg, motion->size,
                         &mirror->tables);
        Passage *passage = &leg->passages[leg->count++];
        *passage = pass(&seen, before, direction, motion->size);
        if (sampled && !is_kept)
            passage->pose.weight = MAX(overview->weights[seen.species], 1);
    }
}

static void schedule(Motion *motion, Leg *leg, const Leg *last, double now) {
    const Playhead *at = &leg->playhead;
    double ticks = (double)llabs(at->tick - leg->from_tick);
    leg->start = leg->due = fmax(last->due, now);
    if (ticks == 0 || (at->paused && last->playhead.paused))
        return;
    double rate = TICKS_PER_SECOND * MAX(abs(at->speed), 1) * fmax(at->pace, 0.001);
    double span = fmin(ticks / rate, MOST_DELAY), due = leg->start + span;
    double late = last->playhead.paused || last->playhead.key ? 0 : leg->start - last->due;
    motion->delay = CLAMP(motion->delay + late - DELAY_DECAY, LEAST_DELAY, MOST_DELAY);
    double slowness = fmax(span - 1.0 / FRAMES_PER_SECOND, 0);
    due += NUDGE * (now + fmin(motion->delay + slowness, MOST_SLOW_DELAY) - due);
    leg->due = CLAMP(due, leg->start, now + 2 * MOST_DELAY);
}

void motion_push(Motion *motion, Mirror *mirror, Fix kept, double now) {
    const Playhead *at = &mirror->playhead;
    const Leg *last = motion->queued > 0 ? leg_at(motion, motion->queued - 1) : &(Leg){0};
    bool cut = motion->queued == 0 || at->key || at->epoch != last->playhead.epoch;
    motion->size = (float)mirror->ground.ground.size;

    Leg *leg = leg_at(motion, motion->queued);
    *leg =
        (Leg){*at, leg->passages, 0, leg->capacity, cut ? at->tick : last->playhead.tick, now, now};
    fill_leg(motion, leg, last, mirror, kept,
             cut ? NAN : (float)CLAMP(at->tick - leg->from_tick, -1, 1));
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

const Pose *motion_find(const Motion *motion, uint32_t id) {
    return motion->count == 0
               ? NULL
               : bsearch(&id, motion->poses, (size_t)motion->count, sizeof(Pose), compare_ids);
}

Headcount motion_count(const Motion *motion, Box area) {
    int64_t shown = 0, stood_for = 0;
    for (int i = 0; i < motion->count; i++) {
        bool inside = box_holds(area, motion->poses[i].at);
        shown += inside;
        stood_for += inside ? motion->poses[i].weight : 0;
    }
    return (Headcount){(int)shown, (int)MIN(stood_for, INT32_MAX)};
}
