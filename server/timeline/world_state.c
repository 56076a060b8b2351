#include "timeline/world_state.h"

static StateAnimal animal_at(const void *source, int index) {
    const Animals *animals = source;
    return (StateAnimal){
        .id = animals->id[index],
        .herd = animals->herd[index],
        .species = animals->species[index],
        .x = animals->x[index],
        .y = animals->y[index],
        .z = animals->z[index],
        .vx = animals->vx[index],
        .vy = animals->vy[index],
        .owner = animals->owner[index],
    };
}

void world_state_write(const World *world, StatePlace place, Buffer *out) {
    uint64_t hash = world_hash(world);
    int biome_counts[BIOME_COUNT];
    ground_count_biomes(&world->ground, biome_counts);
    State state = {
        .place = place,
        .size = world->ground.size,
        .hash = &hash,
        .settings = &world->settings,
        .obstacles = &world->obstacles,
        .biome_counts = biome_counts,
        .animal_count = world->animals.count,
        .animal = animal_at,
        .animals = &world->animals,
    };
    state_write(&state, out);
}
