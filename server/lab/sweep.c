#include "lab/sweep.h"

#include <pthread.h>

#include "common/memory.h"
#include "common/pool.h"
#include "lab/csv.h"
#include "sim/measures.h"
#include "sim/step.h"

enum { PROGRESS_TICKS = 64 };

// A run that has ended, and waits for those before it. Owns both pointers.
typedef struct {
    bool ready;
    Buffer rows;
    Error *failure;
} Result;

// One shard, being worked on.
typedef struct {
    const Sweep *sweep;
    int first, count; // Runs.
    int threads_each;
    atomic_bool ended;

    pthread_mutex_t lock; // Guards the rest.
    SweepOutput output;
    Result *results;
    int written;
    int64_t ticks_done;
    const Error *failure;
} Batch;

static void put_header(const Sweep *sweep, Buffer *out) {
    buffer_put_text(out, "seed,species,");
    for (int i = 0; i < sweep->axis_count; i++)
        csv_text(out, sweep->axes[i].name);
    if (sweep->every)
        csv_text(out, "tick");
    csv_measure_names(out);
    csv_end_row(out);
}

// A species that has died out still gets its row.
static void put_rows(const Trial *trial, Buffer *out) {
    const World *world = &trial->world;
    Measures measures = measures_take(world);
    for (Species species = 0; species < world->settings.species_count; species++) {
        if (world->spawned[species] == 0)
            continue;
        csv_integer(out, (int64_t)world->seed);
        csv_text(out, world_species(world, species)->name);
        for (int i = 0; i < trial->sweep->axis_count; i++)
            buffer_printf(out, AXIS_VALUE_FORMAT ",", trial->values[i]);
        if (trial->sweep->every)
            csv_integer(out, world->tick);
        csv_measures(out, measures.values[species]);
        csv_end_row(out);
    }
}

static void report_progress(Batch *batch, int64_t ticks) {
    if (!batch->output.progress || ticks == 0)
        return;
    pthread_mutex_lock(&batch->lock);
    batch->ticks_done += ticks;
    batch->output.progress(batch->output.context,
                           (double)batch->ticks_done / (double)batch->sweep->ticks / batch->count);
    pthread_mutex_unlock(&batch->lock);
}

static Result simulate(Batch *batch, int run) {
    const Sweep *sweep = batch->sweep;
    Trial trial = trial_new(sweep, run);
    Stepper *stepper = stepper_new(batch->threads_each, PATH_BEST);
    Result result = {.ready = true};
    int64_t reported = 0;
    for (bool last = false; !last && !batch->ended;) {
        Error err;
        if (!trial_give_cues(&trial, &err)) {
            result.failure = memory_copy(&err, 1, sizeof err);
            break;
        }
        int64_t tick = trial.world.tick;
        last = tick == sweep->ticks;
        if (last || (sweep->every && tick % sweep->every == 0))
            put_rows(&trial, &result.rows);
        if (last || tick % PROGRESS_TICKS == 0) {
            report_progress(batch, tick - reported);
            reported = tick;
        }
        if (!last)
            stepper_step(stepper, &trial.world, &batch->ended);
    }
    stepper_free(stepper);
    trial_free(&trial);
    return result;
}

static void write_what_is_ready(Batch *batch) {
    while (!batch->ended && batch->written < batch->count && batch->results[batch->written].ready) {
        Result *result = &batch->results[batch->written++];
        batch->failure = result->failure;
        if (result->failure ||
            (result->rows.size && !batch->output.write(batch->output.context, &result->rows)))
            batch->ended = true;
        buffer_free(&result->rows);
    }
}

static void run_piece(void *context, int piece) {
    Batch *batch = context;
    if (batch->ended)
        return;
    Result result = simulate(batch, batch->first + piece);
    pthread_mutex_lock(&batch->lock);
    batch->results[piece] = result;
    write_what_is_ready(batch);
    pthread_mutex_unlock(&batch->lock);
}

// Shards are stretches of the runs, so that their rows need only be put end to end.
static int shard_start(const Sweep *sweep, int shard) {
    return (int)((int64_t)sweep_count_runs(sweep) * shard / sweep->shards);
}

bool sweep_run(const Sweep *sweep, int threads, SweepOutput output, Error *err) {
    Batch batch = {sweep, shard_start(sweep, sweep->shard), .lock = PTHREAD_MUTEX_INITIALIZER,
                   .output = output};
    batch.count = shard_start(sweep, sweep->shard + 1) - batch.first;
    Buffer header = {0};
    put_header(sweep, &header);
    batch.ended = !output.write(output.context, &header);
    buffer_free(&header);

    int at_once = CLAMP(batch.count, 1, threads); // Threads that are left over share the steps.
    batch.threads_each = threads / at_once;
    batch.results = NEW(Result, batch.count);
    Pool *pool = pool_new(at_once);
    pool_run(pool, batch.count, run_piece, &batch);
    pool_free(pool);

    bool sound = !batch.failure;
    if (!sound)
        *err = *batch.failure;
    for (int i = 0; i < batch.count; i++) {
        buffer_free(&batch.results[i].rows);
        free(batch.results[i].failure);
    }
    free(batch.results);
    return sound;
}
