#include "sim/colony.h"

#include "common/memory.h"
#include "sim/clearance.h"
#include "sim/scent_change.h"

#define WANING                                                                                     \
    (1 - 1.0F / (10 * TICKS_PER_SECOND)) // Of what an ant lays, the part left after a tick.
#define LOST 0.01F                       // Of full strength. That takes 46 seconds.
#define FAINT 0.005F                     // A scent much weaker than this hardly turns an ant.
#define KEENNESS 12.0F

// The probes, as far ahead and to the right: 0.7 radians apart.
static const Point probe_ways[SCENT_PROBES] = {{0.7648F, -0.6442F}, {1, 0}, {0.7648F, 0.6442F}};

static SiteKind kind_placed(const Command *edit) {
    return edit->kind == CMD_NEST ? SITE_NEST : SITE_FOOD;
}

bool colony_check_site(const World *world, const Command *edit, Error *err) {
    for (int i = 0; i < world->obstacles.count; i++)
        if (clearance_is_inside(space_of(world), &world->obstacles.items[i],
                                (Point){edit->x, edit->y}, 0))
            return FAIL(err, ERROR_CONFLICT, "There is %s there, so no ant could reach it.",
                        obstacle_info[world->obstacles.items[i].kind].one);
    bool is_nest = kind_placed(edit) == SITE_NEST;
    int limit = is_nest ? nest_limit(world->ground.size) : MAX_PILES;
    return features_count_sites(&world->features, kind_placed(edit)) < limit ||
           FAIL(err, ERROR_FULL, "This world holds at most %d %s. Erase one first.", limit,
                is_nest ? PHRASE("nests") : PHRASE("piles of food"));
}

void colony_place_site(World *world, const Command *edit) {
    SiteKind kind = kind_placed(edit);
    Site site = {++world->last_obstacle,
                 kind,
                 {edit->x, edit->y},
                 kind == SITE_FOOD ? edit->amount : 0,
                 command_owner(edit)};
    Buffer more = {0};
    buffer_put(&more, &site, sizeof site);
    features_change(&world->features, FEATURE_SITES, NULL, &more);
    scent_follow_nests(world);
}

static bool can_see(const StepContext *step, Point from, Point to, float range) {
    return space_distance_squared(space_of(step->world), from, to) < squared(range) &&
           !fence_between(&step->obstacle_index.fences, from, to);
}

// The index among the sites of the nearest pile that it can see, or NOBODY.
static int find_pile(const StepContext *step, Point from, float range) {
    const Grid *grid = &step->piles;
    int nearest = NOBODY;
    Areas areas;
    grid_search(grid, aabb_at(from), range, &areas);
    for (const Area *area = areas.items; area < areas.items + areas.count; area++) {
        for (int row = area->first_row; row <= area->last_row; row++) {
            Run run = grid_run(grid, area, row);
            for (int slot = run.first; slot < run.end; slot++) {
                Point at = {grid->entries[slot].x, grid->entries[slot].y};
                if (!can_see(step, from, at, range))
                    continue;
                range = sqrtf(space_distance_squared(grid->space, from, at));
                nearest = grid->entries[slot].index;
            }
        }
    }
    return nearest;
}

// One that has found nothing by the time that its scent has all but run out goes home for more.
static bool is_homing(const Animals *animals, int i) {
    return animals->carrying[i] || animals->scent[i] < LOST;
}

// Food, if it has none and sees any; or else its nest, if it is going there and sees it.
static const Site *find_goal(const StepContext *step, int i, float range) {
    const World *world = step->world;
    const Animals *animals = &world->animals;
    int pile = animals->carrying[i] ? NOBODY : find_pile(step, animals_place(animals, i), range);
    if (pile != NOBODY)
        return features_site(&world->features, pile);
    const Site *nest =
        is_homing(animals, i) ? features_find_site(&world->features, animals->nest[i]) : NULL;
    return nest && can_see(step, animals_place(animals, i), nest->at, range) ? nest : NULL;
}

Smell colony_smell(const StepContext *step, int index, bool fenced) {
    const World *world = step->world;
    const Animals *animals = &world->animals;
    Space space = space_of(world);
    Point at = animals_place(animals, index);
    Point heading = {animals->heading_x[index], animals->heading_y[index]};
    Smell smell = {is_homing(animals, index) ? SCENT_HOME : SCENT_FOOD};
    const Scent *scent = scent_of_nest(&world->scents, animals->nest[index]);
    for (int i = 0; i < SCENT_PROBES; i++) {
        Point way = probe_ways[i];
        Point probe = {at.x + PROBE_RANGE * (heading.x * way.x - heading.y * way.y),
                       at.y + PROBE_RANGE * (heading.y * way.x + heading.x * way.y)};
        smell.probes[i] = probe;
        probe = space.wraps ? space_admit(space, probe) : probe;
        if (scent && space_holds(space, probe) &&
            !(fenced && fence_between(&step->obstacle_index.fences, at, probe)))
            smell.strengths[i] =
                (float)*scent_at(scent, world->ground.size, smell.kind, probe) / FULL_SCENT;
    }
    smell.goal =
        find_goal(step, index, space_sight(space, world_gene(world, index, GENE_FLOCKMATE_RANGE)));
    return smell;
}

float colony_turn(const Smell *smell) {
    float left = smell->strengths[0], ahead = smell->strengths[1], right = smell->strengths[2];
    return CLAMP(KEENNESS * (right - left) / (left + ahead + right + FAINT), -1, 1);
}

// One behind a fence counts as further than any other.
static uint32_t nearest_nest(const StepContext *step, Point at) {
    const World *world = step->world;
    uint32_t nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < world->scents.count; i++) {
        const Site *nest = features_find_site(&world->features, world->scents.items[i].nest);
        float square = space_distance_squared(space_of(world), at, nest->at);
        if (square < least && fence_between(&step->obstacle_index.fences, at, nest->at))
            square += 2 * squared(space_of(world).size);
        nearest = square < least ? nest->id : nearest;
        least = MIN(least, square);
    }
    return nearest;
}

// An ant that has yet to be in its nest, and so has no scent, belongs to the nearest.
static void join_nest(const StepContext *step, World *world, int i) {
    Animals *animals = &world->animals;
    if (!scent_of_nest(&world->scents, animals->nest[i]))
        animals->scent[i] = 0;
    else if (animals->scent[i] > 0 || !has_turn(world, i))
        return;
    animals->nest[i] = nearest_nest(step, animals_place(animals, i));
}

static void turn_about(Animals *animals, int i) {
    animals->vx[i] = -animals->vx[i];
    animals->vy[i] = -animals->vy[i];
    animals->heading_x[i] = -animals->heading_x[i];
    animals->heading_y[i] = -animals->heading_y[i];
}

// `sites` is a copy of the world's, with their loads as they now are.
static void visit_sites(const StepContext *step, World *world, int i, Site *sites) {
    Animals *animals = &world->animals;
    Species species = animals->species[i];
    Point at = animals_place(animals, i);
    const Site *nest = features_find_site(&world->features, animals->nest[i]);
    if (nest && can_see(step, at, nest->at, SITE_RADIUS)) {
        animals->scent[i] = 1;
        if (animals->carrying[i]) {
            sites[nest - features_site(&world->features, 0)].loads++;
            world->tallies[species].deliveries++;
            animals->carrying[i] = 0;
            turn_about(animals, i);
        }
        return;
    }
    int pile = animals->carrying[i] ? NOBODY : find_pile(step, at, SITE_RADIUS);
    if (pile == NOBODY || sites[pile].loads == 0)
        return;
    sites[pile].loads--;
    animals->carrying[i] = 1;
    animals->scent[i] = 1;
    turn_about(animals, i);
    if (world->settings.foraging)
        animals->energy[i] = MIN(
            animals->energy[i] + world->settings.params[species][PARAM_FOOD_VALUE], FULL_ENERGY);
}

// Water takes no scent.
static void lay_scent(World *world, int i) {
    const Animals *animals = &world->animals;
    const Scent *scent = scent_of_nest(&world->scents, animals->nest[i]);
    Point at = animals_place(animals, i);
    if (!scent ||
        biome_info[ground_biome(&world->ground, (int)at.x, (int)at.y)].slope == SLOPE_FLOWS)
        return;
    uint16_t *cell =
        scent_at(scent, world->ground.size, animals->carrying[i] ? SCENT_FOOD : SCENT_HOME, at);
    *cell = MAX(*cell, (uint16_t)(animals->scent[i] * FULL_SCENT));
}

// Piles that are used up go.
static void keep_sites(Features *features, const Site *sites) {
    Buffer gone = {0}, more = {0};
    for (int i = 0; i < features_count(features, FEATURE_SITES); i++) {
        if (sites[i].loads == features_site(features, i)->loads)
            continue;
        buffer_put(&gone, features_site(features, i), sizeof(Site));
        if (sites[i].loads > 0)
            buffer_put(&more, &sites[i], sizeof(Site));
    }
    if (gone.size > 0)
        features_change(features, FEATURE_SITES, &gone, &more);
}

void colony_go_on(const StepContext *step, World *world) {
    const Blob *list = world->features.lists[FEATURE_SITES];
    if (!list)
        return;
    Site *sites = memory_copy(list->data, list->size, 1);
    for (Species species = 0; species < world->settings.species_count; species++) {
        const Population *population = &step->populations[species];
        for (int rank = 0;
             species_is(world_species(world, species), TRAIT_NESTS) && rank < population->count;
             rank++) {
            int i = population->members[rank];
            if (step_context_encounter(step, i)->fate != FATE_LIVES)
                continue;
            float *scent = &world->animals.scent[i];
            *scent = *scent > 1.0F / FULL_SCENT ? *scent * WANING : *scent;
            join_nest(step, world, i);
            visit_sites(step, world, i, sites);
            lay_scent(world, i);
        }
    }
    keep_sites(&world->features, sites);
    free(sites);
    scent_step(world);
}
