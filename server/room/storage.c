// The room's file: opening it, committing, the quota, and living through a disk that fails.
#include <libgen.h>

#include "common/log.h"
#include "common/memory.h"
#include "common/text.h"
#include "proto/command_form.h"
#include "room/message.h"
#include "room/room_internal.h"

#define COMMIT_SECONDS 1.0 // At most this much play is lost in a crash.
#define RETRY_SECONDS 2.0
#define CLOSE_SECONDS 120.0 // An empty room gives back all that it holds after this, at the latest.
#define QUOTA_WARNING 0.8

void storage_warn(Room *room, Peer *peer) {
    Blob *notice = NULL;
    if (room->broken)
        notice = message_notice("error", "storage",
                                "The server cannot write to its disk, which may be full. The room "
                                "is paused until it can. The teacher can trim old history, or "
                                "delete branches or rooms.");
    else if (room->quota == QUOTA_FULL)
        notice = message_notice("error", "quota",
                                "This room has used all its disk space. The teacher can trim old "
                                "history or delete branches.");
    else if (room->quota == QUOTA_NEAR)
        notice = message_notice("warning", "quota",
                                "This room has used most of its disk space. The teacher can trim "
                                "old history or delete branches.");
    if (notice)
        room_tell(room, NEWS_NOTICE, peer, notice);
}

static int64_t usual_log_bytes(const Room *room) {
    return CLAMP(room->options.quota_bytes / 8, 128 << 10, 4 << 20);
}

// The write-ahead log counts too, when a reader has made it grow and it cannot be emptied.
static bool is_over_quota(Room *room, int64_t bytes) {
    Store *store = timeline_store(room->timeline);
    int64_t most_log = room->options.quota_bytes - bytes + 2 * usual_log_bytes(room);
    if (!room->broken && store_log_bytes(store) > most_log)
        store_drain_log(store);
    return bytes >= room->options.quota_bytes || store_log_bytes(store) > most_log;
}

static void check_quota(Room *room) {
    int64_t bytes = timeline_bytes(room->timeline), quota = room->options.quota_bytes;
    room->counters.disk_bytes = bytes;
    unsigned was = room->quota;
    room->quota = is_over_quota(room, bytes)                       ? QUOTA_FULL
                  : (double)bytes >= QUOTA_WARNING * (double)quota ? QUOTA_NEAR
                                                                   : QUOTA_FINE;
    timeline_spare_log(room->timeline, room->quota == QUOTA_FULL);
    if (room->quota == was)
        return;
    log_line("room %s: %.1f MB of its %.1f MB quota are in use", room->name,
             (double)bytes / (1 << 20), (double)quota / (1 << 20));
    if (room->quota == QUOTA_FINE || was == QUOTA_FULL)
        room_tell(room, NEWS_NOTICE, NULL,
                  message_notice("info", "recovered", "The room has disk space again."));
    storage_warn(room, NULL);
}

static void borrow(Room *room) {
    if (!room->borrowing)
        reserve_borrow(room->host.reserve);
    room->borrowing = true;
}

static void give_back(Room *room) {
    if (room->borrowing)
        reserve_give_back(room->host.reserve);
    room->borrowing = false;
}

void storage_prepare(Room *room, Command *command) {
    enum { LAST_ANSWERS = 500 };
    if (command->kind != CMD_TRIM && command->kind != CMD_DELETE_BRANCH)
        return;
    borrow(room);
    Playhead playhead = timeline_playhead(room->timeline);
    if (command->kind != CMD_TRIM || command->tick < playhead.head ||
        (!room->broken && room->quota != QUOTA_FULL))
        return;
    // A room may have filled up while paused, and then nothing less would free anything.
    if (command->seq == ABSENT)
        command->seq = playhead.last_seq;
    rows_forget_answers(timeline_store(room->timeline), LAST_ANSWERS, &(Error){0});
}

bool storage_allows(const Room *room, const Command *command, Error *err) {
    CommandKind kind = command->kind;
    if (kind == CMD_TRIM || kind == CMD_DELETE_BRANCH || kind == CMD_GATHER)
        return true;
    if (room->broken)
        return FAIL(err, ERROR_STORAGE,
                    "The server cannot write to its disk, so the room cannot change.");
    bool forwards =
        (kind == CMD_PLAY && command->speed > 0) || (kind == CMD_STEP && command->ticks > 0);
    if (room->quota == QUOTA_FULL && kind != CMD_REVERT &&
        (command_is_edit(kind) || command_is_about_game(kind) ||
         (forwards && !timeline_playhead(room->timeline).past)))
        return FAIL(err, ERROR_FULL,
                    "The room has used its %g MB of disk space: the teacher can trim old history.",
                    (double)room->options.quota_bytes / (1 << 20));
    return true;
}

static void drop_timeline(Room *room) {
    reviews_detach(room);
    if (room->timeline)
        timeline_close(room->timeline);
    room->timeline = NULL;
    room->changed = false;
}

static bool open_timeline(Room *room, Error *err) {
    if (!room->stepper)
        room->stepper = stepper_new(room->options.threads, PATH_BEST);
    room->timeline = timeline_open(room->path, room->stepper, err);
    if (!room->timeline && err->code == ERROR_STORAGE && !room->borrowing) {
        borrow(room); // It must open, to be trimmed.
        room->timeline = timeline_open(room->path, room->stepper, err);
    }
    if (room->timeline) {
        store_limit_log(timeline_store(room->timeline), usual_log_bytes(room));
        timeline_watch_log(room->timeline, activity_note, &room->activity);
    }
    Command pause = command_new(CMD_PAUSE);
    if (room->timeline &&
        (!room_config_load(&room->config, room->timeline, err) ||
         !people_load(&room->people, room->timeline, err) || !decisions_sync(room, false, err) ||
         (room->broken && !timeline_apply(room->timeline, &pause, NO_MEMBER, &(Receipt){0}, err))))
        drop_timeline(room);
    room->changed = room->timeline && !room->broken; // Opening has raised the epoch.
    room->outline_revision = ABSENT;
    room->stale = room->players_unchecked = true;
    return room->timeline;
}

static void keep_open(Room *room) {
    room->close_at = clock_seconds() + CLAMP(room->options.idle_seconds, 1, CLOSE_SECONDS);
}

bool storage_open(Room *room, Error *err) {
    keep_open(room);
    if (room->timeline)
        return true;
    if (!open_timeline(room, err)) {
        log_line("room %s cannot be opened: %s", room->name, err->message);
        char folder[PATH_BYTES];
        TEXT_COPY(folder, room->path);
        error_hide_folder(err, dirname(folder));
        return false;
    }
    check_quota(room);
    return true;
}

void storage_close(Room *room) {
    Error err;
    if (room->timeline && !room->broken && !timeline_settle(room->timeline, &err))
        storage_fault(room, &err);
    drop_timeline(room);
    frame_stream_free(&room->live);
    frame_stream_free(&room->slow);
    people_free(&room->people);
    activity_free(&room->activity);
    json_decref(room->decisions);
    json_decref(room->last_people);
    json_decref(room->last_outline);
    json_decref(room->game.last);
    room->game.starts_at = 0;
    room->game.last = room->decisions = room->last_people = room->last_outline = NULL;
    give_back(room);
    if (room->stepper)
        stepper_free(room->stepper);
    room->stepper = NULL;
}

// Goes back to what the file holds, which is all that was ever acknowledged.
static void fall_back(Room *room, const Error *cause) {
    Error err;
    error_set(&err, ERROR_STORAGE,
              "The server could not write this to its disk, so it was not done.");
    for (RoomMessage *message; (message = room_messages_pop(&room->stepping));) {
        message->peer->step = NULL;
        room_messages_push(&room->unsent, message);
    }
    for (RoomMessage *message = room->unsent.first; message; message = message->next)
        if (message->promises)
            room_message_refuse(message, &err);

    bool is_news = !room->broken;
    room->broken = true;
    drop_timeline(room);
    open_timeline(room, &err);
    if (is_news) {
        log_line("room %s is paused until it can be written: %s", room->name, cause->message);
        room->live.cut = room->slow.cut = true;
        activity_free(&room->activity);
        storage_warn(room, NULL);
        news_send_class(room);
    }
    room->retry_at = clock_seconds() + RETRY_SECONDS;
}

void storage_fault(Room *room, const Error *err) {
    if (err->code == ERROR_STORAGE) {
        fall_back(room, err);
        return;
    }
    log_line("room %s: %s", room->name, err->message);
    room_tell(
        room, NEWS_NOTICE, NULL,
        message_notice("error", "damaged", "That part of the room's history cannot be read."));
    Command to_head = command_new(CMD_SEEK);
    to_head.tick = MAX_TICK;
    Error next;
    if (!timeline_apply(room->timeline, &to_head, NO_MEMBER, &(Receipt){0}, &next) ||
        !serve_end_steps(room, true, &next))
        fall_back(room, &next);
    room->stale = true;
}

bool storage_commit(Room *room, Error *err) {
    bool kept = !room->changed || timeline_commit(room->timeline, err);
    if (!kept)
        fall_back(room, err);
    else if (room->changed)
        check_quota(room);
    room->changed = false;
    room->committed_at = clock_seconds();
    for (RoomMessage *message; (message = room_messages_pop(&room->unsent));)
        room_reply(room, message);
    return kept;
}

static void retry(Room *room) {
    Error err;
    if ((!room->timeline && !open_timeline(room, &err)) || !timeline_probe(room->timeline, &err)) {
        fall_back(room, &err);
        return;
    }
    room->broken = false;
    log_line("room %s can be written again", room->name);
    room_tell(room, NEWS_NOTICE, NULL,
              message_notice("info", "recovered",
                             "The server can write to its disk again. Press play to go on."));
}

double storage_work(Room *room) {
    // Within a beat the ticks come first, so that a slow disk costs one wait, not one for each.
    bool ticks_first = room->owed > 0 && !room->heavy;
    double wait = !room->unsent.first ? COMMIT_SECONDS : ticks_first ? BEAT : 0;
    Error err;
    if (clock_seconds() >= room->committed_at + wait || !room->changed)
        storage_commit(room, &err);
    if (room->changed)
        return room->committed_at + wait;

    if (room->timeline && timeline_is_shrinking(room->timeline)) {
        room->changed = true;
        return room->committed_at = 0;
    }
    give_back(room);

    if (room->peers || room->owed > 0)
        keep_open(room);
    if (clock_seconds() >= room->close_at) {
        storage_close(room);
        memory_trim();
        return NEVER;
    }
    if (room->broken && clock_seconds() >= room->retry_at)
        retry(room);
    if (room->quota == QUOTA_FULL && room->timeline && clock_seconds() >= room->retry_at) {
        check_quota(room); // A reader may have let go of the log.
        room->retry_at = clock_seconds() + RETRY_SECONDS;
    }
    bool waits = room->broken || (room->timeline && room->quota == QUOTA_FULL);
    return waits ? room->retry_at : room->close_at;
}
