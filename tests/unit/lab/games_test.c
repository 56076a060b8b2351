// The findings of the lessons that are games, with scripted players.
#include "observe.h"

#include "common/senses.h"
#include "proto/command_form.h"
#include "proto/game_plan.h"
#include "sim/edit.h"
#include "sim/own_measures.h"
#include "sim/players.h"
#include "sim/step.h"
#include "support/species.h"

enum { THINKING_TICKS = 6 };

typedef struct {
    World world;
    int seconds;
} Round;

static Round open_round(const char *lesson, int setup, int seed) {
    Scenario scenario = open_lesson(lesson);
    scenario.seed = (uint64_t)seed;
    const json_t *game = json_object_get(scenario.lesson, "game");
    Round round = {.seconds = game_plan_number(game, "seconds")};
    Error err;
    ck_ok(scenario_world(&scenario, NULL, &round.world, &err));
    ck_ok(scenario_give_cues(&scenario, &round.world, &(int){0}, &err));
    const json_t *map;
    size_t i;
    json_array_foreach (game_plan_find(game, "setups", setup, "commands"), i, map) {
        Command edit;
        ck_ok(command_from_map(map, &edit, &err));
        edit_apply(&round.world, &edit);
        command_free(&edit);
    }
    scenario_free(&scenario);
    return round;
}

PRINTF_LIKE(2) static void edit(World *world, const char *format, ...) {
    va_list args;
    va_start(args, format);
    Command command = parse_list(format, args);
    va_end(args);
    Error err;
    ck_ok(edit_check(world, &command, &err));
    edit_apply(world, &command);
    command_free(&command);
}

static float apart(Point a, Point b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

// So far from one point, on the way that leads away from another.
static Point beyond(Point point, Point from, float distance) {
    return point_between(point, from, -distance / fmaxf(apart(point, from), 1));
}

// Gives the aim of player `member`, of `players`, whose animal is at the index `own`.
typedef Point Tactic(const World *world, int own, int member, int players);

// To the end of the round, or until `is_done`. Returns the seconds that it took.
static int play(Round *round, Tactic *tactic, bool (*is_done)(const World *world)) {
    World *world = &round->world;
    Stepper *stepper = stepper_new(1, PATH_BEST);
    int players = features_count(&world->features, FEATURE_PLAYERS);
    while (world->tick < (int64_t)round->seconds * TICKS_PER_SECOND &&
           !(is_done && world->tick % TICKS_PER_SECOND == 0 && is_done(world))) {
        for (int member = 1; member <= players && world->tick % THINKING_TICKS == 0; member++) {
            Point aim =
                tactic(world, players_find_animal(world, member, &(Error){0}), member, players);
            edit_apply(world, &(Command){CMD_STEER, .x = aim.x, .y = aim.y, .owner = member});
        }
        stepper_step(stepper, world, NULL);
    }
    stepper_free(stepper);
    return (int)(world->tick / TICKS_PER_SECOND);
}

// ---- The sheepdog trial, in the field at the top left

enum { FIELD = 384, PEN = 170 };

static bool is_loose(const World *world, int i) {
    Point at = animals_place(&world->animals, i);
    return world->animals.species[i] == SPECIES_SHEEP && at.x + at.y > PEN;
}

static int count_loose(const World *world) {
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        count += is_loose(world, i);
    return count;
}

static bool all_penned(const World *world) {
    return count_loose(world) == 0;
}

// Each dog has a wedge of the field, as seen from the pen, and gets behind its furthest sheep.
static Point drive_furthest(const World *world, int own, int member, int players) {
    Point gate = {PEN / 2.0F - 10, PEN / 2.0F - 10}, me = animals_place(&world->animals, own),
          best = gate;
    double side = M_PI / 2 * (member - 0.5) / players, most = -INFINITY;
    for (int i = 0; i < world->animals.count; i++) {
        Point at = animals_place(&world->animals, i);
        double merit = apart(at, gate) - (players > 1) * 200 * fabs(atan2f(at.y, at.x) - side);
        if (is_loose(world, i) && merit > most) {
            most = merit;
            best = at;
        }
    }
    Point aim = beyond(best, gate, 60);
    return beyond(aim, gate, apart(me, gate) < apart(best, gate) ? apart(me, aim) / 2 : 0);
}

static Round open_trial(int setup, int seed, int dogs) {
    Round round = open_round("13-sheepdog-trial", setup, seed);
    Animals *animals = &round.world.animals;
    for (int i = animals->count; i-- > 0;) // The other fields would only take time.
        if (animals->x[i] > FIELD || animals->y[i] > FIELD)
            animals_remove(animals, &i, 1);
    for (int member = 1; member <= dogs; member++) {
        edit(&round.world, "{'cmd':'spawn','species':'dog','x':85,'y':85,'radius':60,'owner':%d}",
             member);
        edit(&round.world, "{'cmd':'take','animal':%u,'owner':%d}", round.world.last_animal,
             member);
    }
    return round;
}

// In how many of the seeds all are penned in time.
static int count_wins(int setup, int dogs, int seeds) {
    int wins = 0;
    for (int seed = FRESH_SEED; seed < FRESH_SEED + seeds; seed++) {
        Round round = open_trial(setup, seed, dogs);
        play(&round, drive_furthest, all_penned);
        wins += all_penned(&round.world);
        world_free(&round.world);
    }
    return wins;
}

START_TEST(one_dog_pens_forty_sheep_which_would_not_go_in_by_themselves) {
    ck_assert_int_eq(count_wins(1, 1, LONG_SEEDS), LONG_SEEDS);
    ck_assert_int_eq(count_wins(1, 0, LONG_SEEDS), 0);
}

START_TEST(a_large_flock_needs_several_dogs) {
    ck_assert_int_le(count_wins(2, 1, 10), 2);
    ck_assert_int_ge(count_wins(2, 3, 10), 7);
}

// ---- Be the fox

// It runs at the nearest sheep that it senses, and otherwise straight on until an edge turns it.
static Point chase_nearest(const World *world, int own, int member, int players) {
    (void)players;
    Point me = animals_place(&world->animals, own),
          heading = {world->animals.heading_x[own], world->animals.heading_y[own]};
    Point aim = {me.x + 80 * heading.x, me.y + 80 * heading.y};
    if (!space_holds(space_of(world), aim)) {
        Random random = {maths_hash((uint64_t)member, world->seed + (uint64_t)world->tick / 60)};
        aim = (Point){random_between(&random, 200, 800), random_between(&random, 200, 800)};
    }
    float nearest = INFINITY;
    for (int i = 0; i < world->animals.count; i++) {
        Point at = animals_place(&world->animals, i);
        if (world->animals.species[i] == SPECIES_SHEEP && apart(me, at) < nearest &&
            senses_reach(&world->settings, senses_of(&world->settings, SPECIES_FOX, 0, 0), heading,
                         SPECIES_SHEEP, (Point){at.x - me.x, at.y - me.y})) {
            nearest = apart(me, at);
            aim = beyond(at, me, 20);
        }
    }
    return aim;
}

static Round open_hunt(int setup, int seed) {
    Round round = open_round("15-be-the-fox", setup, seed);
    ck_assert_int_eq(world_population(&round.world, SPECIES_SHEEP), 300);
    for (int member = 1; member <= 5; member++) {
        edit(&round.world, "{'cmd':'scatter','species':'fox','owner':%d}", member);
        edit(&round.world, "{'cmd':'take','animal':%u,'owner':%d}", round.world.last_animal,
             member);
    }
    return round;
}

START_TEST(a_herd_loses_fewer_than_strays_do_because_it_is_hard_to_find) {
    int caught[2] = {0}, hungry[2] = {0};
    for (int run = 0; run < 20; run++) {
        Round round = open_hunt(1 + run % 2, FRESH_SEED + run / 2);
        play(&round, chase_nearest, NULL);
        for (int i = 0; i < 5; i++) {
            caught[run % 2] += (int)features_player(&round.world.features, i)->catches;
            hungry[run % 2] += features_player(&round.world.features, i)->catches == 0;
        }
        world_free(&round.world);
    }
    ck_assert_double_eq_tol(caught[1] / 10.0, 100, 15);
    ck_assert_int_lt(caught[0], caught[1] / 2);
    ck_assert_int_ge(hungry[0], 10);
    ck_assert_int_eq(hungry[1], 0);
}

// ---- The commons

enum { SHARED = 1, FENCED = 2, TEAMS = 6 };

typedef struct {
    double first, others; // The second is a mean.
} Harvest;

static Harvest graze(int setup, int seed, int first, int others) {
    Round round = open_round("14-the-commons", setup, seed);
    for (int team = 0; team < TEAMS; team++) {
        Aabb plot = zone_bounds(features_zone(&round.world.features, team));
        int count = team ? others : first;
        if (setup == SHARED)
            edit(&round.world, "{'cmd':'scatter','species':'sheep','count':%d,'owner':%d}", count,
                 team + 1);
        else
            edit(
                &round.world,
                "{'cmd':'spawn','species':'sheep','x':%g,'y':%g,'radius':70,'count':%d,'owner':%d}",
                (plot.left + plot.right) / 2, (plot.top + plot.bottom) / 2, count, team + 1);
    }
    play(&round, NULL, NULL);
    Holdings holdings;
    own_measures_take(&round.world, &holdings);
    world_free(&round.world);
    Harvest harvest = {own_measures_find(&holdings, 1, SPECIES_SHEEP)[OWN_ENERGY]};
    for (int team = 1; team < TEAMS; team++)
        harvest.others +=
            own_measures_find(&holdings, team + 1, SPECIES_SHEEP)[OWN_ENERGY] / (TEAMS - 1.0);
    return harvest;
}

static Harvest mean_harvest(int setup, int first, int others) {
    Harvest mean = {0};
    for (int seed = FRESH_SEED; seed < FRESH_SEED + 5; seed++) {
        Harvest one = graze(setup, seed, first, others);
        mean = (Harvest){mean.first + one.first / 5, mean.others + one.others / 5};
    }
    return mean;
}

START_TEST(on_shared_grass_more_sheep_pay_for_one_team_and_ruin_all) {
    Harvest fair = mean_harvest(SHARED, 20, 20), greedy = mean_harvest(SHARED, 40, 20);
    ck_assert_double_eq_tol(fair.others, 1100, 150);
    ck_assert_double_gt(greedy.first, 1.5 * fair.first);
    ck_assert_double_lt(greedy.others, 0.95 * fair.others);
    ck_assert_double_lt(mean_harvest(SHARED, 10, 10).others, 0.8 * fair.others);
    ck_assert_double_eq_tol(mean_harvest(SHARED, 40, 40).others / fair.others, 0.6, 0.1);
    ck_assert_double_lt(mean_harvest(SHARED, 80, 80).others, fair.others / 3);
}

START_TEST(behind_a_fence_a_team_bears_the_cost_of_its_own_sheep) {
    Harvest fair = mean_harvest(FENCED, 20, 20), greedy = mean_harvest(FENCED, 40, 20);
    ck_assert_double_eq_tol(fair.others, 1100, 150);
    ck_assert_double_eq_tol(greedy.first / fair.first, 0.5, 0.15);
    ck_assert_double_eq_tol(greedy.others / fair.others, 1, 0.1);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, one_dog_pens_forty_sheep_which_would_not_go_in_by_themselves);
    if (SANITIZED) // The rest would take minutes, and the bits are the same.
        return;
    tcase_add_test(tests, a_large_flock_needs_several_dogs);
    tcase_add_test(tests, a_herd_loses_fewer_than_strays_do_because_it_is_hard_to_find);
    tcase_add_test(tests, on_shared_grass_more_sheep_pay_for_one_team_and_ruin_all);
    tcase_add_test(tests, behind_a_fence_a_team_bears_the_cost_of_its_own_sheep);
}
