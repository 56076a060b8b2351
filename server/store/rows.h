// The rows of a room's file: see docs/room-file.md. Each number that is read is checked against its
// range, and each blob of history against its hash. Blobs are appended to the caller's buffer.
#pragma once

#include "common/bytes.h"
#include "common/limits.h"
#include "store/mark.h"
#include "store/store.h"

enum {
    MAX_BRANCHES = 1000, // Deleted ones count for as long as others share their history.
    MAX_BOOKMARKS = 1000,
    MAX_CHUNK_BYTES = 32 << 20,
    HASH_BYTES = 16,
    MAX_COMMAND_BYTES = MAX_EFFECT_BYTES / 3 * 4 + MAX_MESSAGE_BYTES, // The largest is a restore.
};

// ---- The room, its branches and its members: room_rows.c

typedef struct {
    int size;
    float relief;
    int64_t last_seq, last_branch, last_bookmark; // The highest given out so far.
    int64_t epoch, branch;
    Mark at;
    int speed;
    bool paused;
    int64_t step_to; // Or -1.
    int64_t moved_by;
    int64_t play_to; // The tick at which play stops, or 0.
} RoomRow;

bool rows_get_room(Store *store, RoomRow *out, Error *err);
bool rows_put_room(Store *store, const RoomRow *room, Error *err);

typedef struct {
    int64_t id;
    int64_t parent;   // A lower id, or 0.
    Mark fork;        // Where it left its parent.
    Mark first, head; // The ends of its own recording.
    bool joined;      // Whether the parent's history still leads up to `first`.
    bool hidden;      // Deleted, and kept only for its descendants.
    char name[NAME_BYTES];
} Branch;

// In rising order of id. The caller frees the array, also after a failure.
bool rows_get_branches(Store *store, Branch **out, int *count, Error *err);
bool rows_put_branch(Store *store, const Branch *branch, Error *err);
bool rows_delete_branch(Store *store, int64_t id, Error *err); // With all its history.

typedef struct {
    int64_t id, branch;
    Mark at;
    char name[NAME_BYTES];
} Bookmark;

// As for branches.
bool rows_get_bookmarks(Store *store, Bookmark **out, int *count, Error *err);
bool rows_put_bookmark(Store *store, const Bookmark *bookmark, Error *err);
bool rows_delete_bookmark(Store *store, int64_t id, Error *err);

bool rows_put_name(Store *store, int64_t member, const char *name, Error *err);
bool rows_get_name(Store *store, int64_t member, char name[NAME_BYTES], Error *err);

// Forgets all but the `keep` latest keys.
bool rows_put_answer(Store *store, const char *key, Bytes answer, int keep, Error *err);
bool rows_get_answer(Store *store, const char *key, Buffer *answer, Error *err);

bool rows_forget_answers(Store *store, int keep, Error *err);

bool rows_count_cues(Store *store, int64_t *count, Error *err);
bool rows_put_cue(Store *store, int64_t tick, Bytes command, Error *err);

typedef struct {
    int64_t tick, id; // With an id of 0, it is before the tick's first.
} CuePlace;

// Moves on to the next cue, and appends it. If there is none up to `last_tick`, the id becomes 0.
bool rows_next_cue(Store *store, CuePlace *place, int64_t last_tick, Buffer *command, Error *err);

// ---- The command log: log_rows.c

// What an edit may have changed, and where: see proto/command_table.h and timeline/undo_stack.h.
typedef struct {
    unsigned aspects;
    uint64_t sectors;
} Footprint;

typedef struct {
    int64_t branch;
    Mark at; // With the command's own seq.
    bool edit;
    int64_t member, gesture;
    int rules;
    Bytes command;
    Footprint reach;
    Bytes takes_back; // The seqs of the edits that an undo took back.
    const char *kind; // The name of the command as it was given.
} CommandRow;

bool rows_put_command(Store *store, const CommandRow *row, int64_t seconds, Error *err);

bool rows_get_command(Store *store, int64_t seq, Buffer *command, Error *err);

// Seqs, of which the first is not included.
typedef struct {
    int64_t after, until;
    int64_t member; // Or -1 for anyone.
} LogRange;

typedef struct LoggedRow {
    CommandRow row; // Without `rules`, `reach`, `takes_back` and `kind`.
    int64_t time;
    bool begins; // It is the first edit of a branch that another leads up to.
} LoggedRow;

// Calls `visit` with up to `limit` logged commands, in order. Steering is left out.
bool rows_visit_commands(Store *store, LogRange range, int limit,
                         void (*visit)(void *context, const LoggedRow *row), void *context,
                         Error *err);

// The `after` that leaves the last `count` commands in a range: 0 if it has no more than those.
bool rows_count_back(Store *store, LogRange range, int count, int64_t *after, Error *err);

// When the earliest command that the log still has was given, or 0.
bool rows_first_time(Store *store, int64_t *time, Error *err);

// The seq of the member's first edit on any branch, or 0.
bool rows_first_edit_by(Store *store, int64_t member, int64_t *seq, Error *err);

typedef struct {
    Mark at;
    int64_t member, gesture, time;
    Footprint reach;
    Bytes takes_back; // Lasts for the visit.
} EditRow;

// Calls `visit` with up to `limit` of the branch's edits, going back from a mark, but for those
// whose aspects are just the `skipped`. If it returns false, that means damage.
bool rows_visit_edits(Store *store, int64_t branch, Mark until, unsigned skipped, int limit,
                      bool (*visit)(void *context, const EditRow *row), void *context, Error *err);

// The same going forwards, from just after one mark to another, and with no `reach` or
// `takes_back`. A visitor that returns false has filled in the error.
bool rows_visit_named_edits(Store *store, int64_t branch, Mark after, Mark until,
                            bool (*visit)(void *context, const EditRow *row, const char *kind,
                                          Error *err),
                            void *context, Error *err);

// The seq of the branch's last edit up to the mark, or 0.
bool rows_last_edit(Store *store, int64_t branch, Mark until, int64_t *seq, Error *err);

// The same for the edits at a tick that were no member's, but a scenario's. `skipped` is as above.
bool rows_last_set_up(Store *store, int64_t branch, int64_t tick, unsigned skipped, int64_t *seq,
                      Error *err);

// The branch's next edit within the mark's tick, and its sender. `*seq` is 0 if there is none.
bool rows_next_edit(Store *store, int64_t branch, Mark after, int64_t *seq, int64_t *member,
                    Buffer *command, Error *err);

// The branch's first edit, and the branch that the room was on just before. Each is 0 if the log
// does not have it.
bool rows_first_edit(Store *store, int64_t branch, EditRow *out, int64_t *left, Error *err);

// What takes back an edit's changes to animals and obstacles. With none, nothing is appended.
bool rows_put_reversal(Store *store, int64_t seq, Bytes data, Error *err);
bool rows_get_reversal(Store *store, int64_t seq, Buffer *data, Error *err);

// The ids of the animals that one member's edit made, as release 1 noted them.
typedef struct {
    int64_t member, branch, seq;
    uint32_t first, last;
} Birth;

bool rows_visit_births(Store *store, void (*visit)(void *context, const Birth *birth),
                       void *context, Error *err);

// ---- The recording, checkpoints and samples: history_rows.c

typedef struct {
    int64_t branch;
    Mark start;
    int part;    // From 1 while the chunk grows. Part 0 is all of it, and replaces the rest.
    Bytes tiles; // Names every tile that `data` does.
    Bytes data;
} ChunkRow;

bool rows_put_chunk(Store *store, const ChunkRow *row, Error *err);

// The last chunk that starts no later than the mark, with its parts joined. There must be one.
bool rows_get_chunk(Store *store, int64_t branch, Mark at, Mark *start, bool *finished,
                    Buffer *data, Error *err);

// What a row says of a finished chunk. Its pointers last for the visit.
typedef struct {
    Mark start;
    Bytes hash, tiles;
    int64_t size;
} ChunkLabel;

// Visits, in order, up to `limit` finished chunks of a branch that may have records between two
// marks.
bool rows_visit_chunks(Store *store, int64_t branch, Mark from, Mark until, int limit,
                       void (*visit)(void *context, const ChunkLabel *label), void *context,
                       Error *err);

// ERROR_NOT_FOUND unless a finished chunk has that hash.
bool rows_get_named_chunk(Store *store, Bytes hash, Buffer *data, Error *err);

// Calls `visit` with the `tiles` of every chunk, until it returns false, which means damage.
bool rows_visit_chunk_tiles(Store *store, bool (*visit)(void *context, Bytes tiles), void *context,
                            Error *err);

typedef struct {
    Mark at;
    int rules;    // Under which the branch went on from here.
    bool rebuilt; // It does not follow exactly from what came before.
} CheckpointRow;

bool rows_put_checkpoint(Store *store, int64_t branch, const CheckpointRow *row, Bytes data,
                         Error *err);

// The last checkpoint up to the mark. There must be one. `data` may be NULL.
bool rows_get_checkpoint(Store *store, int64_t branch, Mark until, CheckpointRow *out, Buffer *data,
                         Error *err);

// The last checkpoint from just after one mark to another that is rebuilt, or of other rules than
// these. Its tick is -1 if there is none.
bool rows_last_break(Store *store, int64_t branch, Mark after, Mark until, int rules,
                     CheckpointRow *out, Error *err);

// A branch's measures at one tick. Putting replaces; to get, there must be one.
bool rows_put_sample(Store *store, int64_t branch, int64_t tick, Bytes data, Error *err);
bool rows_get_sample(Store *store, int64_t branch, int64_t tick, Buffer *data, Error *err);

// Drops a branch's commands, samples, checkpoints and whole chunks before a checkpoint, or after a
// mark. Litters are only dropped after one, since their animals may outlive a trim.
bool rows_drop_before(Store *store, int64_t branch, Mark first, Error *err);
bool rows_drop_after(Store *store, int64_t branch, Mark head, Error *err);

// ---- The ground: tile_rows.c

// `*id` is 0 if there is no such tile.
bool rows_find_tile(Store *store, Bytes hash, uint32_t *id, Error *err);
bool rows_put_tile(Store *store, Bytes hash, Bytes data, uint32_t *id, Error *err);

// Fills `hash_size` bytes of `hash`. `data` may be NULL.
bool rows_get_tile(Store *store, uint32_t id, void *hash, size_t hash_size, Buffer *data,
                   Error *err);
bool rows_delete_tile(Store *store, uint32_t id, Error *err);

// In rising order. The caller frees the array, also after a failure.
bool rows_get_tile_ids(Store *store, uint32_t **out, size_t *count, Error *err);
