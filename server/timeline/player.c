#include "timeline/player.h"

#include <inttypes.h>
#include <string.h>

#include "common/memory.h"
#include "proto/frame.h"
#include "timeline/chunk.h"
#include "timeline/tiling.h"

// Frames only decode forwards. So on the way back, the player leaves stops along the chunk, and
// starts again from the nearest. A crowded world gets fewer, as they take more memory.
enum { MAX_STOPS = 10, STOPS_KEY_BYTES = 6 << 20 };

// The recording as decoded up to one record.
typedef struct {
    FrameDecoder *decoder;
    uint32_t *ids; // Of the ground's tiles.
    int done;      // The records of the chunk that it has taken.
} Cursor;

struct Player {
    const History *history;
    Chunk chunk;
    Tiling tiling;
    int slots;
    Cursor cursor, stops[MAX_STOPS];
    Mark last; // Shown.
};

static Cursor cursor_new(const Player *player) {
    return (Cursor){frame_decoder_new(player->history->room.size), NEW(uint32_t, player->slots)};
}

static void cursor_free(Cursor *cursor) {
    frame_decoder_free(cursor->decoder);
    free(cursor->ids);
    *cursor = (Cursor){0};
}

static void cursor_copy(const Player *player, Cursor *to, const Cursor *from) {
    if (!to->decoder)
        *to = cursor_new(player);
    frame_decoder_copy(to->decoder, from->decoder);
    memcpy(to->ids, from->ids, player->slots * sizeof *to->ids);
    to->done = from->done;
}

Player *player_new(const History *history) {
    Player *player = NEW(Player, 1);
    player->history = history;
    player->tiling = tiling_new(&history->room);
    player->slots = ground_slot_count(&player->tiling.ground);
    player->cursor = cursor_new(player);
    return player;
}

static void rewind_fully(Player *player) {
    player->cursor.done = 0;
    for (int i = 0; i < MAX_STOPS; i++)
        cursor_free(&player->stops[i]);
}

void player_free(Player *player) {
    if (!player)
        return;
    rewind_fully(player);
    cursor_free(&player->cursor);
    chunk_free(&player->chunk);
    tiling_free(&player->tiling);
    free(player);
}

// Stored records never change, so what was decoded of a chunk still holds once it has grown.
static bool load_chunk(Player *player, HistoryPosition position, Error *err) {
    Chunk *chunk = &player->chunk;
    HistoryPosition old_start = {chunk->branch, chunk->count ? chunk->records[0].mark : (Mark){-1}};
    bool ok = chunk_load(chunk, player->history->store, position, err);
    if (chunk_find(chunk, old_start) != 0)
        rewind_fully(player);
    return ok;
}

static bool decode_next(Player *player, Error *err) {
    Cursor *cursor = &player->cursor;
    Bytes frame = chunk_frame(&player->chunk, cursor->done);
    bool key = cursor->done == 0;
    if (key)
        memset(cursor->ids, 0, player->slots * sizeof *cursor->ids);
    if (frame_decode(cursor->decoder, frame, key, err) &&
        tiling_read_ids(frame, cursor->ids, player->slots)) {
        cursor->done++;
        return true;
    }
    int64_t tick = player->chunk.records[cursor->done].mark.tick;
    cursor->done = 0;
    return DAMAGED(err, "a frame of tick %" PRId64 " of branch %" PRId64 " makes no sense", tick,
                   player->chunk.branch);
}

static bool decode_until(Player *player, int done, bool leave_stops, Error *err) {
    Cursor *cursor = &player->cursor;
    if (cursor->done > done)
        cursor->done = 0;
    for (int i = MAX_STOPS - 1; i >= 0; i--)
        if (player->stops[i].done > cursor->done && player->stops[i].done <= done)
            cursor_copy(player, cursor, &player->stops[i]);

    int stops = (int)CLAMP(STOPS_KEY_BYTES / (player->chunk.records[0].size + 1), 1, MAX_STOPS);
    int spacing = player->chunk.count / (stops + 1) + 1;
    while (cursor->done < done) {
        if (!decode_next(player, err))
            return false;
        if (leave_stops && cursor->done % spacing == 0)
            cursor_copy(player, &player->stops[cursor->done / spacing - 1], cursor);
    }
    return true;
}

bool player_show(Player *player, HistoryPosition position, const Ground *like, Recorded *out,
                 Error *err) {
    bool backwards = mark_before(position.mark, player->last);
    player->last = position.mark;
    if ((chunk_find(&player->chunk, position) < 0 && !load_chunk(player, position, err)) ||
        !decode_until(player, chunk_find(&player->chunk, position) + 1, backwards, err) ||
        !tiling_load(&player->tiling, player->history->store, player->cursor.ids, like, err))
        return false;
    *out = (Recorded){frame_decoder_scene(player->cursor.decoder), &player->tiling.ground};
    return true;
}
