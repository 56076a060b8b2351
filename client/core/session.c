#include "core/session.h"

#include <string.h>

#include "common/clock.h"
#include "common/memory.h"
#include "core/sentences.h"
#include "proto/command_form.h"

#define FADING_SECONDS 1.2 // Longer than an overlay's fade, as an idle window is polled seldom.
#define USE_GAP_SECONDS 1.0
#define PICTURE_SECONDS 30.0 // From a welcome to its first frame, at the most.

enum {
    MESSAGES_PER_POLL = 256, // So that a flood cannot freeze the window.
    FORK_TICKS = 8,          // A new branch's first frame is no further than this from its start.
};

static void connect_parts(Session *it) {
    Mirror *mirror = &it->mirror;
    Sender *sender = &it->sender;
    it->tour = tour_new(mirror);
    it->viewport = (Viewport){sender, &it->camera, &it->motion};
    it->playback = (Playback){mirror, sender};
    it->editor = (Editor){mirror, sender};
    it->tool_input = (ToolInput){mirror,        sender,      &it->camera,    &it->toolbox,
                                 &it->playback, &it->editor, &it->selection, {mirror, &it->camera}};
    it->presence =
        (Presence){mirror, sender, &it->camera, &it->playback, &it->selection, &it->tool_input};
    it->teaching = (Teaching){mirror, sender, &it->playback, &it->editor};
    it->designer = (Designer){mirror, sender, &it->editor, &it->toolbox};
    it->steering = (Steering){mirror,      sender,         &it->camera, &it->motion,
                              &it->editor, &it->selection, &it->toolbox};
    it->game = (Game){mirror};
}

Session *session_new(SocketApi sockets, const Link *link, const char *name, const char *token) {
    Session *session = NEW(Session, 1);
    session->sender.link = *link;
    session->sender.connection = connection_new(sockets, link, name, token);
    connection_add_to_hello(session->sender.connection, json_pack("{sb sb sb}", "interactive", true,
                                                                  "changes", true, "mine", true));
    session->sender.unanswered = json_array();
    session->mirror.classroom = classroom_new();
    connect_parts(session);
    // Apart from the gestures of this member's other windows.
    session->editor.last_gesture =
        (int64_t)(maths_scramble((uint64_t)(clock_seconds() * 1e9)) >> 34);
    return session;
}

void session_free(Session *session) {
    if (!session)
        return;
    connection_free(session->sender.connection);
    json_decref(session->sender.unanswered);
    tour_free(&session->tour);
    mirror_free(&session->mirror);
    motion_free(&session->motion);
    fading_free(&session->fading);
    editor_free(&session->editor);
    tool_input_free(&session->tool_input);
    activity_list_free(&session->activity);
    presence_free(&session->presence);
    traces_free(&session->traces);
    designer_free(&session->designer);
    game_take(&session->game, NULL);
    totals_free(&session->totals);
    charts_free(&session->charts);
    worksheet_free(&session->worksheet);
    inspector_free(&session->inspector);
    free(session);
}

void session_note_use(Session *session) {
    if (!session->ready || !mirror_may_edit(&session->mirror) ||
        session->sender.now < session->used_at + USE_GAP_SECONDS)
        return;
    session->used_at = session->sender.now;
    connection_tell(session->sender.connection, json_pack("{ss}", "cmd", "active"));
}

// Answers come in the order of the commands.
static void take_answer(Session *session, const json_t *answer) {
    const json_t *command = json_array_get(session->sender.unanswered, 0);
    session->sender.answered = message_whole(answer, "id");
    if (message_is(answer, "ack") || (session->sender.answered == session->teaching.again_ticket &&
                                      strcmp(message_text(answer, "code"), "not_found") == 0)) {
        const char *name = message_text(command, "cmd");
        tour_notice(&session->tour, name, command);
        if (strcmp(name, "gather") == 0)
            sender_inform(&session->sender, say("notice.gathered"));
        else if (strcmp(name, "zone") == 0)
            session->toolbox.zone_name[0] = '\0';
        else if (strcmp(name, "recall") == 0)
            sender_inform(&session->sender, say("notice.everyone_been_called"));
        else if (strcmp(name, "announce") == 0 && message_flag(command, "groups"))
            sender_inform(&session->sender, say("notice.every_group_message"));
        else if (strcmp(name, "revert") == 0 || strcmp(name, "undo") == 0)
            teaching_take_undone(&session->teaching, answer, strcmp(name, "revert") == 0);
        activity_list_take(&session->activity, answer);
    } else {
        Error err;
        message_error(answer, &err);
        sender_take_refusal(&session->sender, command, &err);
    }
    json_array_remove(session->sender.unanswered, 0);
}

static void take_notice(Session *session, const json_t *notice) {
    const char *name = message_text(notice, "level"), *topic = message_text(notice, "code");
    Level level = strcmp(name, "error") == 0     ? LEVEL_ERROR
                  : strcmp(name, "warning") == 0 ? LEVEL_WARNING
                                                 : LEVEL_INFO;
    if (strcmp(topic, "idle") == 0) // The policy says so too, for as long as it is true.
        return;
    if (strcmp(topic, "recovered") == 0) {
        notices_end_topic(&session->sender.notices, "storage");
        topic = "";
    }
    notices_show(&session->sender.notices, level, message_text(notice, "message"), topic,
                 session->sender.now);
}

// Holds the tools within what the role and the policy allow.
static void obey(Session *session) {
    Toolbox *toolbox = &session->toolbox;
    toolbox->widest_brush = rules_brush(&session->mirror);
    toolbox->most_spawned = MIN(rules_share(&session->mirror), session->mirror.spawn_limit);
    if (!mirror_may_edit(&session->mirror))
        toolbox_pick(toolbox, (Tool){TOOL_NONE});
}

static void take_people(Session *session, json_t *people) {
    Label barred = rules_against(&session->mirror, 0);
    classroom_take_people(&session->mirror.classroom, people);
    const Person *me = mirror_me(&session->mirror);
    if (me) {
        session->mirror.role = me->role;
        connection_take_name(session->sender.connection, me->name);
    }
    if (strcmp(barred.text, rules_against(&session->mirror, 0).text) != 0)
        notices_end_topic(&session->sender.notices, RULES_TOPIC);
    obey(session);
}

// A reconnection keeps the camera and the tools, unless it finds another world.
static void take_welcome(Session *session, const Playhead *was) {
    const Mirror *mirror = &session->mirror;
    session->welcomed_at = session->sender.now;
    if (session->camera.size != mirror->ground.ground.size) {
        session->camera = camera_new(mirror->ground.ground.size);
        session->toolbox = toolbox_new();
        session->ready = false;
    }
    obey(session);
    notices_end_topic(&session->sender.notices, "storage");
    if (session->playback.reviewing && session->ready) // A review belongs to a connection.
        playback_review(&session->playback, (Moment){was->branch, was->tick, was->seq});
    session->playback.reviewing = false;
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
    for (Species species = 0; species < MIN(settings->species_count, old->species_count); species++)
        for (Param param = 0; param < PARAM_COUNT; param++)
            if (session->mirror.tables.params[param].overlay &&
                settings->params[species][param] != old->params[species][param])
                session->overlays[species][param] = session->sender.now + OVERLAY_SECONDS;
}

static void show_frame(Session *session) {
    motion_push(&session->motion, &session->mirror, session->selection.fix, session->sender.now);
    if (!mirror_has_all(&session->mirror))
        fading_expect(&session->fading, session->sender.now);
}

static void follow_review(Session *session, bool was) {
    bool is = session->mirror.playhead.review;
    if (!is && session->playback.reviewing)
        sender_inform(&session->sender, say("notice.review_ended"));
    if (is != was)
        session->playback.reviewing = is;
}

static void take_frame(Session *session) {
    steering_take_frame(&session->steering);
    selection_take_frame(&session->selection, &session->mirror);
    show_frame(session);
    int offered[MAX_SPECIES];
    for (Species species = 0; species < MAX_SPECIES; species++)
        offered[species] = tables_list(&session->mirror.tables, species)
                               ? session->mirror.populations[species]
                               : 0;
    toolbox_suggest_species(&session->toolbox, offered);
    session->ready = true;
}

// The list has changed, so the species that the user had chosen may be in another place, or gone.
static void take_species(Session *session, const char *chosen) {
    Toolbox *toolbox = &session->toolbox;
    const Tables *tables = &session->mirror.tables;
    Species species = tables_find_species(tables, chosen);
    bool stays = species >= 0 && tables_list(tables, species);
    toolbox->species = stays ? species : tables->listed_count > 0 ? tables->listed[0] : 0;
    if (tool_is_for_species(toolbox->tool))
        toolbox->tool = stays ? (Tool){toolbox->tool.kind, species} : (Tool){TOOL_NONE};
    session->charts.whole = true;
}

static void take_message(Session *session, const Message *message) {
    Mirror *mirror = &session->mirror;
    Playhead was = mirror->playhead;
    Settings old = session->ready ? mirror_scene(mirror)->settings : settings_initial(FIRST_MODEL);
    SpeciesInfo chosen = mirror->tables.species[session->toolbox.species].info;
    uint64_t revision = mirror->tables.revision;
    Error err;
    News news = mirror_take(mirror, message, &err);
    if (mirror->tables.revision != revision)
        take_species(session, chosen.name);
    if (news == NEWS_MALFORMED) {
        connection_drop(session->sender.connection, session->sender.now, &err);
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
        classroom_take_policy(&session->mirror.classroom, message->map);
        notices_end_topic(&session->sender.notices, RULES_TOPIC);
        obey(session);
    } else if (message_is(message->map, "people")) {
        take_people(session, message->map);
    } else if (message_is(message->map, "activity")) {
        classroom_take_activity(&session->mirror.classroom, message->map);
        activity_list_take(&session->activity, message->map);
    } else if (message_is(message->map, "game")) {
        game_take(&session->game, message->map);
    } else if (message_is(message->map, "cursors")) {
        presence_take_cursors(&session->presence, message->map);
    } else if (message_is(message->map, "gather") && session->ready) {
        presence_take_call(&session->presence, message->map);
    }
}

static bool overlays_are_fading(const Session *session) {
    for (Species species = 0; species < session->mirror.tables.species_count; species++)
        for (Param param = 0; param < PARAM_COUNT; param++) {
            double left = session->overlays[species][param] - session->sender.now;
            if (left > 0 && left < FADING_SECONDS)
                return true;
        }
    return false;
}

static bool advance(Session *session) {
    // While the world is paused, no frame comes to show what the inspector has found.
    if (selection_poll(&session->selection, &session->mirror, &session->inspector) &&
        session->mirror.playhead.paused && session->mirror.framed)
        show_frame(session);
    bool moved =
        motion_advance(&session->motion, session->sender.now) || session->fading.unfinished;
    steering_turn(&session->steering);
    if (moved)
        fading_follow(&session->fading, &session->motion, session->sender.now);
    const Pose *chosen = motion_find(&session->motion, session->selection.id);
    if (chosen && session->selection.following && !session->tool_input.drawing)
        camera_look_at(&session->camera, chosen->at);
    if (session->camera.level > 0)
        tour_notice(&session->tour, "zoom", NULL);
    if (session->selection.id)
        tour_notice(&session->tour, "select", NULL);
    moved |= traces_follow(&session->traces, &session->motion, &session->mirror.playhead,
                           camera_visible(&session->camera));
    playback_poll(&session->playback);
    teaching_poll(&session->teaching);
    moved |= designer_poll(&session->designer);
    bool gliding = presence_poll(&session->presence), aiming = steering_poll(&session->steering);
    bool turning = editor_poll(&session->editor), sweeping = tool_input_poll(&session->tool_input);
    moved |= viewport_poll(&session->viewport);
    session->animated = ((turning || sweeping) && sender_is_online(&session->sender)) || gliding ||
                        aiming || !session->motion.settled || session->fading.unfinished ||
                        overlays_are_fading(session);
    return moved;
}

bool session_poll(Session *session, double now) {
    session->sender.now = now;
    ConnectionState state = connection_state(session->sender.connection);
    bool was_animated = session->animated;
    int taken = 0;
    Message message;
    for (; taken < MESSAGES_PER_POLL && connection_next(session->sender.connection, now, &message);
         taken++)
        take_message(session, &message);
    if (sender_is_online(&session->sender) && !session->mirror.framed &&
        now > session->welcomed_at + PICTURE_SECONDS)
        connection_drop(session->sender.connection, now,
                        &(Error){ERROR_NETWORK, "The server sends no picture of the room."});
    session->animated = false;
    bool moved = session->ready && advance(session);
    session->animated |= taken == MESSAGES_PER_POLL;
    return notices_expire(&session->sender.notices, now) || moved || taken > 0 || was_animated ||
           session->animated || state != connection_state(session->sender.connection);
}

void session_pan(Session *session, float across, float down) {
    session->selection.following = false;
    presence_follow(&session->presence, 0);
    camera_pan(&session->camera, across, down);
}
