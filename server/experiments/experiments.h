// The experiments that a server's classes have asked for: see "Experiments" in docs/http.md. These
// functions wait for the disk, and are safe on any thread. The caller owns each map, which is NULL
// after a failure.
#pragma once

#include "data/keys.h"
#include "lab/export.h"
#include "lab/room_scenario.h"

typedef struct Experiments Experiments;

// Goes on with those that the last server left unfinished. It borrows the folder and the keys.
// With no processes, it starts none.
Experiments *experiments_open(Folder *folder, Keys *keys, int processes);

// Stops the runs that are under way, which are done again at the next opening. Accepts NULL.
void experiments_close(Experiments *all);

// Who asks, and of which room.
typedef struct {
    Experiments *all;
    const char *room;
    int64_t member; // NO_MEMBER for whoever brings only a key.
    bool is_teacher;
} Experimenter;

// From a moment of the room's file. With `only_estimate`, it is checked and timed, but not started.
json_t *experiments_start(Experimenter who, const char *path, Moment moment, const json_t *form,
                          bool only_estimate, Error *err);

// The room's, or for a teacher the whole class's, with the limits.
json_t *experiments_list(Experimenter who, Error *err);

// With its results, in the order in which they came, but for the first `skip`.
json_t *experiments_get(Experimenter who, int64_t id, int64_t skip, Error *err);

// A student withdraws only their own request. The runs stop when nobody's is left.
bool experiments_cancel(Experimenter who, int64_t id, Error *err);

// The rows of the runs that are done, as `herdctl sweep` prints them; and the scenario for that.
bool experiments_put_table(Experimenter who, int64_t id, Export *export, Error *err);
bool experiments_put_scenario(Experimenter who, int64_t id, Export *export, Error *err);

// Has a run recorded as a room that can only be watched. The map names that `room` once it is
// there, so ask until it does.
json_t *experiments_replay(Experimenter who, int64_t id, int64_t run, Error *err);

// For a room that has been deleted, by its lasting id.
void experiments_forget_room(Experiments *all, const char *room_id);
