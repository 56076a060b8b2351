// Writes down the live world as it changes: a frame for each tick and each edit, and now and then a
// checkpoint and a sample of its measures.
#pragma once

#include "proto/frame.h"
#include "timeline/chunk.h"
#include "timeline/tiling.h"

// A branch starts by simulating from the last checkpoint, so these bound how long that takes.
enum { CHECKPOINT_TICKS = 300, CHECKPOINT_EDITS = 1000 };

// Borrows the store.
typedef struct {
    Store *store;
    Scene scene; // Of the live world.
    Tiling tiling;
    uint32_t *recorded_ids; // The tiles as of the last frame.
    FrameEncoder *encoder;
    Buffer frame;
    Chunk chunk; // The one that is growing, if it has any records.
    int saved_records, saved_parts;
    Mark mark, checkpoint;
    int edits; // Since the checkpoint.
    double seconds;
    bool sample_due; // The tick is one to sample, and the world has changed since that was done.
} Recorder;

Recorder recorder_new(const History *history,
                      Pool *pool); // It borrows the pool, which may be NULL.
void recorder_free(Recorder *recorder);

// Turns to a world that stands at a position, and writes nothing. Finish the last chunk first.
void recorder_turn(Recorder *recorder, const World *world, HistoryPosition position);

// Records the world as the first frame of its branch.
bool recorder_start_branch(Recorder *recorder, const World *world, Error *err);

// Each records the world after a change that took `seconds` to work out.
bool recorder_tick(Recorder *recorder, const World *world, double seconds, Error *err);
bool recorder_edit(Recorder *recorder, const World *world, CommandKind kind, int64_t seq,
                   double seconds, Error *err);

// Writes a checkpoint, unless nothing has changed since the last.
bool recorder_checkpoint(Recorder *recorder, const World *world, Error *err);

// Writes one whatever has changed. `rebuilt` is as in CheckpointRow.
bool recorder_anchor(Recorder *recorder, const World *world, bool rebuilt, Error *err);

// Stores the tick's measures, if they are due. They follow its last edit, so call this before the
// world is stepped, left or committed.
bool recorder_sample(Recorder *recorder, const World *world, Error *err);

// Stores the frames that are only in memory, as a further part of their chunk.
bool recorder_flush(Recorder *recorder, Error *err);

// Stores the chunk whole. The next frame starts another.
bool recorder_finish_chunk(Recorder *recorder, Error *err);
