// A disease: how it passes and ends, and how animals are infected and vaccinated.
#include "scenes.h"
#include "sim/measures.h"
#include "support/commands.h"
#include "support/test.h"

static World world;

static void begin(const char *disease) {
    world = flat_world(3, 1024, BIOME_GRASS, EDGE_WRAP);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        freeze(&world, species);
    apply_json(&world, "{'cmd':'disease',%s}", disease);
}

static double measured(Measure measure) {
    return measures_take(&world).values[SPECIES_SHEEP][measure];
}

static void infect(int index) {
    apply_json(&world, "{'cmd':'infect','animal':%u}", world.animals.id[index]);
}

// Far from each other. In each, the first is sick.
static void add_pairs(int count, float gap) {
    for (int i = 0; i < count; i++) {
        int row = i / 32;
        Point at = {5 + 32 * (float)(i % 32), 5 + 32 * (float)row};
        int first = add_still(&world, SPECIES_SHEEP, at.x, at.y);
        add_still(&world, SPECIES_SHEEP, at.x + gap, at.y);
        infect(first);
    }
}

START_TEST(transmission_is_the_chance_for_each_second_within_range) {
    begin("'range':12,'transmission':0.3,'duration':3");
    add_pairs(1000, 11.9F);
    for (int second = 1; second <= 3; second++) {
        run_seconds(&world, 1);
        ck_assert_double_eq_tol(measured(MEASURE_WELL) / 1000, pow(0.7, second), 0.05);
    }
    ck_assert_double_eq(measured(MEASURE_COUNTED_R), (measured(MEASURE_CASES) - 1000) / 1000);
    for (int i = 1; i < world.animals.count; i += 2)
        ck_assert_uint_eq(world.animals.infected_by[i],
                          world.animals.health[i] ? world.animals.id[i - 1] : 0);
    world_free(&world);
}

START_TEST(it_passes_between_species_and_over_the_seam_but_not_far_up_or_through_a_fence) {
    begin("'range':12,'transmission':1");
    apply_json(&world, "{'cmd':'fence','points':[[0,505],[30,505]]}");
    int sick = add_still(&world, SPECIES_SHEEP, 4, 500);
    int over_seam = add_still(&world, SPECIES_ELEPHANT, 1020, 494);
    int far = add_still(&world, SPECIES_SHEEP, 16.1F, 500),
        fenced = add_still(&world, SPECIES_SHEEP, 8, 510);
    int high = add_still(&world, SPECIES_SWALLOW, 4, 500),
        low = add_still(&world, SPECIES_SWALLOW, 4, 492);
    world.animals.z[high] = 60;
    world.animals.z[low] = 5;
    infect(sick);
    run_seconds(&world, 2);
    const uint8_t *health = world.animals.health;
    ck_assert(health[over_seam] && health[low] && !health[far] && !health[fenced] && !health[high]);
    const Case *it = features_find_case(&world.features, world.animals.id[over_seam]);
    ck_assert(it->source == 1 && it->species == SPECIES_ELEPHANT && it->x == 1020 && it->y == 494);
    world_free(&world);
}

START_TEST(a_case_lasts_its_duration_and_ends_in_death_or_immunity) {
    begin("'transmission':0,'duration':2.5,'lethality':0.25");
    add_pairs(1000, 10);
    run_ticks(&world, 40);
    apply_json(&world, "{'cmd':'disease','on':false}");
    run_ticks(&world, 100);
    ck_assert_double_nan(measured(MEASURE_SICK));
    apply_json(&world, "{'cmd':'disease'}");
    run_ticks(&world, 34);
    ck_assert_double_eq(measured(MEASURE_SICK), 1000);
    ck_assert_double_nan(measured(MEASURE_COUNTED_R));
    run_ticks(&world, 1);
    ck_assert_double_eq_tol(measured(MEASURE_DIED_SICK), 250, 40);
    ck_assert_double_eq(measured(MEASURE_IMMUNE) + measured(MEASURE_DIED_SICK), 1000);
    ck_assert_double_eq(measured(MEASURE_POPULATION), 1000 + measured(MEASURE_IMMUNE));
    world_free(&world);
}

START_TEST(a_steered_animal_catches_it_and_its_player_is_told_of_its_death) {
    begin("'transmission':1,'duration':1,'lethality':1");
    add_pairs(1, 10);
    apply_json(&world, "{'cmd':'take','animal':2,'owner':9}");
    run_seconds(&world, 2);
    ck_assert_int_eq(features_find_player(&world.features, 9)->loss, LOSS_DISEASE);
    world_free(&world);
}

START_TEST(a_share_is_topped_up_and_a_brush_spares_the_sick) {
    begin("'transmission':0");
    add_pairs(50, 10);
    add_still(&world, SPECIES_FOX, 500, 500);
    static const struct {
        double share, immune;
    } rounds[] = {{0.2, 20}, {0.2, 20}, {0.1, 20}, {0.35, 35}};
    for (size_t i = 0; i < sizeof rounds / sizeof *rounds; i++) {
        apply_json(&world, "{'cmd':'vaccinate','species':'sheep','share':%g}", rounds[i].share);
        ck_assert_double_eq(measured(MEASURE_IMMUNE), rounds[i].immune);
    }
    apply_json(&world, "{'cmd':'vaccinate','size':100,'points':[[0,20],[1024,20]]}");
    ck_assert_double_eq(measured(MEASURE_IMMUNE), 50);
    ck_assert_double_eq(measured(MEASURE_SICK), 50);
    apply_json(&world, "{'cmd':'infect','x':0,'y':0,'count':3}");
    ck_assert_int_eq(world.animals.health[100], HEALTH_SICK); // The fox is all that is well.
    world_free(&world);
}

START_TEST(only_the_latest_cases_are_remembered) {
    begin("'transmission':0");
    apply_json(&world, "{'cmd':'scatter','species':'sheep','count':3000}");
    for (int i = 0; i < 3; i++, run_ticks(&world, 1))
        apply_json(&world, "{'cmd':'infect','count':900}");
    ck_assert_double_eq(measured(MEASURE_CASES), 2700);
    ck_assert_int_eq(features_count(&world.features, FEATURE_CASES), RECENT_CASES);
    ck_assert(features_case(&world.features, 199)->tick == 0 &&
              features_case(&world.features, 200)->tick == 1);
    apply_json(&world, "{'cmd':'scatter','species':'sheep','count':3000}");
    for (int i = 0; i < 3; i++) // Yet the export needs all of one tick's.
        apply_json(&world, "{'cmd':'infect','count':900}");
    ck_assert_int_eq(features_count_cases_at(&world.features, world.tick), 2700);
    world_free(&world);
}

static const char *const refused[][2] = {
    {"'cmd':'infect','animal':1", "sick already"},
    {"'cmd':'infect','animal':2", "is immune"},
    {"'cmd':'infect','animal':3", "no animal 3"},
    {"'cmd':'infect','animal':2,'count':2", "leave out"},
    {"'cmd':'infect','species':'fox'", "no well fox"},
    {"'cmd':'infect','x':5", "both"},
    {"'cmd':'infect','x':5,'y':2000", "from 0 to 1024"},
    {"'cmd':'vaccinate'", "needs"},
    {"'cmd':'vaccinate','size':9", "needs"},
    {"'cmd':'vaccinate','share':1,'size':9,'points':[[1,1]]", "or else"},
    {"'cmd':'vaccinate','species':'yak','share':1", "yak"},
};

START_TEST(a_member_is_told_why_not) {
    begin("'range':1");
    add_pairs(1, 10);
    apply_json(&world, "{'cmd':'vaccinate','share':1}");
    Command edit = parse("{%s}", refused[_i][0]);
    edit.owner = 7;
    Error err;
    ck_assert(!edit_check(&world, &edit, &err));
    ck_assert_msg(strstr(err.message, refused[_i][1]), "%s", err.message);
    command_free(&edit);
    world_free(&world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, transmission_is_the_chance_for_each_second_within_range);
    tcase_add_test(tests,
                   it_passes_between_species_and_over_the_seam_but_not_far_up_or_through_a_fence);
    tcase_add_test(tests, a_case_lasts_its_duration_and_ends_in_death_or_immunity);
    tcase_add_test(tests, a_steered_animal_catches_it_and_its_player_is_told_of_its_death);
    tcase_add_test(tests, a_share_is_topped_up_and_a_brush_spares_the_sick);
    tcase_add_test(tests, only_the_latest_cases_are_remembered);
    tcase_add_loop_test(tests, a_member_is_told_why_not, 0, sizeof refused / sizeof *refused);
}
