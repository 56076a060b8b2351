#include <string.h>

#include "common/assert.h"
#include "common/memory.h"
#include "common/text.h"
#include "room/message.h"
#include "room/room_internal.h"

#define PATIENCE 0.3 // Seconds that a command waits for a tick to end.

static _Thread_local const Room *running; // The room that this thread runs, if any.

static bool on_own_thread(const Room *room) {
    return running == room;
}

// A ping that follows this message must not be told of an earlier playhead than the message was.
void room_reply(Room *room, RoomMessage *message) {
    ASSERT(on_own_thread(room));
    pthread_mutex_lock(&room->inbox.lock);
    if (room->timeline)
        room->standing = serve_standing(room);
    pthread_mutex_unlock(&room->inbox.lock);
    mailbox_post(room->host.replies, message);
}

Blob *room_answer_ping(Room *room, json_t *id) {
    pthread_mutex_lock(&room->inbox.lock);
    Receipt standing = room->standing;
    pthread_mutex_unlock(&room->inbox.lock);
    return message_ack(id, &standing);
}

RoomMessage *room_news(Room *room, News news, Peer *peer, Blob *packed) {
    RoomMessage *message = room_message_new(ROOM_MESSAGE_NEWS, room, peer);
    message->news = news;
    message->packed = packed;
    message->can_wait = !peer && room->moving && !room->heavy &&
                        (news == NEWS_CURSORS || news == NEWS_PEOPLE || news == NEWS_ACTIVITY);
    return message;
}

void room_tell(Room *room, News news, Peer *peer, Blob *packed) {
    ASSERT(on_own_thread(room));
    room_reply(room, room_news(room, news, peer, packed));
}

void room_tell_list(Room *room, News news, Peer *peer, json_t *list, json_t **last) {
    RoomMessage *message = room_news(room, news, peer, message_seal(json_incref(list), NULL));
    if (!peer && *last) {
        message->in_full = message->packed;
        message->packed = message_seal(list_changes(*last, list), NULL);
    }
    if (!peer)
        SWAP(*last, list);
    json_decref(list);
    room_reply(room, message);
}

void room_show(Room *room, Peer *peer, EncodedFrame *encoded) {
    ASSERT(on_own_thread(room));
    RoomMessage *message = room_message_new(ROOM_MESSAGE_FRAME, room, peer);
    message->encoded = encoded;
    room_reply(room, message);
}

void room_keep_waiting(Room *room) {
    pthread_mutex_lock(&room->inbox.lock);
    room->abandon_at = fmin(room->abandon_at, clock_seconds() + PATIENCE);
    pthread_mutex_unlock(&room->inbox.lock);
}

// Returns false when it is time to stop.
static bool collect_messages(Room *room, double deadline) {
    double limit = fmin(deadline, clock_seconds() + 3600);
    struct timespec until = {(time_t)limit, (long)(fmod(limit, 1) * 1e9)};
    pthread_mutex_lock(&room->inbox.lock);
    room->closed = !room->stepper && !room->waiting.first;
    for (int timed_out = deadline <= clock_seconds();
         !timed_out && !room->inbox.messages.first && !room->stopping;)
        timed_out = pthread_cond_timedwait(&room->posted, &room->inbox.lock, &until);
    room->closed = false;
    room_messages_move(&room->waiting, &room->inbox.messages);
    room->abandon_at = NEVER;
    atomic_store(&room->abandon, false);
    bool stopping = room->stopping;
    pthread_mutex_unlock(&room->inbox.lock);
    return !stopping;
}

static void send_back(Room *room, RoomMessageQueue *messages) {
    for (RoomMessage *message; (message = room_messages_pop(messages));)
        room_reply(room, message);
}

static void *run(void *argument) {
    Room *room = argument;
    running = room;
    Error err;
    storage_open(room, &err);
    for (double due = 0; collect_messages(room, due);) {
        due = serve_work(room);
        steering_work(room);
        play_publish(room); // A command shows at once, and is answered before the next tick,
        storage_work(room); // which may be a long one.
        due = fmin(due, play_work(room));
        due = fmin(due, branching_work(room));
        due = fmin(due, game_work(room));
        due = fmin(due, ownership_work(room));
        due = fmin(due, reviews_work(room));
        due = fmin(due, storage_work(room));
        due = fmin(due, play_publish(room));
        due = fmin(due, news_work(room));
    }
    while (room->peers)
        membership_leave(room, room->peers);
    storage_close(room);
    send_back(room, &room->unsent);
    send_back(room, &room->stepping);
    send_back(room, &room->waiting);
    return NULL;
}

static bool is_sure_to_change(const RoomMessage *message) {
    if (message->kind != ROOM_MESSAGE_COMMAND || message->packed)
        return false;
    if (message->peer->key == ROLE_TEACHER)
        return !command_is_private(message->command.kind);
    return message->peer->key == ROLE_STUDENT && room_is_brake(message->command.kind) &&
           !atomic_load(&message->peer->brake_refused);
}

// Whatever may change nothing waits twice as long after each tick that was dropped, so that neither
// polling nor commands that are refused can stop a heavy world altogether.
static void wake(void *argument) {
    Room *room = argument;
    const RoomMessage *message = room->inbox.messages.last;
    bool changes = is_sure_to_change(message);
    CommandKind kind = message->command.kind;
    if (kind != CMD_CURSOR && kind != CMD_ACTIVE && kind != CMD_STEER &&
        message->kind != ROOM_MESSAGE_INTEREST)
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
    ASSERT(!on_own_thread(room));
    room_ask_to_stop(room);
    pthread_join(room->thread, NULL);
}

void room_free(Room *room) {
    room_config_free(&room->config);
    pthread_cond_destroy(&room->posted);
    free(room);
}

void room_post(Room *room, RoomMessage *message) {
    ASSERT(!on_own_thread(room));
    mailbox_post(&room->inbox, message);
}

void room_nudge(Room *room) {
    pthread_mutex_lock(&room->inbox.lock);
    if (clock_seconds() > room->abandon_at)
        atomic_store(&room->abandon, true);
    pthread_mutex_unlock(&room->inbox.lock);
}

bool room_is_closed(Room *room) {
    pthread_mutex_lock(&room->inbox.lock);
    bool closed = room->closed && !room->inbox.messages.first;
    pthread_mutex_unlock(&room->inbox.lock);
    return closed;
}

void *room_owner(const Room *room) {
    return room->host.owner;
}

const RoomCounters *room_counters(const Room *room) {
    return &room->counters;
}
