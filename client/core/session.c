#include "core/session.h"

#include <string.h>

#include "common/clock.h"
#include "common/memory.h"
#include "proto/command_form.h"

#define FADING_SECONDS 1.2 // Longer than an overlay's fade, as an idle window is polled seldom.
#define USE_GAP_SECONDS 1.0
#define PICTURE_SECONDS 30.0 // From a welcome to its first frame, at the most.

enum {
    MESSAGES_PER_POLL = 256, // So that a flood cannot freeze the window.
    FORK_TICKS = 8,          // A new branch's first frame is no further than this from its start.
};

Session *session_new(SocketApi transport, const Link *link, const char *name, const char *token) {
    Session *session = NEW(Session, 1);
    session->link = *link;
    session->connection = connection_new(transport, link, name, token);
    connection_add_to_hello(session->connection,
                            json_pack("{sb sb}", "interactive", true, "changes", true));
    session->unanswered = json_array();
    session->classroom = classroom_new();
    session->tour = tour_new();
    // Apart from the gestures of this member's other windows.
    session->editor.last_gesture =
        (int64_t)(maths_scramble((uint64_t)(clock_seconds() * 1e9)) >> 34);
    return session;
}

void session_free(Session *session) {
    if (!session)
        return;
    connection_free(session->connection);
    json_decref(session->unanswered);
    tour_free(&session->tour);
    mirror_free(&session->mirror);
    motion_free(&session->motion);
    fading_free(&session->fading);
    editor_free(&session->editor);
    tool_input_free(&session->tool_input);
    classroom_free(&session->classroom);
    activity_list_free(&session->activity);
    presence_free(&session->presence);
    traces_free(&session->traces);
    charts_free(&session->charts);
    inspector_free(&session->inspector);
    free(session);
}

static void take_refusal(Session *session, const json_t *command, const Error *err) {
    if (message_whole(command, "gesture"))
        session->editor.refused_gesture = message_whole(command, "gesture");
    const char *message = err->code == ERROR_IN_PAST
                              ? "The room moved in time just then, so your change was left out."
                              : err->message;
    if (err->code == ERROR_FORBIDDEN)
        notices_forbid(&session->notices, LEVEL_WARNING, message, session->now);
    else if (err->code != ERROR_INTERRUPTED)
        notices_show(&session->notices, LEVEL_WARNING, message, "", session->now);
}

int64_t session_send_map(Session *session, json_t *map) {
    Error err;
    int64_t ticket = connection_send(session->connection, json_incref(map), &err);
    if (ticket)
        json_array_append(session->unanswered, map);
    else
        take_refusal(session, map, &err);
    json_decref(map);
    return ticket;
}

int64_t session_send(Session *session, Command command) {
    session->reviewing &= command.kind != CMD_LIVE;
    return session_send_map(session, command_to_map(&command));
}

void session_note_use(Session *session) {
    if (!session->ready || !session_may_edit(session) ||
        session->now < session->used_at + USE_GAP_SECONDS)
        return;
    session->used_at = session->now;
    connection_tell(session->connection, json_pack("{ss}", "cmd", "active"));
}

// Answers come in the order of the commands.
static void take_answer(Session *session, const json_t *answer) {
    const json_t *command = json_array_get(session->unanswered, 0);
    session->answered = message_whole(answer, "id");
    if (message_is(answer, "ack") || (session->answered == session->teaching.again_ticket &&
                                      strcmp(message_text(answer, "code"), "not_found") == 0)) {
        const char *name = message_text(command, "cmd");
        tour_notice(session, name, command);
        if (strcmp(name, "gather") == 0)
            session_inform(session, "Everyone now has your view.");
        else if (strcmp(name, "recall") == 0)
            session_inform(session, "Everyone has been called back.");
        else if (strcmp(name, "announce") == 0 && message_flag(command, "groups"))
            session_inform(session, "Every group has the message.");
        else if (strcmp(name, "revert") == 0 || strcmp(name, "undo") == 0)
            teaching_take_undone(session, answer, strcmp(name, "revert") == 0);
        activity_list_take(&session->activity, answer);
    } else {
        Error err;
        message_error(answer, &err);
        take_refusal(session, command, &err);
    }
    json_array_remove(session->unanswered, 0);
}

static void take_notice(Session *session, const json_t *notice) {
    const char *name = message_text(notice, "level"), *topic = message_text(notice, "code");
    Level level = strcmp(name, "error") == 0     ? LEVEL_ERROR
                  : strcmp(name, "warning") == 0 ? LEVEL_WARNING
                                                 : LEVEL_INFO;
    if (strcmp(topic, "idle") == 0) // The policy says so too, for as long as it is true.
        return;
    if (strcmp(topic, "recovered") == 0) {
        notices_end_topic(&session->notices, "storage");
        topic = "";
    }
    notices_show(&session->notices, level, message_text(notice, "message"), topic, session->now);
}

// Holds the tools within what the role and the policy allow.
static void obey(Session *session) {
    Toolbox *toolbox = &session->toolbox;
    toolbox->most_size = rules_brush(session);
    toolbox->most_spawn_size = rules_most_spawn_size(session);
    if (!session_may_edit(session))
        toolbox_pick(toolbox, (Tool){TOOL_NONE});
}

static void take_people(Session *session, json_t *people) {
    Label barred = rules_against(session, 0);
    classroom_take_people(&session->classroom, people);
    const Person *me = session_me(session);
    if (me) {
        session->mirror.role = me->role;
        connection_take_name(session->connection, me->name);
    }
    if (strcmp(barred.text, rules_against(session, 0).text) != 0)
        notices_end_topic(&session->notices, RULES_TOPIC);
    obey(session);
}

// A reconnection keeps the camera and the tools, unless it finds another world.
static void take_welcome(Session *session, const Playhead *was) {
    const Mirror *mirror = &session->mirror;
    session->welcomed_at = session->now;
    if (session->camera.size != mirror->ground.ground.size) {
        session->camera = camera_new(mirror->ground.ground.size);
        session->toolbox = toolbox_new(0);
        session->ready = false;
    }
    obey(session);
    notices_end_topic(&session->notices, "storage");
    if (session->reviewing && session->ready) // A review belongs to a connection.
        playback_review(session, (Moment){was->branch, was->tick, was->seq});
    session->reviewing = false;
}

// A jump to another point in history may bring other values, but nobody changed them.
static void note_overlays(Session *session, const Playhead *was, const Settings *old) {
    const Playhead *at = &session->mirror.playhead;
    bool forked = at->branch != was->branch && llabs(at->tick - was->tick) <= FORK_TICKS;
    if (!session->ready || at->review != was->review || (at->epoch != was->epoch && !forked))
        return;
    const Settings *settings = &mirror_scene(&session->mirror)->settings;
    if (settings->model != old->model) // That moves many at once.
        return;
    for (Species species = 0; species < SPECIES_COUNT; species++)
        for (Param param = 0; param < PARAM_COUNT; param++)
            if (session->mirror.tables.params[param].overlay &&
                settings->params[species][param] != old->params[species][param])
                session->overlays[species][param] = session->now + OVERLAY_SECONDS;
}

static void show_frame(Session *session) {
    motion_push(&session->motion, &session->mirror, session->selection.fix, session->now);
    if (!mirror_has_all(&session->mirror))
        fading_expect(&session->fading, session->now);
}

static void follow_review(Session *session, bool was) {
    bool is = session->mirror.playhead.review;
    if (!is && session->reviewing)
        session_inform(session, "Your private review has ended. This is the room.");
    if (is != was)
        session->reviewing = is;
}

static void take_frame(Session *session) {
    selection_take_frame(session);
    show_frame(session);
    memcpy(session->populations, mirror_overview(&session->mirror)->population,
           sizeof session->populations);
    toolbox_suggest_species(&session->toolbox, session->populations);
    session->ready = true;
}

static void take_message(Session *session, const Message *message) {
    Mirror *mirror = &session->mirror;
    Playhead was = mirror->playhead;
    Settings old = session->ready ? mirror_scene(mirror)->settings : settings_initial(FIRST_MODEL);
    Error err;
    News news = mirror_take(mirror, message, &err);
    if (news == NEWS_MALFORMED) {
        connection_drop(session->connection, session->now, &err);
    } else if (news == NEWS_WELCOME) {
        take_welcome(session, &was);
    } else if (news == NEWS_FRAME) {
        note_overlays(session, &was, &old);
        follow_review(session, was.review);
        take_frame(session);
    } else if (message_is(message->map, "ack") || message_is(message->map, "error")) {
        take_answer(session, message->map);
    } else if (message_is(message->map, "notice")) {
        take_notice(session, message->map);
    } else if (message_is(message->map, "policy")) {
        classroom_take_policy(&session->classroom, message->map);
        notices_end_topic(&session->notices, RULES_TOPIC);
        obey(session);
    } else if (message_is(message->map, "people")) {
        take_people(session, message->map);
    } else if (message_is(message->map, "activity")) {
        classroom_take_activity(&session->classroom, message->map);
        activity_list_take(&session->activity, message->map);
    } else if (message_is(message->map, "cursors")) {
        presence_take_cursors(session, message->map);
    } else if (message_is(message->map, "gather")) {
        presence_take_call(session, message->map);
    }
}

static bool overlays_are_fading(const Session *session) {
    for (Species species = 0; species < SPECIES_COUNT; species++)
        for (Param param = 0; param < PARAM_COUNT; param++) {
            double left = session->overlays[species][param] - session->now;
            if (left > 0 && left < FADING_SECONDS)
                return true;
        }
    return false;
}

static bool advance(Session *session) {
    // While the world is paused, no frame comes to show what the inspector has found.
    if (selection_poll(session) && session->mirror.playhead.paused && session->mirror.framed)
        show_frame(session);
    bool moved = motion_advance(&session->motion, session->now) || session->fading.unfinished;
    if (moved)
        fading_follow(&session->fading, &session->motion, session->now);
    const Pose *chosen = motion_find(&session->motion, session->selection.id);
    if (chosen && session->selection.following && !session->tool_input.drawing)
        camera_look_at(&session->camera, chosen->at);
    if (session->camera.level > 0)
        tour_notice(session, "zoom", NULL);
    if (session->selection.id)
        tour_notice(session, "select", NULL);
    moved |= traces_follow(&session->traces, &session->motion, &session->mirror.playhead,
                           camera_visible(&session->camera));
    playback_poll(session);
    teaching_poll(session);
    bool gliding = presence_poll(session);
    bool turning = editor_poll(session), sweeping = tool_input_poll(session);
    moved |= viewport_poll(session);
    session->animated = ((turning || sweeping) && session_is_online(session)) || gliding ||
                        !session->motion.settled || session->fading.unfinished ||
                        overlays_are_fading(session);
    return moved;
}

bool session_poll(Session *session, double now) {
    session->now = now;
    ConnectionState state = connection_state(session->connection);
    bool was_animated = session->animated;
    int taken = 0;
    Message message;
    for (; taken < MESSAGES_PER_POLL && connection_next(session->connection, now, &message);
         taken++)
        take_message(session, &message);
    if (session_is_online(session) && !session->mirror.framed &&
        now > session->welcomed_at + PICTURE_SECONDS)
        connection_drop(session->connection, now,
                        &(Error){ERROR_NETWORK, "The server sends no picture of the room."});
    session->animated = false;
    bool moved = session->ready && advance(session);
    session->animated |= taken == MESSAGES_PER_POLL;
    return notices_expire(&session->notices, now) || moved || taken > 0 || was_animated ||
           session->animated || state != connection_state(session->connection);
}

Link session_room_link(const Session *session) {
    Link link = session->link;
    Error err;
    const char *token = message_text(session->mirror.welcome, "token");
    return token[0] && link_set_key(&link, token, &err) ? link : session->link;
}

int session_population(const Session *session) {
    int count = 0;
    for (Species species = 0; species < SPECIES_COUNT; species++)
        count += session->populations[species];
    return count;
}

bool session_has_waypoint(Session *session, int species) {
    const Settings *settings = &mirror_scene(&session->mirror)->settings;
    for (int other = 0; other < SPECIES_COUNT; other++)
        if (settings->waypoints[other].placed && (species == ABSENT || species == other))
            return true;
    return false;
}

void session_pan(Session *session, float across, float down) {
    session->selection.following = false;
    presence_follow(session, 0);
    camera_pan(&session->camera, across, down);
}
