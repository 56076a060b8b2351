// Times the desktop client's software renderer, on a real window and a real server:
//   xvfb-run -s "-screen 0 1366x768x24" build/strict/bin/desktop_bench [ANIMALS]
#include <ftw.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "common/text.h"
#include "desktop/loop.h"
#include "proto/command_form.h"
#include "report.h"

#define WARMING_SECONDS 2.0
#define MEASURED_SECONDS 5.0
#define PAN_SPEED 500.0 // Points a second.
#define ZOOM_SECONDS 0.4

enum { LARGE_ANIMALS = 100000 };

// What the user does, between two times in seconds.
typedef void Motive(Session *session, double from, double to);

typedef struct {
    int frames;
    double seconds, used, longest; // The last two are processor time: in all, and for one turn.
} Run;

// Runs the client's own loop. `motive` may be NULL.
static Run run_for(App *app, double seconds, Motive *motive) {
    Run run = {0};
    double start = clock_seconds(), used = clock_read(CLOCK_PROCESS_CPUTIME_ID);
    while (run.seconds < seconds) {
        double due = app->next_frame_at, began = clock_read(CLOCK_THREAD_CPUTIME_ID);
        app_turn(app);
        run.frames += app->next_frame_at != due;
        run.longest = fmax(run.longest, clock_read(CLOCK_THREAD_CPUTIME_ID) - began);
        double before = run.seconds;
        run.seconds = clock_seconds() - start;
        if (motive)
            motive(app_session(app), before, run.seconds);
    }
    run.used = clock_read(CLOCK_PROCESS_CPUTIME_ID) - used;
    return run;
}

static SceneLabel scene_of(const App *app) {
    return report_scene(app_session(app)->camera.size, mirror_population(&app_session(app)->mirror),
                        0);
}

static void measure(App *app, const char *what, Motive *motive) {
    run_for(app, WARMING_SECONDS, NULL);
    Run run = run_for(app, MEASURED_SECONDS, motive);
    if (run.frames > 0)
        report(what, scene_of(app), run.frames / run.seconds, "frames/s", NO_TARGET);
    report(what, scene_of(app), 100 * run.used / run.seconds, "% of a core", NO_TARGET);
    if (motive)
        report(what, scene_of(app), 1000 * run.longest, "ms at worst", NO_TARGET);
}

static void pan_round(Session *session, double from, double to) {
    double way = PAN_SPEED * (to - from);
    session_pan(session, (float)(way * cos(to)), (float)(way * sin(to)));
}

static void zoom_out_and_in(Session *session, double from, double to) {
    if ((int)(from / ZOOM_SECONDS) != (int)(to / ZOOM_SECONDS))
        camera_zoom_by(&session->camera, to < MEASURED_SECONDS / 2 ? -1 : 1);
}

static void populate(Session *session, int animals) {
    Command scatter = command_new(CMD_SCATTER);
    int missing = MAX(animals - mirror_population(&session->mirror), 0);
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        TEXT_COPY(scatter.species, builtin_at(species)->word.name);
        scatter.count = divide_up(missing, FIRST_SPECIES - 1);
        if (scatter.count > 0 && !species_is(&builtin_at(species)->info, TRAIT_HUNTS))
            sender_send(&session->sender, scatter);
    }
}

static bool get_in(App *app, Error *err) {
    while (lobby_is_busy(&app->lobby))
        app_turn(app);
    app->page.dialog = NULL;
    *err = app->lobby.trouble;
    return lobby_is_inside(&app->lobby);
}

static bool bench_usual(App *app, int animals, Error *err) {
    lobby_play_alone(&app->lobby);
    if (!get_in(app, err))
        return false;
    Session *session = app_session(app);
    populate(session, animals);
    measure(app, "Desktop: playing at 1×", NULL);
    session->traces.shows_trails = session->traces.shows_density = true;
    measure(app, "Desktop: with trails and density", NULL);
    session->traces.shows_trails = session->traces.shows_density = false;
    camera_zoom_by(&session->camera, 2);
    measure(app, "Desktop: playing at 2×", NULL);
    playback_pause_or_play(&session->playback);
    measure(app, "Desktop: paused", NULL);
    return true;
}

static bool enter_large_room(App *app, Error *err) {
    lobby_move(&app->lobby, "large");
    return get_in(app, err);
}

static bool make_large_room(App *app, Error *err) {
    Request request = {0};
    request_post(&request, app->network, &app_session(app)->sender.link, "/rooms",
                 json_pack("{ss ss si si}", "name", "large", "terrain", "hills", "size",
                           MAX_WORLD_SIZE, "relief", MAX_WORLD_SIZE / 4));
    bool made = request_wait(&request, app->network, err) && enter_large_room(app, err);
    request_free(&request);
    if (made) {
        populate(app_session(app), LARGE_ANIMALS);
        run_for(app, MEASURED_SECONDS, NULL);
    }
    return made;
}

static bool bench_large(App *app, Error *err) {
    if (!make_large_room(app, err))
        return false;
    double start = clock_seconds();
    if (!enter_large_room(app, err))
        return false;
    app_draw(app);
    report("Desktop: the first picture", scene_of(app), 1000 * (clock_seconds() - start), "ms",
           AT_MOST(1000));
    report("Desktop: while the ground arrives", scene_of(app),
           1000 * run_for(app, WARMING_SECONDS, NULL).longest, "ms at worst", NO_TARGET);
    measure(app, "Desktop: the whole world", NULL);
    Camera *camera = &app_session(app)->camera;
    while (camera_zoom(camera) < 2)
        camera_zoom_by(camera, 1);
    measure(app, "Desktop: playing at 2×", NULL);
    measure(app, "Desktop: panning at 2×", pan_round);
    measure(app, "Desktop: zooming", zoom_out_and_in);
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
    bool done = app_open(app, &(WindowOptions){1366, 768, 1, .software = true}, &err) &&
                bench_usual(app, (int)animals, &err) && bench_large(app, &err);
    if (!done)
        log_line("%s", err.message);
    app_close(app);
    free(app);
    nftw(home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
