// Short ways to build and run worlds, for the tests and the benchmark.
#pragma once

#include "sim/edit.h"
#include "sim/step.h"
#include "support/species.h"

// An edit with every optional field left out, but for those given.
#define EDIT_OF(species, ...) name_species(species, EDIT(__VA_ARGS__))
#define EDIT(command, ...)                                                                         \
    (&(Command){.kind = (command),                                                                 \
                .shape = ABSENT,                                                                   \
                .count = ABSENT,                                                                   \
                .radius = NAN,                                                                     \
                .vx = NAN,                                                                         \
                .vy = NAN,                                                                         \
                .regrowth = NAN,                                                                   \
                .habitat = {NAN, NAN, NAN, NAN},                                                   \
                .strength = NAN,                                                                   \
                __VA_ARGS__})

#define PATH(...) ((Path){(Point[]){__VA_ARGS__}, sizeof((Point[]){__VA_ARGS__}) / sizeof(Point)})

World flat_world(uint64_t seed, int size, Biome biome, Edge edge);

// Rises with x, as evenly as the heights allow.
World sloping_world(uint64_t seed, int size, Biome biome, float slope);

// Rolling hills with patches of every biome. It uses no generator or brush, so that its hash
// changes only with the rules.
World hilly_world(uint64_t seed, int size, Edge edge);

// A built-in landscape of 512 pixels, on model 2. The worlds above are on model 1.
World landscape_world(uint64_t seed, const char *name);

// Scatters every species, with few foxes, and an obstacle for every 20 animals.
void populate(World *world, int animals);

// The same animals, shared out among copies of their species, so that there are so many species.
// Each eats a tenth of them all at random, flees those that eat it, and follows a fortieth.
void populate_food_web(World *world, int animals, int species_count);

// Scatters so many straight fences of one length each, at random.
void add_fences(World *world, int count, Random *random);

// A nest with its ants, and a pile of food some way off.
void add_colony(World *world, Point nest, int ants, Point food, int loads);

// Each of so many members, from 1, scatters a few animals, gives them a waypoint, and steers one.
void add_players(World *world, int count, Random *random);

// Makes a set of genes heritable in every species.
void add_genes(World *world, unsigned genes, float spread);

// Gives the world a disease that lasts so long, and so many cases of it.
void add_epidemic(World *world, float transmission, int seconds, int cases);

// Ends the program if the edit is refused.
void apply(World *world, const Command *edit);
PRINTF_LIKE(2)
void apply_json(World *world, const char *format, ...); // As support/commands.h has it.

// Both return the new animal's index. One that is still faces along x.
int add_animal(World *world, Species species, Point at, Point velocity);
int add_still(World *world, Species species, float x, float y);

void freeze(World *world, Species species); // So that it stays where it is put.
void add_group(World *world, Species species, int count, Point at, float radius);
void add_obstacle(World *world, ObstacleKind kind, Point at);
void set_param(World *world, Species species, Param param, float value);
void set_habitat(World *world, Species species, Biome biome, Habitat habitat, float value);
void set_model(World *world, int model);
void paint(World *world, Biome biome, float size, Path path);
void set_waypoint(World *world, Species species, Point at);
void set_foraging(World *world, bool on, float regrowth); // NAN leaves regrowth as it is.

void run_with(Stepper *stepper, World *world, int ticks);
void run_ticks(World *world, int ticks);
void run_seconds(World *world, int seconds);
Inspection inspect(const World *world, int index);

Point position_of(const World *world, int index);
Biome biome_under(const World *world, int index);
float speed_of(const World *world, int index);
float distance_to(const World *world, int index, Point point);
int count_species(const World *world, Species species);
int count_herds(const World *world);
int herd_size_of(const World *world, int index);
bool anyone_inside_an_obstacle(const World *world);

// One edit of any kind, which the world may refuse. Parameters are often at their limits.
void apply_random_edit(World *world, Random *random);
