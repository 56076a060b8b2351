#include "core/editor.h"

#include "core/session.h"
#include "proto/command_form.h"

#define SETTLE_SECONDS 0.3 // An answer can come a little before the frame that shows its edit.

void editor_free(Editor *editor) {
    json_decref(editor->held);
}

static const char *hindrance(const Session *session) {
    if (!session_is_online(session))
        return "The world cannot be changed until the connection is back.";
    if (session->mirror.playhead.review)
        return "This is your private review. Go back to the room to edit.";
    if (session->mirror.playhead.past && !rules_keep_time(session))
        return "The room is in the past, which only the teacher can change.";
    return "";
}

Gesture editor_begin(Session *session, unsigned actions) {
    if (!rules_explain(session, rules_against(session, actions)) ||
        !rules_explain(session, label("%s", hindrance(session))))
        return (Gesture){0};
    const Playhead *at = &session->mirror.playhead;
    editor_reply(session, false);
    return (Gesture){++session->editor.last_gesture, at->epoch, at->past,
                     .on_hold = at->past && !session_moved_by_me(session)};
}

int64_t editor_add(Session *session, const Gesture *gesture, Command edit) {
    Editor *editor = &session->editor;
    if (gesture->number == 0 || gesture->number == editor->refused_gesture)
        return 0;
    edit.gesture = gesture->number;
    edit.epoch = gesture->epoch;
    edit.fork = gesture->fork;
    if (!gesture->on_hold)
        return session_send(session, edit);
    if (!editor->held)
        editor->held = json_array();
    json_array_append_new(editor->held, command_to_map(&edit));
    return 0;
}

void editor_end(Session *session, const Gesture *gesture) {
    session->editor.asking = gesture->on_hold && session->editor.held;
}

void editor_once(Session *session, Command edit) {
    Gesture gesture = editor_begin(session, policy_actions_of(&edit));
    editor_add(session, &gesture, edit);
    editor_end(session, &gesture);
}

// A gesture that is still in hand would go on after its own undoing.
void editor_undo(Session *session) {
    if (!session->tool_input.drawing && !session->editor.pending.turning)
        editor_once(session, command_new(CMD_UNDO));
}

void editor_reply(Session *session, bool agreed) {
    Editor *editor = &session->editor;
    for (size_t i = 0; agreed && i < json_array_size(editor->held); i++)
        session_send_map(session, json_incref(json_array_get(editor->held, i)));
    json_decref(editor->held);
    editor->held = NULL;
    editor->asking = false;
}

float setting_value(const Settings *settings, Setting setting) {
    if (setting.kind == CMD_HABITAT)
        return settings->habitats[setting.species][setting.habitat][setting.biome];
    return setting.kind == CMD_SET ? settings->params[setting.species][setting.param]
                                   : settings->regrowth;
}

static bool same_setting(Setting a, Setting b) {
    return a.kind == b.kind && a.species == b.species && a.param == b.param &&
           a.habitat == b.habitat && a.biome == b.biome;
}

// A command has only the fields of its kind, so the others do no harm.
static Command edit_of(const PendingSetting *pending) {
    Command edit = command_new(pending->setting.kind);
    edit.on = true;
    edit.reset = pending->reset;
    edit.species = (int)pending->setting.species;
    edit.param = (int)pending->setting.param;
    edit.biome = (int)pending->setting.biome;
    edit.value = edit.regrowth = edit.habitat[pending->setting.habitat] = pending->value;
    return edit;
}

static void send_pending_setting(Session *session) {
    PendingSetting *pending = &session->editor.pending;
    pending->ticket = editor_add(session, &pending->gesture, edit_of(pending));
    pending->unsent = false;
}

static void turn(Session *session, Setting setting, float value, bool reset) {
    PendingSetting *pending = &session->editor.pending;
    if (!same_setting(pending->setting, setting))
        editor_let_go(session);
    if (!pending->turning)
        *pending = (PendingSetting){
            setting, .gesture = editor_begin(session, DOING(ACTION_PARAMETERS)), .turning = true};
    pending->value = value;
    pending->reset = reset;
    pending->unsent = true;
    editor_poll(session);
}

void editor_turn(Session *session, Setting setting, float value) {
    turn(session, setting, value, false);
}

void editor_reset(Session *session, Setting setting, float initial) {
    turn(session, setting, initial, true);
}

void editor_let_go(Session *session) {
    PendingSetting *pending = &session->editor.pending;
    if (pending->unsent)
        send_pending_setting(session);
    if (pending->turning)
        editor_end(session, &pending->gesture);
    pending->turning = false;
}

float editor_value(Session *session, Setting setting) {
    const PendingSetting *pending = &session->editor.pending;
    if (same_setting(pending->setting, setting) && session->now < pending->shown_until)
        return pending->value;
    return setting_value(&mirror_scene(&session->mirror)->settings, setting);
}

bool editor_poll(Session *session) {
    PendingSetting *pending = &session->editor.pending;
    bool answered = session_is_answered(session, pending->ticket);
    if (pending->unsent && answered && !pending->gesture.on_hold)
        send_pending_setting(session);
    if (pending->gesture.number && (pending->turning || !answered))
        pending->shown_until = session->now + SETTLE_SECONDS;
    return session->now < pending->shown_until;
}
