#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "room/inside.h"
#include "room/message.h"

#define PATIENCE 0.3 // Seconds that a command waits for a tick to end.

// A ping that follows this letter must not be told of an earlier playhead than the letter was.
void room_reply(Room *room, Letter *letter) {
    pthread_mutex_lock(&room->inbox.lock);
    if (room->timeline)
        room->standing = serve_standing(room);
    pthread_mutex_unlock(&room->inbox.lock);
    mailbox_post(room->host.replies, letter);
}

Blob *room_answer_ping(Room *room, json_t *id) {
    pthread_mutex_lock(&room->inbox.lock);
    Receipt standing = room->standing;
    pthread_mutex_unlock(&room->inbox.lock);
    return message_ack(id, &standing);
}

Letter *room_news(Room *room, News news, Seat *seat, Blob *message) {
    Letter *letter = letter_new(LETTER_NEWS, room, seat);
    letter->news = news;
    letter->message = message;
    letter->can_wait = !seat && room->moving && !room->heavy &&
                       (news == NEWS_CURSORS || news == NEWS_PEOPLE || news == NEWS_ACTIVITY);
    return letter;
}

void room_tell(Room *room, News news, Seat *seat, Blob *message) {
    room_reply(room, room_news(room, news, seat, message));
}

void room_tell_list(Room *room, News news, Seat *seat, json_t *list, json_t **last) {
    Letter *letter = room_news(room, news, seat, message_seal(json_incref(list), NULL));
    if (!seat && *last) {
        letter->in_full = letter->message;
        letter->message = message_seal(list_changes(*last, list), NULL);
    }
    if (!seat)
        SWAP(*last, list);
    json_decref(list);
    room_reply(room, letter);
}

void room_show(Room *room, Seat *seat, Edition *edition) {
    Letter *letter = letter_new(LETTER_EDITION, room, seat);
    letter->edition = edition;
    room_reply(room, letter);
}

void room_keep_waiting(Room *room) {
    pthread_mutex_lock(&room->inbox.lock);
    room->abandon_at = fmin(room->abandon_at, clock_seconds() + PATIENCE);
    pthread_mutex_unlock(&room->inbox.lock);
}

// Returns false when it is time to stop.
static bool collect_letters(Room *room, double deadline) {
    double limit = fmin(deadline, clock_seconds() + 3600);
    struct timespec until = {(time_t)limit, (long)(fmod(limit, 1) * 1e9)};
    pthread_mutex_lock(&room->inbox.lock);
    room->closed = !room->stepper && !room->waiting.first;
    for (int timed_out = deadline <= clock_seconds();
         !timed_out && !room->inbox.letters.first && !room->stopping;)
        timed_out = pthread_cond_timedwait(&room->posted, &room->inbox.lock, &until);
    room->closed = false;
    letters_move(&room->waiting, &room->inbox.letters);
    room->abandon_at = NEVER;
    atomic_store(&room->abandon, false);
    bool stopping = room->stopping;
    pthread_mutex_unlock(&room->inbox.lock);
    return !stopping;
}

static void send_back(Room *room, Letters *letters) {
    for (Letter *letter; (letter = letters_pop(letters));)
        room_reply(room, letter);
}

static void *run(void *argument) {
    Room *room = argument;
    Error err;
    storage_open(room, &err);
    for (double due = 0; collect_letters(room, due);) {
        due = serve_work(room);
        play_publish(room); // A command shows at once, and is answered before the next tick,
        storage_work(room); // which may be a long one.
        due = fmin(due, play_work(room));
        due = fmin(due, reviews_work(room));
        due = fmin(due, storage_work(room));
        due = fmin(due, play_publish(room));
        due = fmin(due, news_work(room));
    }
    while (room->seats)
        door_leave(room, room->seats);
    storage_close(room);
    send_back(room, &room->unsent);
    send_back(room, &room->stepping);
    send_back(room, &room->waiting);
    return NULL;
}

static bool is_sure_to_change(const Letter *letter) {
    if (letter->kind != LETTER_COMMAND || letter->message)
        return false;
    if (letter->seat->key == ROLE_TEACHER)
        return !command_is_private(letter->command.kind);
    return letter->seat->key == ROLE_STUDENT && room_is_brake(letter->command.kind) &&
           !atomic_load(&letter->seat->brake_refused);
}

// Whatever may change nothing waits twice as long after each tick that was dropped, so that neither
// polling nor commands that are refused can stop a heavy world altogether.
static void wake(void *argument) {
    Room *room = argument;
    const Letter *letter = room->inbox.letters.last;
    bool changes = is_sure_to_change(letter);
    CommandKind kind = letter->command.kind;
    if (kind != CMD_CURSOR && kind != CMD_ACTIVE && letter->kind != LETTER_WISH)
        room->abandon_at = fmin(
            room->abandon_at, clock_seconds() + ldexp(PATIENCE, changes ? 0 : room->ticks_dropped));
    pthread_cond_signal(&room->posted);
}

Room *room_start(const char *name, const char *path, const RoomOptions *options, RoomHost host,
                 Error *err) {
    Room *room = NEW(Room, 1);
    TEXT_COPY(room->name, name);
    TEXT_COPY(room->path, path);
    room->options = *options;
    room->host = host;
    room->inbox = (Mailbox){PTHREAD_MUTEX_INITIALIZER, .wake = wake, .context = room};
    room->abandon_at = NEVER;
    room->slow.slow = true;
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&room->posted, &attributes);
    pthread_condattr_destroy(&attributes);

    int failure = pthread_create(&room->thread, NULL, run, room);
    if (!failure)
        return room;
    error_set(err, ERROR_FULL, "No thread could be started for the room: %s.", strerror(failure));
    room_free(room);
    return NULL;
}

void room_ask_to_stop(Room *room) {
    pthread_mutex_lock(&room->inbox.lock);
    room->stopping = true;
    atomic_store(&room->abandon, true);
    pthread_cond_signal(&room->posted);
    pthread_mutex_unlock(&room->inbox.lock);
}

void room_stop(Room *room) {
    room_ask_to_stop(room);
    pthread_join(room->thread, NULL);
}

void room_free(Room *room) {
    charter_free(&room->charter);
    pthread_cond_destroy(&room->posted);
    free(room);
}

void room_post(Room *room, Letter *letter) {
    mailbox_post(&room->inbox, letter);
}

void room_nudge(Room *room) {
    pthread_mutex_lock(&room->inbox.lock);
    if (clock_seconds() > room->abandon_at)
        atomic_store(&room->abandon, true);
    pthread_mutex_unlock(&room->inbox.lock);
}

bool room_is_closed(Room *room) {
    pthread_mutex_lock(&room->inbox.lock);
    bool closed = room->closed && !room->inbox.letters.first;
    pthread_mutex_unlock(&room->inbox.lock);
    return closed;
}

void *room_owner(const Room *room) {
    return room->host.owner;
}

const RoomCounters *room_counters(const Room *room) {
    return &room->counters;
}
