#include "stream/send_queue.h"

// Seconds.
#define HABIT 15.0    // To miss frames twice within this is to stay behind.
#define ONE_SPELL 1.0 // But within this, it is the same time.
#define LEAST_PATIENCE 4.0
#define MOST_PATIENCE 64.0

enum {
    FULL_TIMES = 4, // A link found full so often in a row has no mere hiccup.
    LEAST_RATE = 2000,
    GROUND_BYTES = 24 << 10, // In one message, so that frames need not wait long.
    SCENERY_BYTES = 16 << 10,
    LEAST_SCENERY_BYTES = 512, // However little is left, so that an edit shows at once.
};

// How full the budget may be for each thing to go. Frames go until it is quite full.
#define HERDS_BELOW 0.875
#define KEYS_BELOW 0.8
#define EDITS_BELOW 0.7 // Ground that has just changed.
#define REST_BELOW 0.5
#define LARGE_KEY_BELOW 0.125

static Rate share_of(const SendQueue *queue, double share, double burst) {
    return (Rate){burst, share * interest_rate(&queue->viewer.interest)};
}

// A list may be long, and one member can keep changing it.
static bool is_list(News news) {
    return news == NEWS_OUTLINE || news == NEWS_PEOPLE;
}

static Rate news_rate(const SendQueue *queue, News news) {
    return is_list(news) ? share_of(queue, 0.1, 32 << 10) : share_of(queue, 0.2, 4 << 10);
}

static Rate herds_rate(const SendQueue *queue) {
    return share_of(queue, 0.7, interest_rate(&queue->viewer.interest) / 4.0);
}

static const Rate budget_rate = {SEND_QUEUE_BURST_BYTES, VIEWER_RATE};

// From 0 to 1, or more after a large message.
static double budget_used(SendQueue *queue, double now) {
    bucket_spend(&queue->budget, budget_rate, 0, now);
    return queue->viewer.interest.view.all ? 0 : queue->budget.level / budget_rate.burst;
}

static void drop_frames(SendQueue *queue, int count) {
    for (int i = 0; i < count; i++)
        encoded_frame_release(queue->frames[i]);
    queue->frame_count -= count;
    memmove(queue->frames, queue->frames + count,
            (size_t)queue->frame_count * sizeof(EncodedFrame *));
}

void send_queue_restart(SendQueue *queue) {
    drop_frames(queue, queue->frame_count);
    encoded_frame_release(queue->latest);
    queue->latest = NULL;
    viewer_lose(&queue->viewer, true);
}

void send_queue_free(SendQueue *queue) {
    for (News news = 0; news < NEWS_COUNT; news++)
        blob_release(queue->news[news]);
    for (RoomMessage *message; (message = room_messages_pop(&queue->answers));)
        room_message_free(message);
    send_queue_restart(queue);
    viewer_free(&queue->viewer);
    tile_sync_free(&queue->sync);
}

void send_queue_set(SendQueue *queue, News news, Blob *packed) {
    blob_release(queue->news[news]);
    queue->news[news] = blob_retain(packed);
}

void send_queue_tell(SendQueue *queue, const RoomMessage *message) {
    News news = message->news;
    bool follows =
        !queue->news[news] && (!is_list(news) || (queue->takes_changes && queue->in_step[news]));
    queue->in_step[news] = !message->peer;
    queue->is_change[news] = message->in_full && follows;
    send_queue_set(queue, news, message->in_full && !follows ? message->in_full : message->packed);
}

void send_queue_look(SendQueue *queue, View view) {
    queue->viewer.interest.view = view;
    queue->sync.stale = true;
}

static void set_slow_rate(SendQueue *queue, double rate) {
    queue->viewer.interest.slow_rate = (int)CLAMP(rate, LEAST_RATE, VIEWER_RATE);
}

static void note_behind(SendQueue *queue, double now) {
    const Interest *interest = &queue->viewer.interest;
    if (send_queue_is_slow(queue)) {
        set_slow_rate(queue, 0.7 * interest->slow_rate);
    } else if (queue->congestion.full >= FULL_TIMES ||
               (queue->behind_at > 0 && now - queue->behind_at < HABIT)) {
        bool relapse = queue->patience > 0 && now - queue->full_at < 2 * MOST_PATIENCE;
        queue->patience = relapse ? fmin(2 * queue->patience, MOST_PATIENCE) : LEAST_PATIENCE;
        set_slow_rate(queue, queue->congestion.full ? queue->congestion.rate : VIEWER_RATE);
        queue->full_at = now;
        queue->best_rate = 0;
        send_queue_restart(queue);
    }
    queue->behind_at = now;
}

static void fall_behind(SendQueue *queue, double now) {
    queue->skipped += (uint64_t)queue->frame_count;
    drop_frames(queue, queue->frame_count);
    viewer_lose(&queue->viewer, false);
    queue->viewer.interest.stalled = true;
    note_behind(queue, now);
}

void send_queue_receive_pong(SendQueue *queue, uint8_t number, double now) {
    const Congestion *congestion = &queue->congestion;
    if (!congestion_answer(&queue->congestion, number, now) || !send_queue_is_slow(queue))
        return;
    int rate = queue->viewer.interest.slow_rate;
    double clear = now - fmax(queue->full_at, queue->behind_at);
    queue->best_rate =
        congestion->full ? congestion->rate : fmax(queue->best_rate, congestion->rate);
    if (congestion->full && congestion->rate < 1.5 * rate) {
        queue->full_at = now;
        if (congestion->rate < 0.9 * rate)
            set_slow_rate(queue, fmax(congestion->rate, 0.5 * rate));
    } else if (clear > queue->patience &&
               (queue->best_rate > 1.5 * rate || clear > MOST_PATIENCE)) {
        queue->viewer.interest.slow_rate = 0;
        queue->behind_at = now; // It is on trial.
        send_queue_restart(queue);
    }
}

void send_queue_offer(SendQueue *queue, EncodedFrame *encoded, double now) {
    const EncodedFrame *latest = queue->latest;
    bool jump = !latest || encoded->run != latest->run,
         news = jump || encoded->serial != latest->serial;
    if (encoded->slow != send_queue_is_slow(queue))
        return;
    if (jump)
        drop_frames(queue, queue->frame_count);
    else if (news &&
             queue->frame_count >= (encoded->slow ? SEND_QUEUE_SLOW_FRAMES : SEND_QUEUE_FRAMES))
        fall_behind(queue, now);
    if (encoded->slow != send_queue_is_slow(queue))
        return;
    if (news)
        queue->frames[queue->frame_count++] = encoded_frame_retain(encoded);
    encoded_frame_release(queue->latest);
    queue->latest = encoded_frame_retain(encoded);
}

// Then the lists must be up to date before it goes.
static bool may_send_lists(const RoomMessage *answer) {
    const Command *command = answer && !answer->refused ? &answer->command : NULL;
    return command && !command_is_private(command->kind) &&
           (!command_is_edit(command->kind) || command->fork);
}

// Changes have a share of their own, or after one whole list they would wait, and become another.
static Bucket *pace_of(SendQueue *queue, News news) {
    return is_list(news) && queue->is_change[news] ? &queue->changes : &queue->paced[news];
}

static bool must_wait(SendQueue *queue, News news, double now) {
    if (news == NEWS_CURSORS)
        return congestion_room(&queue->congestion, now) <= 0 ||
               bucket_is_full(&queue->paced[news], news_rate(queue, news), now);
    return is_list(news) && !queue->viewer.interest.view.all &&
           !may_send_lists(queue->answers.first) &&
           bucket_is_full(pace_of(queue, news), news_rate(queue, news), now);
}

static bool take_news(SendQueue *queue, double now, Buffer *out) {
    for (News news = 0; news < NEWS_COUNT; news++) {
        const Blob *packed = queue->news[news];
        if (!packed)
            continue;
        if (must_wait(queue, news, now)) {
            queue->waiting = true;
            continue;
        }
        bucket_spend(pace_of(queue, news), news_rate(queue, news), (double)packed->size, now);
        buffer_put(out, packed->data, packed->size);
        send_queue_set(queue, news, NULL);
        return true;
    }
    return false;
}

// What can wait leaves half of the link's window to the frames.
static double spare_room(const SendQueue *queue, double now) {
    return congestion_room(&queue->congestion, now) - queue->congestion.window / 2;
}

static SendBudget send_budget_for(SendQueue *queue, double now) {
    if (queue->viewer.interest.view.all)
        return (SendBudget){.scenery = SIZE_MAX};
    double used = budget_used(queue, now), room = congestion_room(&queue->congestion, now);
    bool at_ease = queue->frame_count <= 1 && spare_room(queue, now) > 0;
    double affordable = fmax(KEYS_BELOW - used, 0) * SEND_QUEUE_BURST_BYTES;
    size_t least = queue->frame_count > 0 ? LEAST_SCENERY_BYTES : 0;
    return (SendBudget){
        .keys = (size_t)fmin(affordable, room),
        .first_key = !at_ease                 ? 0
                     : used < LARGE_KEY_BELOW ? SIZE_MAX
                                              : (size_t)affordable,
        .scenery = at_ease && used < REST_BELOW
                       ? (size_t)CLAMP(room / 2, LEAST_SCENERY_BYTES, SCENERY_BYTES)
                       : least,
        .herds = used < HERDS_BELOW && !bucket_is_full(&queue->herds, herds_rate(queue), now),
    };
}

static bool take_frame(SendQueue *queue, const EncodedFrame *encoded, double now, Buffer *out) {
    SendResult result = viewer_take(&queue->viewer, encoded, send_budget_for(queue, now), out);
    bucket_spend(&queue->herds, herds_rate(queue), (double)result.herd_bytes, now);
    queue->waiting |= result.wanting;
    return result.written;
}

// A viewer with no regions to keep up may as well skip to the latest.
static bool goes_in_order(const SendQueue *queue) {
    return queue->frame_count > 0 && (queue->viewer.interest.held || queue->frames[0]->cut);
}

static bool take_next_frame(SendQueue *queue, double now, Buffer *out) {
    if (goes_in_order(queue)) {
        if (take_frame(queue, queue->frames[0], now, out)) {
            drop_frames(queue, 1);
            return true;
        }
        viewer_lose(&queue->viewer, true);
    }
    // In play, what the last frame had no room for can wait for the next.
    if ((queue->frame_count == 0 && !queue->latest->paused) ||
        !take_frame(queue, queue->latest, now, out))
        return false;
    bool missed_herds = queue->frame_count > SLOW_BEATS && queue->congestion.full;
    drop_frames(queue, queue->frame_count);
    if (missed_herds && now - queue->behind_at > ONE_SPELL)
        note_behind(queue, now);
    return true;
}

// `*free_bytes` is how many the opening usage covers.
static bool take_ground(SendQueue *queue, TileCache *cache, double below, double now,
                        size_t *free_bytes, Buffer *out) {
    TileSync *sync = &queue->sync;
    bool opening = sync->pyramid->ground.size <= CLASSROOM_SIZE &&
                   queue->opening_spent < SEND_QUEUE_OPENING_BYTES;
    double room = spare_room(queue, now);
    if (tile_sync_is_settled(sync))
        return false;
    if (sync->tiles && (room <= 0 || (!opening && budget_used(queue, now) >= below))) {
        queue->waiting = true;
        return false;
    }
    size_t start = out->size;
    bool taken = tile_sync_take(sync, &queue->viewer.interest.view, cache,
                                (size_t)CLAMP(room, 1, GROUND_BYTES), out);
    *free_bytes = opening ? out->size - start : 0;
    queue->opening_spent += *free_bytes;
    return taken;
}

static bool take_picture(SendQueue *queue, TileCache *cache, double now, size_t *free_bytes,
                         Buffer *out) {
    if (congestion_room(&queue->congestion, now) <= 0 || budget_used(queue, now) >= 1) {
        queue->waiting = true;
        return false;
    }
    queue->viewer.interest.stalled = false;
    if (!queue->latest)
        return false;
    const EncodedFrame *next = goes_in_order(queue) ? queue->frames[0] : queue->latest;
    return (tile_sync_follow(&queue->sync, next->pyramid) &&
            take_ground(queue, cache, EDITS_BELOW, now, free_bytes, out)) ||
           take_next_frame(queue, now, out) ||
           (queue->frame_count == 0 && take_ground(queue, cache, REST_BELOW, now, free_bytes, out));
}

Taken send_queue_take(SendQueue *queue, TileCache *cache, double now, Buffer *out) {
    size_t start = out->size, free_bytes = 0;
    Taken taken = TAKEN_OTHER;
    queue->waiting = queue->answers.first && queue->answers.first->relay;
    bool may_answer = queue->answers.first && !queue->answers.first->relay;
    if (take_news(queue, now, out)) {
        // It comes before the answers, which may speak of it.
    } else if (may_answer) {
        RoomMessage *answer = room_messages_pop(&queue->answers);
        buffer_put(out, answer->packed->data, answer->packed->size);
        room_message_free(answer);
        taken = TAKEN_ANSWER;
    } else if (!take_picture(queue, cache, now, &free_bytes, out)) {
        return TAKEN_NOTHING;
    }
    congestion_count(&queue->congestion, out->size - start, now);
    if (!queue->viewer.interest.view.all)
        bucket_spend(&queue->budget, budget_rate, (double)(out->size - start - free_bytes), now);
    return taken;
}
