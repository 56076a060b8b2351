#include "sim/epidemic.h"

#include <inttypes.h>

#include "common/memory.h"
#include "terrain/stroke.h"

typedef enum { DRAW_INFECTION, DRAW_VACCINATION, DRAW_DEATH, DRAW_CONTACT } Draw;

// An animal's own number for this purpose.
static uint64_t own_hash(const World *world, int index, Draw draw) {
    return maths_hash(maths_hash(maths_hash(world->seed, draw), ~0ULL),
                      world->animals.random_key[index]);
}

static float chance_of(uint64_t hash) {
    return random_unit(&(Random){hash});
}

// ---- Cases

// `source` is an index, or NOBODY.
static void fall_sick(World *world, int index, int source, int64_t tick, Buffer *cases) {
    Animals *animals = &world->animals;
    Case it = {(uint32_t)tick, animals->id[index], .species = animals->species[index],
               .x = (uint16_t)animals->x[index], .y = (uint16_t)animals->y[index]};
    if (source != NOBODY) {
        it.source = animals->id[source];
        it.source_species = animals->species[source];
        animals->has_infected[source]++;
    }
    animals->health[index] = HEALTH_SICK;
    animals->infected_by[index] = it.source;
    world->tallies[it.species].cases++;
    buffer_put(cases, &it, sizeof it);
}

// The oldest make room. Frees the buffer.
static void record_cases(World *world, Buffer *cases) {
    if (cases->size == 0)
        return;
    Features *features = &world->features;
    features_change(features, FEATURE_CASES, NULL, cases);
    int count = features_count(features, FEATURE_CASES);
    int latest = features_count_cases_at(features, features_case(features, count - 1)->tick);
    int kept = CLAMP(latest, RECENT_CASES, MAX_CASES);
    if (count > kept)
        blob_replace(&features->lists[FEATURE_CASES],
                     blob_new((Bytes){(const uint8_t *)features_case(features, count - kept),
                                      (size_t)kept * sizeof(Case)}));
}

void epidemic_reset_clock(World *world) {
    Buffer cases = {0};
    for (int i = 0; i < features_count(&world->features, FEATURE_CASES); i++) {
        Case it = *features_case(&world->features, i);
        it.tick = 0;
        buffer_put(&cases, &it, sizeof it);
    }
    blob_replace(&world->features.lists[FEATURE_CASES],
                 list_new(&feature_types[FEATURE_CASES], &cases));
}

void epidemic_strike_case(World *world, int index) {
    Animals *animals = &world->animals;
    Tally *tally = &world->tallies[animals->species[index]];
    tally->cases -= tally->cases > 0;
    animals->sick_ticks[index] = animals->has_infected[index] = 0;
    const Case *it = features_find_case(&world->features, animals->id[index]);
    Buffer gone = {0};
    buffer_put(&gone, it, it ? sizeof *it : 0);
    features_change(&world->features, FEATURE_CASES, &gone, NULL);
}

// ---- Edits

void epidemic_set(World *world, const Command *edit) {
    Disease *disease = &world->settings.disease;
    disease->on = edit->enabled != 0;
    for (DiseaseParam param = 0; param < DISEASE_PARAMS; param++)
        if (!isnan(edit->disease[param]))
            disease->params[param] = edit->disease[param];
}

static bool is_meant(const World *world, const Command *edit, int index) {
    return !edit->species[0] ||
           strcmp(world_species(world, world->animals.species[index])->name, edit->species) == 0;
}

static bool can_catch(const World *world, const Command *edit, int index) {
    return world->animals.health[index] == HEALTH_WELL && is_meant(world, edit, index);
}

static bool check_named_animal(const World *world, const Command *edit, Error *err) {
    int index = animals_find(&world->animals, (uint32_t)edit->animal_id);
    if (index < 0)
        return FAIL(err, ERROR_NOT_FOUND, "There is no animal %" PRId64 ".", edit->animal_id);
    const char *species = world_species(world, world->animals.species[index])->name;
    Health health = world->animals.health[index];
    return health == HEALTH_WELL ||
           FAIL(err, ERROR_CONFLICT,
                health == HEALTH_SICK ? "That %s is sick already."
                                      : "That %s is immune, so it cannot catch the disease.",
                species);
}

static bool check_any_well(const World *world, const Command *edit, Error *err) {
    for (int i = 0; i < world->animals.count; i++)
        if (can_catch(world, edit, i))
            return true;
    return FAIL(err, ERROR_NOT_FOUND, "There is no well %s to infect.",
                edit->species[0] ? edit->species : "animal");
}

// Only a member is told that there is nobody to infect. A scenario goes on, since with another seed
// its animals may have died, and in a sweep they may all have been vaccinated.
bool epidemic_check_infection(const World *world, const Command *edit, Error *err) {
    bool is_named = edit->animal_id != ABSENT;
    if (isnan(edit->x) != isnan(edit->y))
        return FAIL(err, ERROR_INVALID,
                    "The command infect needs both \"x\" and \"y\", or neither.");
    if (is_named && (edit->species[0] || !isnan(edit->x) || edit->count != 1))
        return FAIL(err, ERROR_INVALID,
                    "With \"animal\", leave out \"species\", \"count\", \"x\" and \"y\".");
    if (!world->settings.disease.on)
        return FAIL(err, ERROR_CONFLICT,
                    "This world has no disease. Give the command disease first.");
    return !edit->owner || (is_named ? check_named_animal : check_any_well)(world, edit, err);
}

typedef struct {
    double rank;
    int index;
} Candidate;

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : a->index - b->index;
}

// Those that can catch it, nearest a point first, or else shuffled. The caller frees the list.
static Candidate *list_candidates(const World *world, const Command *edit, const Point *near,
                                  Draw draw, int *count) {
    const Animals *animals = &world->animals;
    Candidate *list = NEW(Candidate, animals->count);
    *count = 0;
    for (int i = 0; i < animals->count; i++)
        if (can_catch(world, edit, i))
            list[(*count)++] = (Candidate){
                near ? space_distance_squared(space_of(world), *near, animals_place(animals, i))
                     : (double)own_hash(world, i, draw),
                i};
    qsort(list, (size_t)*count, sizeof *list, compare_candidates);
    return list;
}

void epidemic_infect(World *world, const Command *edit) {
    Point at = {edit->x, edit->y};
    int count, left = (int)edit->count;
    Candidate *list =
        list_candidates(world, edit, isnan(at.x) ? NULL : &at, DRAW_INFECTION, &count);
    Buffer cases = {0};
    for (const Candidate *it = list; it < list + count && left > 0; it++) {
        if (edit->animal_id != ABSENT && edit->animal_id != world->animals.id[it->index])
            continue;
        fall_sick(world, it->index, NOBODY, world->tick, &cases);
        left--;
    }
    record_cases(world, &cases);
    free(list);
}

bool epidemic_check_vaccination(const World *world, const Command *edit, Error *err) {
    (void)world;
    bool has_path = edit->path.count > 0;
    return (isnan(edit->share) == has_path && isnan(edit->size) != has_path) ||
           FAIL(err, ERROR_INVALID,
                "The command vaccinate needs \"share\", or else \"size\" and \"points\".");
}

// The order is always the same, so a larger share takes in those of a smaller.
static void vaccinate_share(World *world, const Command *edit) {
    int meant = 0, immune = 0, count;
    for (int i = 0; i < world->animals.count; i++) {
        meant += is_meant(world, edit, i);
        immune += is_meant(world, edit, i) && world->animals.health[i] == HEALTH_IMMUNE;
    }
    Candidate *list = list_candidates(world, edit, NULL, DRAW_VACCINATION, &count);
    for (int n = 0; n < count && immune + n < lround((double)edit->share * meant); n++)
        world->animals.health[list[n].index] = HEALTH_IMMUNE;
    free(list);
}

static void vaccinate_under(World *world, const Command *edit) {
    Stroke stroke = stroke_of(edit);
    Aabb bounds = stroke_bounds(&stroke);
    for (int i = 0; i < world->animals.count; i++)
        if (stroke_covers_within(&stroke, bounds, animals_place(&world->animals, i)) &&
            can_catch(world, edit, i))
            world->animals.health[i] = HEALTH_IMMUNE;
}

void epidemic_vaccinate(World *world, const Command *edit) {
    (isnan(edit->share) ? vaccinate_under : vaccinate_share)(world, edit);
}

// ---- The step

static bool is_last_tick(const World *world, int index) {
    return world->animals.sick_ticks[index] + 1 >=
           (uint32_t)roundf(world->settings.disease.params[DISEASE_DURATION] * TICKS_PER_SECOND);
}

void epidemic_mark_dead(StepContext *step) {
    const World *world = step->world;
    float lethality = world->settings.disease.params[DISEASE_LETHALITY];
    for (int i = 0; lethality > 0 && i < world->animals.count; i++) {
        if (world->animals.health[i] != HEALTH_SICK || !is_last_tick(world, i) ||
            chance_of(own_hash(world, i, DRAW_DEATH)) >= lethality)
            continue;
        Encounter *encounter = step_context_encounter(step, i);
        if (encounter->fate == FATE_LIVES)
            encounter->fate = FATE_DIES_SICK;
        encounter->bites = false;
    }
}

// One sick animal's turn.
typedef struct {
    const StepContext *step;
    World *world;
    int source;
    float range, chance;
    Buffer *cases;
} Contact;

// `from` is the source's place, as it seems from the other's side of a seam.
static void meet(const Contact *contact, Point from, int other) {
    World *world = contact->world;
    const Animals *animals = &world->animals;
    int source = contact->source;
    if (animals->health[other] != HEALTH_WELL ||
        squared(animals->x[other] - from.x) + squared(animals->y[other] - from.y) +
                squared(animals->z[other] - animals->z[source]) >=
            squared(contact->range))
        return;
    uint64_t meeting = (uint64_t)world->tick << 32 | animals->random_key[source];
    if (chance_of(maths_hash(own_hash(world, other, DRAW_CONTACT), meeting)) >= contact->chance ||
        step_context_encounter(contact->step, other)->fate != FATE_LIVES)
        return;
    bool other_walks = species_is(world_species(world, animals->species[other]), TRAIT_WALKS);
    if (!other_walks || !fence_stops(&contact->step->obstacle_index.fences,
                                     world_species(world, animals->species[source]),
                                     animals_place(animals, source), animals_place(animals, other)))
        fall_sick(world, other, source, world->tick + 1, contact->cases);
}

static void meet_all(const Contact *contact, const Grid *grid) {
    Point at = animals_place(&contact->world->animals, contact->source);
    Areas areas;
    grid_search(grid, aabb_at(at), contact->range, &areas);
    for (const Area *area = areas.items; area < areas.items + areas.count; area++)
        for (int row = area->first_row; row <= area->last_row; row++)
            for (Run run = grid_run(grid, area, row); run.first < run.end; run.first++)
                meet(contact, (Point){at.x + area->shift.x, at.y + area->shift.y},
                     grid->entries[run.first].index);
}

// It has two turns in a second, and so the chance of escaping one is the root of that of escaping
// both.
static void pass_on(const StepContext *step, World *world, int source, Buffer *cases) {
    _Static_assert(TICKS_PER_SECOND == 2 * TURN_TICKS, "Two turns in a second");
    const float *params = world->settings.disease.params;
    Contact contact = {step,
                       world,
                       source,
                       space_sight(space_of(world), params[DISEASE_RANGE]),
                       1 - sqrtf(1 - params[DISEASE_TRANSMISSION]),
                       cases};
    meet_all(&contact, &step->walkers);
    for (Species species = 0; species < world->settings.species_count; species++)
        if (species_is(world_species(world, species), TRAIT_FLIES))
            meet_all(&contact, &step->populations[species].grid);
}

static void end_case(World *world, int index) {
    Tally *tally = &world->tallies[world->animals.species[index]];
    tally->cases_ended++;
    tally->passed_on += world->animals.has_infected[index];
    world->animals.health[index] = HEALTH_IMMUNE;
}

// The sick are listed first, so that one who catches it in this tick does not pass it on in the
// same. They go in order of id, so of two that give it to one animal at once, the elder counts.
void epidemic_go_on(const StepContext *step, World *world) {
    Animals *animals = &world->animals;
    int *sick = NEW(int, animals->count + 1), count = 0;
    for (int i = 0; i < animals->count; i++) {
        sick[count] = i;
        count += animals->health[i] == HEALTH_SICK;
    }
    Buffer cases = {0};
    for (const int *it = sick; it < sick + count; it++) {
        if (has_turn(world, *it))
            pass_on(step, world, *it, &cases);
        if (is_last_tick(world, *it) || step_context_encounter(step, *it)->fate != FATE_LIVES)
            end_case(world, *it);
        animals->sick_ticks[*it]++;
    }
    record_cases(world, &cases);
    free(sick);
}
