#include "sim/life.h"

#include "common/memory.h"
#include "common/upkeep.h"
#include "sim/inheritance.h"
#include "sim/pasture.h"

enum {
    TURNS_PER_MINUTE = 60 * TICKS_PER_SECOND / TURN_TICKS,
    WORK_UNIT = 1000, // What effort-cost is the price of.
};

void life_mark_starved(StepContext *step) {
    const Animals *animals = &step->world->animals;
    for (int i = 0; i < animals->count; i++) {
        if (animals->energy[i] > 0)
            continue;
        Encounter *encounter = step_context_encounter(step, i);
        encounter->fate = FATE_STARVES;
        encounter->bites = false;
    }
}

// Whether at least `limit` others of its kind were within its range as the tick began.
static bool is_crowded(const StepContext *step, int index, const float *params) {
    const Grid *grid = &step->populations[step->world->animals.species[index]].grid;
    const GridEntry *own = &grid->given[step->ranks[index]];
    Point at = {own->x, own->y};
    float range = space_sight(grid->space, params[PARAM_FLOCKMATE_RANGE]);
    int room = (int)params[PARAM_CROWD_LIMIT];
    Areas areas;
    grid_search(grid, aabb_at(at), range, &areas);
    for (const Area *area = areas.items; area < areas.items + areas.count; area++) {
        for (int row = area->first_row; row <= area->last_row; row++) {
            Run run = grid_run(grid, area, row);
            for (const GridEntry *it = grid->entries + run.first; it < grid->entries + run.end;
                 it++) {
                float square = squared(it->x - (at.x + area->shift.x)) +
                               squared(it->y - (at.y + area->shift.y)) + squared(it->z - own->z);
                if (it->index != index && square < squared(range) && --room == 0)
                    return true;
            }
        }
    }
    return false;
}

static bool breeds(const StepContext *step, int i, const float *params) {
    const World *world = step->world;
    const Animals *animals = &world->animals;
    if (animals->energy[i] < params[PARAM_BREEDING_ENERGY])
        return false;
    Random random = {
        maths_hash(maths_hash(world->seed, animals->random_key[i]), (uint64_t)world->tick)};
    return random_unit(&random) < params[PARAM_BIRTH_RATE] / TURNS_PER_MINUTE &&
           animals->count < animal_limit(world->ground.size) && world->last_animal < UINT32_MAX &&
           !is_crowded(step, i, params);
}

// On the parent's very spot, which is known to be open ground. Separation soon parts them.
static void give_birth(World *world, int parent) {
    Animals *animals = &world->animals;
    int young = animals->count;
    animals_resize(animals, young + 1);
    animals_copy_fields(animals, young, animals, parent, INHERITED);
    animals->id[young] = animals->herd[young] = ++world->last_animal;
    world_enrol(world, young);
    inheritance_pass_on(world, parent, young);
    animals->founder[young] =
        animals->founder[parent] ? animals->founder[parent] : animals->id[parent];
    animals->energy[young] = animals->energy[parent] /= 2;
    world->tallies[animals->species[young]].births++;
}

static void take_turn(const StepContext *step, World *world, int i, const float *params) {
    Animals *animals = &world->animals;
    animals->patch[i] = 0;
    if (animals->energy[i] < params[PARAM_APPETITE] &&
        species_is(world_species(world, animals->species[i]), TRAIT_GRAZES)) {
        float meal = pasture_graze(world, &step->obstacle_index, i) * params[PARAM_FOOD_VALUE];
        animals->energy[i] = MIN(animals->energy[i] + meal, FULL_ENERGY);
        animals->patch[i] = pasture_choose_patch(world, &step->obstacle_index, i);
    }
    if (breeds(step, i, params))
        give_birth(world, i);
}

// In order of id, so of two that bite one cell on the same tick, the elder gets more.
void life_go_on(const StepContext *step, World *world) {
    pasture_grow(world);
    float upkeep[MAX_SPECIES], priced[MAX_SPECIES]; // The second is 0 unless it has genes.
    for (Species species = 0; species < world->settings.species_count; species++) {
        upkeep[species] = upkeep_paid(&world->settings, species);
        priced[species] =
            settings_genes(&world->settings, species)
                ? upkeep_of(world_species(world, species), world->settings.params[species]).total
                : 0;
    }
    Animals *animals = &world->animals;
    for (int i = 0, adults = animals->count; i < adults; i++) {
        const float *params = world->settings.params[animals->species[i]];
        const Encounter *encounter = step_context_encounter(step, i);
        if (encounter->fate != FATE_LIVES)
            continue;
        float meal = encounter->bites ? params[PARAM_FOOD_VALUE] : 0;
        float usual = priced[animals->species[i]],
              own = usual > 0 ? inheritance_upkeep(world, i, usual) : 1;
        float cost = upkeep[animals->species[i]] * own * TICK_SECONDS +
                     params[PARAM_EFFORT_COST] * encounter->work / WORK_UNIT;
        animals->energy[i] = CLAMP(animals->energy[i] + meal - cost, 0, FULL_ENERGY);
        if (has_turn(world, i))
            take_turn(step, world, i, params);
    }
}
