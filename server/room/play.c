// The room's pace: moving the playhead on each beat, and publishing what it shows.
#include "common/memory.h"
#include "proto/command_form.h"
#include "room/message.h"
#include "room/room_internal.h"

#define MAX_DEBT (4 * BEAT) // After a longer hold-up, the lost time is let go.
#define PACE_SECONDS 2.0

void play_send_outline(Room *room, Peer *newcomer) {
    if (room->timeline && room->outline_revision != timeline_outline_revision(room->timeline)) {
        room->outline_revision = timeline_outline_revision(room->timeline);
        newcomer = NULL;
    } else if (!newcomer || !room->timeline) {
        return;
    }
    Error err;
    json_t *outline = timeline_outline(room->timeline, &err);
    if (outline)
        room_tell_list(room, NEWS_OUTLINE, newcomer, outline, &room->last_outline);
    else
        storage_fault(room, &err);
}

// A slow stream that nobody follows is put away.
static void publish_on(Room *room, FrameStream *stream, const Picture *picture,
                       FrameHeader header) {
    Interest *interests = NEW(Interest, room->editors + room->observers);
    int count = 0;
    for (const Peer *peer = room->peers; peer; peer = peer->next)
        if (!peer->reviewer && (peer->interest.slow_rate > 0) == stream->slow)
            interests[count++] = peer->interest;
    stream->cut |= header.epoch != stream->header.epoch;
    if (stream->slow && count == 0)
        frame_stream_free(stream);
    else if (picture || stream->last)
        room_show(room, NULL, frame_stream_publish(stream, picture, header, interests, count));
    free(interests);
}

static void publish(Room *room) {
    Picture picture;
    Error err;
    if (room->timeline && !timeline_picture(room->timeline, &picture, &err)) {
        storage_fault(room, &err);
        return;
    }
    room->stale = false;
    room->published_at = clock_seconds();

    FrameHeader header = room->live.header;
    header.paused = true;
    if (room->timeline) {
        Playhead playhead = timeline_playhead(room->timeline);
        header = (FrameHeader){playhead.epoch,   playhead.head,   playhead.speed,
                               room->pace.share, playhead.paused, playhead.past};
        room->counters.animals = timeline_world(room->timeline)->animals.count;
    }
    const Picture *shown = room->timeline ? &picture : NULL;
    publish_on(room, &room->live, shown, header);
    room->slow_stale = room->published_at < room->slow_at;
    if (room->slow_stale)
        return;
    publish_on(room, &room->slow, shown, header);
    if (room->slow.last)
        room->slow_at = room->published_at + (SLOW_BEATS - 0.5) * BEAT;
}

static void measure_pace(Room *room, bool playing, double ticks) {
    double now = clock_seconds(), elapsed = now - room->pace.since;
    room->pace.ticks += ticks;
    if (playing && elapsed < PACE_SECONDS)
        return;
    double share = playing ? room->pace.ticks / (elapsed * TICKS_PER_SECOND) : 1;
    room->pace.share = share > 0.9 ? 1 : (float)share;
    room->pace.since = now;
    room->pace.ticks = 0;
}

static void advance(Room *room, int speed) {
    double start = clock_seconds();
    int done = 0;
    Error err;
    game_before_tick(room);
    if (!room->timeline)
        return;
    int64_t head = timeline_playhead(room->timeline).head;
    if (!timeline_advance(room->timeline, room->owed, &room->abandon, &done, &err)) {
        room->owed = 0;
        storage_fault(room, &err);
        return;
    }
    room->changed = room->stale = true;
    room->counters.ticks += done;
    room->counters.tick_microseconds += (long long)((clock_seconds() - start) * 1e6);
    room->tick_seconds = (clock_seconds() - start) / MAX(done, 1);
    room->heavy = clock_seconds() - start > BEAT;
    room->ticks_dropped = done > 0 ? 0 : room->ticks_dropped + 1;
    Playhead playhead = timeline_playhead(room->timeline);
    bool same_pace = playhead.step_to != ABSENT || (!playhead.paused && playhead.speed == speed);
    room->owed = same_pace ? MAX(room->owed - done, 0) : 0;
    measure_pace(room, !playhead.paused, (double)done / abs(speed));
    if (!serve_end_steps(room, false, &err))
        storage_fault(room, &err);
    else if (playhead.head > head)
        game_after_tick(room);
}

// A camera that follows an animal moves its pointer over the map with nobody there.
void play_note_use(Room *room, const Peer *peer, const Command *command) {
    const Person *person = peer->person;
    if (!person || command->kind == CMD_PING || command->kind == CMD_VIEW)
        return;
    if (command->kind != CMD_CURSOR || !person->has_camera ||
        (command->camera_x == person->camera.x && command->camera_y == person->camera.y))
        room->used_at = clock_seconds();
}

bool play_set_idle(Room *room, bool idle, Error *err) {
    if (room->config.idle == idle)
        return true;
    room->config.idle = idle;
    news_send_policy(room);
    return rows_put_idle(timeline_store(room->timeline), idle, err);
}

static bool is_unused(const Room *room) {
    return room->peers && room->keepers == 0 && !room->config.policy.display &&
           clock_seconds() - room->used_at > room->options.idle_seconds;
}

static void pause_as_idle(Room *room) {
    room_tell(room, NEWS_NOTICE, NULL,
              message_notice("info", "idle",
                             room->editors > 0
                                 ? "Paused, as nobody has used the room for a while."
                                 : "Paused, as only observers are left. A teacher or a student can "
                                   "play it again."));
    serve_own(room, command_new(CMD_PAUSE));
    Error err;
    if (room->timeline && !room->broken && !play_set_idle(room, true, &err))
        storage_fault(room, &err);
}

static void pause_if_need_be(Room *room) {
    Playhead playhead = timeline_playhead(room->timeline);
    if (playhead.paused && playhead.step_to == ABSENT)
        return;
    if (room->quota == QUOTA_FULL && !playhead.past && (playhead.paused || playhead.speed > 0))
        serve_own(room, command_new(CMD_PAUSE));
    else if (!playhead.paused && !playhead.has_end && is_unused(room))
        pause_as_idle(room);
}

// Notes whether the room is in motion, and returns whether it has just finished a beat.
static bool keep_time(Room *room) {
    Playhead playhead = timeline_playhead(room->timeline);
    double now = clock_seconds();
    room->moving =
        playhead.step_to != ABSENT || (!playhead.paused && (room->peers || playhead.has_end));
    if (!room->moving) {
        room->owed = 0;
    } else if (playhead.step_to != ABSENT) {
        room->owed = MAX_STEP_TICKS;
    } else if (room->owed == 0 && now >= room->beat_at) {
        room->owed = TICKS_PER_BEAT * abs(playhead.speed);
        room->beat_at = fmax(room->beat_at, now - MAX_DEBT) + BEAT;
    }
    if (room->owed == 0)
        return false;
    advance(room, playhead.speed);
    return room->owed == 0 && playhead.step_to == ABSENT;
}

// In motion, news waits for the end of the beat, which keeps the frames evenly spaced.
double play_publish(Room *room) {
    bool slow_waits = room->slow_stale && !room->moving && room->peers;
    room->stale |= slow_waits && clock_seconds() >= room->slow_at;
    if (!room->stale || !room->peers)
        return slow_waits ? room->slow_at : NEVER;
    play_send_outline(room, NULL);
    double due = room->published_at + (room->moving && !room->heavy ? 2 * BEAT : BEAT / 2);
    if (clock_seconds() >= due)
        publish(room);
    if (room->stale)
        return fmax(due, clock_seconds() + BEAT / 8);
    return room->slow_stale && !room->moving ? room->slow_at : NEVER;
}

double play_work(Room *room) {
    if (!room->moving) { // The time that it stood still is not owed.
        room->beat_at = clock_seconds();
        measure_pace(room, false, 0);
    }
    if (room->timeline)
        pause_if_need_be(room);
    room->moving = false;
    if (room->timeline && !room->branch_awaited && keep_time(room)) {
        play_send_outline(room, NULL);
        publish(room);
    }
    return !room->moving ? NEVER : room->owed > 0 ? 0 : room->beat_at;
}
