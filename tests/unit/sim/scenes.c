#include "scenes.h"

#include <stdio.h>

#include "common/memory.h"
#include "sim/clearance.h"
#include "sim/space.h"
#include "support/commands.h"
#include "terrain/landscape.h"

World flat_world(uint64_t seed, int size, Biome biome, Edge edge) {
    World world = world_new(seed, ground_new(size, DEFAULT_RELIEF, biome));
    world.settings.edge = edge;
    return world;
}

World sloping_world(uint64_t seed, int size, Biome biome, float slope) {
    Ground ground = ground_new(size, slope * (float)(size - 1), biome);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            ground_set_height(&ground, x, y, x * MAX_HEIGHT / (size - 1));
    ground_seal(&ground);
    return world_new(seed, ground);
}

World hilly_world(uint64_t seed, int size, Edge edge) {
    Point *waves = NEW(Point, size);
    for (int i = 0; i < size; i++)
        waves[i] = maths_direction(i / 512.0);
    World world = flat_world(seed, size, BIOME_GRASS, edge);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            float height = (1 + waves[x].x * waves[y].y) / 2;
            int patch = (int)(maths_hash(x / 48, y / 48) % 12);
            ground_set_height(&world.ground, x, y, (int)(height * MAX_HEIGHT));
            ground_set_biome(&world.ground, x, y, patch < BIOME_COUNT ? patch : BIOME_GRASS);
        }
    }
    ground_seal(&world.ground);
    free(waves);
    return world;
}

World landscape_world(uint64_t seed, const char *name) {
    Heightmap map = landscape_generate(vocabulary_find(&landscape_words, name), 512);
    World world = world_new(seed, ground_from_heightmap(&map, DEFAULT_RELIEF, BIOME_GRASS));
    heightmap_free(&map);
    set_model(&world, 2);
    return world;
}

static Point random_point(const World *world, Random *random) {
    Point at;
    at.x = random_between(random, 0, (float)world->ground.size);
    at.y = random_between(random, 0, (float)world->ground.size);
    return at;
}

static const int percent[FIRST_SPECIES] = {35, 8, 2, 25, 15, 15};

static void add_obstacles(World *world, int count) {
    Random random = {world->seed};
    for (int i = 0; i < count; i++)
        add_obstacle(world, i % OBSTACLE_KIND_COUNT, random_point(world, &random));
}

void populate_food_web(World *world, int animals, int species_count) {
    add_obstacles(world, animals / 20);
    for (Species species = FIRST_SPECIES; species < species_count; species++)
        apply_json(world, "{'cmd':'species','name':'kind-%d','like':'%s'}", species,
                   usual(species % FIRST_SPECIES)->name);
    SpeciesInfo *all = world->settings.species;
    for (Species species = 0; species < species_count; species++)
        memset(all[species].relations, 0, sizeof all[species].relations);
    Random random = {world->seed};
    for (Species species = 0; species < species_count; species++) {
        for (Species other = 0; other < species_count; other++) {
            bool eats = random_below(&random, 10) == 0;
            species_relate(&all[species], RELATION_EATS, other, eats);
            species_relate(&all[other], RELATION_FLEES, species, eats);
            species_relate(&all[species], RELATION_FOLLOWS, other, random_below(&random, 40) == 0);
        }
        int like = species % FIRST_SPECIES, copies = divide_up(species_count - like, FIRST_SPECIES);
        apply_json(world, "{'cmd':'scatter','species':'%s','count':%d}", all[species].name,
                   divide_up(animals * percent[like], 100 * copies));
    }
}

void apply_json(World *world, const char *format, ...) {
    va_list args;
    va_start(args, format);
    Command edit = parse_list(format, args);
    va_end(args);
    apply(world, &edit);
    command_free(&edit);
}

void populate(World *world, int animals) {
    add_obstacles(world, animals / 20);
    for (int species = 0; species < FIRST_SPECIES; species++)
        apply(world, EDIT_OF(species, CMD_SCATTER, .count = animals * percent[species] / 100));
}

void apply(World *world, const Command *edit) {
    Error err;
    if (!edit_check(world, edit, &err)) {
        fprintf(stderr, "An edit was refused: %s\n", err.message);
        abort();
    }
    edit_apply(world, edit);
}

int add_animal(World *world, Species species, Point at, Point velocity) {
    apply(world,
          EDIT_OF(species, CMD_SPAWN, .x = at.x, .y = at.y, .vx = velocity.x, .vy = velocity.y));
    return world->animals.count - 1;
}

int add_still(World *world, Species species, float x, float y) {
    int index = add_animal(world, species, (Point){x, y}, (Point){1, 0});
    world->animals.vx[index] = 0;
    return index;
}

void freeze(World *world, Species species) {
    set_param(world, species, PARAM_MAX_VELOCITY, 0);
}

void add_group(World *world, Species species, int count, Point at, float radius) {
    apply(world,
          EDIT_OF(species, CMD_SPAWN, .x = at.x, .y = at.y, .count = count, .radius = radius));
}

void add_obstacle(World *world, ObstacleKind kind, Point at) {
    apply(world, EDIT(CMD_OBSTACLE, .obstacle = kind, .x = at.x, .y = at.y));
}

void set_param(World *world, Species species, Param param, float value) {
    apply(world, EDIT_OF(species, CMD_SET, .param = param, .value = value));
}

void set_habitat(World *world, Species species, Biome biome, Habitat habitat, float value) {
    Command edit = *EDIT_OF(species, CMD_HABITAT, .biome = biome);
    edit.habitat[habitat] = value;
    apply(world, &edit);
}

void set_model(World *world, int model) {
    apply(world, EDIT(CMD_MODEL, .model = model));
}

void paint(World *world, Biome biome, float size, Path path) {
    apply(world, EDIT(CMD_PAINT, .biome = biome, .size = size, .path = path));
}

void add_fences(World *world, int count, Random *random) {
    for (int goal = features_count(&world->features, FEATURE_FENCES) + count;
         features_count(&world->features, FEATURE_FENCES) < goal;) {
        Point from = random_point(world, random), way = maths_direction(random_unit(random));
        Command *edit =
            EDIT(CMD_FENCE, .path = PATH(from, {from.x + 30 * way.x, from.y + 30 * way.y}));
        if (edit_check(world, edit, &(Error){0}))
            edit_apply(world, edit);
    }
}

void add_genes(World *world, unsigned genes, float spread) {
    for (Species species = 0; species < world->settings.species_count; species++)
        for (unsigned left = genes; left; left &= left - 1)
            apply_json(world, "{'cmd':'inherit','species':'%s','param':'%s','spread':%g}",
                       world_species(world, species)->name,
                       gene_info[__builtin_ctz(left)].word.name, spread);
}

void add_epidemic(World *world, float transmission, int seconds, int cases) {
    apply_json(world, "{'cmd':'disease','transmission':%g,'duration':%d,'lethality':0.1}",
               transmission, seconds);
    apply_json(world, "{'cmd':'infect','count':%d}", cases);
}

void add_players(World *world, int count, Random *random) {
    for (int member = 1; member <= count; member++) {
        const char *species = usual(member % FIRST_SPECIES)->name;
        uint32_t x = random_below(random, MIN_WORLD_SIZE), y = random_below(random, MIN_WORLD_SIZE);
        apply_json(world, "{'cmd':'scatter','species':'%s','count':3,'owner':%d}", species, member);
        apply_json(world, "{'cmd':'waypoint','species':'%s','x':%u,'y':%u,'mine':true,'owner':%d}",
                   species, x, y, member);
        apply_json(world, "{'cmd':'take','species':'%s','owner':%d}", species, member);
        apply_json(world, "{'cmd':'steer','x':%u,'y':%u,'owner':%d}", y, x, member);
    }
}

void add_colony(World *world, Point nest, int ants, Point food, int loads) {
    for (int i = world->obstacles.count - 1; i >= 0; i--) {
        const Obstacle *it = &world->obstacles.items[i];
        if (clearance_is_inside(space_of(world), it, nest, 0) ||
            clearance_is_inside(space_of(world), it, food, 0))
            apply(world, EDIT(CMD_ERASE, .path = PATH(it->at), .obstacle_id = it->id));
    }
    apply(world, EDIT(CMD_NEST, .x = nest.x, .y = nest.y));
    apply(world, EDIT(CMD_FOOD, .x = food.x, .y = food.y, .amount = loads));
    apply(world, EDIT_OF(SPECIES_ANT, CMD_SPAWN, .x = nest.x, .y = nest.y, .count = ants));
}

void set_waypoint(World *world, Species species, Point at) {
    apply(world, EDIT_OF(species, CMD_WAYPOINT, .x = at.x, .y = at.y));
}

void set_foraging(World *world, bool on, float regrowth) {
    apply(world, EDIT(CMD_FORAGING, .on = on, .regrowth = regrowth));
}

void run_with(Stepper *stepper, World *world, int ticks) {
    for (int i = 0; i < ticks; i++)
        if (!stepper_step(stepper, world, NULL))
            abort();
}

void run_ticks(World *world, int ticks) {
    Stepper *stepper = stepper_new(1, PATH_BEST);
    run_with(stepper, world, ticks);
    stepper_free(stepper);
}

void run_seconds(World *world, int seconds) {
    run_ticks(world, seconds * TICKS_PER_SECOND);
}

Inspection inspect(const World *world, int index) {
    Stepper *stepper = stepper_new(1, PATH_BEST);
    Inspection inspection = stepper_inspect(stepper, world, index);
    stepper_free(stepper);
    return inspection;
}

Point position_of(const World *world, int index) {
    return (Point){world->animals.x[index], world->animals.y[index]};
}

Biome biome_under(const World *world, int index) {
    return ground_biome(&world->ground, (int)world->animals.x[index], (int)world->animals.y[index]);
}

float speed_of(const World *world, int index) {
    const Animals *animals = &world->animals;
    return hypotf(hypotf(animals->vx[index], animals->vy[index]), animals->vz[index]);
}

float distance_to(const World *world, int index, Point point) {
    return sqrtf(space_distance_squared(space_of(world), position_of(world, index), point));
}

int count_species(const World *world, Species species) {
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        count += world->animals.species[i] == species;
    return count;
}

int count_herds(const World *world) {
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        count += world->animals.herd[i] == world->animals.id[i];
    return count;
}

int herd_size_of(const World *world, int index) {
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        count += world->animals.herd[i] == world->animals.herd[index];
    return count;
}

bool anyone_inside_an_obstacle(const World *world) {
    for (int n = 0; n < world->obstacles.count; n++) {
        const Obstacle *obstacle = &world->obstacles.items[n];
        for (int i = 0; i < world->animals.count; i++)
            if (species_is(world_species(world, world->animals.species[i]), TRAIT_WALKS) &&
                distance_to(world, i, obstacle->at) < obstacle_info[obstacle->kind].radius)
                return true;
    }
    return false;
}

static float random_value(float min, float max, bool whole, Random *random) {
    float between = random_between(random, min, max);
    float values[] = {min, max, whole ? floorf(between) : between};
    return values[random_below(random, COUNT_OF(values))];
}

void apply_random_edit(World *world, Random *random) {
    static const CommandKind kinds[] = {
        CMD_SPAWN,    CMD_SPAWN,   CMD_SCATTER, CMD_OBSTACLE,  CMD_OBSTACLE, CMD_OBSTACLE,
        CMD_PAINT,    CMD_FILL,    CMD_SCULPT,  CMD_ERASE,     CMD_WAYPOINT, CMD_CLEAR_WAYPOINT,
        CMD_SET,      CMD_SET,     CMD_SET,     CMD_SET,       CMD_SET,      CMD_EDGE,
        CMD_FORAGING, CMD_HABITAT, CMD_HABITAT, CMD_NEWCOMERS, CMD_MODEL,    CMD_FENCE,
        CMD_FENCE,    CMD_GATE,    CMD_ZONE,    CMD_NEST,      CMD_FOOD};
    CommandKind kind = kinds[random_below(random, COUNT_OF(kinds))];
    Point points[3];
    points[0] = random_point(world, random);
    points[1] = random_point(world, random);
    points[2] = random_point(world, random);
    if (random_below(random, 4) == 0) // On an edge.
        points[0].x = (float)(random_below(random, 2) * world->ground.size);

    Command edit =
        *EDIT(kind, .x = points[0].x, .y = points[0].y, .path = {points, kind == CMD_ZONE ? 3 : 2},
              .name = "Pen", .width = 150, .amount = 3);
    name_species((int)random_below(random, SPECIES_ANT + 1), &edit);
    edit.obstacle = (int)random_below(random, OBSTACLE_KIND_COUNT);
    edit.biome = (int)random_below(random, BIOME_COUNT);
    edit.shape = (int)random_below(random, SHAPE_COUNT);
    edit.sculpt = (int)random_below(random, SCULPT_MODE_COUNT);
    edit.edge = (int)random_below(random, EDGE_COUNT);
    edit.param = (int)random_below(random, PARAM_COUNT);
    const ParamInfo *info = &param_info[edit.param];
    edit.value = random_value(info->min, info->max, info->whole, random);
    Habitat habitat = random_below(random, HABITAT_COUNT);
    edit.habitat[habitat] =
        random_value(habitat_info[habitat].min, habitat_info[habitat].max, false, random);
    edit.model = random_below(random, 4) ? LATEST_MODEL : FIRST_MODEL;
    edit.count = 1 + random_below(random, 20);
    edit.radius = (float)random_below(random, 3) * 30;
    edit.size = (float)random_below(random, 3) * 20;
    edit.on = random_below(random, 4);
    edit.regrowth = random_between(random, MIN_REGROWTH, MAX_REGROWTH);
    Error err;
    if (edit_check(world, &edit, &err))
        edit_apply(world, &edit);
}
