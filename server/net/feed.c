#include "net/feed.h"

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

static Rate share_of(const Feed *feed, double share, double burst) {
    return (Rate){burst, share * wish_rate(&feed->viewer.wish)};
}

// A list may be long, and one member can keep changing it.
static bool is_list(News news) {
    return news == NEWS_OUTLINE || news == NEWS_PEOPLE;
}

static Rate news_rate(const Feed *feed, News news) {
    return is_list(news) ? share_of(feed, 0.1, 32 << 10) : share_of(feed, 0.2, 4 << 10);
}

static Rate herds_rate(const Feed *feed) {
    return share_of(feed, 0.7, wish_rate(&feed->viewer.wish) / 4.0);
}

static const Rate budget_rate = {FEED_BURST_BYTES, VIEWER_RATE};

// From 0 to 1, or more after a large message.
static double budget_used(Feed *feed, double now) {
    bucket_spend(&feed->budget, budget_rate, 0, now);
    return feed->viewer.wish.view.all ? 0 : feed->budget.level / budget_rate.burst;
}

static void drop_frames(Feed *feed, int count) {
    for (int i = 0; i < count; i++)
        edition_release(feed->frames[i]);
    feed->frame_count -= count;
    memmove(feed->frames, feed->frames + count, (size_t)feed->frame_count * sizeof(Edition *));
}

void feed_restart(Feed *feed) {
    drop_frames(feed, feed->frame_count);
    edition_release(feed->latest);
    feed->latest = NULL;
    viewer_lose(&feed->viewer, true);
}

void feed_free(Feed *feed) {
    for (News news = 0; news < NEWS_COUNT; news++)
        blob_release(feed->news[news]);
    for (Letter *letter; (letter = letters_pop(&feed->answers));)
        letter_free(letter);
    feed_restart(feed);
    viewer_free(&feed->viewer);
    mosaic_free(&feed->mosaic);
}

void feed_set(Feed *feed, News news, Blob *message) {
    blob_release(feed->news[news]);
    feed->news[news] = blob_retain(message);
}

void feed_tell(Feed *feed, const Letter *letter) {
    News news = letter->news;
    bool follows =
        !feed->news[news] && (!is_list(news) || (feed->takes_changes && feed->in_step[news]));
    feed->in_step[news] = !letter->seat;
    feed->is_change[news] = letter->in_full && follows;
    feed_set(feed, news, letter->in_full && !follows ? letter->in_full : letter->message);
}

void feed_look(Feed *feed, View view) {
    feed->viewer.wish.view = view;
    feed->mosaic.stale = true;
}

static void set_slow_rate(Feed *feed, double rate) {
    feed->viewer.wish.slow_rate = (int)CLAMP(rate, LEAST_RATE, VIEWER_RATE);
}

static void note_behind(Feed *feed, double now) {
    const Wish *wish = &feed->viewer.wish;
    if (feed_is_slow(feed)) {
        set_slow_rate(feed, 0.7 * wish->slow_rate);
    } else if (feed->gauge.full >= FULL_TIMES ||
               (feed->behind_at > 0 && now - feed->behind_at < HABIT)) {
        bool relapse = feed->patience > 0 && now - feed->full_at < 2 * MOST_PATIENCE;
        feed->patience = relapse ? fmin(2 * feed->patience, MOST_PATIENCE) : LEAST_PATIENCE;
        set_slow_rate(feed, feed->gauge.full ? feed->gauge.rate : VIEWER_RATE);
        feed->full_at = now;
        feed->best_rate = 0;
        feed_restart(feed);
    }
    feed->behind_at = now;
}

static void fall_behind(Feed *feed, double now) {
    feed->skipped += (uint64_t)feed->frame_count;
    drop_frames(feed, feed->frame_count);
    viewer_lose(&feed->viewer, false);
    feed->viewer.wish.stalled = true;
    note_behind(feed, now);
}

void feed_hear_pong(Feed *feed, uint8_t number, double now) {
    const Gauge *gauge = &feed->gauge;
    if (!gauge_answer(&feed->gauge, number, now) || !feed_is_slow(feed))
        return;
    int rate = feed->viewer.wish.slow_rate;
    double clear = now - fmax(feed->full_at, feed->behind_at);
    feed->best_rate = gauge->full ? gauge->rate : fmax(feed->best_rate, gauge->rate);
    if (gauge->full && gauge->rate < 1.5 * rate) {
        feed->full_at = now;
        if (gauge->rate < 0.9 * rate)
            set_slow_rate(feed, fmax(gauge->rate, 0.5 * rate));
    } else if (clear > feed->patience && (feed->best_rate > 1.5 * rate || clear > MOST_PATIENCE)) {
        feed->viewer.wish.slow_rate = 0;
        feed->behind_at = now; // It is on trial.
        feed_restart(feed);
    }
}

void feed_offer(Feed *feed, Edition *edition, double now) {
    const Edition *latest = feed->latest;
    bool jump = !latest || edition->run != latest->run,
         news = jump || edition->serial != latest->serial;
    if (edition->slow != feed_is_slow(feed))
        return;
    if (jump)
        drop_frames(feed, feed->frame_count);
    else if (news && feed->frame_count >= (edition->slow ? FEED_SLOW_FRAMES : FEED_FRAMES))
        fall_behind(feed, now);
    if (edition->slow != feed_is_slow(feed))
        return;
    if (news)
        feed->frames[feed->frame_count++] = edition_retain(edition);
    edition_release(feed->latest);
    feed->latest = edition_retain(edition);
}

// Then the lists must be up to date before it goes.
static bool may_speak_of_lists(const Letter *answer) {
    const Command *command = answer && !answer->refused ? &answer->command : NULL;
    return command && !command_is_private(command->kind) &&
           (!command_is_edit(command->kind) || command->fork);
}

// Changes have a share of their own, or after one whole list they would wait, and become another.
static Bucket *pace_of(Feed *feed, News news) {
    return is_list(news) && feed->is_change[news] ? &feed->changes : &feed->paced[news];
}

static bool must_wait(Feed *feed, News news, double now) {
    if (news == NEWS_CURSORS)
        return gauge_room(&feed->gauge, now) <= 0 ||
               bucket_is_full(&feed->paced[news], news_rate(feed, news), now);
    return is_list(news) && !feed->viewer.wish.view.all &&
           !may_speak_of_lists(feed->answers.first) &&
           bucket_is_full(pace_of(feed, news), news_rate(feed, news), now);
}

static bool take_news(Feed *feed, double now, Buffer *out) {
    for (News news = 0; news < NEWS_COUNT; news++) {
        const Blob *message = feed->news[news];
        if (!message)
            continue;
        if (must_wait(feed, news, now)) {
            feed->waiting = true;
            continue;
        }
        bucket_spend(pace_of(feed, news), news_rate(feed, news), (double)message->size, now);
        buffer_put(out, message->data, message->size);
        feed_set(feed, news, NULL);
        return true;
    }
    return false;
}

// What can wait leaves half of the link's window to the frames.
static double spare_room(const Feed *feed, double now) {
    return gauge_room(&feed->gauge, now) - feed->gauge.window / 2;
}

static Ration ration_for(Feed *feed, double now) {
    if (feed->viewer.wish.view.all)
        return (Ration){.scenery = SIZE_MAX};
    double used = budget_used(feed, now), room = gauge_room(&feed->gauge, now);
    bool at_ease = feed->frame_count <= 1 && spare_room(feed, now) > 0;
    double affordable = fmax(KEYS_BELOW - used, 0) * FEED_BURST_BYTES;
    size_t least = feed->frame_count > 0 ? LEAST_SCENERY_BYTES : 0;
    return (Ration){
        .keys = (size_t)fmin(affordable, room),
        .first_key = !at_ease                 ? 0
                     : used < LARGE_KEY_BELOW ? SIZE_MAX
                                              : (size_t)affordable,
        .scenery = at_ease && used < REST_BELOW
                       ? (size_t)CLAMP(room / 2, LEAST_SCENERY_BYTES, SCENERY_BYTES)
                       : least,
        .herds = used < HERDS_BELOW && !bucket_is_full(&feed->herds, herds_rate(feed), now),
    };
}

static bool take_edition(Feed *feed, const Edition *edition, double now, Buffer *out) {
    Helping helping = viewer_take(&feed->viewer, edition, ration_for(feed, now), out);
    bucket_spend(&feed->herds, herds_rate(feed), (double)helping.herd_bytes, now);
    feed->waiting |= helping.wanting;
    return helping.written;
}

// A viewer with no regions to keep up may as well skip to the latest.
static bool goes_in_order(const Feed *feed) {
    return feed->frame_count > 0 && (feed->viewer.wish.held || feed->frames[0]->cut);
}

static bool take_frame(Feed *feed, double now, Buffer *out) {
    if (goes_in_order(feed)) {
        if (take_edition(feed, feed->frames[0], now, out)) {
            drop_frames(feed, 1);
            return true;
        }
        viewer_lose(&feed->viewer, true);
    }
    // In play, what the last frame had no room for can wait for the next.
    if ((feed->frame_count == 0 && !feed->latest->paused) ||
        !take_edition(feed, feed->latest, now, out))
        return false;
    bool missed_herds = feed->frame_count > SLOW_BEATS && feed->gauge.full;
    drop_frames(feed, feed->frame_count);
    if (missed_herds && now - feed->behind_at > ONE_SPELL)
        note_behind(feed, now);
    return true;
}

// `*free_bytes` is how many the opening allowance covers.
static bool take_ground(Feed *feed, Atlas *atlas, double below, double now, size_t *free_bytes,
                        Buffer *out) {
    Mosaic *mosaic = &feed->mosaic;
    bool opening =
        mosaic->sheet->ground.size <= CLASSROOM_SIZE && feed->opening_spent < FEED_OPENING_BYTES;
    double room = spare_room(feed, now);
    if (mosaic_is_settled(mosaic))
        return false;
    if (mosaic->tiles && (room <= 0 || (!opening && budget_used(feed, now) >= below))) {
        feed->waiting = true;
        return false;
    }
    size_t start = out->size;
    bool taken = mosaic_take(mosaic, &feed->viewer.wish.view, atlas,
                             (size_t)CLAMP(room, 1, GROUND_BYTES), out);
    *free_bytes = opening ? out->size - start : 0;
    feed->opening_spent += *free_bytes;
    return taken;
}

static bool take_picture(Feed *feed, Atlas *atlas, double now, size_t *free_bytes, Buffer *out) {
    if (gauge_room(&feed->gauge, now) <= 0 || budget_used(feed, now) >= 1) {
        feed->waiting = true;
        return false;
    }
    feed->viewer.wish.stalled = false;
    if (!feed->latest)
        return false;
    const Edition *next = goes_in_order(feed) ? feed->frames[0] : feed->latest;
    return (mosaic_follow(&feed->mosaic, next->sheet) &&
            take_ground(feed, atlas, EDITS_BELOW, now, free_bytes, out)) ||
           take_frame(feed, now, out) ||
           (feed->frame_count == 0 && take_ground(feed, atlas, REST_BELOW, now, free_bytes, out));
}

Taken feed_take(Feed *feed, Atlas *atlas, double now, Buffer *out) {
    size_t start = out->size, free_bytes = 0;
    Taken taken = TAKEN_OTHER;
    feed->waiting = feed->answers.first && feed->answers.first->relay;
    bool may_answer = feed->answers.first && !feed->answers.first->relay;
    if (take_news(feed, now, out)) {
        // It comes before the answers, which may speak of it.
    } else if (may_answer) {
        Letter *answer = letters_pop(&feed->answers);
        buffer_put(out, answer->message->data, answer->message->size);
        letter_free(answer);
        taken = TAKEN_ANSWER;
    } else if (!take_picture(feed, atlas, now, &free_bytes, out)) {
        return TAKEN_NOTHING;
    }
    gauge_count(&feed->gauge, out->size - start, now);
    if (!feed->viewer.wish.view.all)
        bucket_spend(&feed->budget, budget_rate, (double)(out->size - start - free_bytes), now);
    return taken;
}
