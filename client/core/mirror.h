// All that a member knows of a room, kept up from the server's messages: see docs/protocol.md.
#pragma once

#include "core/classroom.h"
#include "core/ground_copy.h"
#include "core/lineage.h"
#include "core/link.h"
#include "core/ownership.h"
#include "core/sentences.h"
#include "core/tables.h"
#include "proto/frame.h"

// What a frame says of itself.
typedef struct {
    int64_t branch, tick, seq, head, epoch;
    int speed;
    float pace; // 1 unless the world is too heavy for real time.
    bool paused, key, past, review;
} Playhead;

// Owns everything in it. Starts as {0}. The rest means nothing until there is a `welcome`.
typedef struct {
    json_t *welcome;
    int64_t member;
    Role role;
    int spawn_limit, brush_limit;
    json_t *labels; // See proto/labels.h.
    Tables tables;

    GroundCopy ground;
    bool ground_whole; // Whether nothing more of it is due, for this view.
    Lineage lineage;

    FrameDecoder *decoder;
    bool framed; // Whether there has been a frame since the welcome.
    Playhead playhead;
    int populations[MAX_SPECIES];

    Ownership ownership;
    Classroom classroom; // This is for whoever takes the class's messages to keep up.
} Mirror;

typedef enum {
    NEWS_NONE, // An answer, a notice, or something from a later release.
    NEWS_WELCOME,
    NEWS_FRAME,
    NEWS_GROUND,
    NEWS_LINEAGE,
    NEWS_MALFORMED, // See the error. Start the connection afresh.
} News;

void mirror_free(Mirror *mirror);

// Safe on any message.
News mirror_take(Mirror *mirror, const Message *message, Error *err);

// It lasts until the next message.
static inline Scene *mirror_scene(Mirror *mirror) {
    return frame_decoder_scene(mirror->decoder);
}

// The regions that the scene has, the population, and the herds elsewhere. It lasts as long.
static inline const Overview *mirror_overview(Mirror *mirror) {
    return frame_decoder_overview(mirror->decoder);
}

// Whether the scene has every animal: of the world, or round its nearest point to this one.
bool mirror_has_all(Mirror *mirror);
bool mirror_has_all_at(Mirror *mirror, Point at);

// Appends the state's line of JSON.
void mirror_write_state(Mirror *mirror, Buffer *out);

static inline bool mirror_may_edit(const Mirror *mirror) {
    return mirror->role != ROLE_OBSERVER;
}

static inline bool mirror_is_teacher(const Mirror *mirror) {
    return mirror->role == ROLE_TEACHER;
}

// NULL for an observer.
static inline const Person *mirror_me(const Mirror *mirror) {
    return mirror_may_edit(mirror) ? classroom_person(&mirror->classroom, mirror->member) : NULL;
}

// A promoted student runs this room, but has no key to the server's rooms and uploads.
static inline bool mirror_holds_key(const Mirror *mirror) {
    const Person *me = mirror_me(mirror);
    return mirror_is_teacher(mirror) && !(me && me->promoted);
}

// Whether this member made the playhead's last jump.
static inline bool mirror_moved_by_me(const Mirror *mirror) {
    return mirror->lineage.mover == mirror->member;
}

// The nickname that whoever did has now.
static inline const char *mirror_mover(const Mirror *mirror) {
    const Person *mover = classroom_person(&mirror->classroom, mirror->lineage.mover);
    const char *name = mover ? mover->name : mirror->lineage.mover_name;
    return name && name[0] ? name : say("class.someone");
}

// As in the welcome, or NULL if the room has none.
static inline const json_t *mirror_lesson(const Mirror *mirror) {
    const json_t *lesson = json_object_get(mirror->welcome, "lesson");
    return message_text(lesson, "title")[0] ? lesson : NULL;
}

// For the room's own routes. Its key is the member's token, which outlives a join code.
Link mirror_room_link(const Mirror *mirror, const Link *link);

int mirror_population(const Mirror *mirror); // Of the whole world.

// Whether a species has its waypoint, or with `mine` one of this member's own.
bool mirror_has_waypoint(Mirror *mirror, Species species, bool mine);
bool mirror_has_any_waypoint(Mirror *mirror);

static inline bool mirror_owns(const Mirror *mirror, uint32_t animal) {
    return ownership_has(&mirror->ownership, animal, mirror->playhead.branch);
}

// This member's record at the moment in view, or zeros.
static inline Player mirror_player(const Mirror *mirror) {
    const Player *player =
        features_find_player(&frame_decoder_scene(mirror->decoder)->features, mirror->member);
    return player ? *player : (Player){0};
}

// A point in history. With an ABSENT tick it is the branch's end, and with an ABSENT seq it comes
// after all the edits of its tick.
typedef struct {
    int64_t branch, tick, seq;
} Moment;

Moment mirror_moment(const Mirror *mirror); // The point in view.
Moment mirror_start(const Mirror *mirror);  // The earliest that the branch in view reaches.
