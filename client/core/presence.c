#include "core/presence.h"

#include "common/memory.h"
#include "core/activity_text.h"
#include "core/sentences.h"
#include "proto/field.h"

#define REPORT_SECONDS 0.07     // The server takes 15 a second.
#define GLIDE_SECONDS 0.09      // About two thirds of a gap is closed in this time.
#define LONGEST_GLIDE_STEP 0.05 // Seconds. An idle window is polled seldom.

void presence_free(Presence *presence) {
    free(presence->others);
}

// NULL if nothing is known of them.
static const PeerView *presence_find(const Presence *presence, int64_t member) {
    for (int i = 0; i < presence->count; i++)
        if (presence->others[i].member == member)
            return &presence->others[i];
    return NULL;
}

static float length_at(const json_t *row, size_t index) {
    double length = json_number_value(json_array_get(row, index));
    return (float)CLAMP(length, 0, 4 * MAX_WORLD_SIZE);
}

static PeerView read_row(const Presence *presence, const json_t *row) {
    double member = json_number_value(json_array_get(row, 0));
    PeerView it = {
        .member = (int64_t)CLAMP(member, 0, MAX_WHOLE),
        .pointing = json_is_number(json_array_get(row, 1)),
        .pointer = {length_at(row, 1), length_at(row, 2)},
        .camera_view = {{length_at(row, 3), length_at(row, 4)}, length_at(row, 5)},
    };
    const PeerView *was = presence_find(presence, it.member);
    it.drawn = was && was->pointing && it.pointing ? was->drawn : it.pointer;
    return it;
}

void presence_take_cursors(Presence *presence, const json_t *message) {
    const json_t *rows = json_object_get(message, "cursors");
    size_t size = MIN(json_array_size(rows), (size_t)MAX_PEOPLE);
    PeerView *others = NEW(PeerView, size + 1);
    int count = 0;
    for (size_t i = 0; i < size; i++) {
        others[count] = read_row(presence, json_array_get(rows, i));
        count += others[count].member != presence->mirror->member;
    }
    free(presence->others);
    presence->others = others;
    presence->count = count;
}

static void lead_to(Presence *presence, CameraView camera_view) {
    camera_adopt(presence->camera, camera_view);
    presence->led_to = camera_view_of(presence->camera);
}

void presence_take_call(Presence *presence, const json_t *message) {
    int64_t caller = message_whole(message, "member");
    if (caller == presence->mirror->member)
        return;
    tool_input_release(presence->tool_input); // Or the jump would drag a stroke across the map.
    presence->selection->following = false;
    if (presence->leader != caller)
        presence->leader = 0;
    lead_to(presence,
            (CameraView){{(float)message_number(message, "camera_x", 0, MAX_WORLD_SIZE),
                          (float)message_number(message, "camera_y", 0, MAX_WORLD_SIZE)},
                         (float)message_number(message, "camera_span", 1, MAX_WORLD_SIZE)});
    if (json_object_get(message, "tick"))
        playback_review(presence->playback, activity_moment(message));
    else
        playback_end_review(presence->playback);
    sender_inform(presence->sender, SAY("notice.called_here", "name",
                                        classroom_name(&presence->mirror->classroom, caller))
                                        .text);
}

void presence_follow(Presence *presence, int64_t member) {
    presence->selection->following &= member == 0;
    presence->leader = member;
    presence->led_to = camera_view_of(presence->camera);
}

void presence_aim(Presence *presence, bool aiming, Point aim) {
    presence->viewing = true;
    presence->aiming = aiming;
    presence->aim = aim;
}

static json_t *camera_view_command(const char *name, CameraView camera_view) {
    return json_pack("{ss sf sf sf}", "cmd", name, "camera_x", camera_view.centre.x, "camera_y",
                     camera_view.centre.y, "camera_span", camera_view.span);
}

void presence_gather(Presence *presence) {
    json_t *call = camera_view_command("gather", camera_view_of(presence->camera));
    const Playhead *at = &presence->mirror->playhead;
    if (at->review)
        json_object_update_new(call,
                               json_pack("{sI sI sI}", "branch", (json_int_t)at->branch, "tick",
                                         (json_int_t)at->tick, "seq", (json_int_t)at->seq));
    sender_send_map(presence->sender, call);
}

static bool same_camera_view(CameraView a, CameraView b) {
    return a.span == b.span && distance_between(a.centre, b.centre) == 0;
}

// Only changes are sent. Returns whether one is still to be.
static bool report(Presence *presence) {
    PeerView *told = &presence->told;
    if (!presence->viewing || !mirror_may_edit(presence->mirror) ||
        !sender_is_online(presence->sender)) {
        *told = (PeerView){0};
        return false;
    }
    Point at = camera_to_world(presence->camera, presence->aim);
    bool pointing = presence->aiming && camera_world_holds(presence->camera, at);
    CameraView camera_view = camera_view_of(presence->camera);
    if (pointing == told->pointing && (!pointing || distance_between(at, told->pointer) == 0) &&
        same_camera_view(camera_view, told->camera_view))
        return false;
    if (presence->sender->now < presence->next_report_at)
        return true;
    *told = (PeerView){.pointing = pointing, .pointer = at, .camera_view = camera_view};
    presence->next_report_at = presence->sender->now + REPORT_SECONDS;
    json_t *cursor = camera_view_command("cursor", camera_view);
    if (pointing)
        json_object_update_new(cursor, json_pack("{sf sf}", "x", at.x, "y", at.y));
    connection_tell(presence->sender->connection, cursor);
    return false;
}

static Point glide(const Presence *presence, Point from, Point to, float share) {
    bool near = distance_between(from, to) * camera_scale(presence->camera) < 1;
    return near ? to : (Point){mix(from.x, to.x, share), mix(from.y, to.y, share)};
}

// The camera keeps still under a stroke. Returns whether it has further to go.
static bool follow_leader(Presence *presence, float share) {
    CameraView was = camera_view_of(presence->camera);
    if (presence->selection->following || !same_camera_view(was, presence->led_to))
        presence->leader = 0;
    const Person *leader = classroom_person(&presence->mirror->classroom, presence->leader);
    if (presence->leader && !(leader && leader->here)) {
        sender_inform(presence->sender, say("notice.leader_left"));
        presence->leader = 0;
        return true;
    }
    const PeerView *goal = presence->leader ? presence_find(presence, presence->leader) : NULL;
    if (!goal || presence->tool_input->drawing)
        return false;
    Camera there = *presence->camera;
    camera_adopt(&there, goal->camera_view);
    lead_to(presence,
            (CameraView){glide(presence, was.centre, there.centre, share), goal->camera_view.span});
    return !same_camera_view(was, camera_view_of(&there));
}

bool presence_poll(Presence *presence) {
    double passed = fmin(presence->sender->now - presence->glided_at, LONGEST_GLIDE_STEP);
    float share = (float)(1 - exp(-passed / GLIDE_SECONDS));
    presence->glided_at = presence->sender->now;
    bool moving = follow_leader(presence, share);
    for (int i = 0; i < presence->count; i++) {
        PeerView *it = &presence->others[i];
        moving |= !presence->cursors_hidden && distance_between(it->drawn, it->pointer) > 0;
        it->drawn = glide(presence, it->drawn, it->pointer, share);
    }
    return report(presence) || moving;
}

void presence_review_entry(Presence *presence, const json_t *entry) {
    playback_review(presence->playback, activity_end(entry));
    const json_t *box = json_object_get(entry, "box");
    if (!box)
        return;
    float sides[4];
    for (size_t i = 0; i < 4; i++)
        sides[i] =
            (float)CLAMP(json_number_value(json_array_get(box, i)), 0, presence->camera->size - 1);
    presence->selection->following = false;
    presence_follow(presence, 0);
    camera_show(presence->camera, (Point){sides[0], sides[1]}, (Point){sides[2], sides[3]});
}
