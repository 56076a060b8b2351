#include "core/playback.h"

#include "core/rules.h"
#include "proto/command_form.h"

static bool playback_is_private(const Playback *playback) {
    return !rules_keep_time(playback->mirror) || playback->mirror->playhead.review;
}

bool playback_is_seeking(const Playback *playback) {
    return playback->scrub.unsent || !sender_is_answered(playback->sender, playback->scrub.ticket);
}

int64_t playback_tick(const Playback *playback) {
    return playback_is_seeking(playback) ? playback->scrub.tick : playback->mirror->playhead.tick;
}

bool playback_can_play(const Playback *playback, int speed) {
    const Playhead *at = &playback->mirror->playhead;
    Moment start = mirror_start(playback->mirror);
    return speed < 0 ? at->tick > start.tick || at->seq > start.seq
                     : !playback_is_private(playback) || at->past;
}

static int64_t leave_review(Playback *playback) {
    playback->reviewing = false;
    return sender_send(playback->sender, command_new(CMD_LIVE));
}

void playback_play(Playback *playback, int speed) {
    Command play = command_new(playback_is_private(playback) ? CMD_REVIEW : CMD_PLAY);
    play.speed = speed;
    sender_send(playback->sender, play);
}

void playback_pause_or_play(Playback *playback) {
    if (!playback->mirror->playhead.paused)
        sender_send(playback->sender,
                    command_new(playback_is_private(playback) ? CMD_REVIEW : CMD_PAUSE));
    else if (playback_can_play(playback, 1))
        playback_play(playback, 1);
    else
        leave_review(playback);
}

void playback_step(Playback *playback, int ticks) {
    Command step = command_new(CMD_STEP);
    step.ticks = ticks;
    if (playback_is_private(playback))
        playback_scrub(playback, playback_tick(playback) + ticks);
    else
        sender_send(playback->sender, step);
}

void playback_scrub(Playback *playback, int64_t tick) {
    playback->scrub.tick =
        CLAMP(tick, mirror_start(playback->mirror).tick, playback->mirror->playhead.head);
    playback->scrub.unsent = true;
    playback_poll(playback);
}

void playback_poll(Playback *playback) {
    Scrub *scrub = &playback->scrub;
    if (!scrub->unsent || !sender_is_answered(playback->sender, scrub->ticket))
        return;
    scrub->unsent = false;
    Moment start = mirror_start(playback->mirror), later = {start.branch, scrub->tick, ABSENT};
    scrub->ticket = playback_go_to(playback, later.tick > start.tick ? later : start);
}

static int64_t send_moment(Playback *playback, CommandKind kind, Moment moment) {
    Command command = command_new(kind);
    command.branch = moment.branch;
    command.tick = moment.tick;
    command.seq = moment.seq;
    return sender_send(playback->sender, command);
}

int64_t playback_review(Playback *playback, Moment moment) {
    const Branch *branch = lineage_branch(&playback->mirror->lineage, moment.branch);
    if (moment.tick == ABSENT && branch)
        moment.tick = branch->head;
    return send_moment(playback, CMD_REVIEW, moment);
}

int64_t playback_move_room(Playback *playback, Moment moment) {
    bool near = moment.branch == playback->mirror->lineage.branch && moment.tick != ABSENT;
    int64_t ticket = send_moment(playback, near ? CMD_SEEK : CMD_CHECKOUT, moment);
    return playback->mirror->playhead.review ? leave_review(playback) : ticket;
}

int64_t playback_go_to(Playback *playback, Moment moment) {
    return playback_is_private(playback) ? playback_review(playback, moment)
                                         : playback_move_room(playback, moment);
}

void playback_freeze_or_resume(Playback *playback) {
    if (playback->mirror->playhead.review)
        leave_review(playback);
    else
        sender_send(playback->sender, command_new(CMD_REVIEW));
}

void playback_resume(Playback *playback) {
    Command play = command_new(CMD_PLAY);
    play.speed = playback->mirror->playhead.speed;
    sender_send(playback->sender, play);
}

void playback_end_review(Playback *playback) {
    if (playback->mirror->playhead.review)
        leave_review(playback);
}

void playback_go_live(Playback *playback) {
    const Playhead *at = &playback->mirror->playhead;
    if (playback_is_private(playback)) {
        leave_review(playback);
        return;
    }
    if (at->past)
        send_moment(playback, CMD_SEEK, (Moment){at->branch, at->head, ABSENT});
    playback_play(playback, 1);
}
