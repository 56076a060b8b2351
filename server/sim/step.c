#include "sim/step.h"

#include "common/memory.h"
#include "sim/colony.h"
#include "sim/epidemic.h"
#include "sim/herds.h"
#include "sim/hunt.h"
#include "sim/inheritance.h"
#include "sim/kernel.h"
#include "sim/life.h"
#include "sim/newcomers.h"
#include "sim/players.h"
#include "sim/traps.h"
#include "sim/zones.h"

enum {
    FEWEST_IN_A_BAND = 400,
    MAX_BANDS = 64,
    MOST_LANES = 16,
    COMMIT_PIECE = 1024,    // Animals.
    FEWEST_TO_SHARE = 2000, // With fewer animals, waking threads takes longer than it saves.
};

struct Stepper {
    Pool *pool;
    Kernel *kernel;
    StepContext step;
    Herds herds[MAX_SPECIES];
    World *world; // Borrowed, while the results are written.
    int *dead;    // Indexes.
    int dead_count, dead_capacity;
};

static Kernel *kernel_for(StepPath path) {
    Kernel *kernels[PATH_COUNT] = {
        [PATH_SCALAR] = kernel_scalar, [PATH_PORTABLE] = kernel_portable};
#ifdef HERD_AVX
    if (__builtin_cpu_supports("avx2"))
        kernels[PATH_AVX2] = kernel_avx2;
    if (__builtin_cpu_supports("avx512dq"))
        kernels[PATH_AVX512] = kernel_avx512;
#endif
    for (StepPath each = PATH_SCALAR; each < PATH_COUNT; each++)
        if (kernels[each])
            kernels[PATH_BEST] = kernels[each];
    return kernels[path];
}

bool step_path_available(StepPath path) {
    return kernel_for(path) != NULL;
}

Stepper *stepper_new(int threads, StepPath path) {
    assert(step_path_available(path));
    Stepper *stepper = NEW(Stepper, 1);
    stepper->pool = pool_new(threads);
    stepper->kernel = kernel_for(path);
    return stepper;
}

void stepper_free(Stepper *stepper) {
    if (!stepper)
        return;
    pool_free(stepper->pool);
    step_context_release(&stepper->step);
    for (Species species = 0; species < MAX_SPECIES; species++)
        herds_free(&stepper->herds[species]);
    free(stepper->dead);
    free(stepper);
}

Pool *stepper_pool(const Stepper *stepper) {
    return stepper->pool;
}

static void share_out(Stepper *stepper, int pieces, void (*work)(void *stepper, int piece)) {
    bool is_worth_it = stepper->step.world->animals.count >= FEWEST_TO_SHARE;
    pool_run(is_worth_it ? stepper->pool : NULL, pieces, work, stepper);
}

// The largest comes first, so that threads finish together.
enum { INDEX_WALKERS, INDEX_OBSTACLES, INDEX_SPECIES };

static void index_piece(void *context, int piece) {
    Stepper *stepper = context;
    StepContext *step = &stepper->step;
    if (piece == INDEX_WALKERS) {
        step_context_index_walkers(step);
    } else if (piece == INDEX_OBSTACLES) {
        obstacle_index_build(&step->obstacle_index, step->world);
        step_context_index_piles(step);
        step_context_index_orders(step);
    } else {
        Species species = step->present[piece - INDEX_SPECIES];
        Herds *herds = &stepper->herds[species];
        herds_number(herds, step, species);
        step_context_index_species(step, species, herds->numbers, herds->sizes);
    }
}

static void prepare_step(Stepper *stepper, const World *world, const atomic_bool *abandon) {
    step_context_begin(&stepper->step, world, abandon);
    share_out(stepper, INDEX_SPECIES + stepper->step.present_count, index_piece);
}

static int count_bands(const StepContext *step) {
    return MIN(divide_up(step->world->animals.count, FEWEST_IN_A_BAND), MAX_BANDS);
}

// The same share of each species' slots. Those mostly lie in one band across the world, so its
// ground and its walkers are in the cache when the next species needs them.
static void steer_band(void *context, int band) {
    Stepper *stepper = context;
    int bands = count_bands(&stepper->step);
    for (int i = 0; i < stepper->step.present_count; i++) {
        Species species = stepper->step.present[i];
        int count = stepper->step.populations[species].count;
        int lots = divide_up(count, MOST_LANES); // So that a rare species' blocks are full too.
        Run run = {lots * band / bands * MOST_LANES,
                   MIN(lots * (band + 1) / bands * MOST_LANES, count)};
        if (run.first < run.end)
            stepper->kernel(&stepper->step, species, run, NULL);
    }
}

static void herd_piece(void *context, int piece) {
    Stepper *stepper = context;
    Species species = stepper->step.present[piece];
    herds_update(&stepper->herds[species], &stepper->step, species);
}

static void commit_species(void *context, int piece) {
    const Stepper *stepper = context;
    Species species = stepper->step.present[piece];
    const Population *population = &stepper->step.populations[species];
    herds_commit(&stepper->herds[species], population, &stepper->world->animals);
    if (species_is(world_species(stepper->world, species), TRAIT_HUNTS))
        hunt_commit(population, &stepper->world->animals);
}

// A few fields at a time: large arrays share their cache sets, so writing to all at once is slow.
static void commit_piece(void *context, int piece) {
    const Stepper *stepper = context;
    const Animals animals = stepper->world->animals;
    const int *places = stepper->step.places;
    const Outcome *outcomes = stepper->step.outcomes;
    const Encounter *encounters = stepper->step.encounters;
    int first = piece * COMMIT_PIECE, end = MIN(first + COMMIT_PIECE, animals.count);
    for (int i = first; i < end; i++) {
        int ahead = places[MIN(i + 24, end - 1)];
        __builtin_prefetch(&outcomes[ahead]);
        __builtin_prefetch(&encounters[ahead]);
        const Outcome *outcome = &outcomes[places[i]];
        animals.x[i] = outcome->x;
        animals.y[i] = outcome->y;
        animals.z[i] = outcome->z;
        animals.energy_spent[i] += encounters[places[i]].work;
    }
    for (int i = first; i < end; i++) {
        const Outcome *outcome = &outcomes[places[i]];
        animals.vx[i] = outcome->vx;
        animals.vy[i] = outcome->vy;
        animals.vz[i] = outcome->vz;
        animals.heading_x[i] = outcome->heading_x;
        animals.heading_y[i] = outcome->heading_y;
    }
    int due[COMMIT_PIECE] = {0};
    for (int n = 0, count = list_turns(stepper->world, first, end, due); n < count; n++) {
        const Encounter *encounter = &encounters[places[due[n]]];
        if (encounter->fate == FATE_LIVES)
            traps_take_turn(&stepper->step, stepper->world, due[n], encounter->current);
    }
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void list_the_dead(Stepper *stepper) {
    RESERVE(stepper->dead, stepper->dead_capacity, stepper->world->animals.count);
    int count = 0;
    for (int i = 0; i < stepper->step.present_count; i++) {
        const Population *population = &stepper->step.populations[stepper->step.present[i]];
        const Herds *herds = &stepper->herds[stepper->step.present[i]];
        for (int rank = 0, end = count + herds->dead; count < end; rank++)
            if (herds->numbers[rank] == NOBODY)
                stepper->dead[count++] = population->members[rank];
    }
    qsort(stepper->dead, (size_t)count, sizeof *stepper->dead, compare_ints);
    stepper->dead_count = count;
}

static void bury_piece(void *context, int column) {
    const Stepper *stepper = context;
    Column columns[ANIMAL_COLUMNS];
    animals_columns(&stepper->world->animals, 0, columns);
    column_remove(columns[column], stepper->world->animals.count, stepper->dead,
                  stepper->dead_count);
}

static void keep_tallies(const Stepper *stepper, World *world) {
    static const Death causes[] = {[FATE_EATEN] = DEATH_EATEN,
                                   [FATE_FALLS] = DEATH_FALLEN,
                                   [FATE_STARVES] = DEATH_STARVED,
                                   [FATE_DIES_SICK] = DEATH_DISEASE};
    for (int n = 0; n < stepper->dead_count; n++) {
        int i = stepper->dead[n];
        const Encounter *encounter = step_context_encounter(&stepper->step, i);
        world_count_death(world, i, causes[encounter->fate]);
        if (encounter->fate == FATE_EATEN)
            world->tallies[encounter->eaten_by].kills[world->animals.species[i]]++;
    }
    for (Species species = FIRST_SPECIES; species < world->settings.species_count; species++)
        world->tallies[species].ticks_alive +=
            stepper->step.populations[species].count > 0 &&
            species_is(world_species(world, species), TRAIT_INVENTED);
}

static void commit(Stepper *stepper, World *world) {
    stepper->world = world;
    Animals *animals = &world->animals;
    if (world->settings.disease.on)
        epidemic_go_on(&stepper->step, world);
    share_out(stepper, stepper->step.present_count, commit_species);
    share_out(stepper, divide_up(animals->count, COMMIT_PIECE), commit_piece);
    list_the_dead(stepper);
    keep_tallies(stepper, world);
    players_go_on(&stepper->step, world);
    zones_count_entries(&stepper->step, world);
    colony_go_on(&stepper->step, world);
    if (world->settings.foraging)
        life_go_on(&stepper->step, world);
    if (stepper->dead_count > 0)
        share_out(stepper, ANIMAL_COLUMNS, bury_piece);
    animals->count -= stepper->dead_count;
    if (world->settings.newcomers)
        newcomers_arrive(world);
}

bool stepper_step(Stepper *stepper, World *world, const atomic_bool *abandon) {
    StepContext *step = &stepper->step;
    prepare_step(stepper, world, abandon);
    share_out(stepper, count_bands(step), steer_band);
    if (step_context_abandoned(step))
        return false;
    if (world->settings.foraging)
        life_mark_starved(step);
    if (world->settings.disease.on)
        epidemic_mark_dead(step);
    hunt_settle(step);
    share_out(stepper, step->present_count, herd_piece);
    if (step_context_abandoned(step))
        return false;
    commit(stepper, world);
    world->tick++;
    if (world->tick % TICKS_PER_SECOND == 0)
        inheritance_count(world);
    ASSERT(world->tick % 64 != 0 || world_check(world, &(Error){0}));
    return true;
}

Inspection stepper_inspect(Stepper *stepper, const World *world, int index) {
    assert(index >= 0 && index < world->animals.count);
    StepContext *step = &stepper->step;
    prepare_step(stepper, world, NULL);
    Species species = world->animals.species[index];
    int slot = step->populations[species].grid.slots[step->ranks[index]];
    Inspection inspection = {0};
    stepper->kernel(step, species, (Run){slot, slot + 1}, &inspection);
    return inspection;
}

void stepper_look(Stepper *stepper, const World *world, int index, Seen out[SEEN_KINDS]) {
    const StepContext *step = &stepper->step;
    prepare_step(stepper, world, NULL);
    for (SeenKind kind = 0; kind < SEEN_KINDS; kind++)
        out[kind] = (Seen){0};
    Species species = world->animals.species[index];
    kernel_look(step, species, step->populations[species].grid.slots[step->ranks[index]], out);
}
