#include "core/mirror.h"
#include "fake_server.h"
#include "proto/square.h"
#include "support/test.h"

static Mirror mirror;
static json_t *vectors;
static Buffer data;

// Takes the map, and empties `data`.
static News take(json_t *map) {
    Error err;
    News news = mirror_take(&mirror, &(Message){map, buffer_bytes(&data)}, &err);
    json_decref(map);
    data.size = 0;
    return news;
}

static void start(void) {
    vectors = json_load_file(VECTORS, 0, NULL);
    ck_assert_int_eq(take(fake_welcome((int)message_whole(vectors, "size"), "student")),
                     NEWS_WELCOME);
}

static void finish(void) {
    mirror_free(&mirror);
    json_decref(vectors);
    buffer_free(&data);
}

static void put_hex(Buffer *out, const json_t *vector) {
    for (const char *hex = message_text(vector, "data"); *hex; hex += 2)
        buffer_put_byte(out, (uint8_t)strtol((char[]){hex[0], hex[1], '\0'}, NULL, 16));
}

static void assert_row(const json_t *list, size_t index, const double *values, size_t count) {
    const json_t *row = json_array_get(list, index);
    ck_assert_int_eq(json_array_size(row), count);
    for (size_t i = 0; i < count; i++)
        ck_assert_float_eq((float)json_number_value(json_array_get(row, i)), (float)values[i]);
}

static void assert_scene(Scene *scene, const json_t *frame) {
    const json_t *animals = json_object_get(frame, "animals");
    const json_t *obstacles = json_object_get(frame, "obstacles");
    scene_sort(scene);
    ck_assert_int_eq(scene->count, json_array_size(animals));
    for (int i = 0; i < scene->count; i++) {
        const AnimalState *it = &scene->animals[i];
        assert_row(animals, i,
                   (double[]){it->id, it->species, it->herd, it->at[0], it->at[1], it->at[2],
                              it->velocity[0], it->velocity[1]},
                   8);
    }
    ck_assert_int_eq(scene->obstacles.count, json_array_size(obstacles));
    for (int i = 0; i < scene->obstacles.count; i++) {
        const Obstacle *it = &scene->obstacles.items[i];
        assert_row(obstacles, i, (double[]){it->id, it->kind, it->at.x, it->at.y}, 4);
    }
    for (int i = 0; i < FIRST_SPECIES; i++) {
        const Waypoint *it = &scene->settings.waypoints[i];
        assert_row(json_object_get(frame, "waypoints"), i, (double[]){it->at.x, it->at.y},
                   it->placed ? 2 : 0);
        ck_assert_float_eq(scene->settings.params[i][PARAM_NOISE],
                           json_number_value(json_array_get(json_object_get(frame, "noise"), i)));
    }
    ck_assert_int_eq(scene->settings.edge, message_whole(frame, "edge"));
}

static json_t *frame_map(bool key) {
    return json_pack("{ss sb}", "type", "frame", "key", key);
}

static json_t *ground_map(int left) {
    return json_pack("{ss si}", "type", "ground", "left", left);
}

START_TEST(the_shared_frames_decode_as_stated) {
    size_t index;
    json_t *frame;
    json_array_foreach (json_object_get(vectors, "frames"), index, frame) {
        put_hex(&data, frame);
        ck_assert_int_eq(take(frame_map(message_flag(frame, "key"))), NEWS_FRAME);
        assert_scene(mirror_scene(&mirror), frame);
    }
    ck_assert_int_gt(index, 20);
}

// Puts a coarse section in `data`, from one of the shared squares and a blank for the other layer.
static void put_coarse(const json_t *square) {
    static const uint16_t blank[TILE_PIXELS];
    int side = (int)message_whole(square, "side");
    Buffer body = {0}, packed = {0};
    buffer_put_varint(&body, (uint64_t)side);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++, packed.size = 0) {
        if (layer == message_whole(square, "layer"))
            put_hex(&packed, square);
        else
            square_encode(layer, side, blank, &packed);
        buffer_put_sized(&body, buffer_bytes(&packed));
    }
    section_put(&data, SECTION_COARSE, buffer_bytes(&body));
    buffer_free(&body);
    buffer_free(&packed);
}

START_TEST(the_shared_squares_decode_as_stated) {
    const json_t *square = json_array_get(json_object_get(vectors, "squares"), _i);
    int side = (int)message_whole(square, "side");
    enum { SCALE = 25 }; // Odd, so each sample is at the centre of a pixel.
    take(fake_welcome(side * SCALE, "student"));
    put_coarse(square);
    ck_assert_int_eq(take(ground_map(5)), NEWS_GROUND);
    ck_assert(!mirror.ground_whole);
    for (int i = 0; i < side * side; i++) {
        int x = i % side * SCALE + SCALE / 2, y = i / side * SCALE + SCALE / 2;
        int value = message_whole(square, "layer") == LAYER_HEIGHT
                        ? ground_copy_pixel_height(&mirror.ground, x, y)
                        : (int)ground_copy_pixel_biome(&mirror.ground, x, y);
        ck_assert_int_eq(value,
                         json_integer_value(json_array_get(json_object_get(square, "pixels"), i)));
    }
}

static void put_biome_tile(int column, int row, Random *random) {
    uint8_t pixels[TILE_PIXELS];
    for (int i = 0; i < TILE_PIXELS; i++)
        pixels[i] = (uint8_t)random_below(random, BIOME_COUNT);
    Buffer body = {0};
    buffer_put(&body, (uint8_t[]){LAYER_BIOME, column, row}, 3);
    square_encode(LAYER_BIOME, TILE_SIZE, pixels, &body);
    section_put(&data, SECTION_TILE, buffer_bytes(&body));
    buffer_free(&body);
}

START_TEST(biome_counts_follow_the_tiles_and_leave_out_what_is_beyond_the_edge) {
    Random random = {3};
    const GroundCopy *ground = &mirror.ground;
    for (int round = 0; round < 60; round++) {
        int column = ground->ground.side - 1 - (int)random_below(&random, 3);
        int row = ground->ground.side - 1 - (int)random_below(&random, 3);
        section_put(&data, 77, (Bytes){(const uint8_t *)"later", 5});
        put_biome_tile(column, row, &random);
        ck_assert_int_eq(take(ground_map(round % 2)), NEWS_GROUND);
        ck_assert_int_eq(mirror.ground_whole, round % 2 == 0);
        ck_assert_int_eq(ground->stamps[row * ground->ground.side + column], ground->changes);
    }
    int counts[BIOME_COUNT];
    ground_count_biomes(&ground->ground, counts);
    ck_assert_mem_eq(counts, ground->biome_counts, sizeof counts);
    ck_assert_int_gt(counts[BIOME_ICE], 0);
    ck_assert_int_eq(ground->stamps[0], 1);
}

START_TEST(damaged_messages_do_no_harm) {
    Random random = {5};
    int refused = 0;
    take(fake_welcome(MIN_WORLD_SIZE + 444, "student"));
    for (int round = 0; round < 2000; round++) {
        bool frame = round % 2;
        if (frame)
            put_hex(&data, json_array_get(json_object_get(vectors, "frames"), 0));
        else if (round % 100 == 0)
            put_coarse(json_array_get(json_object_get(vectors, "squares"), 2));
        else
            put_biome_tile(1, 1, &random);
        for (int hits = 0; hits < 3; hits++)
            data.data[random_below(&random, hits ? data.size : 9)] = (uint8_t)random_next(&random);
        refused += take(frame ? frame_map(true) : ground_map(0)) == NEWS_MALFORMED;
        if (mirror.framed)
            mirror_write_state(&mirror, &data);
        data.size = 0;
    }
    ck_assert_int_gt(refused, 200);
    ck_assert_int_eq(take(fake_welcome(MAX_WORLD_SIZE + 1, "student")), NEWS_MALFORMED);
    ck_assert_int_eq(take(json_pack("{ss}", "type", "from-a-later-release")), NEWS_NONE);
    ck_assert_int_eq(take(json_pack("{ss s[is]}", "type", "timeline", "branches", 1, "x")),
                     NEWS_LINEAGE);
}

START_TEST(panels_get_the_tables_of_the_server) {
    json_t *welcome = fake_welcome(DEFAULT_WORLD_SIZE, "teacher");
    json_t *params = json_object_get(json_object_get(welcome, "tables"), "params");
    json_object_update_new(json_array_get(params, PARAM_NOISE),
                           json_pack("{ss si}", "label", "Bruit", "max", 9));
    json_array_append_new(params, json_pack("{ss}", "name", "from-a-later-release"));
    take(welcome);
    const Tables *tables = &mirror.tables;
    ck_assert_int_eq(mirror.role, ROLE_TEACHER);
    ck_assert_str_eq(tables->params[PARAM_NOISE].word.label, "Bruit");
    ck_assert_float_eq(tables->params[PARAM_NOISE].max, 9);
    ck_assert_float_eq(tables_defaults(tables, 1)->params[SPECIES_FOX][PARAM_VIEW_ANGLE], 130);
    ck_assert(tables->has_param[SPECIES_FOX][PARAM_HUNGER_THRESHOLD]);
    ck_assert(!tables->has_param[SPECIES_SHEEP][PARAM_HUNGER_THRESHOLD]);
}

START_TEST(a_branch_has_the_bookmarks_of_the_past_that_it_shares) {
    take(json_loads("{\"type\":\"timeline\",\"branch\":2,\"branches\":[{\"id\":1,\"head\":99},"
                    "{\"id\":2,\"parent\":1,\"tick\":50,\"seq\":4,\"head\":60}]}",
                    0, NULL));
    const Lineage *lineage = &mirror.lineage;
    ck_assert(lineage_leads_through(lineage, 2, &(Bookmark){.branch = 1, .tick = 50, .seq = 4}));
    ck_assert(!lineage_leads_through(lineage, 2, &(Bookmark){.branch = 1, .tick = 50, .seq = 5}));
    ck_assert(lineage_leads_through(lineage, 2, &(Bookmark){.branch = 2, .tick = 55}));
    ck_assert(!lineage_leads_through(lineage, 1, &(Bookmark){.branch = 2, .tick = 55}));
    take(json_pack("{ss sb si si}", "type", "frame", "key", true, "branch", 2, "head", 70));
    ck_assert_int_eq(lineage_branch(lineage, 2)->head, 70);
    ck_assert_int_eq(lineage_parting(lineage, 2, lineage_branch(lineage, 1)), 50);
    ck_assert_int_eq(lineage_parting(lineage, 1, lineage_branch(lineage, 2)), 50);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, the_shared_frames_decode_as_stated);
    tcase_add_loop_test(tests, the_shared_squares_decode_as_stated, 0, 3);
    tcase_add_test(tests, biome_counts_follow_the_tiles_and_leave_out_what_is_beyond_the_edge);
    tcase_add_test(tests, damaged_messages_do_no_harm);
    tcase_add_test(tests, panels_get_the_tables_of_the_server);
    tcase_add_test(tests, a_branch_has_the_bookmarks_of_the_past_that_it_shares);
}
