// A room's file as last committed: the state at a moment, and backups.
#include "timeline/rebuild.h"
#include "timeline/world_state.h"

#define STATE_SECONDS 2.0 // Of simulating, before the recorded state has to do.

static bool write_state(const History *history, Spot spot, StatePlace place, Buffer *out,
                        Error *err) {
    Rebuilder rebuilder = {history, player_new(history), stepper_new(1, PATH_BEST), NULL,
                           STATE_SECONDS};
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
    player_free(rebuilder.player);
    stepper_free(rebuilder.stepper);
    return ok;
}

static bool find_state(const History *history, Moment moment, StatePlace place, Buffer *out,
                       Error *err) {
    const Branch *branch = history_visible(history, moment.branch, err);
    Mark mark;
    if (!branch || !history_nearest(history, branch, moment.tick, moment.seq, &mark, err))
        return false;
    if (moment.tick != ABSENT && mark.tick > moment.tick)
        return FAIL(err, ERROR_NOT_FOUND, "History before tick %lld has been trimmed.",
                    (long long)mark.tick);
    place.branch = branch->id;
    place.tick = mark.tick;
    return write_state(history, history_spot(history, branch, mark), place, out, err);
}

bool archive_state(const char *path, Moment moment, StatePlace place, Buffer *out, Error *err) {
    History history;
    bool ok = (history_open(&history, path, STORE_READ, err) || history_blame(path, err)) &&
              find_state(&history, moment, place, out, err);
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
