#include <string.h>

#include "common/memory.h"
#include "lab/scenario.h"
#include "lab/sweep.h"
#include "proto/command_form.h"
#include "sim/edit.h"
#include "support/test.h"
#include "terrain/landscape.h"
#include "terrain/picture.h"

// Writes the text, with " for each ', to a file in the test's folder, and reads that.
static bool load(const char *text, Scenario *scenario, Error *err) {
    char path[PATH_BYTES], *copy = memory_copy_text(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    snprintf(path, sizeof path, "%s/scene.json", test_folder());
    bool written = file_write(path, (Bytes){(uint8_t *)copy, strlen(copy)}, 0600, err);
    free(copy);
    return written && scenario_from_file(path, scenario, err);
}

START_TEST(every_key_is_optional) {
    Scenario scenario;
    World world;
    Error err;
    ck_ok(load("{}", &scenario, &err) && scenario_world(&scenario, NULL, &world, &err));
    ck_assert(world.seed == 1 && world.ground.size == 512 && world.ground.relief == 128);
    ck_assert(ground_biome(&world.ground, 9, 9) == BIOME_GRASS &&
              ground_height(&world.ground, 9, 9) == 0);
    world_free(&world);
    scenario_free(&scenario);
}

START_TEST(cues_come_by_tick_and_then_as_written) {
    Scenario scenario;
    World world;
    Error err;
    ck_ok(load("{'Commands':[{'AT':5,'cmd':'scatter','species':'fox'},{'cmd':'pause'},"
               "{'cmd':'scatter','species':'sheep'},{'at':0,'cmd':'scatter','species':'penguin'}]}",
               &scenario, &err));
    ck_ok(scenario_world(&scenario, NULL, &world, &err));
    int next = 0;
    ck_ok(scenario_give_cues(&scenario, &world, &next, &err));
    ck_assert_int_eq(world.animals.count, 2);
    world.tick = 5;
    ck_ok(scenario_give_cues(&scenario, &world, &next, &err));
    ck_assert_int_eq(world.animals.count, 3);
    ck_assert_mem_eq(world.animals.species,
                     ((uint8_t[]){SPECIES_SHEEP, SPECIES_PENGUIN, SPECIES_FOX}), 3);
    world_free(&world);
    scenario_free(&scenario);
}

START_TEST(a_lesson_is_kept_in_one_form) {
    Scenario scenario;
    Error err;
    ck_ok(load("{'Lesson':{'STEPS':['Play. ','Look.'],'Question':'Why?','title':' Ice',"
               "'measures':['HERDS']}}",
               &scenario, &err));
    char *text = json_dumps(scenario.lesson, JSON_COMPACT | JSON_SORT_KEYS);
    ck_assert_str_eq(text, "{\"measures\":[\"herds\"],\"note\":\"\",\"question\":\"Why?\","
                           "\"steps\":[\"Play.\",\"Look.\"],\"title\":\"Ice\"}");
    free(text);
    scenario_free(&scenario);
}

static const char *const mistakes[][2] = {
    {"[]", "is a map"},
    {"{\n'seed':1\n'size':2}", "scene.json: line 3"},
    {"{'sead':1}", "no \"sead\""},
    {"{'seed':1,'Seed':2}", "\"Seed\" is given twice"},
    {"{'size':100}", "\"size\" must be from 256 to 4096"},
    {"{'lesson':'Ice'}", "lesson: It must be a map"},
    {"{'lesson':{'question':'Why?'}}", "lesson: \"title\" is needed"},
    {"{'lesson':{'title':'A','titel':'B'}}", "no \"titel\""},
    {"{'lesson':{'title':'A','Title':'B'}}", "given twice"},
    {"{'lesson':{'title':'A','steps':'Play.'}}", "\"steps\" must be a list"},
    {"{'lesson':{'title':'A','steps':['Play.',2]}}", "\"step 2\" must be text"},
    {"{'lesson':{'title':'A','measures':['mood']}}", "mood"},
    {"{'lesson':{'title':'A','measures':'herds'}}", "\"measures\" must be a list"},
    {"{'lesson':{'title':'A'},'size':1}", "\"size\" must be"},
    {"{'commands':[{'cmd':'foraging'}]}", "command 1: "},
    {"{'commands':{}}", "must be a list"},
    {"{'commands':[{'cmd':'pause'},7]}", "command 2: "},
    {"{'commands':[{'cmd':'pause','at':-1}]}", "command 1: \"at\""},
    {"{'commands':[{'cmd':'seek','tick':1}]}", "but not seek"},
    {"{'commands':[{'cmd':'play','speed':-1}]}", "but not rewind"},
    {"{'commands':[{'at':900,'cmd':'obstacle','kind':'tree','x':300,'y':1}],'size':256}",
     "command 1: \"x\""},
};

START_TEST(a_mistake_is_reported_with_its_line_or_command) {
    Scenario scenario;
    Error err;
    ck_refused(load(mistakes[_i][0], &scenario, &err), mistakes[_i][1]);
}

START_TEST(an_image_is_found_beside_its_scenario) {
    char path[PATH_BYTES];
    Heightmap hills = landscape_generate(vocabulary_find(&landscape_words, "hills"), 256);
    Buffer png = {0};
    Error err;
    picture_heights_png(&hills, &png);
    snprintf(path, sizeof path, "%s/maps", test_folder());
    ck_ok(file_make_folder(path, 0700, &err));
    snprintf(path, sizeof path, "%s/maps/My Hills.png", test_folder());
    ck_ok(file_write(path, buffer_bytes(&png), 0600, &err));

    static const char *const texts[] = {"{'size':256,'terrain':'maps/My Hills.png'}",
                                        "{'size':256,'terrain':'maps\\\\My Hills.png'}",
                                        "{'size':256,'terrain':'HILLS'}"};
    Scenario scenario;
    World world;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ck_ok(load(texts[i], &scenario, &err) && scenario_world(&scenario, NULL, &world, &err));
        ck_assert_int_eq(ground_height(&world.ground, 100, 30), hills.heights[30 * 256 + 100]);
        world_free(&world);
        scenario_free(&scenario);
    }
    ck_ok(load("{'terrain':'hils'}", &scenario, &err));
    ck_refused(scenario_world(&scenario, NULL, &world, &err), "hills");

    // One that came over the network has no folder, and reads no file.
    snprintf(scenario.terrain, sizeof scenario.terrain, "%s", path);
    scenario.folder[0] = '\0';
    ck_assert(!scenario_world(&scenario, NULL, &world, &err));
    scenario_free(&scenario);
    heightmap_free(&hills);
    buffer_free(&png);
}

START_TEST(a_carried_world_that_forages_can_be_swept) {
    World world = world_new(1, ground_new(MIN_WORLD_SIZE, 0, BIOME_GRASS));
    Scenario scenario = {.model = ABSENT, .world = &world};
    Sweep sweep = {&scenario, .axis_count = 2, .seeds = 1};
    Error err;
    ck_ok(sweep_axis_read("sheep.appetite=50", &sweep.axes[0], &err));
    ck_ok(sweep_axis_read("foraging.regrowth=10", &sweep.axes[1], &err));
    ck_refused(sweep_check(&sweep, &err), "the scenario adds no sheep");
    Command spawn = command_new(CMD_SCATTER);
    name_species(SPECIES_SHEEP, &spawn);
    edit_apply(&world, &spawn);
    ck_refused(sweep_check(&sweep, &err), "foraging off");
    world.settings.foraging = true;
    ck_ok(sweep_check(&sweep, &err));
    world_free(&world);
}

START_TEST(a_range_in_another_order_is_put_right) {
    SweepAxis axis;
    Error err;
    ck_refused(sweep_axis_read("sheep.noise=0:0.1:1", &axis, &err), "write 0:1:0.1");
    ck_ok(sweep_axis_read("sheep.noise=0.1:0.3:0.2", &axis, &err));
    ck_assert_int_eq(axis.count, 2);
}

START_TEST(a_slip_in_typing_says_where_and_what_to_write) {
    static const char *const slips[][2] = {
        {"{\"seed\":\"7\"}", "remove the quotes round 7"},
        {"{\n\"relief\":10,25}", "line 2: This is not JSON: string or '}' expected near '25', at "
                                 "column 14. A number cannot have a comma: write 10.25"},
        {"{\"seed\":1 \"size\":300}", "Put a comma between entries"},
        {"{seed:1}", "Put each name in double quotes"},
        {"{'seed':1}", "not single ones"},
        {"{\"terrain\":hills}", "Put text in double quotes"},
        {"{\"terrain\":\"C:\\maps\"}", "Write a backslash as \\\\"},
        {"{\"terrain\":\"hills\n}", "Close the text"},
        {"{\"commands\":[", "Close each"},
        {"{\"commands\":[{\"cmd\":\"foraging\",\"on\":\"true\"}]}", "with no quotes"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        Scenario scenario;
        Error err;
        Bytes text = {(const uint8_t *)slips[i][0], strlen(slips[i][0])};
        ck_refused(scenario_from_text(text, &scenario, &err), slips[i][1]);
    }
}

START_TEST(a_lesson_may_have_paragraphs_but_not_in_its_title) {
    Scenario scenario;
    Error err;
    ck_ok(load("{'lesson':{'title':'A','note':'\\n One.\\r\\n\\r\\nTwo\\tthree.\\n'}}", &scenario,
               &err));
    ck_assert_str_eq(json_string_value(json_object_get(scenario.lesson, "note")),
                     "One.\n\nTwo three.");
    scenario_free(&scenario);
    ck_refused(load("{'lesson':{'title':'A\\nB'}}", &scenario, &err), "no control characters");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_range_in_another_order_is_put_right);
    tcase_add_test(tests, a_slip_in_typing_says_where_and_what_to_write);
    tcase_add_test(tests, a_lesson_may_have_paragraphs_but_not_in_its_title);
    tcase_add_test(tests, every_key_is_optional);
    tcase_add_test(tests, cues_come_by_tick_and_then_as_written);
    tcase_add_loop_test(tests, a_mistake_is_reported_with_its_line_or_command, 0,
                        COUNT_OF(mistakes));
    tcase_add_test(tests, a_lesson_is_kept_in_one_form);
    tcase_add_test(tests, an_image_is_found_beside_its_scenario);
    tcase_add_test(tests, a_carried_world_that_forages_can_be_swept);
}
