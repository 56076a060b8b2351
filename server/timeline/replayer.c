#include "timeline/replayer.h"

#include <inttypes.h>
#include <string.h>

#include "common/memory.h"
#include "proto/frame.h"
#include "timeline/chunk.h"
#include "timeline/tiling.h"

// Frames only decode forwards. So on the way back, the replayer leaves stops along the chunk, and
// starts again from the nearest. A crowded world gets fewer, as they take more memory.
enum { MAX_STOPS = 10, STOPS_KEY_BYTES = 6 << 20 };

// The recording as decoded up to one record.
typedef struct {
    FrameDecoder *decoder;
    uint32_t *ids; // Of the ground's tiles.
    int done;      // The records of the chunk that it has taken.
} Cursor;

struct Replayer {
    const History *history;
    Chunk chunk;
    Tiling tiling;
    int slots;
    Cursor cursor, stops[MAX_STOPS];
    Mark last; // Shown.
};

static Cursor cursor_new(const Replayer *replayer) {
    return (Cursor){frame_decoder_new(replayer->history->room.size),
                    NEW(uint32_t, replayer->slots)};
}

static void cursor_free(Cursor *cursor) {
    frame_decoder_free(cursor->decoder);
    free(cursor->ids);
    *cursor = (Cursor){0};
}

static void cursor_copy(const Replayer *replayer, Cursor *to, const Cursor *from) {
    if (!to->decoder)
        *to = cursor_new(replayer);
    frame_decoder_copy(to->decoder, from->decoder);
    memcpy(to->ids, from->ids, replayer->slots * sizeof *to->ids);
    to->done = from->done;
}

Replayer *replayer_new(const History *history, Pool *pool) {
    Replayer *replayer = NEW(Replayer, 1);
    replayer->history = history;
    replayer->tiling = tiling_new(&history->room);
    replayer->slots = ground_slot_count(&replayer->tiling.ground);
    replayer->cursor = cursor_new(replayer);
    frame_decoder_use_pool(replayer->cursor.decoder, pool);
    return replayer;
}

static void rewind_fully(Replayer *replayer) {
    replayer->cursor.done = 0;
    for (int i = 0; i < MAX_STOPS; i++)
        cursor_free(&replayer->stops[i]);
}

void replayer_free(Replayer *replayer) {
    if (!replayer)
        return;
    rewind_fully(replayer);
    cursor_free(&replayer->cursor);
    chunk_free(&replayer->chunk);
    tiling_free(&replayer->tiling);
    free(replayer);
}

// Stored records never change, so what was decoded of a chunk still holds once it has grown.
static bool load_chunk(Replayer *replayer, HistoryPosition position, Error *err) {
    Chunk *chunk = &replayer->chunk;
    HistoryPosition old_start = {chunk->branch, chunk->count ? chunk->records[0].mark : (Mark){-1}};
    bool ok = chunk_load(chunk, replayer->history->store, position, err);
    if (chunk_find(chunk, old_start) != 0)
        rewind_fully(replayer);
    return ok;
}

static bool decode_next(Replayer *replayer, Error *err) {
    Cursor *cursor = &replayer->cursor;
    Bytes frame = chunk_frame(&replayer->chunk, cursor->done);
    bool key = cursor->done == 0;
    if (key)
        memset(cursor->ids, 0, replayer->slots * sizeof *cursor->ids);
    if (frame_decode(cursor->decoder, frame, key, err) &&
        tiling_read_ids(frame, cursor->ids, replayer->slots)) {
        cursor->done++;
        return true;
    }
    int64_t tick = replayer->chunk.records[cursor->done].mark.tick;
    cursor->done = 0;
    return DAMAGED(err, "a frame of tick %" PRId64 " of branch %" PRId64 " makes no sense", tick,
                   replayer->chunk.branch);
}

static bool decode_until(Replayer *replayer, int done, bool leave_stops, Error *err) {
    Cursor *cursor = &replayer->cursor;
    if (cursor->done > done)
        cursor->done = 0;
    for (int i = MAX_STOPS - 1; i >= 0; i--)
        if (replayer->stops[i].done > cursor->done && replayer->stops[i].done <= done)
            cursor_copy(replayer, cursor, &replayer->stops[i]);

    int stops = (int)CLAMP(STOPS_KEY_BYTES / (replayer->chunk.records[0].size + 1), 1, MAX_STOPS);
    int spacing = replayer->chunk.count / (stops + 1) + 1;
    while (cursor->done < done) {
        if (!decode_next(replayer, err))
            return false;
        if (leave_stops && cursor->done % spacing == 0)
            cursor_copy(replayer, &replayer->stops[cursor->done / spacing - 1], cursor);
    }
    return true;
}

bool replayer_show(Replayer *replayer, HistoryPosition position, const Ground *like, Recorded *out,
                   Error *err) {
    bool backwards = mark_before(position.mark, replayer->last);
    replayer->last = position.mark;
    if ((chunk_find(&replayer->chunk, position) < 0 && !load_chunk(replayer, position, err)) ||
        !decode_until(replayer, chunk_find(&replayer->chunk, position) + 1, backwards, err) ||
        !tiling_load(&replayer->tiling, replayer->history->store, replayer->cursor.ids, like, err))
        return false;
    *out = (Recorded){frame_decoder_scene(replayer->cursor.decoder), &replayer->tiling.ground};
    return true;
}
