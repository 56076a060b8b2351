// Copying, hashing, checking and completing a world.
#include <string.h>

#include "scenes.h"
#include "support/test.h"

enum { FOX = 10, SWALLOW = 11 }; // Indexes. Ten sheep of one herd come first.

static World world;
static Error err;

static void set_up(void) {
    world = flat_world(1, 256, BIOME_GRASS, EDGE_BOUNCE);
    add_group(&world, SPECIES_SHEEP, 10, (Point){150, 100}, 15);
    add_still(&world, SPECIES_FOX, 60, 100);
    add_still(&world, SPECIES_SWALLOW, 60, 100);
    add_obstacle(&world, OBSTACLE_TREE, (Point){20, 20});
    add_obstacle(&world, OBSTACLE_BUSH, (Point){50, 20});
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0);
    run_ticks(&world, 10);
}

static void tear_down(void) {
    world_free(&world);
}

START_TEST(a_copy_is_equal_and_independent) {
    uint64_t hash = world_hash(&world);
    World copy = world_copy(&world);
    ck_assert_uint_eq(world_hash(&copy), hash);
    apply(&copy, EDIT(CMD_FILL, .biome = BIOME_ICE));
    apply(&copy, EDIT(CMD_ERASE, .size = 0, .path = PATH({20, 20})));
    run_ticks(&copy, 1);
    world_free(&copy);
    ck_assert_uint_eq(world_hash(&world), hash);
}
END_TEST

static void assert_hashed(void *byte) {
    uint64_t hash = world_hash(&world);
    *(uint8_t *)byte ^= 1;
    ck_assert_uint_ne(world_hash(&world), hash);
    *(uint8_t *)byte ^= 1;
}

START_TEST(the_hash_covers_everything) {
    Column columns[ANIMAL_COLUMNS];
    animals_columns(&world.animals, 0, columns);
    uint64_t unowned = world_hash(&world);
    world.animals.owner[SWALLOW] = world.animals.founder[SWALLOW] = 1; // But for who made it.
    ck_assert_uint_eq(world_hash(&world), unowned);
    for (int i = 0; i < ANIMAL_COLUMNS; i++)
        if (columns[i].items != world.animals.owner && columns[i].items != world.animals.founder)
            assert_hashed((char *)columns[i].items + SWALLOW * columns[i].item_size);
    assert_hashed(&world.seed);
    assert_hashed(&world.tick);
    assert_hashed(&world.last_animal);
    assert_hashed(&world.last_obstacle);
    assert_hashed(&world.spawned[SPECIES_SWALLOW]);
    assert_hashed(&world.tallies[SPECIES_SWALLOW].births);
    assert_hashed(&world.tallies[SPECIES_SWALLOW].deaths[DEATH_ERASED]);
    assert_hashed(&world.tallies[SPECIES_SWALLOW].work_of_the_dead);
    assert_hashed(&world.ground.relief);
    assert_hashed(&world.settings.foraging);
    assert_hashed(&world.settings.regrowth);
    assert_hashed(&world.settings.edge);
    assert_hashed(&world.settings.params[SPECIES_SWALLOW][PARAM_NOISE]);
    assert_hashed(&world.settings.waypoints[SPECIES_FOX].placed);
    assert_hashed(&world.settings.waypoints[SPECIES_FOX].at.y);
    assert_hashed(&world.obstacles.items[1].at.y);
    uint64_t hash = world_hash(&world);
    apply(&world, EDIT(CMD_PAINT, .biome = BIOME_ICE, .size = 1, .path = PATH({255, 255})));
    ck_assert_uint_ne(world_hash(&world), hash);
    set_foraging(&world, true, NAN);
    run_ticks(&world, 1);
    assert_hashed(&world.pasture.data[world.pasture.size - 1]);
}
END_TEST

START_TEST(animals_are_found_by_id) {
    ck_assert_int_eq(animals_find(&(Animals){0}, 1), -1);
    animals_remove(&world.animals, (int[]){0, 4, 5, 11}, 4);
    static const int expected[] = {-1, -1, 0, 1, 2, -1, -1, 3, 4, 5, 6, 7, -1, -1};
    for (uint32_t id = 0; id < 14; id++)
        ck_assert_int_eq(animals_find(&world.animals, id), expected[id]);
    animals_resize(&world.animals, 100);
    ck_assert(world.animals.id[8] == 0 && world.animals.x[8] == 0 &&
              world.animals.random_key[99] == 0);
}
END_TEST

#define ASSERT_DAMAGE(field, value, words)                                                         \
    do {                                                                                           \
        __typeof__(world.field) sound = world.field;                                               \
        world.field = value;                                                                       \
        assert_damaged(words);                                                                     \
        world.field = sound;                                                                       \
    } while (0)

static void assert_damaged(const char *words) {
    ck_refused(world_check(&world, &err), words);
    ck_assert_int_eq(err.code, ERROR_DAMAGED);
}

START_TEST(the_check_finds_damaged_animals) {
    ck_ok(world_check(&world, &err));
    ASSERT_DAMAGE(animals.id[0], 0, "id out of order");
    ASSERT_DAMAGE(animals.id[3], 3, "id out of order");
    ASSERT_DAMAGE(last_animal, 11, "id out of order");
    ASSERT_DAMAGE(animals.species[9], FIRST_SPECIES, "species");
    ASSERT_DAMAGE(animals.x[2], 256, "Animal 3 has a position");
    ASSERT_DAMAGE(animals.y[2], NAN, "position");
    ASSERT_DAMAGE(animals.z[2], 1, "altitude");
    ASSERT_DAMAGE(animals.z[SWALLOW], 1000, "altitude");
    ASSERT_DAMAGE(animals.vx[2], INFINITY, "velocity");
    ASSERT_DAMAGE(animals.vz[2], 1, "velocity");
    ASSERT_DAMAGE(animals.heading_x[2], 2, "heading");
    ASSERT_DAMAGE(animals.hunger[FOX], -1, "hunger");
    ASSERT_DAMAGE(animals.energy_spent[2], NAN, "energy");
    ASSERT_DAMAGE(animals.herd[FOX], 99, "herd");
    ASSERT_DAMAGE(animals.herd[FOX], world.animals.herd[0], "herd");
    ASSERT_DAMAGE(animals.target[FOX], 99, "target");
    ASSERT_DAMAGE(animals.target[FOX], world.animals.id[SWALLOW], "target");
    ASSERT_DAMAGE(animals.target[0], 2, "target");
}
END_TEST

START_TEST(the_check_finds_other_damage) {
    ASSERT_DAMAGE(tick, -1, "tick");
    ASSERT_DAMAGE(ground.size, 100, "size");
    ASSERT_DAMAGE(ground.relief, NAN, "relief");
    ASSERT_DAMAGE(animals.count, MAX_ANIMALS, "more than");
    ASSERT_DAMAGE(settings.edge, EDGE_COUNT, "edge");
    ASSERT_DAMAGE(settings.params[SPECIES_FOX][PARAM_VIEW_ANGLE], 181, "fox's view-angle");
    ASSERT_DAMAGE(settings.params[SPECIES_FOX][PARAM_DANGER_ZONE], 14, "danger-zone");
    ASSERT_DAMAGE(settings.waypoints[SPECIES_FOX].at.x, NAN, "waypoint");
    ASSERT_DAMAGE(obstacles.items[1].id, 1, "order");
    ASSERT_DAMAGE(obstacles.items[1].kind, OBSTACLE_KIND_COUNT, "kind");
    ASSERT_DAMAGE(obstacles.items[1].at.y, 257, "outside");
}
END_TEST

// Whatever the check lets through, the step can take.
START_TEST(a_flipped_bit_is_refused_or_harmless) {
    Random random = {_i};
    int accepted = 0;
    for (int round = 0; round < 500; round++) {
        World copy = world_copy(&world);
        Column columns[ANIMAL_COLUMNS];
        animals_columns(&copy.animals, 0, columns);
        Column column = columns[random_below(&random, ANIMAL_COLUMNS)];
        uint32_t bit = random_below(&random, 8 * column.item_size * copy.animals.count);
        ((uint8_t *)column.items)[bit / 8] ^= 1 << bit % 8;
        if (world_check(&copy, &err)) {
            run_ticks(&copy, 6);
            ck_ok(world_check(&copy, &err));
            accepted++;
        }
        world_free(&copy);
    }
    ck_assert(accepted > 100 && accepted < 450);
}
END_TEST

START_TEST(completing_a_whole_world_changes_nothing) {
    uint64_t hash = world_hash(&world);
    world_complete(&world);
    ck_assert_uint_eq(world_hash(&world), hash);
}
END_TEST

START_TEST(a_recorded_frame_is_completed) {
    Animals *animals = &world.animals;
    int gone = animals_find(animals, animals->herd[0]);
    animals->target[FOX] = animals->id[gone];
    animals_remove(animals, &gone, 1);
    for (int i = 0; i < animals->count; i++)
        animals->heading_x[i] = animals->heading_y[i] = (float)(animals->random_key[i] = 0);
    animals->x[0] = 256;
    animals->vx[0] = animals->vy[0] = animals->vx[1] = 0;
    animals->vy[1] = -110;
    world.last_animal = world.last_obstacle = 0;

    world_complete(&world);
    ck_ok(world_check(&world, &err));
    ck_assert_int_eq(herd_size_of(&world, 0), 9);
    ck_assert_uint_eq(animals->target[FOX - 1], 0);
    ck_assert_float_eq(animals->heading_y[1], -1);
    ck_assert(animals->random_key[0] != 0 && animals->random_key[0] != animals->random_key[1]);
}
END_TEST

START_TEST(an_empty_world_only_ages) {
    World empty = flat_world(1, 256, BIOME_GRASS, EDGE_WRAP);
    run_ticks(&empty, 20);
    World copy = world_copy(&empty);
    ck_assert_int_eq(copy.tick, 20);
    ck_assert_uint_eq(world_hash(&copy), world_hash(&empty));
    ck_ok(world_check(&copy, &err));
    world_free(&empty);
    world_free(&copy);
}
END_TEST

START_TEST(an_animal_is_found_whatever_gaps_there_are_in_the_ids) {
    Animals animals = {0};
    animals_resize(&animals, 1 + 7 * _i);
    Random random = {_i};
    uint32_t id = _i % 2 ? UINT32_MAX - 1000 : 0;
    for (int i = 0; i < animals.count; i++)
        animals.id[i] = id += 1 + random_below(&random, 1 + _i % 4);
    for (int i = 0; i < animals.count; i++) {
        ck_assert_int_eq(animals_find(&animals, animals.id[i]), i);
        if (i + 1 == animals.count || animals.id[i + 1] > animals.id[i] + 1)
            ck_assert_int_eq(animals_find(&animals, animals.id[i] + 1), -1);
    }
    ck_assert_int_eq(animals_find(&animals, 0), -1);
    ck_assert_int_eq(animals_find(&animals, UINT32_MAX), -1);
    animals_free(&animals);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_animal_is_found_whatever_gaps_there_are_in_the_ids, 0, 8);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_copy_is_equal_and_independent);
    tcase_add_test(tests, the_hash_covers_everything);
    tcase_add_test(tests, animals_are_found_by_id);
    tcase_add_test(tests, the_check_finds_damaged_animals);
    tcase_add_test(tests, the_check_finds_other_damage);
    tcase_add_loop_test(tests, a_flipped_bit_is_refused_or_harmless, 0, 2);
    tcase_add_test(tests, completing_a_whole_world_changes_nothing);
    tcase_add_test(tests, a_recorded_frame_is_completed);
    tcase_add_test(tests, an_empty_world_only_ages);
}
