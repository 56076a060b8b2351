// A few seconds of one branch's recording: a key frame, then a frame for each tick and each edit.
#pragma once

#include "timeline/history.h"

enum { MAX_CHUNK_RECORDS = 1000 };

typedef struct {
    Mark mark;
    size_t offset, size; // Of its frame, in the chunk's data.
} Record;

// Owns its data and records. Starts as {0}.
typedef struct {
    int64_t branch;
    bool finished;
    Buffer data;
    Record *records;
    int count, capacity;
} Chunk;

void chunk_free(Chunk *chunk);
void chunk_clear(Chunk *chunk, int64_t branch);

// The mark must be one tick or one edit on from the last, if there is a last.
void chunk_append(Chunk *chunk, Mark mark, Bytes frame);

// Finds the records in the data of a chunk that has none yet. Safe on any bytes.
bool chunk_read_records(Chunk *chunk);

// Reads the chunk that holds the position. After a failure, it is empty.
bool chunk_load(Chunk *chunk, Store *store, HistoryPosition position, Error *err);

// The index of the position's record, or -1.
int chunk_find(const Chunk *chunk, HistoryPosition position);

// Stores the records from an index on, as a further part. Part 0 replaces all the others.
bool chunk_save(const Chunk *chunk, Store *store, int from, int part, Error *err);

// Makes the stored chunk that holds the position end there, in one finished part.
bool chunk_finish_at(Store *store, HistoryPosition position, Error *err);

static inline Bytes chunk_frame(const Chunk *chunk, int index) {
    return (Bytes){chunk->data.data + chunk->records[index].offset, chunk->records[index].size};
}
