// The rules and the ground's forces, in arrangements whose answer is known.
#include "scenes.h"
#include "support/test.h"

static float norm(Vector vector) {
    return hypotf(hypotf(vector.x, vector.y), vector.z);
}

START_TEST(separation_rises_from_the_comfort_zone) {
    static const float gaps[] = {14, 12, 9, 4.5F}, pushes[] = {0, 52.0F / 115, 1, 4};
    World world = flat_world(1, 256, BIOME_GRASS, EDGE_BOUNCE);
    set_param(&world, SPECIES_SHEEP, PARAM_SEPARATION, 0.2F);
    add_still(&world, SPECIES_SHEEP, 100, 100);
    add_still(&world, SPECIES_ELEPHANT, 100 + gaps[_i], 100);
    add_still(&world, SPECIES_SWALLOW, 100, 101);
    Vector request = inspect(&world, 0).asked[RULE_SEPARATE];
    ck_assert_float_eq_tol(request.x, -0.2F * pushes[_i], 1e-5F);
    ck_assert_float_eq(request.y, 0);
    world_free(&world);
}
END_TEST

START_TEST(two_on_one_entry_part) {
    World world = flat_world(_i, 256, BIOME_GRASS, EDGE_BOUNCE);
    add_still(&world, _i, 100, 100);
    add_still(&world, _i, 100, 100);
    world.animals.z[1] = world.animals.z[0];
    ck_assert_float_eq_tol(norm(inspect(&world, 0).asked[RULE_SEPARATE]), 1, 1e-5F);
    run_seconds(&world, 5);
    float level = distance_to(&world, 0, position_of(&world, 1));
    ck_assert_float_gt(hypotf(level, world.animals.z[0] - world.animals.z[1]), 8);
    world_free(&world);
}
END_TEST

START_TEST(an_urgent_rule_crowds_out_the_rest) {
    World world = flat_world(1, 256, BIOME_GRASS, EDGE_BOUNCE);
    add_still(&world, SPECIES_SHEEP, 100, 100);
    add_still(&world, SPECIES_FOX, 100, 60);
    set_waypoint(&world, SPECIES_SHEEP, (Point){100, 0});
    Inspection inspection = inspect(&world, 0);
    ck_assert_float_lt(inspection.asked[RULE_SEEK].y, -0.5F);
    ck_assert_float_eq(norm(inspection.used[RULE_SEEK]), 0);
    ck_assert_float_eq_tol(inspection.acceleration.y, 30, 1e-3F);
    world_free(&world);
}
END_TEST

START_TEST(an_inspection_adds_up_to_the_step) {
    World world = hilly_world(_i, 400, EDGE_WRAP);
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        set_param(&world, species, PARAM_MAX_VELOCITY, MAX_SPEED);
        set_param(&world, species, PARAM_NOISE, 0.4F);
        add_group(&world, species, 15, (Point){0, 0}, 120);
    }
    run_ticks(&world, 20);
    World next = world_copy(&world);
    run_ticks(&next, 1);
    for (int i = 0; i < world.animals.count; i++) {
        Inspection inspection = inspect(&world, i);
        Vector sum = {0};
        for (const Vector *used = inspection.used; used < inspection.used + RULE_COUNT; used++)
            sum = (Vector){sum.x + used->x, sum.y + used->y, sum.z + used->z};
        ck_assert_float_le(norm(sum), 1.0001F);

        Species species = world.animals.species[i];
        float strength =
            world.settings.params[species][PARAM_MAX_ACCELERATION] * usual(species)->mass;
        Point force = {sum.x * strength + inspection.terrain.x,
                       sum.y * strength + inspection.terrain.y};
        ck_assert_float_eq_tol(force.x * inspection.acceleration.y,
                               force.y * inspection.acceleration.x, 0.05F);
        ck_assert_float_eq_tol(next.animals.vx[i],
                               world.animals.vx[i] + inspection.acceleration.x / 30, 1e-4F);
    }
    world_free(&world);
    world_free(&next);
}
END_TEST

START_TEST(noise_is_sideways_and_held_for_a_while) {
    World world = flat_world(_i, 256, BIOME_GRASS, EDGE_BOUNCE);
    add_still(&world, SPECIES_SHEEP, 100, 100);
    ck_assert_float_eq(norm(inspect(&world, 0).asked[RULE_NOISE]), 0);
    set_param(&world, SPECIES_SHEEP, PARAM_NOISE, 0.5F);
    float previous = inspect(&world, 0).asked[RULE_NOISE].y, sum = 0;
    int changes = 0;
    for (world.tick = 1; world.tick <= 1600; world.tick++) {
        Vector request = inspect(&world, 0).asked[RULE_NOISE];
        ck_assert(request.x == 0 && fabsf(request.y) <= 0.5F);
        changes += request.y != previous;
        sum += previous = request.y;
    }
    ck_assert_int_eq(changes, 100);
    ck_assert_float_lt(fabsf(sum / 1600), 0.1F);
    world_free(&world);
}
END_TEST

START_TEST(one_pushed_straight_back_does_not_stall) {
    World world = flat_world(_i, 512, BIOME_GRASS, EDGE_BOUNCE);
    add_animal(&world, SPECIES_SHEEP, (Point){200, 100}, (Point){5, 0});
    add_animal(&world, SPECIES_FLAMINGO, (Point){200, 400}, (Point){10, 0});
    add_animal(&world, SPECIES_FLAMINGO, (Point){260, 400}, (Point){-10, 0});
    set_waypoint(&world, SPECIES_SHEEP, (Point){10, 100});
    run_seconds(&world, 10);
    ck_assert_float_lt(world.animals.vx[0], -4);
    ck_assert_float_gt(speed_of(&world, 1), 6);
    world_free(&world);
}
END_TEST

START_TEST(it_swerves_round_an_obstacle_dead_ahead) {
    World world = flat_world(_i, 512, BIOME_GRASS, EDGE_BOUNCE);
    add_obstacle(&world, OBSTACLE_BOULDER, (Point){256, 256});
    add_animal(&world, _i, (Point){190, 256}, (Point){5, 0});
    set_waypoint(&world, _i, (Point){500, 256});
    for (int tick = 0; tick < 40 * TICKS_PER_SECOND && world.animals.x[0] < 280; tick++) {
        run_ticks(&world, 1);
        ck_assert_float_gt(distance_to(&world, 0, (Point){256, 256}), 16.5F);
    }
    ck_assert_float_ge(world.animals.x[0], 280);
    world_free(&world);
}
END_TEST

START_TEST(grip_limits_acceleration) {
    World world = flat_world(1, 256, _i, EDGE_BOUNCE);
    set_param(&world, SPECIES_SHEEP, PARAM_MAX_ACCELERATION, 60);
    add_still(&world, SPECIES_SHEEP, 100, 100);
    run_ticks(&world, 1);
    static const float grips[BIOME_COUNT] = {1, 0.5F, 0.5F, 0.8F, 0.1F, 0.3F};
    ck_assert_float_eq_tol(world.animals.vx[0], 2 * grips[_i], 1e-5F);
    ck_assert_float_eq_tol(world.animals.x[0], 100 + 2 * grips[_i] / 30, 1e-4F);
    world_free(&world);
}
END_TEST

static float ground_force(Species species, Biome biome, float slope, float vx) {
    World world = sloping_world(1, 256, biome, slope);
    add_animal(&world, species, (Point){100, 100}, (Point){vx, 0});
    float force = inspect(&world, 0).terrain.x;
    world_free(&world);
    return force;
}

START_TEST(slopes_resist_climbing_most) {
    ck_assert_float_eq_tol(ground_force(SPECIES_SHEEP, BIOME_GRASS, 0.5F, 10), -15 - 20, 0.05F);
    ck_assert_float_eq_tol(ground_force(SPECIES_SHEEP, BIOME_GRASS, 0.5F, -10), 15 + 4, 0.05F);
    ck_assert_float_eq(ground_force(SPECIES_SHEEP, BIOME_ICE, 0.5F, 10), 0);
    ck_assert_float_eq(ground_force(SPECIES_SWALLOW, BIOME_SAND, 0.5F, 10), 0);
}
END_TEST

START_TEST(water_drags_towards_its_own_flow) {
    ck_assert_float_eq_tol(ground_force(SPECIES_SHEEP, BIOME_WATER, 0, 2), -30, 1e-3F);
    ck_assert_float_eq_tol(ground_force(SPECIES_SHEEP, BIOME_WATER, 0.125F, -7.5F), 0, 0.2F);
    ck_assert_float_eq_tol(ground_force(SPECIES_SHEEP, BIOME_WATER, 2, -15), 0, 0.01F);
    ck_assert_float_eq(ground_force(SPECIES_ELEPHANT, BIOME_WATER, 0.25F, 0), 0);
}
END_TEST

START_TEST(a_slope_shortens_the_step) {
    World world = sloping_world(1, 256, BIOME_ICE, 0.75F);
    add_animal(&world, SPECIES_SHEEP, (Point){100, 50}, (Point){15, 0});
    add_animal(&world, SPECIES_SHEEP, (Point){100, 150}, (Point){0, 15});
    run_seconds(&world, 1);
    ck_assert_float_eq_tol(world.animals.x[0], 112, 0.02F);
    ck_assert_float_eq_tol(world.animals.y[1], 165, 0.02F);
    world_free(&world);
}
END_TEST

START_TEST(no_drag_reverses_a_velocity) {
    World world = sloping_world(1, 256, _i, _i == BIOME_WATER ? 0 : 15);
    for (Species species = 0; species < SPECIES_SWALLOW; species++) {
        set_param(&world, species, PARAM_CRUISING_SPEED, 0);
        set_param(&world, species, PARAM_MAX_ACCELERATION, 300);
        set_param(&world, species, PARAM_DRAG_FACTOR, 100);
        set_param(&world, species, PARAM_VIEW_ANGLE, 0);
        add_animal(&world, species, (Point){50, 20 + 45 * (float)species}, (Point){2, 0});
        add_animal(&world, species, (Point){200, 40 + 45 * (float)species}, (Point){-2, 0});
    }
    for (int tick = 0; tick < 30; tick++) {
        run_ticks(&world, 1);
        for (int i = 0; i < world.animals.count; i++) {
            float way = i % 2 ? -1 : 1;
            ck_assert_float_ge(world.animals.vx[i] * way, 0);
            ck_assert_float_eq(world.animals.heading_x[i], way);
        }
    }
    world_free(&world);
}
END_TEST

static float energy_per_pixel(Biome biome, float slope) {
    World world = sloping_world(1, 256, biome, slope);
    add_animal(&world, SPECIES_SHEEP, (Point){50, 100}, (Point){5, 0});
    run_seconds(&world, 20);
    float energy = world.animals.energy_spent[0] / (world.animals.x[0] - 50);
    world_free(&world);
    return energy;
}

START_TEST(drag_and_climbing_cost_energy) {
    // It settles at 5 px/s on grass, against a drag of 1.5.
    ck_assert_float_eq_tol(energy_per_pixel(BIOME_GRASS, 0), 7.5F, 0.05F);
    ck_assert_float_gt(energy_per_pixel(BIOME_SAND, 0), 20);
    ck_assert_float_gt(energy_per_pixel(BIOME_GRASS, 0.5F), 30);
    ck_assert_float_lt(energy_per_pixel(BIOME_ICE, 0), 0.5F);
}
END_TEST

// Gives a species food within reach, and a fair chance of young within a second.
static void feed_and_context(World *world, Species species) {
    set_foraging(world, true, NAN);
    apply(world, EDIT(CMD_PAINT, .biome = species == SPECIES_SHEEP ? BIOME_GRASS : BIOME_WATER,
                      .size = 60, .path = PATH({150, 150})));
    add_group(world, species, 40, (Point){150, 150}, 100);
    add_group(world, SPECIES_SHEEP, 10, (Point){150, 150}, 12);
    set_param(world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0);
    set_param(world, species, PARAM_BIRTH_RATE, 10);
    set_param(world, species, PARAM_CROWD_LIMIT, 200);
}

// Gives a species a bank to swim to, a hedge on the way to its waypoint, and a turn for newcomers.
static void add_hardships(World *world, Species species) {
    paint(world, BIOME_WATER, 30, PATH({150, 150}));
    add_obstacle(world, OBSTACLE_BOULDER, (Point){120, 120});
    apply(world, EDIT(CMD_NEWCOMERS, .on = true));
    set_param(world, species, PARAM_USUAL_NUMBER, 100);
    if (species_is(usual(species), TRAIT_WALKS))
        set_habitat(world, species, BIOME_WATER, HABITAT_LIKING, -1);
    else
        apply(world, EDIT(CMD_EDGE, .edge = EDGE_BOUNCE));
    world->tick = (species + 1) * 5 * TICKS_PER_SECOND - 10;
}

// They are hungry, and within range only of a coat that stands out.
static void add_sharp_hunters(World *world, Species species) {
    add_genes(world, 1U << GENE_SHADE, 0);
    apply_json(world, "{'cmd':'relation','species':'elephant','other':'%s','eats':true}",
               usual(species)->name);
    add_group(world, SPECIES_ELEPHANT, 20, (Point){150, 150}, 100);
}

START_TEST(every_parameter_matters) {
    World world = hilly_world(1, 300, EDGE_WRAP);
    populate(&world, 100);
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        if (!species_has_param(usual(species), _i))
            continue;
        World plain = world_copy(&world);
        add_group(&plain, species, 10, (Point){150, 150}, 12);
        add_obstacle(&plain, OBSTACLE_BOULDER, (Point){190, 150});
        set_param(&plain, species, PARAM_HERD_SIZE, 5);
        set_waypoint(&plain, species, (Point){20, 20});
        if (param_info[_i].foraging)
            feed_and_context(&plain, species);
        if (_i >= PARAM_BODY)
            add_hardships(&plain, species);
        if (param_info[_i].inherited)
            add_sharp_hunters(&plain, species);
        World changed = world_copy(&plain);
        const ParamInfo *info = &param_info[_i];
        set_param(&changed, species, _i,
                  plain.settings.params[species][_i] > info->min ? info->min : info->max);
        run_ticks(&plain, 30);
        run_ticks(&changed, 30);
        changed.settings = plain.settings;
        ck_assert_msg(world_hash(&plain) != world_hash(&changed), "%s's %s has no effect",
                      usual(species)->name, param_info[_i].word.name);
        world_free(&plain);
        world_free(&changed);
    }
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, separation_rises_from_the_comfort_zone, 0, 4);
    tcase_add_loop_test(tests, two_on_one_entry_part, 0, FIRST_SPECIES);
    tcase_add_test(tests, an_urgent_rule_crowds_out_the_rest);
    tcase_add_loop_test(tests, an_inspection_adds_up_to_the_step, 0, 3);
    tcase_add_loop_test(tests, noise_is_sideways_and_held_for_a_while, 0, 3);
    tcase_add_loop_test(tests, one_pushed_straight_back_does_not_stall, 0, 3);
    tcase_add_loop_test(tests, it_swerves_round_an_obstacle_dead_ahead, 0, SPECIES_SWALLOW);
    tcase_add_loop_test(tests, grip_limits_acceleration, 0, BIOME_COUNT);
    tcase_add_test(tests, slopes_resist_climbing_most);
    tcase_add_test(tests, water_drags_towards_its_own_flow);
    tcase_add_test(tests, a_slope_shortens_the_step);
    tcase_add_loop_test(tests, no_drag_reverses_a_velocity, 0, BIOME_COUNT);
    tcase_add_test(tests, drag_and_climbing_cost_energy);
    tcase_add_loop_test(tests, every_parameter_matters, 0, PARAM_COUNT);
}
