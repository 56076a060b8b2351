#include "scenes.h"
#include "sim/clearance.h"
#include "support/test.h"

enum { SIZE = 512, PILED = 1500, PROBES = 2000 };

static Point near(const World *world, Point centre, float reach, Random *random) {
    centre.x += random_between(random, -reach, reach);
    centre.y += random_between(random, -reach, reach);
    return space_admit(space_of(world), centre);
}

static bool is_covered(const World *world, Point point, float body) {
    for (int i = 0; i < world->obstacles.count; i++)
        if (clearance_is_inside(space_of(world), &world->obstacles.items[i], point, body))
            return true;
    return false;
}

// A pile is searched in another way, which must not change where a walker is pushed to.
START_TEST(a_pile_gives_the_blocker_that_the_grid_gives) {
    World world = flat_world(1, SIZE, BIOME_GRASS, _i % 2 ? EDGE_WRAP : EDGE_BOUNCE);
    Point centre = _i / 2 % 2 ? (Point){0, 0} : (Point){200, 100};
    Random random = {_i};
    for (int i = 0; i < PILED + 50; i++) {
        Point at = near(&world, centre, i < PILED ? (float)(_i % 3 * 4) : 60, &random);
        add_obstacle(&world, random_below(&random, OBSTACLE_KIND_COUNT), at);
    }
    ObstacleIndex obstacle_index = {0};
    obstacle_index_build(&obstacle_index, &world);
    ck_assert_int_gt(obstacle_index.tree.count, 0);
    ObstacleIndex plain = {obstacle_index.grid};
    int open = 0;
    for (int i = 0; i < PROBES; i++) {
        Point point = near(&world, centre, i % 2 ? 25 : 90, &random);
        float body = (float)(i % 3 * 5);
        const GridEntry *blocker = obstacle_index_blocker(&obstacle_index, point, body);
        ck_assert_ptr_eq(blocker, obstacle_index_blocker(&plain, point, body));
        ck_assert(!blocker == !is_covered(&world, point, body));
        ck_assert(!blocker == obstacle_index_is_open(&obstacle_index, point, body));
        open += !blocker;
    }
    ck_assert(open > 0 && open < PROBES);
    obstacle_index_free(&obstacle_index);
    world_free(&world);
}
END_TEST

// Obstacle by obstacle for each animal, this would be two billion comparisons.
START_TEST(a_crowd_is_placed_round_a_pile) {
    World world = flat_world(1, MAX_WORLD_SIZE, BIOME_GRASS, EDGE_BOUNCE);
    Random random = {1};
    while (world.obstacles.count < MAX_OBSTACLES) {
        Point at = near(&world, (Point){128, 128}, 3, &random);
        obstacles_append(&world.obstacles, (Obstacle){++world.last_obstacle, OBSTACLE_BOULDER, at});
    }
    add_group(&world, SPECIES_SHEEP, 100000, (Point){128, 128}, 30);
    for (int i = 0; i < world.animals.count; i += 1000)
        ck_assert(!is_covered(&world, position_of(&world, i), 0));
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_pile_gives_the_blocker_that_the_grid_gives, 0, 12);
    tcase_add_test(tests, a_crowd_is_placed_round_a_pile);
}
