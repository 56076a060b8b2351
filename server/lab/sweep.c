#include "lab/sweep.h"

#include <pthread.h>

#include "common/memory.h"
#include "common/pool.h"

enum { PROGRESS_TICKS = 64 };

// A run that has ended, and waits for those before it. Owns its rows and its failure.
typedef struct {
    const Sweep *sweep;
    bool ready;
    Table rows;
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

void sweep_put_headings(const Sweep *sweep, Table *out) {
    table_mark_for_zones(out, &sweep->set);
    TABLE_HEADINGS(out, "seed", "species");
    for (int i = 0; i < sweep->axis_count; i++)
        table_text(out, sweep->axes[i].name);
    if (sweep->every)
        table_text(out, "tick");
    table_measure_names(out, &sweep->set);
    table_end_row(out);
}

void sweep_put_row(const Sweep *sweep, const SweepRow *row, Table *out) {
    table_integer(out, (int64_t)row->seed);
    table_text(out, row->species);
    for (int i = 0; i < sweep->axis_count; i++)
        table_digits(out, row->values[i], AXIS_DIGITS);
    if (sweep->every)
        table_integer(out, row->tick);
    table_measures(out, &sweep->set, row->measures);
    table_end_row(out);
}

static void put_row(void *context, const SweepRow *row) {
    Result *result = context;
    sweep_put_row(result->sweep, row, &result->rows);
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
    Result result = {sweep, .ready = true};
    for (int64_t tick = trial.world.tick, reported = 0; !batch->ended; tick++) {
        Error err;
        if (!trial_run_to(&trial, tick, stepper, &batch->ended, &err)) {
            result.failure = memory_copy(&err, 1, sizeof err);
            break;
        }
        bool last = tick == sweep->ticks;
        if (last || (sweep->every && tick % sweep->every == 0))
            trial_measure(&trial, put_row, &result);
        if (last || tick % PROGRESS_TICKS == 0) {
            report_progress(batch, tick - reported);
            reported = tick;
        }
        if (last)
            break;
    }
    stepper_free(stepper);
    trial_free(&trial);
    return result;
}

static void write_what_is_ready(Batch *batch) {
    while (!batch->ended && batch->written < batch->count && batch->results[batch->written].ready) {
        Result *result = &batch->results[batch->written++];
        batch->failure = result->failure;
        if (result->failure || (result->rows.text.size &&
                                !batch->output.write(batch->output.context, &result->rows.text)))
            batch->ended = true;
        buffer_free(&result->rows.text);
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
    Table header = {0};
    sweep_put_headings(sweep, &header);
    batch.ended = !output.write(output.context, &header.text);
    buffer_free(&header.text);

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
        buffer_free(&batch.results[i].rows.text);
        free(batch.results[i].failure);
    }
    free(batch.results);
    return sound;
}
