#include "core/teaching.h"

#include "common/text.h"
#include "core/controls.h"
#include "core/rules.h"
#include "core/sentences.h"
#include "core/translation.h"
#include "proto/command_form.h"

static const struct {
    const char *field, *unit;
    size_t offset;
    int unlimited; // The value that means no limit, if one does.
} limits[] = {
    [LIMIT_SHARE] = {"share", "", offsetof(Policy, share), ANY_SHARE},
    [LIMIT_BRUSH] = {"brush", "px", offsetof(Policy, brush), ABSENT},
    [LIMIT_SPECIES] = {"species_share", "", offsetof(Policy, species_share), ABSENT},
    [LIMIT_FENCE] = {"fence_share", "px", offsetof(Policy, fence_share), MAX_FENCE_SHARE},
    [LIMIT_PLACES] = {"place_share", "", offsetof(Policy, place_share), MAX_PILES},
};

void teaching_freeze_or_thaw(Teaching *teaching) {
    Command change = command_new(CMD_POLICY);
    change.policy.frozen = !teaching->mirror->classroom.policy.frozen;
    change.groups =
        mirror_lesson(teaching->mirror) != NULL; // Its students may be in groups or copies.
    sender_send(teaching->sender, change);
}

void teaching_announce(Teaching *teaching, const char *text) {
    Command announce = command_new(CMD_ANNOUNCE);
    TEXT_COPY(announce.text, text);
    sender_send(teaching->sender, announce);
}

// The user's own, until the server has answered.
static int limit_value(const Teaching *teaching, Limit limit) {
    const Policy *policy = &teaching->mirror->classroom.policy;
    if (teaching->limit == limit &&
        (teaching->unsent || !sender_is_answered(teaching->sender, teaching->ticket)))
        return teaching->value;
    return (int)*(const int64_t *)((const char *)policy + limits[limit].offset);
}

int teaching_last_stop(Limit limit) {
    return stops_count(limits[limit].field) - 1;
}

int teaching_stop(const Teaching *teaching, Limit limit) {
    return stops_find(limits[limit].field, limit_value(teaching, limit));
}

Label teaching_limit_label(const Teaching *teaching, Limit limit) {
    int value = limit_value(teaching, limit);
    return value == limits[limit].unlimited ? SAY("rules.no_limit")
                                            : label_value(value, limits[limit].unit);
}

static void send_limit(Teaching *teaching) {
    teaching->unsent = false;
    teaching->ticket = sender_send_map(
        teaching->sender,
        json_pack("{ss si}", "cmd", "policy", limits[teaching->limit].field, teaching->value));
}

void teaching_slide(Teaching *teaching, Limit limit, int stop) {
    if (teaching->unsent && teaching->limit != limit)
        send_limit(teaching);
    teaching->limit = limit;
    teaching->value = stops_at(limits[limit].field, CLAMP(stop, 0, teaching_last_stop(limit)));
    teaching->unsent = true;
    teaching_poll(teaching);
}

Command teaching_about(CommandKind kind, int64_t member) {
    Command command = command_new(kind);
    command.member = member;
    return command;
}

bool teaching_binds(const Teaching *teaching, const Person *person) {
    return (person->role == ROLE_STUDENT || person->promoted) &&
           person->member != teaching->mirror->member;
}

void teaching_mute(Teaching *teaching, int64_t member, bool muted) {
    Command change = teaching_about(CMD_MEMBER, member);
    change.muted = muted;
    sender_send(teaching->sender, change);
}

// The lock goes first, so that there is no moment in which to join again.
void teaching_remove(Teaching *teaching, int64_t member, bool lock) {
    Command change = command_new(CMD_POLICY);
    change.policy.locked = true;
    if (lock && !teaching->mirror->classroom.policy.locked)
        sender_send(teaching->sender, change);
    sender_send(teaching->sender, teaching_about(CMD_REMOVE, member));
}

void teaching_revert(Teaching *teaching, Command revert) {
    playback_end_review(teaching->playback);
    teaching->revert = revert;
    teaching->reverting = true;
    teaching_poll(teaching);
}

void teaching_take_undone(Teaching *teaching, const json_t *answer, bool was_revert) {
    const json_t *left = json_object_get(answer, "left");
    Label rest = {""};
    for (size_t i = 0; i < json_array_size(left); i++) {
        const json_t *it = json_array_get(left, i);
        if (message_whole(it, "branch") && rules_keep_time(teaching->mirror))
            teaching->way_back = message_whole(it, "branch");
        else
            rest = label("%s %s", rest.text, translate_message(message_text(it, "message")).text);
    }
    teaching->way_back_reverts = was_revert;
    Label said = was_revert && !teaching->way_back
                     ? label("%s%s", say("member.undone"), rest.text)
                     : label("%s", rest.text + strspn(rest.text, " "));
    if (said.text[0])
        notices_show(&teaching->sender->notices, LEVEL_INFO, said.text,
                     was_revert && rest.text[0] ? "undo" : "", teaching->sender->now);
}

// They may have changed that branch too, before they left it.
void teaching_reply(Teaching *teaching, bool goes_back) {
    if (goes_back)
        playback_move_room(teaching->playback, (Moment){teaching->way_back, ABSENT, ABSENT});
    if (goes_back && teaching->way_back_reverts)
        teaching->again_ticket = sender_send(teaching->sender, teaching->revert);
    teaching->way_back = 0;
}

void teaching_poll(Teaching *teaching) {
    if (teaching->unsent && sender_is_answered(teaching->sender, teaching->ticket))
        send_limit(teaching);
    if (teaching->reverting && !teaching->mirror->playhead.review) {
        teaching->reverting = false;
        editor_once(teaching->editor, teaching->revert);
    }
}
