#include "timeline/chunk.h"

#include <inttypes.h>

#include "common/assert.h"
#include "common/memory.h"
#include "timeline/tiling.h"

void chunk_free(Chunk *chunk) {
    buffer_free(&chunk->data);
    free(chunk->records);
    *chunk = (Chunk){0};
}

void chunk_clear(Chunk *chunk, int64_t branch) {
    chunk->branch = branch;
    chunk->finished = false;
    chunk->data.size = 0;
    chunk->count = 0;
}

static void add_record(Chunk *chunk, Mark mark, size_t end, size_t size) {
    RESERVE(chunk->records, chunk->capacity, chunk->count + 1);
    chunk->records[chunk->count++] = (Record){mark, end - size, size};
}

static size_t bytes_before(const Chunk *chunk, int index) {
    return index ? chunk->records[index - 1].offset + chunk->records[index - 1].size : 0;
}

void chunk_append(Chunk *chunk, Mark mark, Bytes frame) {
    ASSERT(chunk->count < MAX_CHUNK_RECORDS);
    ASSERT(chunk->count == 0 || mark_before(chunk->records[chunk->count - 1].mark, mark));
    if (chunk->count == 0)
        buffer_put_varint(&chunk->data, (uint64_t)mark.tick);
    int64_t last_seq = chunk->count ? chunk->records[chunk->count - 1].mark.seq : 0;
    buffer_put_varint(&chunk->data, (uint64_t)(mark.seq - last_seq));
    buffer_put_sized(&chunk->data, frame);
    add_record(chunk, mark, chunk->data.size, frame.size);
}

bool chunk_read_records(Chunk *chunk) {
    Reader reader = {buffer_bytes(&chunk->data)};
    Mark mark = {reader_below(&reader, MAX_TICK + 1)};
    while (reader_has_more(&reader)) {
        uint64_t gain = reader_varint(&reader);
        if (gain > (uint64_t)(MAX_SERIAL - mark.seq) || chunk->count == MAX_CHUNK_RECORDS)
            return false;
        mark.seq += (int64_t)gain;
        mark.tick += gain == 0 && chunk->count > 0;
        size_t size = reader_sized(&reader).size;
        add_record(chunk, mark, chunk->data.size - reader.left.size, size);
    }
    return !reader.failed && chunk->count > 0;
}

bool chunk_load(Chunk *chunk, Store *store, HistoryPosition position, Error *err) {
    chunk_clear(chunk, position.owner);
    Mark start;
    bool ok = rows_get_chunk(store, position.owner, position.mark, &start, &chunk->finished,
                             &chunk->data, err);
    if (ok && !(chunk_read_records(chunk) && mark_same(chunk->records[0].mark, start) &&
                chunk_find(chunk, position) >= 0))
        ok = DAMAGED(err, "the recording of branch %" PRId64 " lacks a frame of tick %" PRId64,
                     position.owner, position.mark.tick);
    if (!ok)
        chunk_clear(chunk, 0);
    return ok;
}

int chunk_find(const Chunk *chunk, HistoryPosition position) {
    for (int i = 0; chunk->branch == position.owner && i < chunk->count; i++)
        if (mark_same(chunk->records[i].mark, position.mark))
            return i;
    return -1;
}

bool chunk_save(const Chunk *chunk, Store *store, int from, int part, Error *err) {
    Buffer tiles = {0};
    for (int i = from; i < chunk->count; i++)
        tiling_collect(chunk_frame(chunk, i), &tiles);
    size_t start = bytes_before(chunk, from), end = bytes_before(chunk, chunk->count);
    ChunkRow row = {chunk->branch, chunk->records[0].mark, part, buffer_bytes(&tiles),
                    .data = {chunk->data.data + start, end - start}};
    bool ok = rows_put_chunk(store, &row, err);
    buffer_free(&tiles);
    return ok;
}

bool chunk_finish_at(Store *store, HistoryPosition position, Error *err) {
    Chunk chunk = {0};
    bool ok = chunk_load(&chunk, store, position, err);
    int count = chunk_find(&chunk, position) + 1;
    if (ok && (count < chunk.count || !chunk.finished)) {
        chunk.count = count;
        ok = chunk_save(&chunk, store, 0, 0, err);
    }
    chunk_free(&chunk);
    return ok;
}
