#include "net/feed.h"

#include "common/memory.h"
#include "proto/pack.h"

static void drop_frame(Feed *feed) {
    blob_release(feed->frames[feed->first_frame].message);
    sheet_release(feed->frames[feed->first_frame].sheet);
    feed->first_frame = (feed->first_frame + 1) % FEED_FRAMES;
    feed->frame_count--;
}

void feed_restart(Feed *feed) {
    while (feed->frame_count > 0)
        drop_frame(feed);
    feed->in_step = feed->key_asked = false;
}

void feed_free(Feed *feed) {
    for (News news = 0; news < NEWS_COUNT; news++)
        blob_release(feed->news[news]);
    for (Letter *letter; (letter = letters_pop(&feed->answers));)
        letter_free(letter);
    feed_restart(feed);
    sheet_release(feed->sheet);
    free(feed->tiles);
}

void feed_set(Feed *feed, News news, Blob *message) {
    blob_release(feed->news[news]);
    feed->news[news] = blob_retain(message);
}

int feed_offer(Feed *feed, const Edition *edition) {
    int missed = 0;
    if (edition->cut || (edition->delta && feed->frame_count == FEED_FRAMES)) {
        missed = edition->cut ? 0 : feed->frame_count;
        feed_restart(feed);
    }
    Blob *message = feed->in_step ? edition->delta : edition->key;
    if (!message)
        return missed + (feed->sheet && edition->delta);
    int place = (feed->first_frame + feed->frame_count++) % FEED_FRAMES;
    feed->frames[place].message = blob_retain(message);
    feed->frames[place].sheet = sheet_retain(edition->sheet);
    feed->in_step = true;
    return missed;
}

bool feed_is_empty(const Feed *feed) {
    for (News news = 0; news < NEWS_COUNT; news++)
        if (feed->news[news])
            return false;
    return !feed->answers.first && feed->frame_count == 0 && feed->tiles_left == 0;
}

static void put_blob(Buffer *out, const Blob *blob) {
    buffer_put(out, blob->data, blob->size);
}

// From the last slot back, so that the biomes, which are small, go before the heights.
static void take_ground(Feed *feed, Buffer *out) {
    const Sheet *sheet = feed->sheet;
    Buffer data = {0};
    if (!feed->tiles) {
        feed->tiles = NEW(uint64_t, sheet->count);
        put_blob(&data, sheet->coarse);
    }
    size_t budget = data.size > 0 ? 0 : FEED_GROUND_BYTES;
    feed->tiles_left = 0;
    for (int slot = sheet->count - 1; slot >= 0; slot--) {
        const SheetTile *tile = &sheet->tiles[slot];
        if (feed->tiles[slot] == tile->hash)
            continue;
        if (data.size >= budget) {
            feed->tiles_left++;
            continue;
        }
        put_blob(&data, tile->section);
        feed->tiles[slot] = tile->hash;
    }
    json_t *map = json_pack("{ss si}", "type", "ground", "left", feed->tiles_left);
    Bytes bytes = buffer_bytes(&data);
    pack_message(map, &bytes, out);
    json_decref(map);
    buffer_free(&data);
}

bool feed_take(Feed *feed, Buffer *out) {
    for (News news = 0; news < NEWS_COUNT; news++)
        if (feed->news[news]) {
            put_blob(out, feed->news[news]);
            feed_set(feed, news, NULL);
            return false;
        }
    Letter *answer = letters_pop(&feed->answers);
    if (answer) {
        put_blob(out, answer->message);
        letter_free(answer);
        return true;
    }

    Sheet *next = feed->frame_count > 0 ? feed->frames[feed->first_frame].sheet : NULL;
    if (next && next == feed->sheet) {
        put_blob(out, feed->frames[feed->first_frame].message);
        drop_frame(feed);
        return false;
    }
    if (next) {
        sheet_release(feed->sheet);
        feed->sheet = sheet_retain(next);
    }
    take_ground(feed, out);
    return false;
}
