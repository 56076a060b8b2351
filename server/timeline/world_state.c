#include "timeline/world_state.h"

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
        .animals = &world->animals,
    };
    state_write(&state, out);
}
