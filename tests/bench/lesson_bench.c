// Records a lesson with 2,000 animals in a 1024 world, edited all along, and measures its history.
//
//     lesson_bench [MINUTES]     50 by default. The file is made in $TMPDIR, or /tmp.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "proto/command_form.h"
#include "report.h"
#include "terrain/landscape.h"
#include "timeline/timeline.h"

enum {
    WORLD_SIZE = 1024,
    ANIMALS = 2000,
    TICKS_PER_EDIT = 10,
    STROKE_POINTS = 6,
    SEEKS = 300,
    BRANCHES = 40,
    RESTARTS = 3,
    LAST_STRETCH = 299, // The furthest that a tick can be from its checkpoint.
};

typedef struct {
    char path[PATH_BYTES];
    Stepper *stepper;
    Timeline *timeline;
    Random random;
    Error err;
} Bench;

typedef struct {
    double wall, cpu;
} Times;

typedef struct {
    Times started, worst, total;
    int count;
} Stopwatch;

static Times times_now(void) {
    return (Times){clock_seconds(), (double)clock() / CLOCKS_PER_SEC};
}

static void stopwatch_stop(Stopwatch *watch) {
    Times now = times_now(), took = {now.wall - watch->started.wall, now.cpu - watch->started.cpu};
    watch->worst = (Times){MAX(watch->worst.wall, took.wall), MAX(watch->worst.cpu, took.cpu)};
    watch->total = (Times){watch->total.wall + took.wall, watch->total.cpu + took.cpu};
    watch->count++;
}

static void report_history(const char *what, double figure, const char *unit, Target target) {
    report(what, report_scene(WORLD_SIZE, ANIMALS, 0), figure, unit, target);
}

static void stopwatch_report(const Stopwatch *watch, const char *what, Target target) {
    report_history(what, 1e3 * watch->worst.wall, "ms at worst", target);
    fprintf(stderr, "%s: %.1f ms on average; processor time %.1f, and %.1f at worst\n", what,
            1e3 * watch->total.wall / watch->count, 1e3 * watch->total.cpu / watch->count,
            1e3 * watch->worst.cpu);
}

static void require(const Bench *bench, bool ok) {
    if (ok)
        return;
    fprintf(stderr, "lesson_bench: %s\n", bench->err.message);
    exit(EXIT_FAILURE);
}

static int seen(Bench *bench, int64_t bound) {
    return (int)random_below(&bench->random, (uint32_t)bound);
}

static void give(Bench *bench, Command command) {
    require(bench, timeline_apply(bench->timeline, &command, 1, &(Receipt){0}, &bench->err));
    command_free(&command);
}

static Command placed(Bench *bench, CommandKind kind) {
    Command edit = command_new(kind);
    edit.x = random_between(&bench->random, 0, WORLD_SIZE);
    edit.y = random_between(&bench->random, 0, WORLD_SIZE);
    const SpeciesInfo *species = &builtin_at(seen(bench, FIRST_SPECIES))->info;
    TEXT_COPY(edit.species,
              species_is(species, TRAIT_HUNTS) && seen(bench, 20) ? "sheep" : species->name);
    return edit;
}

static Command stroke(Bench *bench, CommandKind kind) {
    Command edit = placed(bench, kind);
    edit.size = random_between(&bench->random, 10, 60);
    edit.path = (Path){NEW(Point, STROKE_POINTS), STROKE_POINTS};
    Point heading = maths_direction(random_unit(&bench->random));
    for (int i = 0; i < STROKE_POINTS; i++)
        edit.path.points[i] = (Point){edit.x + 5 * i * heading.x, edit.y + 5 * i * heading.y};
    edit.biome = seen(bench, 2) ? BIOME_GRASS : seen(bench, BIOME_COUNT);
    edit.sculpt = seen(bench, SCULPT_MODE_COUNT);
    return edit;
}

// Mostly painting. Spawning makes up for what is erased and eaten.
static Command class_edit(Bench *bench) {
    int missing = ANIMALS - timeline_world(bench->timeline)->animals.count, dice = seen(bench, 100);
    if (missing >= 10) {
        Command spawn = placed(bench, CMD_SPAWN);
        spawn.count = MIN(missing, 50);
        return spawn;
    }
    if (dice < 85)
        return stroke(bench, dice < 72 ? CMD_PAINT : dice < 75 ? CMD_SCULPT : CMD_ERASE);
    Command edit = placed(bench, dice < 91   ? CMD_OBSTACLE
                                 : dice < 93 ? CMD_WAYPOINT
                                 : dice < 96 ? CMD_CLEAR_WAYPOINT
                                             : CMD_SET);
    edit.obstacle = seen(bench, OBSTACLE_KIND_COUNT);
    edit.param = PARAM_COHESION;
    edit.value = random_between(&bench->random, 0.5F, 1.5F);
    return edit;
}

static void open_room(Bench *bench) {
    bench->timeline = timeline_open(bench->path, bench->stepper, &bench->err);
    require(bench, bench->timeline);
}

static void create_room(Bench *bench) {
    Heightmap hills = landscape_generate(vocabulary_find(&landscape_words, "hills"), WORLD_SIZE);
    World world = world_new(1, ground_from_heightmap(&hills, DEFAULT_RELIEF, BIOME_GRASS));
    heightmap_free(&hills);
    require(bench, timeline_create(bench->path, &world, NULL, 0, &bench->err));
    world_free(&world);
    open_room(bench);
    while (timeline_world(bench->timeline)->animals.count < ANIMALS)
        give(bench, class_edit(bench));
}

// Returns the sum of the population over all the ticks.
static double teach(Bench *bench, int64_t ticks) {
    double animal_frames = 0;
    for (int64_t tick = 1; tick <= ticks; tick++) {
        int done;
        require(bench, timeline_advance(bench->timeline, 1, NULL, &done, &bench->err));
        if (tick % TICKS_PER_EDIT == 0)
            give(bench, class_edit(bench));
        if (tick % TICKS_PER_SECOND == 0 || tick == ticks)
            require(bench, timeline_commit(bench->timeline, &bench->err));
        animal_frames += timeline_world(bench->timeline)->animals.count;
    }
    return animal_frames;
}

static void look(Bench *bench) {
    require(bench, timeline_picture(bench->timeline, &(Picture){0}, &bench->err));
}

static void seek(Bench *bench, int64_t tick) {
    Command checkout = command_new(CMD_CHECKOUT);
    checkout.branch = 1;
    checkout.tick = tick;
    give(bench, checkout);
    look(bench);
}

// The first comes as after a crash, with the most ticks to simulate again.
static void time_restarts(Bench *bench) {
    Stopwatch watch = {0};
    for (int i = 0; i < RESTARTS; i++) {
        timeline_close(bench->timeline);
        watch.started = times_now();
        open_room(bench);
        look(bench);
        stopwatch_stop(&watch);
    }
    stopwatch_report(&watch, "History: opening after a crash", AT_MOST(1000));
}

static void time_seeks(Bench *bench, int64_t ticks) {
    Stopwatch watch = {0};
    for (int i = 0; i < SEEKS; i++) {
        watch.started = times_now();
        seek(bench, seen(bench, ticks));
        stopwatch_stop(&watch);
    }
    stopwatch_report(&watch, "History: a seek", AT_MOST(50));
}

static void time_rewinding(Bench *bench, int64_t ticks) {
    seek(bench, ticks);
    Command rewind = command_new(CMD_PLAY);
    rewind.speed = -1;
    give(bench, rewind);
    Stopwatch watch = {0};
    for (int i = 0, done; i < SEEKS; i++) {
        watch.started = times_now();
        require(bench, timeline_advance(bench->timeline, 2, NULL, &done, &bench->err));
        look(bench);
        stopwatch_stop(&watch);
    }
    stopwatch_report(&watch, "History: a frame of rewinding", NO_TARGET);
}

static void time_branches(Bench *bench, int64_t ticks) {
    Stopwatch watch = {0};
    for (int i = 0; i < BRANCHES; i++) {
        seek(bench, i == 0 ? ticks - 1 : seen(bench, ticks));
        Command edit = stroke(bench, CMD_PAINT);
        edit.fork = true;
        watch.started = times_now();
        give(bench, edit);
        require(bench, timeline_commit(bench->timeline, &bench->err));
        stopwatch_stop(&watch);
    }
    stopwatch_report(&watch, "History: a branch, committed", AT_MOST(250));
}

static void report_disk(const Bench *bench, double animal_frames) {
    struct stat file = {0};
    stat(bench->path, &file);
    report_history("History: disk", (double)file.st_size / animal_frames, "B/animal/tick",
                   AT_MOST(1));
}

// For another benchmark, which has recorded the room.
static int time_seeks_in(Bench *bench, const char *path) {
    TEXT_COPY(bench->path, path);
    open_room(bench);
    time_seeks(bench, timeline_playhead(bench->timeline).head);
    timeline_close(bench->timeline);
    stepper_free(bench->stepper);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    long long minutes = 50;
    if (argc == 3 && strcmp(argv[1], "--seeks") == 0)
        return time_seeks_in(&(Bench){.stepper = stepper_new(1, PATH_BEST)}, argv[2]);
    if (argc > 2 || (argc == 2 && !text_to_integer(argv[1], 1, 1000, &minutes))) {
        fputs("Usage: lesson_bench [MINUTES | --seeks ROOM_FILE]\n", stderr);
        return 2;
    }
    Bench bench = {.stepper = stepper_new(1, PATH_BEST)};
    snprintf(bench.path, sizeof bench.path, "%s/lesson-bench-%d.herd",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", (int)getpid());
    create_room(&bench);

    int64_t ticks = minutes * 60 * TICKS_PER_SECOND;
    Stopwatch watch = {times_now()};
    double animal_frames = teach(&bench, ticks - LAST_STRETCH);
    require(&bench, timeline_settle(bench.timeline, &bench.err));
    animal_frames += teach(&bench, LAST_STRETCH);
    stopwatch_stop(&watch);
    fprintf(
        stderr,
        "A lesson of %lld minutes, with %.0f animals and %lld commands, took %.0f s; CPU %.0f s\n",
        minutes, animal_frames / (double)ticks,
        (long long)timeline_playhead(bench.timeline).last_seq, watch.total.wall, watch.total.cpu);

    time_restarts(&bench);
    report_disk(&bench, animal_frames);
    time_seeks(&bench, ticks);
    time_rewinding(&bench, ticks);
    time_branches(&bench, ticks);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    report_history("History: peak memory", (double)usage.ru_maxrss / 1024, "MB", AT_MOST(100));

    timeline_close(bench.timeline);
    stepper_free(bench.stepper);
    return unlink(bench.path) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
