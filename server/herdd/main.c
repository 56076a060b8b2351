// The server's program: prepares the data folder, says where it can be reached, and serves.
#include <malloc.h>
#include <signal.h>
#include <string.h>

#include "common/embedded.h"
#include "common/log.h"
#include "common/pool.h"
#include "common/text.h"
#include "data/groups.h"
#include "data/room_create.h"
#include "experiments/runner.h"
#include "herdd/announce.h"
#include "herdd/event_loop.h"
#include "proto/tables.h"
#include "terrain/sandbox.h"

extern const Embedded scenario_files[];

static bool read_scenario(const Options *options, Scenario *scenario, Error *err) {
    // The usual starter is painted to suit its own landscape.
    const char *starter = options->terrain[0] ? "animals.json" : "starter.json";
    if (options->scenario[0]
            ? !scenario_from_file(options->scenario, scenario, err)
            : !scenario_from_text(embedded_find(scenario_files, starter), scenario, err))
        return false;
    if (options->terrain[0] && scenario->world) {
        scenario_free(scenario);
        return FAIL(err, ERROR_INVALID, "%s has a \"world\" of its own, so leave out --terrain.",
                    options->scenario);
    }
    if (options->terrain[0]) {
        TEXT_COPY(scenario->terrain, options->terrain);
        TEXT_COPY(scenario->folder, ".");
    }
    return true;
}

static bool make_main_room(Server *server, Error *err) {
    const Options *options = &server->options;
    char path[PATH_BYTES];
    if (folder_find_room(&server->folder, ROOMS_OPEN, MAIN_ROOM, path, err)) {
        if (options->scenario[0] || options->terrain[0])
            log_line(
                "the room \"" MAIN_ROOM
                "\" goes on from %s, so --%s is not used; to start afresh, give another --data",
                path, options->scenario[0] ? "scenario" : "terrain");
        return true;
    }
    Scenario scenario;
    if (!read_scenario(options, &scenario, err))
        return false;
    bool made =
        room_create_from_scenario(&server->folder, MAIN_ROOM, &scenario, PRESET_SANDBOX, err);
    scenario_free(&scenario);
    return made;
}

static bool serve(Server *server, Error *err) {
    announce_retract(server);
    if (!keys_load(&server->keys, server->folder.root, err) ||
        !keys_settle(&server->keys, &server->folder, err) ||
        !groups_migrate(&server->keys, &server->folder, err))
        return false;
    char path[PATH_BYTES];
    folder_scratch_path(&server->folder, path);
    reserve_open(&server->reserve, path, server->options.room.quota_bytes);
    bool started =
        server_listen(server, err) && make_main_room(server, err) && announce(server, err);
    if (started) {
        server->experiments =
            experiments_open(&server->folder, &server->keys, server->options.experiment_processes);
        server_run(server);
    }
    server_finish(server);
    experiments_close(server->experiments);
    reserve_close(&server->reserve);
    return started;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], SANDBOX_FLAG) == 0)
        return sandbox_main();
    if (argc == 2 && strcmp(argv[1], RUNNER_FLAG) == 0)
        return runner_main();
    Server server = {0};
    int status;
    if (!options_read(&server.options, argc, argv, &status))
        return status;
    signal(SIGPIPE, SIG_IGN); // With these two ignored, the write that caused one just fails.
    signal(SIGXFSZ, SIG_IGN);
    json_object_seed(0); // Before there are threads.
#ifdef __GLIBC__
    // Or each worker gets an arena, which stays as large as the largest export that it has made.
    mallopt(M_ARENA_MAX, pool_processors());
#endif

    Error err;
    bool opened = folder_open(&server.folder, server.options.data, &err);
    bool served = opened && serve(&server, &err);
    keys_free(&server.keys);
    if (opened)
        folder_close(&server.folder);
    if (!served)
        log_at(LOG_FAILURE, "herdd: %s", err.message);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
