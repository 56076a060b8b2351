// Species as data: the built-in files, and worlds whose species and relations are not the usual
// ones.
#include "scenes.h"

#include "common/memory.h"
#include "common/upkeep.h"
#include "support/commands.h"
#include "support/test.h"

static Species named(const World *world, const char *name) {
    return settings_find_species(&world->settings, name);
}

// A copy of one of the first species, with no relations.
static Species add_species(World *world, const char *name, Species like) {
    apply_json(world, "{'cmd':'species','name':'%s','like':'%s'}", name, usual(like)->name);
    Species added = named(world, name);
    memset(world->settings.species[added].relations, 0, sizeof(SpeciesSet[RELATION_COUNT]));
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

#define ck_edit_refused(world, json, words) ck_refused(offer(world, parse(json), &err), words)

static bool offer(World *world, Command edit, Error *err) {
    bool fits = edit_check(world, &edit, err);
    if (fits)
        edit_apply(world, &edit);
    command_free(&edit);
    return fits;
}

START_TEST(a_new_species_is_a_copy_with_its_relations_both_ways) {
    World world = empty_world();
    apply_json(&world, "{'cmd':'set','species':'fox','param':'noise','value':0.5}");
    apply_json(&world, "{'cmd':'species','name':'wolf','like':'fox'}");
    apply_json(&world, "{'cmd':'species','name':'goat','like':'sheep'}");
    Species wolf = named(&world, "wolf"), goat = named(&world, "goat");
    const Settings *settings = &world.settings;
    ck_assert_mem_eq(settings->params[wolf], settings->params[SPECIES_FOX],
                     sizeof(float[PARAM_COUNT]));
    ck_assert_uint_eq(settings->species[wolf].relations[RELATION_EATS],
                      species_bit(SPECIES_SHEEP) | species_bit(SPECIES_PENGUIN) |
                          species_bit(goat));
    ck_assert_uint_eq(settings->species[goat].relations[RELATION_FLEES],
                      species_bit(SPECIES_FOX) | species_bit(wolf));
    ck_assert_float_eq(upkeep_paid(settings, goat),
                       settings->params[SPECIES_SHEEP][PARAM_METABOLISM]);
    world_free(&world);
}

START_TEST(a_clash_a_full_world_and_living_animals_each_get_an_answer) {
    World world = empty_world();
    Error err;
    apply_json(&world, "{'cmd':'species','name':'wolf','like':'fox'}");
    ck_edit_refused(&world, "{'cmd':'species','name':'Wolf','like':'sheep'}", "already a species");
    ck_edit_refused(&world, "{'cmd':'species','name':'fox','like':'sheep'}", "already a species");
    ck_edit_refused(&world, "{'cmd':'species','name':'fox','size':30}", "built in");
    ck_edit_refused(&world, "{'cmd':'species','name':'yak'}", "what it is \"like\"");
    ck_edit_refused(&world, "{'cmd':'species','name':'yak','like':'ox'}", "\"like\" cannot be");
    ck_edit_refused(&world, "{'cmd':'species','name':'7up','like':'fox'}", "with a letter");
    ck_edit_refused(&world, "{'cmd':'relation','species':'wolf','other':'fox'}", "needs \"eats\"");
    ck_edit_refused(&world, "{'cmd':'remove_species','species':'fox'}", "in every world");
    apply_json(&world, "{'cmd':'scatter','species':'wolf','count':3}");
    ck_edit_refused(&world, "{'cmd':'remove_species','species':'wolf'}", "has 3 living animals");

    for (int i = world.settings.species_count; i < MAX_SPECIES; i++)
        apply_json(&world, "{'cmd':'species','name':'kind-%d','like':'sheep'}", i);
    ck_edit_refused(&world, "{'cmd':'species','name':'yak','like':'sheep'}", "at most 64 species");
    ck_assert_int_eq(err.code, ERROR_FULL);
    apply_json(&world, "{'cmd':'remove_species','species':'wolf','erase':true}");
    apply_json(&world, "{'cmd':'species','name':'yak','like':'elephant'}");
    ck_assert_int_eq(named(&world, "yak"), FIRST_SPECIES);
    ck_assert_int_eq(world.animals.count + (int)world.spawned[FIRST_SPECIES], 0);
    ck_assert(
        !species_relates(world_species(&world, SPECIES_SHEEP), RELATION_FLEES, FIRST_SPECIES));
    ck_ok(world_check(&world, &err));
    world_free(&world);
}

static const char *const luxuries[] = {"'size':24", "'top_speed':36", "'sight':120",
                                       "'flies':true"};

// On bare rock and standing still, so that nothing but its upkeep tells.
static double energy_used(const char *design) {
    World world = flat_world(1, 256, BIOME_ROCK, EDGE_WRAP);
    apply_json(&world, "{'cmd':'species','name':'hare','like':'sheep',%s}", design);
    apply_json(&world, "{'cmd':'set','species':'hare','param':'effort-cost','value':0}");
    apply_json(&world, "{'cmd':'foraging','on':true}");
    apply_json(&world, "{'cmd':'set','species':'hare','param':'birth-rate','value':0}");
    spawn_one(&world, "hare", 100, 100);
    double before = world.animals.energy[0];
    run_seconds(&world, 10);
    double used = before - world.animals.energy[0];
    ck_assert_double_eq_tol(used, 10 * upkeep_paid(&world.settings, FIRST_SPECIES), 0.01);
    world_free(&world);
    return used;
}

START_TEST(nothing_is_free) {
    double plain = energy_used("'colour':'red'");
    ck_assert_double_eq_tol(plain, 6, 0.01);
    ck_assert_double_gt(energy_used(luxuries[_i]), 1.2 * plain);
}

START_TEST(a_design_costs_and_feeds_the_same_whatever_it_starts_from) {
    World world = empty_world();
    set_model(&world, LATEST_MODEL);
    apply_json(&world,
               "{'cmd':'species','name':'newt','like':'%s','home':'sand','grazes':true,"
               "'flies':false,'size':10,'top_speed':20,'sight':50}",
               usual(_i)->name);
    Species newt = FIRST_SPECIES;
    const Settings *settings = &world.settings;
    const float *params = settings->params[newt];
    ck_assert_float_eq_tol(upkeep_paid(settings, newt),
                           upkeep_of(&settings->species[newt], params).total, 1e-5);
    ck_assert_int_eq(settings_home(settings, newt), BIOME_SAND);
    ck_assert_float_eq_tol(
        settings->habitats[newt][HABITAT_FOOD][BIOME_SAND] * params[PARAM_FOOD_VALUE], 15, 1e-4);
    ck_assert_float_eq_tol(settings->species[newt].mass, 1.5 * 10 / 12, 1e-4);
    ck_assert(species_relates(&settings->species[SPECIES_FOX], RELATION_EATS, newt));
    world_free(&world);
}

static const struct {
    const char *hunter, *prey;
} hunts[] = {{"fox", "swallow"}, {"swallow", "sheep"}, {"penguin", "fox"}, {"sheep", "sheep"}};

START_TEST(any_species_may_eat_any_other) {
    World world = empty_world();
    const char *hunter = hunts[_i].hunter, *prey = hunts[_i].prey;
    apply_json(&world,
               "{'cmd':'relation','species':'fox','other':'penguin','eats':false,'feared':true}");
    apply_json(&world, "{'cmd':'relation','species':'%s','other':'%s','eats':true}", hunter, prey);
    apply_json(&world, "{'cmd':'set','species':'%s','param':'hunger-threshold','value':0}", hunter);
    spawn_one(&world, hunter, 200, 200);
    spawn_one(&world, prey, 230, 200);
    run_seconds(&world, 40);
    ck_assert_uint_eq(world.tallies[named(&world, hunter)].kills[named(&world, prey)] > 0, 1);
    world_free(&world);
}

static int ticks_to_bring_down(int size) {
    int ticks = 0;
    for (int seed = 1; seed <= 20; seed++) {
        World world = flat_world(seed, 256, BIOME_GRASS, EDGE_WRAP);
        apply_json(&world, "{'cmd':'species','name':'ox','like':'sheep','size':%d}", size);
        apply_json(&world, "{'cmd':'set','species':'ox','param':'max-velocity','value':0}");
        set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0);
        spawn_one(&world, "fox", 100, 100);
        spawn_one(&world, "ox", 125, 100);
        Stepper *stepper = stepper_new(1, PATH_BEST);
        for (; world.animals.count == 2; ticks++)
            run_with(stepper, &world, 1);
        stepper_free(stepper);
        world_free(&world);
    }
    return ticks / 20;
}

START_TEST(larger_prey_takes_longer_to_bring_down) {
    ck_assert_int_le(ticks_to_bring_down(10), 30);
    ck_assert_int_ge(ticks_to_bring_down(20), 60);
}

START_TEST(any_history_of_designs_is_sound_and_repeats) {
    World worlds[] = {hilly_world(_i, 256, _i % 2 ? EDGE_WRAP : EDGE_BOUNCE), {0}};
    set_model(&worlds[0], FIRST_MODEL + _i / 2 % 2);
    set_foraging(&worlds[0], true, NAN);
    populate(&worlds[0], 100);
    worlds[1] = world_copy(&worlds[0]);
    Stepper *steppers[] = {stepper_new(1, PATH_BEST), stepper_new(1, PATH_SCALAR)};
    for (int round = 0; round < 150; round++) {
        for (int i = 0; i < 2; i++) {
            Error err;
            offer(&worlds[i], random_design(&(Random){maths_hash(_i, round)}), &err);
            if (!world_check(&worlds[i], &err) || anyone_inside_an_obstacle(&worlds[i]))
                ck_abort_msg("In round %d: %s", round, err.message);
            run_with(steppers[i], &worlds[i], 2);
        }
        ck_assert_uint_eq(world_hash(&worlds[0]), world_hash(&worlds[1]));
    }
    for (int i = 0; i < 2; i++) {
        stepper_free(steppers[i]);
        world_free(&worlds[i]);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_new_species_is_a_copy_with_its_relations_both_ways);
    tcase_add_test(tests, a_clash_a_full_world_and_living_animals_each_get_an_answer);
    tcase_add_loop_test(tests, nothing_is_free, 0, COUNT_OF(luxuries));
    tcase_add_loop_test(tests, a_design_costs_and_feeds_the_same_whatever_it_starts_from, 0,
                        FIRST_SPECIES);
    tcase_add_loop_test(tests, any_species_may_eat_any_other, 0, COUNT_OF(hunts));
    tcase_add_test(tests, larger_prey_takes_longer_to_bring_down);
    tcase_add_loop_test(tests, any_history_of_designs_is_sound_and_repeats, 0, 8);
    tcase_add_test(tests, every_built_in_species_makes_a_sound_world_in_every_model);
    tcase_add_test(tests, a_hunter_of_its_own_kind_eats_another_and_never_itself);
    tcase_add_loop_test(tests, a_follower_keeps_up_with_its_leader, 0, 2);
    tcase_add_test(tests, the_hash_covers_a_new_species_and_a_relation);
}
