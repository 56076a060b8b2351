#include "sim/pasture.h"

#include <string.h>

enum {
    LEVEL_DEPTH = (FULL_CELL + 1) / GRASS_LEVELS,
    BITES_IN_A_CELL = 8, // A bite is this part of what is left, so thin grass feeds slowly.
    HALF_WORTH = 32,     // Pixels of walking that halve a cell's appeal.
};

#define TURN_COST 0.5F // Food behind seems further by this share, and food ahead nearer.

static void lay_out(World *world) {
    size_t size = pasture_bytes(world->ground.size);
    if (world->pasture.size == 0)
        memset(buffer_extend(&world->pasture, size), 0, size);
}

void pasture_show(const World *world, Buffer *levels) {
    levels->size = 0;
    if (!world->settings.foraging)
        return;
    int count = grass_cell_count(world->ground.size);
    uint8_t *shown = buffer_extend(levels, (size_t)count);
    const uint8_t *eaten = world->pasture.size ? world->pasture.data : NULL;
    for (int cell = 0; cell < count; cell++)
        shown[cell] = eaten ? eaten[cell] / LEVEL_DEPTH : 0;
}

void pasture_impose(World *world, Bytes levels) {
    if (levels.size == 0)
        buffer_free(&world->pasture);
    else
        lay_out(world);
    for (size_t cell = 0; cell < levels.size; cell++) {
        int least = levels.data[cell] * LEVEL_DEPTH;
        uint8_t *eaten = &world->pasture.data[cell];
        *eaten = (uint8_t)CLAMP(*eaten, least, least + LEVEL_DEPTH - 1);
    }
}

// Each cell grows once a second. A byte has no fractions, so it gets the whole steps that a steady
// growth since tick 0 would have passed in that second.
void pasture_grow(World *world) {
    lay_out(world);
    int64_t second = world->tick / TICKS_PER_SECOND;
    double rate = FULL_CELL / (double)world->settings.regrowth;
    int growth = (int)(floor((double)(second + 1) * rate) - floor((double)second * rate));
    uint8_t *eaten = world->pasture.data;
    for (size_t cell = world->tick % TICKS_PER_SECOND; cell < world->pasture.size;
         cell += TICKS_PER_SECOND)
        eaten[cell] = (uint8_t)MAX(eaten[cell] - growth, 0);
}

static uint8_t *food_layer_of(const World *world, Species species) {
    FoodLayer layer =
        species_is(world_species(world, species), TRAIT_FLIES) ? FOOD_LAYER_AIR : FOOD_LAYER_GROUND;
    return world->pasture.data + layer * grass_cell_count(world->ground.size);
}

// What grows in a cell goes by the biome at its centre.
static float yield_at(const World *world, Species species, Point centre) {
    Biome biome = ground_biome(&world->ground, (int)centre.x, (int)centre.y);
    return world->settings.habitats[species][HABITAT_FOOD][biome];
}

// A cell that a fence crosses belongs to the side that its centre is on.
float pasture_graze(World *world, const ObstacleIndex *obstacle_index, int index) {
    const Animals *animals = &world->animals;
    Species species = animals->species[index];
    Point at = {animals->x[index], animals->y[index]};
    int cell = grass_cell_at(world->ground.size, at);
    Point centre = pasture_patch_centre(world->ground.size, cell + 1);
    float yield = yield_at(world, species, centre);
    if (yield == 0 ||
        fence_stops(&obstacle_index->fences, world_species(world, species), at, centre))
        return 0;
    uint8_t *eaten = &food_layer_of(world, species)[cell];
    int bite = divide_up(FULL_CELL - *eaten, BITES_IN_A_CELL);
    *eaten += bite;
    return yield * (float)bite / FULL_CELL;
}

// One animal's look round, and the best that it has seen so far.
typedef struct {
    const World *world;
    const ObstacleIndex *obstacle_index;
    const uint8_t *eaten;
    Species species;
    Point at, heading;
    float range, cosine; // Of its view.
    float appeal;
    uint32_t patch;
} Search;

static void consider(Search *search, int column, int row) {
    int size = search->world->ground.size, cell = row * grass_side(size) + column;
    Point centre = pasture_centre(size, column, row);
    Point way = space_offset(space_of(search->world), search->at, centre);
    float distance = sqrtf(squared(way.x) + squared(way.y));
    float ahead = way.x * search->heading.x + way.y * search->heading.y;
    if (distance >= search->range || MAX(ahead, -distance) < search->cosine * distance)
        return;
    float appeal =
        (float)(FULL_CELL - search->eaten[cell]) / (HALF_WORTH + distance - TURN_COST * ahead);
    if (appeal <= search->appeal) // No yield is above 1, so the ground need not be fetched.
        return;
    appeal *= yield_at(search->world, search->species, centre);
    // Grass under an obstacle stays lush, and would hold a walker there until it starved.
    if (appeal > search->appeal &&
        (species_is(world_species(search->world, search->species), TRAIT_FLIES) ||
         obstacle_index_is_open(search->obstacle_index, centre, 0)) &&
        !fence_stops(&search->obstacle_index->fences, world_species(search->world, search->species),
                     search->at, centre)) {
        search->appeal = appeal;
        search->patch = (uint32_t)cell + 1;
    }
}

// A column or a row, which may be across the seam. It is -1 if it is outside the world.
static int line_in_world(int line, int side, bool wraps) {
    if (line >= 0 && line < side)
        return line;
    return wraps ? (line + side) % side : -1;
}

uint32_t pasture_choose_patch(const World *world, const ObstacleIndex *obstacle_index, int index) {
    const Animals *animals = &world->animals;
    Species species = animals->species[index];
    const float *params = world->settings.params[species];
    Space space = space_of(world);
    Search search = {
        world,
        obstacle_index,
        food_layer_of(world, species),
        species,
        .at = {animals->x[index], animals->y[index]},
        .heading = {animals->heading_x[index], animals->heading_y[index]},
        .range = space_sight(space, params[PARAM_FOOD_RANGE]),
        .cosine = maths_direction(world_gene(world, index, GENE_VIEW_ANGLE) / 360.0).x,
    };
    int side = grass_side(world->ground.size);
    bool has_short_cells = world->ground.size % GRASS_CELL != 0; // They bring others nearer.
    int reach = (int)(search.range / GRASS_CELL + 0.5F) + has_short_cells;
    for (int down = -reach; down <= reach; down++) {
        int row = line_in_world((int)search.at.y / GRASS_CELL + down, side, space.wraps);
        for (int over = -reach; over <= reach && row >= 0; over++) {
            int column = line_in_world((int)search.at.x / GRASS_CELL + over, side, space.wraps);
            if (column >= 0 && (over || down)) // It eats its own cell as it goes.
                consider(&search, column, row);
        }
    }
    return search.patch;
}
