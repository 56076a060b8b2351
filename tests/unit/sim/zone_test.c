// Zones count animals, and change nothing.
#include "scenes.h"
#include "sim/measures.h"
#include "support/test.h"

#define PEN "{'cmd':'zone','name':'%s','points':[[100,100],[200,100],[200,200],[100,200]]}"

static double counted(const World *world, Species species, ZoneMeasure measure) {
    return measures_take(world).by_zone[0][species][measure];
}

START_TEST(entries_are_those_who_walk_in) {
    World world = hilly_world(_i, 300, EDGE_WRAP);
    populate(&world, 200);
    set_waypoint(&world, SPECIES_SHEEP, (Point){150, 150});
    World bare = world_copy(&world);
    apply_json(&world, PEN, "Pen");
    int entries = 0, inside = 0;
    for (int tick = 0; tick < 300; tick++) {
        World before = world_copy(&world);
        run_ticks(&world, 1);
        inside = 0;
        for (int i = 0; i < world.animals.count; i++) {
            Point was = position_of(&before, animals_find(&before.animals, world.animals.id[i])),
                  is = position_of(&world, i);
            bool counts = world.animals.species[i] == SPECIES_SHEEP &&
                          fmaxf(fabsf(is.x - 150), fabsf(is.y - 150)) < 50;
            inside += counts;
            entries += counts && fmaxf(fabsf(was.x - 150), fabsf(was.y - 150)) >= 50;
        }
        world_free(&before);
    }
    ck_assert_int_gt(entries, 0);
    ck_assert_double_eq(counted(&world, SPECIES_SHEEP, ZONE_ENTRIES), entries);
    ck_assert_double_eq(counted(&world, SPECIES_SHEEP, ZONE_HEAD_COUNT), inside);
    run_ticks(&bare, 300);
    ck_assert_mem_eq(world.animals.x, bare.animals.x, (size_t)bare.animals.count * sizeof(float));
    world_free(&bare);
    world_free(&world);
}

START_TEST(a_name_in_any_letter_case_is_one_zone) {
    World world = flat_world(1, 512, BIOME_GRASS, EDGE_BOUNCE);
    Error err;
    apply_json(&world, PEN, "Pen");
    apply_json(&world, PEN, "PEN");
    ck_assert_int_eq(features_count(&world.features, FEATURE_ZONES), 1);
    apply_json(&world, "{'cmd':'remove_zone','name':'pen'}");
    ck_refused(edit_check(&world, EDIT(CMD_REMOVE_ZONE, .name = "Pen"), &err), "no zone \"Pen\"");
    ck_refused(
        edit_check(&world, EDIT(CMD_ZONE, .name = "Line", .path = PATH({1, 1}, {9, 9})), &err),
        "\"points\"");
    for (int i = 0; i < MAX_ZONES; i++)
        apply_json(&world, PEN, (char[]){(char)('a' + i / 8), (char)('a' + i % 8), 0});
    ck_refused(edit_check(&world,
                          EDIT(CMD_ZONE, .name = "More", .path = PATH({1, 1}, {9, 1}, {9, 9})),
                          &err),
               "64 zones");
    apply_json(&world, PEN, "aa");
    world_free(&world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, entries_are_those_who_walk_in, 1, 4);
    tcase_add_test(tests, a_name_in_any_letter_case_is_one_zone);
}
