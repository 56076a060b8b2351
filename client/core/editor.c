#include "core/editor.h"

#include "common/text.h"
#include "core/rules.h"
#include "core/sentences.h"
#include "proto/command_form.h"
#include "proto/command_table.h"

#define SETTLE_SECONDS 0.3 // An answer can come a little before the frame that shows its edit.

void editor_free(Editor *editor) {
    json_decref(editor->held);
}

static const char *hindrance(const Editor *editor) {
    if (!sender_is_online(editor->sender))
        return say("notice.offline");
    if (editor->mirror->playhead.review)
        return say("notice.edit_in_review");
    if (editor->mirror->playhead.past && !rules_keep_time(editor->mirror))
        return say("notice.edit_in_past");
    return "";
}

Gesture editor_begin(Editor *editor, unsigned actions) {
    if (!sender_explain(editor->sender, rules_against(editor->mirror, actions)) ||
        !sender_explain(editor->sender, label("%s", hindrance(editor))))
        return (Gesture){0};
    const Playhead *at = &editor->mirror->playhead;
    editor_reply(editor, false);
    return (Gesture){++editor->last_gesture, at->epoch, at->past,
                     .on_hold = at->past && !mirror_moved_by_me(editor->mirror)};
}

int64_t editor_add(Editor *editor, const Gesture *gesture, Command edit) {
    if (gesture->number == 0 || gesture->number == editor->sender->refused_gesture)
        return 0;
    edit.gesture = gesture->number;
    edit.epoch = gesture->epoch;
    edit.fork = gesture->fork;
    if (!gesture->on_hold)
        return sender_send(editor->sender, edit);
    if (!editor->held)
        editor->held = json_array();
    json_array_append_new(editor->held, command_to_map(&edit));
    return 0;
}

void editor_end(Editor *editor, const Gesture *gesture) {
    editor->asking = gesture->on_hold && editor->held;
}

void editor_once(Editor *editor, Command edit) {
    Gesture gesture = editor_begin(editor, command_needs(&edit));
    editor_add(editor, &gesture, edit);
    editor_end(editor, &gesture);
}

void editor_reply(Editor *editor, bool agreed) {
    for (size_t i = 0; agreed && i < json_array_size(editor->held); i++)
        sender_send_map(editor->sender, json_incref(json_array_get(editor->held, i)));
    json_decref(editor->held);
    editor->held = NULL;
    editor->asking = false;
}

static float setting_value(const Settings *settings, Setting setting) {
    if (setting.kind == CMD_HABITAT)
        return settings->habitats[setting.species][setting.habitat][setting.biome];
    if (setting.kind == CMD_DISEASE)
        return settings->disease.params[setting.disease];
    const Heredity *heredity = &settings->heredity[setting.species][setting.gene];
    if (setting.kind == CMD_INHERIT)
        return setting.mutation ? heredity->mutation : heredity->spread;
    return setting.kind == CMD_SET ? settings->params[setting.species][setting.param]
                                   : settings->regrowth;
}

float setting_initial(const Tables *tables, int model, Setting setting) {
    if (setting.kind == CMD_INHERIT)
        return setting.mutation ? USUAL_MUTATION : USUAL_SPREAD;
    return setting.kind == CMD_DISEASE ? usual_disease.params[setting.disease]
                                       : setting_value(tables_defaults(tables, model), setting);
}

static bool same_setting(Setting a, Setting b) {
    return a.kind == b.kind && a.species == b.species && a.param == b.param &&
           a.habitat == b.habitat && a.biome == b.biome && a.disease == b.disease &&
           a.gene == b.gene && a.mutation == b.mutation;
}

// A command has only the fields of its kind, so the others do no harm.
static Command edit_of(const PendingSetting *pending, const Tables *tables) {
    Command edit = command_new(pending->setting.kind);
    edit.on = true;
    edit.reset = pending->reset;
    TEXT_COPY(edit.species, tables->species[pending->setting.species].info.name);
    edit.param = (int)pending->setting.param;
    edit.biome = (int)pending->setting.biome;
    edit.gene = (int)pending->setting.gene;
    edit.value = edit.regrowth = edit.habitat[pending->setting.habitat] =
        edit.disease[pending->setting.disease] = pending->value;
    *(pending->setting.mutation ? &edit.mutation : &edit.spread) = pending->value;
    return edit;
}

static void send_pending_setting(Editor *editor) {
    PendingSetting *pending = &editor->pending;
    pending->ticket =
        editor_add(editor, &pending->gesture, edit_of(pending, &editor->mirror->tables));
    pending->unsent = false;
}

Action editor_action_for(const Editor *editor, Setting setting) {
    return setting.kind == CMD_SET
               ? rules_action_for(editor->mirror, setting.species, setting.param)
               : ACTION_PARAMETERS;
}

static void turn(Editor *editor, Setting setting, float value, bool reset) {
    PendingSetting *pending = &editor->pending;
    if (!same_setting(pending->setting, setting))
        editor_let_go(editor);
    if (!pending->turning)
        *pending = (PendingSetting){
            setting, .gesture = editor_begin(editor, DOING(editor_action_for(editor, setting))),
            .turning = true};
    pending->value = value;
    pending->reset = reset;
    pending->unsent = true;
    editor_poll(editor);
}

void editor_turn(Editor *editor, Setting setting, float value) {
    turn(editor, setting, value, false);
}

void editor_reset(Editor *editor, Setting setting, float initial) {
    turn(editor, setting, initial, true);
}

void editor_let_go(Editor *editor) {
    PendingSetting *pending = &editor->pending;
    if (pending->unsent)
        send_pending_setting(editor);
    if (pending->turning)
        editor_end(editor, &pending->gesture);
    pending->turning = false;
}

float editor_value(Editor *editor, Setting setting) {
    const PendingSetting *pending = &editor->pending;
    if (same_setting(pending->setting, setting) && editor->sender->now < pending->shown_until)
        return pending->value;
    const Settings *settings = &mirror_scene(editor->mirror)->settings;
    bool is_there = setting.species < settings->species_count;
    return setting_value(
        is_there ? settings : tables_defaults(&editor->mirror->tables, settings->model), setting);
}

bool editor_poll(Editor *editor) {
    PendingSetting *pending = &editor->pending;
    bool answered = sender_is_answered(editor->sender, pending->ticket);
    if (pending->unsent && answered && !pending->gesture.on_hold)
        send_pending_setting(editor);
    if (pending->gesture.number && (pending->turning || !answered))
        pending->shown_until = editor->sender->now + SETTLE_SECONDS;
    return editor->sender->now < pending->shown_until;
}
