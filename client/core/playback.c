#include "core/playback.h"

#include "core/session.h"
#include "proto/command_form.h"

bool playback_is_private(const Session *session) {
    return !rules_keep_time(session) || session->mirror.playhead.review;
}

bool playback_is_seeking(const Session *session) {
    return session->scrub.unsent || !session_is_answered(session, session->scrub.ticket);
}

int64_t playback_tick(const Session *session) {
    return playback_is_seeking(session) ? session->scrub.tick : session->mirror.playhead.tick;
}

static Moment start_of_view(const Session *session) {
    const Mirror *mirror = &session->mirror;
    const Branch *branch = lineage_branch(&mirror->lineage, mirror->playhead.branch);
    return (Moment){mirror->playhead.branch, branch ? branch->first : 0,
                    branch ? branch->start_seq : 0};
}

int64_t playback_first(const Session *session) {
    return start_of_view(session).tick;
}

Moment playback_moment(const Session *session) {
    const Playhead *at = &session->mirror.playhead;
    return (Moment){at->branch, at->tick, at->seq};
}

bool playback_can_play(const Session *session, int speed) {
    const Playhead *at = &session->mirror.playhead;
    Moment start = start_of_view(session);
    return speed < 0 ? at->tick > start.tick || at->seq > start.seq
                     : !playback_is_private(session) || at->past;
}

void playback_play(Session *session, int speed) {
    Command play = command_new(playback_is_private(session) ? CMD_REVIEW : CMD_PLAY);
    play.speed = speed;
    session_send(session, play);
}

void playback_pause_or_play(Session *session) {
    if (!session->mirror.playhead.paused)
        session_send(session, command_new(playback_is_private(session) ? CMD_REVIEW : CMD_PAUSE));
    else if (playback_can_play(session, 1))
        playback_play(session, 1);
    else
        session_send(session, command_new(CMD_LIVE));
}

void playback_step(Session *session, int ticks) {
    Command step = command_new(CMD_STEP);
    step.ticks = ticks;
    if (playback_is_private(session))
        playback_scrub(session, playback_tick(session) + ticks);
    else
        session_send(session, step);
}

void playback_scrub(Session *session, int64_t tick) {
    session->scrub.tick = CLAMP(tick, playback_first(session), session->mirror.playhead.head);
    session->scrub.unsent = true;
    playback_poll(session);
}

void playback_poll(Session *session) {
    Scrub *scrub = &session->scrub;
    if (!scrub->unsent || !session_is_answered(session, scrub->ticket))
        return;
    scrub->unsent = false;
    Moment start = start_of_view(session), later = {start.branch, scrub->tick, ABSENT};
    scrub->ticket = playback_go_to(session, later.tick > start.tick ? later : start);
}

static int64_t send_moment(Session *session, CommandKind kind, Moment moment) {
    Command command = command_new(kind);
    command.branch = moment.branch;
    command.tick = moment.tick;
    command.seq = moment.seq;
    return session_send(session, command);
}

int64_t playback_review(Session *session, Moment moment) {
    const Branch *branch = lineage_branch(&session->mirror.lineage, moment.branch);
    if (moment.tick == ABSENT && branch)
        moment.tick = branch->head;
    return send_moment(session, CMD_REVIEW, moment);
}

int64_t playback_move_room(Session *session, Moment moment) {
    bool near = moment.branch == session->mirror.lineage.branch && moment.tick != ABSENT;
    int64_t ticket = send_moment(session, near ? CMD_SEEK : CMD_CHECKOUT, moment);
    return session->mirror.playhead.review ? session_send(session, command_new(CMD_LIVE)) : ticket;
}

int64_t playback_go_to(Session *session, Moment moment) {
    return playback_is_private(session) ? playback_review(session, moment)
                                        : playback_move_room(session, moment);
}

void playback_freeze_or_resume(Session *session) {
    session_send(session, command_new(session->mirror.playhead.review ? CMD_LIVE : CMD_REVIEW));
}

void playback_resume(Session *session) {
    Command play = command_new(CMD_PLAY);
    play.speed = session->mirror.playhead.speed;
    session_send(session, play);
}

void playback_end_review(Session *session) {
    if (session->mirror.playhead.review)
        session_send(session, command_new(CMD_LIVE));
}

void playback_go_live(Session *session) {
    const Playhead *at = &session->mirror.playhead;
    if (playback_is_private(session)) {
        session_send(session, command_new(CMD_LIVE));
        return;
    }
    if (at->past)
        send_moment(session, CMD_SEEK, (Moment){at->branch, at->head, ABSENT});
    playback_play(session, 1);
}
