// Whether a member may give a command now: by role, by the teacher's policy, and by rate.
#include <inttypes.h>

#include "proto/command_table.h"
#include "proto/lesson_plan.h"
#include "room/room_internal.h"
#include "timeline/share.h"

// A drag sends 15 commands a second, and scrubbing a large world takes a tenth of the room's time.
static const Rate command_rate = {.burst = 1000, .per_second = 100};
static const Rate work_rate = {.burst = 10, .per_second = 0.25}; // Seconds of the room's thread.
static const Rate observers_rate = {.burst = 15, .per_second = 0.5}; // Likewise, between them.

// While a room plays, a command that takes longer than this costs the whole class frames.
#define HARMLESS_SECONDS 0.02
static const Rate stall_rate = {.burst = 0.2, .per_second = 0.08};

// Of branches, and likewise of bookmarks.
static const Rate outline_rate = {.burst = 60, .per_second = 1.0 / 60};
enum { KEPT_FOR_TEACHERS = 100 };

static MemberUsage *usage_of(Peer *peer) {
    return peer->person ? &peer->person->usage : &peer->usage;
}

static bool check_rate(Room *room, Peer *peer, Error *err) {
    MemberUsage *usage = usage_of(peer);
    double now = clock_seconds();
    if (bucket_is_full(&usage->commands, command_rate, now) ||
        bucket_is_full(&usage->work, work_rate, now) ||
        (!peer->person && bucket_is_full(&room->observers_work, observers_rate, now)))
        return FAIL(err, ERROR_TOO_FAST,
                    "That is too much, too fast. Wait a moment, and try again.");
    bucket_spend(&usage->commands, command_rate, 1, now);
    return true;
}

void permission_charge(Room *room, Peer *peer, double seconds) {
    if (!peer->person)
        bucket_spend(&room->observers_work, observers_rate, seconds, clock_seconds());
    if (membership_role(peer) == ROLE_TEACHER)
        return;
    MemberUsage *usage = usage_of(peer);
    bucket_spend(&usage->work, work_rate, seconds, clock_seconds());
    if (room->moving)
        bucket_spend(&usage->stalls, stall_rate, fmax(seconds - HARMLESS_SECONDS, 0),
                     clock_seconds());
}

static bool plays_for_others(const Room *room, const Peer *peer) {
    return room->moving && peer->person && room->editors > peer->person->peers;
}

// Animals cost their time later, in every tick. So they come no faster than that cost shows, and
// once it does, a student has a share even where the policy sets none.
static bool take_load_share(const Room *room, Peer *peer, const Command *command, Error *err) {
    const double seconds_each = 0.0001, heavy_tick_seconds = 0.02;
    if (!plays_for_others(room, peer))
        return true;
    if (room->tick_seconds > heavy_tick_seconds &&
        share_count(&timeline_world(room->timeline)->animals, peer->member) + command->count >
            MAX_STUDENT_SPAWN)
        return FAIL(err, ERROR_FULL,
                    "The world is heavy, so you can have at most %d animals for now.",
                    MAX_STUDENT_SPAWN);
    bucket_spend(&peer->person->usage.stalls, stall_rate, (double)command->count * seconds_each,
                 clock_seconds());
    return true;
}

bool permission_must_rest(const Room *room, Peer *peer) {
    return plays_for_others(room, peer) &&
           bucket_is_full(&peer->person->usage.stalls, stall_rate, clock_seconds());
}

// Where the brush is limited, so is the ground that one drag may sweep: to a quarter of the world.
static bool take_stroke_share(const Room *room, Peer *peer, const Command *command, Error *err) {
    const Path *path = &command->path;
    if (room->config.policy.brush == MAX_BRUSH_SIZE)
        return true;
    MemberUsage *usage = usage_of(peer);
    bool goes_on = command->gesture != ABSENT && command->gesture == usage->gesture;
    float swept = goes_on ? usage->swept : 0;
    for (const Point *to = path->points + 1; to < path->points + path->count; to++)
        swept += hypotf(to->x - to[-1].x, to->y - to[-1].y) * command->size;
    usage->gesture = command->gesture;
    usage->swept = swept;
    return swept <= squared((float)timeline_world(room->timeline)->ground.size) / 4 ||
           FAIL(err, ERROR_LIMIT,
                "One stroke can cover at most a quarter of the world here. Let go, and start "
                "another.");
}

static bool take_outline_share(Bucket *made, int spare, const char *things, Error *err) {
    double now = clock_seconds();
    if (spare <= KEPT_FOR_TEACHERS)
        return FAIL(err, ERROR_FULL, "This room has too many %s: ask the teacher to delete some.",
                    things);
    if (bucket_is_full(made, outline_rate, now))
        return FAIL(err, ERROR_TOO_FAST, "You have made a lot of %s. Try again in a minute.",
                    things);
    bucket_spend(made, outline_rate, 1, now);
    return true;
}

static bool starts_branch(const Room *room, const Command *command) {
    return command->kind == CMD_AGAIN || (command->fork && timeline_playhead(room->timeline).past);
}

static bool check_outline(const Room *room, Peer *peer, const Command *command, Error *err) {
    MemberUsage *usage = usage_of(peer);
    if (command->kind == CMD_BOOKMARK)
        return take_outline_share(&usage->bookmarks, timeline_spare_bookmarks(room->timeline),
                                  PHRASE("bookmarks"), err);
    return !starts_branch(room, command) ||
           take_outline_share(&usage->branches, timeline_spare_branches(room->timeline),
                              PHRASE("branches"), err);
}

static bool check_policy(const Room *room, Peer *peer, const Command *command, Error *err) {
    const Policy *policy = &room->config.policy;
    if (command->kind == CMD_RELEASE && !starts_branch(room, command))
        return true;
    // This only gives back what the teacher had set going.
    if (room->config.idle && command->kind == CMD_PLAY && command->until == ABSENT &&
        command->speed == timeline_playhead(room->timeline).speed)
        return true;

    unsigned actions = command_least_needs(command, policy);
    if (starts_branch(room, command))
        actions |= 1 << ACTION_TIME;
    if (!policy_check_student(policy, peer->person->standing.muted, actions, err) ||
        !naming_allows(room, peer, command, err))
        return false;
    const char *control = command_control(command);
    if (command_info[command->kind].needs & 1 << ACTION_PARAMETERS &&
        !lesson_has_slider(room->config.lesson, control))
        return FAIL(err, ERROR_FORBIDDEN, "In this lesson, only the teacher can change \"%s\".",
                    control);

    if (command->ticks > MAX_STUDENT_STEP)
        return FAIL(err, ERROR_LIMIT, "\"ticks\" can be at most %d for a student.",
                    MAX_STUDENT_STEP);
    switch (command_info[command->kind].cost) {
    case COST_BRUSH:
        if (command->path.count == 0 || isnan(command->size)) // A vaccination needs no brush.
            return true;
        return command->size <= (float)policy->brush
                   ? take_stroke_share(room, peer, command, err)
                   : FAIL(err, ERROR_LIMIT, "The brush's \"size\" can be at most %" PRId64 " here.",
                          policy->brush);
    case COST_GATE:
        return command->width <= (float)policy->brush ||
               FAIL(err, ERROR_LIMIT, "A gate's \"width\" can be at most %" PRId64 " here.",
                    policy->brush);
    case COST_ANIMALS:
        return command->count <= MAX_STUDENT_SPAWN
                   ? take_load_share(room, peer, command, err)
                   : FAIL(err, ERROR_LIMIT, "\"count\" can be at most %d for a student.",
                          MAX_STUDENT_SPAWN);
    case COST_NONE:
    case COST_FENCE: // Only a world can tell.
    case COST_PLACE:
        break;
    }
    return true;
}

bool permission_check(Room *room, Peer *peer, const Command *command, Error *err) {
    const CommandInfo *info = &command_info[command->kind];
    Role role = membership_role(peer);
    if (role < info->role)
        return FAIL(err, ERROR_FORBIDDEN,
                    info->role == ROLE_TEACHER
                        ? "Only a teacher can use \"%s\"."
                        : "Observers cannot use \"%s\": join with the room's code.",
                    info->word.name);
    bool is_work =
        command->kind == CMD_REVIEW || command->kind == CMD_ACTIVITY || command->kind == CMD_LOOK;
    if (command_is_private(command->kind)) // The others cost nothing.
        return !is_work || role == ROLE_TEACHER || check_rate(room, peer, err);
    return (role == ROLE_TEACHER ||
            (check_rate(room, peer, err) && check_policy(room, peer, command, err) &&
             check_outline(room, peer, command, err) &&
             (command->kind != CMD_TAKE || game_check_take(room, peer->member, command, err)))) &&
           storage_allows(room, command, err);
}

bool permission_would_allow(Room *room, Peer *peer, const Command *command) {
    MemberUsage before = *usage_of(peer);
    bool allowed = permission_check(room, peer, command, &(Error){0});
    *usage_of(peer) = before;
    return allowed;
}

// Someone whom the room has forgotten was most likely one.
static bool is_student(const void *people, int64_t member) {
    const Person *person = people_find(people, member);
    return person ? person_role(person) == ROLE_STUDENT : member != NO_MEMBER;
}

Bounds permission_bounds(const Room *room) {
    return (Bounds){&room->config.policy, &room->people, is_student};
}
