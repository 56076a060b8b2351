#include "core/teaching.h"

#include "common/memory.h"
#include "common/text.h"
#include "core/session.h"
#include "proto/command_form.h"

static const int shares[] = {0,   5,   10,  20,  30,  40,   60,       80,
                             100, 150, 200, 300, 500, 1000, ANY_SHARE};
static const int brushes[] = {10, 20, 30, 40, 60, 80, 100, 150, 200};

static const struct {
    const char *field, *unit;
    const int *stops;
    int count;
} limits[] = {
    [LIMIT_SHARE] = {"share", "", shares, COUNT_OF(shares)},
    [LIMIT_BRUSH] = {"brush", "px", brushes, COUNT_OF(brushes)},
};

void teaching_freeze_or_thaw(Session *session) {
    Command change = command_new(CMD_POLICY);
    change.policy.frozen = !session->classroom.policy.frozen;
    session_send(session, change);
}

void teaching_announce(Session *session, const char *text) {
    Command announce = command_new(CMD_ANNOUNCE);
    TEXT_COPY(announce.text, text);
    session_send(session, announce);
}

// The user's own, until the server has answered.
static int limit_value(const Session *session, Limit limit) {
    const Teaching *teaching = &session->teaching;
    const Policy *policy = &session->classroom.policy;
    if (teaching->limit == limit &&
        (teaching->unsent || !session_is_answered(session, teaching->ticket)))
        return teaching->value;
    return (int)(limit == LIMIT_SHARE ? policy->share : policy->brush);
}

int teaching_last_stop(Limit limit) {
    return limits[limit].count - 1;
}

int teaching_stop(const Session *session, Limit limit) {
    int stop = 0;
    while (stop < teaching_last_stop(limit) &&
           limits[limit].stops[stop] < limit_value(session, limit))
        stop++;
    return stop;
}

Label teaching_limit_label(const Session *session, Limit limit) {
    int value = limit_value(session, limit);
    return value == ANY_SHARE ? label("No limit") : label_value(value, limits[limit].unit);
}

static void send_limit(Session *session) {
    Teaching *teaching = &session->teaching;
    teaching->unsent = false;
    teaching->ticket =
        session_send_map(session, json_pack("{ss si}", "cmd", "policy",
                                            limits[teaching->limit].field, teaching->value));
}

void teaching_slide(Session *session, Limit limit, int stop) {
    Teaching *teaching = &session->teaching;
    if (teaching->unsent && teaching->limit != limit)
        send_limit(session);
    teaching->limit = limit;
    teaching->value = limits[limit].stops[CLAMP(stop, 0, teaching_last_stop(limit))];
    teaching->unsent = true;
    teaching_poll(session);
}

Command teaching_about(CommandKind kind, int64_t member) {
    Command command = command_new(kind);
    command.member = member;
    return command;
}

bool teaching_binds(const Session *session, const Person *person) {
    return (person->role == ROLE_STUDENT || person->promoted) &&
           person->member != session->mirror.member;
}

void teaching_mute(Session *session, int64_t member, bool muted) {
    Command change = teaching_about(CMD_MEMBER, member);
    change.muted = muted;
    session_send(session, change);
}

// The lock goes first, so that there is no moment in which to join again.
void teaching_remove(Session *session, int64_t member, bool lock) {
    Command change = command_new(CMD_POLICY);
    change.policy.locked = true;
    if (lock && !session->classroom.policy.locked)
        session_send(session, change);
    session_send(session, teaching_about(CMD_REMOVE, member));
}

void teaching_revert(Session *session, Command revert) {
    playback_end_review(session);
    session->teaching.revert = revert;
    session->teaching.reverting = true;
    teaching_poll(session);
}

void teaching_take_undone(Session *session, const json_t *answer, bool was_revert) {
    Teaching *teaching = &session->teaching;
    const json_t *left = json_object_get(answer, "left");
    Label rest = {""};
    for (size_t i = 0; i < json_array_size(left); i++) {
        const json_t *it = json_array_get(left, i);
        if (message_whole(it, "branch") && rules_keep_time(session))
            teaching->way_back = message_whole(it, "branch");
        else
            rest = label("%s %s", rest.text, message_text(it, "message"));
    }
    teaching->way_back_reverts = was_revert;
    Label said = was_revert && !teaching->way_back
                     ? label("Their changes are undone.%s", rest.text)
                     : label("%s", rest.text + strspn(rest.text, " "));
    if (said.text[0])
        notices_show(&session->notices, LEVEL_INFO, said.text,
                     was_revert && rest.text[0] ? "undo" : "", session->now);
}

// They may have changed that branch too, before they left it.
void teaching_reply(Session *session, bool goes_back) {
    Teaching *teaching = &session->teaching;
    if (goes_back)
        playback_move_room(session, (Moment){teaching->way_back, ABSENT, ABSENT});
    if (goes_back && teaching->way_back_reverts)
        teaching->again_ticket = session_send(session, teaching->revert);
    teaching->way_back = 0;
}

void teaching_poll(Session *session) {
    Teaching *teaching = &session->teaching;
    if (teaching->unsent && session_is_answered(session, teaching->ticket))
        send_limit(session);
    if (teaching->reverting && !session->mirror.playhead.review) {
        teaching->reverting = false;
        editor_once(session, teaching->revert);
    }
}
