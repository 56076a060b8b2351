#include "timeline/archive.h"

#include "timeline/rebuild.h"
#include "timeline/world_state.h"

#define STATE_SECONDS 2.0 // Of simulating, before the recorded state has to do.

static bool write_state(const History *history, Spot spot, StatePlace place, Buffer *out,
                        Error *err) {
    Rebuilder rebuilder = rebuilder_new(history, STATE_SECONDS);
    Rebuilt rebuilt;
    Recorded recorded;
    bool ok = rebuild_world(&rebuilder, spot, &rebuilt, err);
    if (ok && (rebuilt.exact || rebuilt.current)) {
        world_state_write(&rebuilt.world, place, out);
    } else if (ok && (ok = player_show(rebuilder.player, spot, NULL, &recorded, err))) {
        int biome_counts[BIOME_COUNT];
        ground_count_biomes(recorded.ground, biome_counts);
        state_write_scene(place, history->room.size, recorded.scene, biome_counts, out);
    }
    world_free(&rebuilt.world);
    rebuilder_free(&rebuilder);
    return ok;
}

// Close the history after a failure too.
static bool open_at(History *history, const char *path, Moment moment, Spot *spot, Error *err) {
    if (!history_open(history, path, STORE_READ, err))
        return history_blame(path, err);
    const Branch *branch = history_visible(history, moment.branch, err);
    Mark mark;
    if (!branch || !history_nearest(history, branch, moment.tick, moment.seq, &mark, err))
        return false;
    if (moment.tick != ABSENT && mark.tick > moment.tick)
        return FAIL(err, ERROR_NOT_FOUND, "History before tick %lld has been trimmed.",
                    (long long)mark.tick);
    *spot = history_spot(history, branch, mark);
    return true;
}

bool archive_state(const char *path, Moment moment, StatePlace place, Buffer *out, Error *err) {
    History history;
    Spot spot = {0};
    bool ok = open_at(&history, path, moment, &spot, err);
    place.branch = moment.branch;
    place.tick = spot.mark.tick;
    ok = ok && write_state(&history, spot, place, out, err);
    history_close(&history);
    return ok;
}

static bool read_world(const char *path, Moment moment, double patience, Glimpse *out, Error *err) {
    History history;
    Spot spot = {0};
    Rebuilt rebuilt = {0};
    bool ok = open_at(&history, path, moment, &spot, err) &&
              rebuild_alone(&history, spot, patience, &rebuilt, err);
    *out = (Glimpse){rebuilt.world,
                     {moment.branch, spot.mark.tick, spot.mark.seq},
                     rebuilt.exact || rebuilt.current};
    history_close(&history);
    return ok;
}

bool archive_world(const char *path, Moment moment, World *out, Error *err) {
    Glimpse glimpse;
    bool ok = read_world(path, moment, REBUILD_SECONDS, &glimpse, err);
    *out = glimpse.world;
    return ok;
}

bool archive_glimpse(const char *path, Moment moment, Glimpse *out, Error *err) {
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
    bool ok = history_open(&history, path, STORE_READ, err) || history_blame(path, err);
    history_close(&history);
    return ok;
}

bool archive_backup(const char *path, const char *copy, Error *err) {
    History history;
    bool ok = (history_open(&history, path, STORE_READ, err) || history_blame(path, err)) &&
              store_copy(history.store, copy, err);
    history_close(&history);
    return ok;
}
