// Times the desktop client's software renderer, on a real window and a real server:
//   xvfb-run -s "-screen 0 1366x768x24" build/strict/bin/desktop_bench [ANIMALS]
#include <ftw.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "common/text.h"
#include "desktop/app.h"
#include "proto/command_form.h"
#include "report.h"

#define MEASURED_SECONDS 5.0

// Runs the client's own loop, and returns how many frames it drew.
static int run_for(App *app, double seconds) {
    int frames = 0;
    for (double end = clock_seconds() + seconds; clock_seconds() < end;) {
        double due = app->next_frame_at;
        app_turn(app);
        frames += app->next_frame_at != due;
    }
    return frames;
}

static void measure(App *app, const char *what) {
    run_for(app, 2);
    double start = clock_seconds(), used = clock_read(CLOCK_PROCESS_CPUTIME_ID);
    int frames = run_for(app, MEASURED_SECONDS);
    double seconds = clock_seconds() - start;
    used = clock_read(CLOCK_PROCESS_CPUTIME_ID) - used;
    const Session *session = app_session(app);
    SceneLabel scene = report_scene(session->mirror.land.ground.size, session->motion.count, 0);
    if (frames > 0)
        report(what, scene, frames / seconds, "frames/s", NO_TARGET);
    report(what, scene, 100 * used / seconds, "% of a core", NO_TARGET);
}

static void populate(Session *session, int animals) {
    Command scatter = command_new(CMD_SCATTER);
    int missing = MAX(animals - session->motion.count, 0);
    for (scatter.species = 0; scatter.species < SPECIES_COUNT; scatter.species++) {
        scatter.count = divide_up(missing, SPECIES_COUNT - 1);
        if (scatter.count > 0 && !species_is(scatter.species, TRAIT_HUNTS))
            session_send(session, scatter);
    }
}

static bool bench(App *app, int animals, Error *err) {
    if (!app_open(app, &(WindowOptions){1366, 768, 1, .software = true}, err))
        return false;
    lobby_play_alone(&app->lobby);
    while (lobby_is_busy(&app->lobby))
        app_turn(app);
    *err = app->lobby.trouble;
    if (!lobby_is_inside(&app->lobby))
        return false;
    Session *session = app_session(app);
    app->page.dialog = NULL;
    populate(session, animals);
    measure(app, "Desktop: playing at 1×");
    session->traces.shows_trails = session->traces.shows_density = true;
    measure(app, "Desktop: with trails and density");
    session->traces.shows_trails = session->traces.shows_density = false;
    camera_zoom_by(&session->camera, 2);
    measure(app, "Desktop: playing at 2×");
    playback_pause_or_play(session);
    measure(app, "Desktop: paused");
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int main(int argc, char **argv) {
    long long animals = 2000;
    char home[] = "/tmp/herdsim-bench-XXXXXX";
    if ((argc > 1 && !text_to_integer(argv[1], 1, MAX_ANIMALS, &animals)) || !mkdtemp(home))
        return EXIT_FAILURE;
    setenv("XDG_DATA_HOME", home, true);
    App *app = NEW(App, 1);
    Error err;
    bool done = bench(app, (int)animals, &err);
    if (!done)
        log_line("%s", err.message);
    app_close(app);
    free(app);
    nftw(home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
