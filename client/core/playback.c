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

static Spot start_of_view(const Session *session) {
    const Mirror *mirror = &session->mirror;
    const Branch *branch = lineage_branch(&mirror->lineage, mirror->playhead.branch);
    return (Spot){mirror->playhead.branch, branch ? branch->first : 0,
                  branch ? branch->start_seq : 0};
}

int64_t playback_first(const Session *session) {
    return start_of_view(session).tick;
}

Spot playback_spot(const Session *session) {
    const Playhead *at = &session->mirror.playhead;
    return (Spot){at->branch, at->tick, at->seq};
}

bool playback_can_play(const Session *session, int speed) {
    const Playhead *at = &session->mirror.playhead;
    Spot start = start_of_view(session);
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
    Spot start = start_of_view(session), later = {start.branch, scrub->tick, ABSENT};
    scrub->ticket = playback_go_to(session, later.tick > start.tick ? later : start);
}

static int64_t send_spot(Session *session, CommandKind kind, Spot spot) {
    Command command = command_new(kind);
    command.branch = spot.branch;
    command.tick = spot.tick;
    command.seq = spot.seq;
    return session_send(session, command);
}

int64_t playback_review(Session *session, Spot spot) {
    const Branch *branch = lineage_branch(&session->mirror.lineage, spot.branch);
    if (spot.tick == ABSENT && branch)
        spot.tick = branch->head;
    return send_spot(session, CMD_REVIEW, spot);
}

int64_t playback_move_room(Session *session, Spot spot) {
    bool near = spot.branch == session->mirror.lineage.branch && spot.tick != ABSENT;
    int64_t ticket = send_spot(session, near ? CMD_SEEK : CMD_CHECKOUT, spot);
    return session->mirror.playhead.review ? session_send(session, command_new(CMD_LIVE)) : ticket;
}

int64_t playback_go_to(Session *session, Spot spot) {
    return playback_is_private(session) ? playback_review(session, spot)
                                        : playback_move_room(session, spot);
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
        send_spot(session, CMD_SEEK, (Spot){at->branch, at->head, ABSENT});
    playback_play(session, 1);
}
