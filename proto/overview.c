#include "proto/overview.h"

#include "common/limits.h"
#include "common/memory.h"
#include "proto/section.h"

enum {
    REGION_POSITIONS = SUBPIXELS << REGION_SHIFT, // Along a side.
    SPEED_STEPS = 2,                              // To a pixel a second.
    RARE_SAMPLES = 32, // A species is not thinned to fewer than this in the whole world,
    RARE_LEVELS = 3,   // unless that takes more than 2^3 times its share.
    MOST_LISTED = 255, // Species, by a later release.
};

// Enough to take in all that have any animals.
static int species_to_list(const int population[MAX_SPECIES]) {
    int count = MAX_SPECIES;
    while (count > FIRST_SPECIES && population[count - 1] == 0)
        count--;
    return count;
}

void overview_write_census(RegionSet exact, const int population[MAX_SPECIES], Buffer *out) {
    buffer_put(out, &exact, sizeof exact);
    int count = species_to_list(population);
    buffer_put_varint(out, (uint64_t)count);
    for (int species = 0; species < count; species++)
        buffer_put_varint(out, (uint64_t)population[species]);
}

// A count of species, and a number for each. Returns the count, which a later release may raise.
static uint32_t read_by_species(Reader *body, int numbers[MAX_SPECIES]) {
    memset(numbers, 0, MAX_SPECIES * sizeof *numbers);
    uint32_t count = reader_below(body, MOST_LISTED + 1);
    for (uint32_t species = 0; species < count; species++) {
        int number = (int)reader_below(body, MAX_ANIMALS + 1);
        if (species < MAX_SPECIES)
            numbers[species] = number;
    }
    return count;
}

bool overview_read_census(Overview *overview, Reader *body) {
    Bytes exact = reader_take(body, sizeof overview->exact);
    if (!body->failed)
        memcpy(&overview->exact, exact.data, exact.size);
    read_by_species(body, overview->population);
    return !body->failed;
}

static int level_of_species(int population, int level) {
    int least = MAX(level - RARE_LEVELS, 0);
    while (level > least && population >> level < RARE_SAMPLES)
        level--;
    return level;
}

// Multiples of the golden ratio spread evenly, so any run of ids gives close to its share.
static bool is_sampled(uint32_t id, int level) {
    return (uint64_t)(id * 0x9e3779b9U) >> (32 - level) == 0;
}

static void write_sample(const AnimalState *animal, int species_count, uint32_t last_id,
                         Buffer *out) {
    buffer_put_varint(out,
                      (uint64_t)(animal->id - last_id) * (uint64_t)species_count + animal->species);
    uint32_t place = animal->at[0] % REGION_POSITIONS +
                     animal->at[1] % REGION_POSITIONS * (uint32_t)REGION_POSITIONS;
    buffer_put(out, &place, 3);
    for (int axis = 0; axis < 2; axis++)
        buffer_put_byte(
            out, (uint8_t)lrintf(CLAMP(animal->velocity[axis] * SPEED_STEPS, -INT8_MAX, INT8_MAX)));
}

void overview_write_herds(const Scene *scene, int world_size, int64_t tick,
                          const int population[MAX_SPECIES], RegionSet regions, int level,
                          Buffer *out) {
    int levels[MAX_SPECIES], count = species_to_list(population);
    buffer_put_varint(out, (uint64_t)tick);
    buffer_put_varint(out, (uint64_t)count);
    for (int species = 0; species < count; species++) {
        levels[species] = level_of_species(population[species], level);
        buffer_put_varint(out, 1U << levels[species]);
    }

    Buffer bodies[MAX_REGIONS] = {0};
    uint32_t last_ids[MAX_REGIONS] = {0};
    int side = regions_per_side(world_size);
    for (int i = 0; i < scene->count; i++) {
        const AnimalState *animal = &scene->animals[i];
        int region = region_of(animal, side);
        if (!is_sampled(animal->id, levels[animal->species]) || !regions_have(regions, region))
            continue;
        write_sample(animal, count, last_ids[region], &bodies[region]);
        last_ids[region] = animal->id;
    }
    for (unsigned region = 0; region < MAX_REGIONS; region++)
        if (bodies[region].size > 0)
            section_end(out, region, &bodies[region]);
}

void overview_select_herds(Bytes body, RegionSet regions, Buffer *out) {
    Reader reader = {body};
    reader_varint(&reader);
    read_by_species(&reader, (int[MAX_SPECIES]){0});
    buffer_put(out, body.data, body.size - reader.left.size);
    unsigned region;
    for (Bytes samples; section_next(&reader, &region, &samples);)
        if (regions_have(regions, (int)region))
            section_put(out, region, samples);
}

static bool read_samples(Overview *overview, int world_size, int region, uint32_t species_count,
                         Reader *body) {
    int side = regions_per_side(world_size);
    for (uint64_t id = 0; reader_has_more(body);) {
        uint64_t head = reader_varint(body);
        Bytes rest = reader_take(body, 5);
        if (body->failed || head / species_count > UINT32_MAX - id ||
            overview->count == MAX_ANIMALS)
            return false;
        id += head / species_count;
        int place = rest.data[0] | rest.data[1] << 8 | rest.data[2] << 16;
        int x = region % side * REGION_POSITIONS + place % REGION_POSITIONS;
        int y = region / side * REGION_POSITIONS + place / REGION_POSITIONS;
        if (MAX(x, y) >= world_size * SUBPIXELS)
            return false;
        if (head % species_count >= MAX_SPECIES)
            continue;
        RESERVE(overview->samples, overview->capacity, overview->count + 1);
        overview->samples[overview->count++] = (AnimalState){
            .id = (uint32_t)id,
            .at = {(uint16_t)x, (uint16_t)y},
            .species = (uint8_t)(head % species_count),
            .velocity = {(float)(int8_t)rest.data[3] / SPEED_STEPS,
                         (float)(int8_t)rest.data[4] / SPEED_STEPS},
        };
    }
    return true;
}

bool overview_read_herds(Overview *overview, int world_size, Reader *body) {
    overview->count = 0;
    overview->tick = reader_below(body, MAX_TICK + 1ULL);
    uint32_t species_count = read_by_species(body, overview->weights);
    unsigned region;
    for (Bytes samples; section_next(body, &region, &samples);)
        if (region >= MAX_REGIONS || species_count == 0 ||
            !read_samples(overview, world_size, (int)region, species_count, &(Reader){samples}))
            return false;
    return !body->failed;
}

void overview_drop_exact(Overview *overview, int world_size) {
    int kept = 0, side = regions_per_side(world_size);
    for (int i = 0; i < overview->count; i++)
        if (!regions_have(overview->exact, region_of(&overview->samples[i], side)))
            overview->samples[kept++] = overview->samples[i];
    overview->count = kept;
}
