#include "timeline/archive.h"

#include "timeline/checkpoint.h"
#include "timeline/rebuild.h"
#include "timeline/world_scene.h"

#define STATE_SECONDS 2.0 // Of simulating, before the recorded state has to do.

static bool write_state(const History *history, HistoryPosition position, StatePlace place,
                        Buffer *out, Error *err) {
    Rebuilder rebuilder = rebuilder_new(history, STATE_SECONDS);
    Rebuilt rebuilt;
    Recorded recorded;
    bool ok = rebuild_world(&rebuilder, position, &rebuilt, err);
    if (ok && (rebuilt.exact || rebuilt.current)) {
        world_state_write(&rebuilt.world, place, out);
    } else if (ok && (ok = replayer_show(rebuilder.replayer, position, NULL, &recorded, err))) {
        int biome_counts[BIOME_COUNT];
        ground_count_biomes(recorded.ground, biome_counts);
        state_write_scene(place, history->room.size, recorded.scene, biome_counts, out);
    }
    world_free(&rebuilt.world);
    rebuilder_free(&rebuilder);
    return ok;
}

// Close the history after a failure too.
static bool open_at(History *history, const char *path, Moment moment, HistoryPosition *position,
                    Error *err) {
    if (!history_open(history, path, STORE_READ, err))
        return history_blame(path, err);
    const Branch *branch = history_visible(history, moment.branch, err);
    Mark mark;
    if (!branch || !history_nearest(history, branch, moment.tick, moment.seq, &mark, err))
        return false;
    if (moment.tick != ABSENT && mark.tick > moment.tick)
        return FAIL(err, ERROR_NOT_FOUND, "History before tick %lld has been trimmed.",
                    (long long)mark.tick);
    *position = history_position(history, branch, mark);
    return true;
}

bool archive_state(const char *path, Moment moment, StatePlace place, Buffer *out, Error *err) {
    History history;
    HistoryPosition position = {0};
    bool ok = open_at(&history, path, moment, &position, err);
    place.branch = moment.branch;
    place.tick = position.mark.tick;
    ok = ok && write_state(&history, position, place, out, err);
    history_close(&history);
    return ok;
}

static bool read_world(const char *path, Moment moment, double patience, ArchivedWorld *out,
                       Error *err) {
    History history;
    HistoryPosition position = {0};
    Rebuilt rebuilt = {0};
    bool ok = open_at(&history, path, moment, &position, err) &&
              rebuild_alone(&history, position, patience, &rebuilt, err);
    *out = (ArchivedWorld){rebuilt.world,
                           {moment.branch, position.mark.tick, position.mark.seq},
                           rebuilt.exact || rebuilt.current};
    history_close(&history);
    return ok;
}

bool archive_world(const char *path, Moment moment, World *out, Error *err) {
    ArchivedWorld archived;
    bool ok = read_world(path, moment, REBUILD_SECONDS, &archived, err);
    *out = archived.world;
    return ok;
}

bool archive_read(const char *path, Moment moment, ArchivedWorld *out, Error *err) {
    if (!read_world(path, moment, STATE_SECONDS, out, err))
        return false;
    if (moment.tick <= out->at.tick)
        return true;
    world_free(&out->world);
    return FAIL(err, ERROR_NOT_FOUND, "Tick %lld has not happened: the last is %lld.",
                (long long)moment.tick, (long long)out->at.tick);
}

bool archive_identify(const char *path, Error *err) {
    History history;
    bool ok = history_open(&history, path, STORE_PEEK, err) || history_blame(path, err);
    history_close(&history);
    return ok;
}

// Its first command was given no sooner than the other room's, and is its only cue: a pause.
static bool was_cued_as_group(const History *group, const History *parent, bool *yes, Error *err) {
    int64_t own, others, cues;
    CommandKind first = CMD_COUNT;
    Buffer packed = {0};
    Command cue = {0};
    bool ok = rows_first_time(group->store, &own, err) &&
              rows_first_time(parent->store, &others, err) &&
              rows_count_cues(group->store, &cues, err) &&
              rows_next_cue(group->store, &(CuePlace){0}, 0, &packed, err);
    if (ok && packed.size > 0 && history_unpack(buffer_bytes(&packed), &cue, err))
        first = cue.kind;
    command_free(&cue);
    buffer_free(&packed);
    *yes = ok && cues == 1 && first == CMD_PAUSE && own >= others;
    return ok;
}

static bool has_ground(const History *history, const Ground *ground) {
    uint32_t id = 1;
    for (int slot = 0; id && slot < ground_slot_count(ground); slot++) {
        const Tile *tile = ground->tiles[slot];
        if (!rows_find_tile(history->store,
                            (Bytes){(const uint8_t *)&tile->hash, sizeof tile->hash}, &id,
                            &(Error){0}))
            return false;
    }
    return id;
}

static bool starts_from(const History *group, const History *parent) {
    const Branch *current = history_branch(parent, parent->room.branch);
    World start = {0}, other = {0};
    CheckpointRow row;
    Error err;
    bool same = checkpoint_load(group, (HistoryPosition){1}, NULL, &row, &start, &err) &&
                checkpoint_load(parent, (HistoryPosition){current->id, current->head}, NULL, &row,
                                &other, &err) &&
                (start.last_animal > 0 || start.last_obstacle > 0) && start.seed == other.seed &&
                start.ground.size == other.ground.size && has_ground(parent, &start.ground);
    world_free(&start);
    world_free(&other);
    return same;
}

bool archive_is_group_of(const char *path, const char *parent_path) {
    History group = {0}, parent = {0};
    Error err;
    bool cued = false, yes = history_open(&group, path, STORE_PEEK, &err) &&
                             history_open(&parent, parent_path, STORE_PEEK, &err) &&
                             was_cued_as_group(&group, &parent, &cued, &err) && cued &&
                             starts_from(&group, &parent);
    history_close(&group);
    history_close(&parent);
    return yes;
}

bool archive_backup(const char *path, const char *copy, Error *err) {
    History history;
    bool ok = (history_open(&history, path, STORE_READ, err) || history_blame(path, err)) &&
              store_copy(history.store, copy, err);
    history_close(&history);
    return ok;
}
