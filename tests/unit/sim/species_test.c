// Species as data: the built-in files, and worlds whose species and relations are not the usual
// ones.
#include "scenes.h"

#include "support/test.h"

// A copy of one of the first species, with no relations.
static Species add_species(World *world, const char *name, Species like) {
    Settings *settings = &world->settings;
    Species added = settings->species_count++;
    settings->species[added] = (SpeciesInfo){.stand_in = like,
                                             .traits = usual(like)->traits,
                                             .mass = usual(like)->mass,
                                             .size = usual(like)->size};
    TEXT_COPY(settings->species[added].name, name);
    memcpy(settings->params[added], settings->params[like], sizeof settings->params[added]);
    memcpy(settings->habitats[added], settings->habitats[like], sizeof settings->habitats[added]);
    return added;
}

static void spawn_one(World *world, const char *species, float x, float y) {
    Command *spawn = EDIT(CMD_SPAWN, .x = x, .y = y, .vx = 1, .vy = 0);
    TEXT_COPY(spawn->species, species);
    apply(world, spawn);
}

static World empty_world(void) {
    return world_new(1, ground_new(512, DEFAULT_RELIEF, BIOME_GRASS));
}

START_TEST(every_built_in_species_makes_a_sound_world_in_every_model) {
    Error err;
    for (int model = FIRST_MODEL; model <= LATEST_MODEL; model++) {
        World world = empty_world();
        world.settings = settings_initial(model);
        ck_assert(settings_have_usual_species(&world.settings));
        for (int i = 0; i < builtin_words()->count; i++)
            spawn_one(&world, builtin_at(i)->word.name, 50 + 20 * (float)i, 100);
        ck_assert_int_eq(world.settings.species_count, builtin_words()->count);
        run_ticks(&world, 30);
        ck_ok(world_check(&world, &err));
        world_free(&world);
    }
}

START_TEST(a_hunter_of_its_own_kind_eats_another_and_never_itself) {
    World world = empty_world();
    Species wolf = add_species(&world, "wolf", SPECIES_FOX);
    world.settings.species[wolf].relations[RELATION_EATS] = species_bit(wolf);
    world.settings.params[wolf][PARAM_HUNGER_THRESHOLD] = 0;
    spawn_one(&world, "wolf", 200, 200);
    spawn_one(&world, "sheep", 240, 200);
    run_ticks(&world, 300);
    ck_assert_int_eq(world.animals.count, 2);
    spawn_one(&world, "wolf", world.animals.x[0] + 30 * world.animals.heading_x[0],
              world.animals.y[0] + 30 * world.animals.heading_y[0]);
    run_ticks(&world, 900);
    ck_assert_int_eq(world.animals.count, 2);
    ck_assert_int_eq(world.tallies[wolf].deaths[DEATH_EATEN], 1);
    world_free(&world);
}

START_TEST(a_follower_keeps_up_with_its_leader) {
    World world = empty_world();
    Species egret = add_species(&world, "egret", SPECIES_FLAMINGO);
    world.settings.species[egret].relations[RELATION_FOLLOWS] =
        _i ? species_bit(SPECIES_ELEPHANT) : 0;
    spawn_one(&world, "elephant", 100, 250);
    spawn_one(&world, "egret", 70, 260);
    run_ticks(&world, 600);
    float gap =
        hypotf(world.animals.x[0] - world.animals.x[1], world.animals.y[0] - world.animals.y[1]);
    ck_assert_msg((gap < 45) == _i, "they are %f apart", gap);
    world_free(&world);
}

START_TEST(the_hash_covers_a_new_species_and_a_relation) {
    World world = empty_world();
    uint64_t plain = world_hash(&world);
    world.settings.species[SPECIES_ELEPHANT].relations[RELATION_FLEES] = species_bit(SPECIES_FOX);
    ck_assert_uint_ne(world_hash(&world), plain);
    world.settings = settings_initial(FIRST_MODEL);
    ck_assert_uint_eq(world_hash(&world), plain);
    Species wolf = add_species(&world, "wolf", SPECIES_FOX);
    uint64_t with_wolves = world_hash(&world);
    world.settings.params[wolf][PARAM_MAX_VELOCITY]++;
    ck_assert(with_wolves != plain && world_hash(&world) != with_wolves);
    Error err;
    ck_refused(edit_check(&world, &(Command){CMD_SCATTER, "goat"}, &err),
               "cannot be \"goat\": use sheep, elephant, fox, penguin, flamingo, swallow");
    ck_assert(strstr(err.message, "wolf"));
    world_free(&world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_built_in_species_makes_a_sound_world_in_every_model);
    tcase_add_test(tests, a_hunter_of_its_own_kind_eats_another_and_never_itself);
    tcase_add_loop_test(tests, a_follower_keeps_up_with_its_leader, 0, 2);
    tcase_add_test(tests, the_hash_covers_a_new_species_and_a_relation);
}
