// One visit to a room, from the first hello: the connection, the world, the view of it and the
// tools. It draws nothing and reads no input, and time is passed in.
#pragma once

#include "core/activity_list.h"
#include "core/camera.h"
#include "core/charts.h"
#include "core/connection.h"
#include "core/fading.h"
#include "core/inspector.h"
#include "core/notices.h"
#include "core/playback.h"
#include "core/presence.h"
#include "core/rules.h"
#include "core/selection.h"
#include "core/teaching.h"
#include "core/tool_input.h"
#include "core/tour.h"
#include "core/traces.h"
#include "core/viewport.h"

#define OVERLAY_SECONDS 10.0

// Owns everything in it.
struct Session {
    Link link;
    Connection *connection;
    json_t *unanswered; // This member's commands, oldest first.
    int64_t answered;   // The latest ticket that has been.
    double now;         // As of the last poll.
    double welcomed_at, used_at;
    Notices notices;
    Tour tour;
    Classroom classroom;
    ActivityList activity;

    bool ready; // Whether there is a picture yet. Until then, the rest means nothing.
    Mirror mirror;
    Motion motion;
    Fading fading;
    int populations[SPECIES_COUNT];
    // Until when each range or angle is drawn round a few animals, because someone changed it.
    double overlays[SPECIES_COUNT][PARAM_COUNT];

    Camera camera;
    Viewport viewport;
    Toolbox toolbox;
    Editor editor;
    ToolInput tool_input;
    Scrub scrub;
    bool reviewing; // Whether the user is in a private review, and has not asked to leave it.
    Selection selection;
    Presence presence;
    Teaching teaching;

    Traces traces;
    Charts charts; // These two use HTTP, so they are polled by whoever has the network.
    Inspector inspector;

    bool animated; // Whether the picture changes by itself, and so should be polled for each frame.
};

Session *session_new(SocketApi transport, const Link *link, const char *name, const char *token);
void session_free(Session *session); // Accepts NULL.

// Takes in what has arrived, and moves everything on. Returns whether anything may look different.
bool session_poll(Session *session, double now);

// Each returns a ticket, which session_is_answered() takes. A refusal is shown to the user.
int64_t session_send(Session *session, Command command);
int64_t session_send_map(Session *session, json_t *map); // Takes the map.

// Someone is at this window, so the room should play on.
void session_note_use(Session *session);

static inline void session_inform(Session *session, const char *message) {
    notices_show(&session->notices, LEVEL_INFO, message, "", session->now);
}

static inline bool session_is_answered(const Session *session, int64_t ticket) {
    return ticket <= session->answered;
}

static inline bool session_is_online(const Session *session) {
    return connection_state(session->connection) == CONNECTION_ONLINE;
}

static inline bool session_may_edit(const Session *session) {
    return session->mirror.role != ROLE_OBSERVER;
}

static inline bool session_is_teacher(const Session *session) {
    return session->mirror.role == ROLE_TEACHER;
}

// NULL for an observer.
static inline const Person *session_me(const Session *session) {
    return session_may_edit(session) ? classroom_person(&session->classroom, session->mirror.member)
                                     : NULL;
}

// A promoted student runs this room, but has no key to the server's rooms and uploads.
static inline bool session_holds_key(const Session *session) {
    const Person *me = session_me(session);
    return session_is_teacher(session) && !(me && me->promoted);
}

// Whether this member made the playhead's last jump.
static inline bool session_moved_by_me(const Session *session) {
    return session->mirror.lineage.mover == session->mirror.member;
}

// The nickname that whoever did has now.
static inline const char *session_mover(const Session *session) {
    const Person *mover = classroom_person(&session->classroom, session->mirror.lineage.mover);
    const char *name = mover ? mover->name : session->mirror.lineage.mover_name;
    return name && name[0] ? name : "Someone";
}

// As in the welcome, or NULL if the room has none.
static inline const json_t *session_lesson(const Session *session) {
    const json_t *lesson = json_object_get(session->mirror.welcome, "lesson");
    return message_text(lesson, "title")[0] ? lesson : NULL;
}

// For the room's own routes. Its key is the member's token, which outlives a join code.
Link session_room_link(const Session *session);

int session_population(const Session *session); // Of the whole world.

// With ABSENT, whether any species has.
bool session_has_waypoint(Session *session, int species);

// The user drags the ground, by so many points, and so takes the camera back.
void session_pan(Session *session, float across, float down);
