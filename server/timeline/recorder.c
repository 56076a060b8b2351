#include "timeline/recorder.h"

#include <string.h>

#include "common/assert.h"
#include "common/memory.h"
#include "timeline/change.h"
#include "timeline/checkpoint.h"
#include "timeline/world_scene.h"

// A seek decodes from the start of a chunk, and each start costs a key frame.
enum { CHUNK_TICKS = 120, CHUNK_DELTA_BYTES = 3 << 20 };

Recorder recorder_new(const History *history, Pool *pool) {
    Recorder recorder = {history->store, .tiling = tiling_new(&history->room),
                         .encoder = frame_encoder_new(history->room.size)};
    recorder.recorded_ids = NEW(uint32_t, ground_slot_count(&recorder.tiling.ground));
    frame_encoder_use_pool(recorder.encoder, pool);
    return recorder;
}

void recorder_free(Recorder *recorder) {
    scene_free(&recorder->scene);
    tiling_free(&recorder->tiling);
    free(recorder->recorded_ids);
    frame_encoder_free(recorder->encoder);
    buffer_free(&recorder->frame);
    chunk_free(&recorder->chunk);
    *recorder = (Recorder){0};
}

void recorder_turn(Recorder *recorder, const World *world, HistoryPosition position) {
    world_scene_take(world, false, &recorder->scene);
    frame_encoder_restart(recorder->encoder);
    // Until the next frame, the tiles that it knows are in no live ground, and may be swept away.
    memset(recorder->tiling.ids, 0, ground_slot_count(&world->ground) * sizeof(uint32_t));
    chunk_clear(&recorder->chunk, position.owner);
    recorder->mark = recorder->checkpoint = position.mark;
    recorder->edits = 0;
    recorder->seconds = 0;
    recorder->sample_due = false;
}

bool recorder_sample(Recorder *recorder, const World *world, Error *err) {
    if (!recorder->sample_due)
        return true;
    recorder->sample_due = false;
    Buffer data = {0};
    sample_write(world, &data);
    bool ok = rows_put_sample(recorder->store, recorder->chunk.branch, world->tick,
                              buffer_bytes(&data), err);
    buffer_free(&data);
    return ok;
}

bool recorder_flush(Recorder *recorder, Error *err) {
    int from = recorder->saved_records;
    recorder->saved_records = recorder->chunk.count;
    return from == recorder->chunk.count ||
           chunk_save(&recorder->chunk, recorder->store, from, ++recorder->saved_parts, err);
}

bool recorder_finish_chunk(Recorder *recorder, Error *err) {
    Chunk *chunk = &recorder->chunk;
    bool ok = chunk->count == 0 || chunk_save(chunk, recorder->store, 0, 0, err);
    chunk_clear(chunk, chunk->branch);
    recorder->saved_records = recorder->saved_parts = 0;
    return ok;
}

static bool chunk_is_full(const Chunk *chunk, Mark next) {
    return chunk->count > 0 && (chunk->count == MAX_CHUNK_RECORDS ||
                                next.tick - chunk->records[0].mark.tick >= CHUNK_TICKS ||
                                chunk->data.size - chunk->records[0].size >= CHUNK_DELTA_BYTES);
}

static bool record(Recorder *recorder, const World *world, Mark mark, bool same_animals,
                   Error *err) {
    ASSERT(mark.tick == world->tick && !mark_before(mark, recorder->mark));
    if ((chunk_is_full(&recorder->chunk, mark) && !recorder_finish_chunk(recorder, err)) ||
        !tiling_save(&recorder->tiling, recorder->store, &world->ground, err))
        return false;
    Buffer *frame = &recorder->frame;
    frame->size = 0;
    world_scene_take(world, same_animals, &recorder->scene);
    frame_encode(recorder->encoder, &recorder->scene, (int)(mark.tick - recorder->mark.tick),
                 same_animals, frame);
    bool key = recorder->chunk.count == 0;
    if (key) { // The encoder keeps what it has learnt, and the key frame passes that on.
        frame->size = 0;
        frame_encode_key(recorder->encoder, frame);
    }
    tiling_write_ids(&recorder->tiling, key ? NULL : recorder->recorded_ids, frame);
    memcpy(recorder->recorded_ids, recorder->tiling.ids,
           ground_slot_count(&world->ground) * sizeof(uint32_t));
    chunk_append(&recorder->chunk, mark, buffer_bytes(frame));
    recorder->mark = mark;
    recorder->sample_due = mark.tick % SAMPLE_TICKS == 0;
    return true;
}

bool recorder_anchor(Recorder *recorder, const World *world, bool rebuilt, Error *err) {
    ASSERT(world->tick == recorder->mark.tick);
    recorder->checkpoint = recorder->mark;
    recorder->edits = 0;
    recorder->seconds = 0;
    recorder->sample_due |= rebuilt && recorder->mark.tick % SAMPLE_TICKS == 0;
    CheckpointRow row = {recorder->mark, RULES_VERSION, rebuilt};
    return tiling_save(&recorder->tiling, recorder->store, &world->ground, err) &&
           checkpoint_save(recorder->store, recorder->chunk.branch, &row, world, &recorder->tiling,
                           err);
}

bool recorder_checkpoint(Recorder *recorder, const World *world, Error *err) {
    return mark_same(recorder->checkpoint, recorder->mark) ||
           recorder_anchor(recorder, world, false, err);
}

// A branch may have to wait for as long as this. Sooner would be better, but a checkpoint takes as
// much disk as a hundred frames.
static double seconds_between_checkpoints(const World *world) {
    return CLAMP(world->animals.count * 30e-6, 0.5, 4);
}

static bool checkpoint_if_due(Recorder *recorder, const World *world, double seconds, Error *err) {
    recorder->seconds += seconds;
    bool due = recorder->mark.tick - recorder->checkpoint.tick >= CHECKPOINT_TICKS ||
               recorder->edits >= CHECKPOINT_EDITS ||
               recorder->seconds >= seconds_between_checkpoints(world);
    return !due || recorder_checkpoint(recorder, world, err);
}

bool recorder_start_branch(Recorder *recorder, const World *world, Error *err) {
    return record(recorder, world, recorder->mark, false, err);
}

bool recorder_tick(Recorder *recorder, const World *world, double seconds, Error *err) {
    ASSERT(world->tick == recorder->mark.tick + 1);
    return record(recorder, world, (Mark){world->tick, recorder->mark.seq}, false, err) &&
           checkpoint_if_due(recorder, world, seconds, err);
}

bool recorder_edit(Recorder *recorder, const World *world, CommandKind kind, int64_t seq,
                   double seconds, Error *err) {
    ASSERT(command_is_edit(kind) && seq > recorder->mark.seq);
    recorder->edits++;
    return record(recorder, world, (Mark){world->tick, seq}, change_spares_things(kind), err) &&
           checkpoint_if_due(recorder, world, seconds, err);
}
