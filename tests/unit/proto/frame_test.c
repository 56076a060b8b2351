#include <string.h>

#include "common/limits.h"
#include "common/memory.h"
#include "proto/coder.h"
#include "proto/frame.h"
#include "proto/square.h"
#include "support/test.h"
#include "wander.h"

static void assert_shows(FrameDecoder *decoder, const Scene *scene) {
    Scene *decoded = frame_decoder_scene(decoder);
    scene_sort(decoded);
    ck_assert(scene_same(decoded, scene));
}

START_TEST(numbers_come_back_whatever_their_spread) {
    enum { COUNT = 20000 };
    uint32_t *numbers = NEW(uint32_t, COUNT);
    Random random = {(uint64_t)_i};
    Model models[2];
    models_reset(models, 2);
    Buffer data = {0};
    buffer_put_byte(&data, 0xff); // Not the coder's, so no carry may reach it.
    Coder coder = coder_start(&data);
    for (int i = 0; i < COUNT; i++) {
        numbers[i] = random_below(&random, 1U << random_below(&random, (uint32_t)_i + 1));
        coder_put(&coder, &models[i % 2], i == COUNT - 1 ? numbers[i] = UINT16_MAX : numbers[i]);
    }
    coder_finish(&coder);
    ck_assert_int_eq(data.data[0], 0xff);
    if (_i == 0)
        ck_assert_uint_lt(data.size, COUNT / 100); // All zeros cost next to nothing.

    models_reset(models, 2);
    Decoder decoder = decoder_start((Bytes){data.data + 1, data.size - 1});
    int wrong = 0;
    for (int i = 0; i < COUNT; i++)
        wrong += decoder_take(&decoder, &models[i % 2]) != numbers[i];
    ck_assert_int_eq(wrong, 0);
    buffer_free(&data);
    free(numbers);
}

START_TEST(every_frame_decodes_to_its_scene_even_for_a_late_joiner) {
    static const int sizes[] = {256, 512, 700, 1024, MAX_WORLD_SIZE};
    int size = sizes[_i % COUNT_OF(sizes)];
    Wander wander = wander_new((uint64_t)_i, size, _i % 3 == 0 ? 3 : 150);
    FrameEncoder *encoder = frame_encoder_new(size);
    FrameDecoder *first = frame_decoder_new(size), *late = frame_decoder_new(size);
    Buffer data = {0};
    Error err;
    for (int frame = 0; frame < 120; frame++) {
        bool key = frame % 50 == 0;
        if (key)
            frame_encoder_restart(encoder);
        if (_i % 2 && frame % 3)
            wander_change_features(&wander);
        data.size = 0;
        frame_encode(encoder, &wander.scene, wander_on(&wander), false, &data);
        ck_ok(frame_decode(first, buffer_bytes(&data), key, &err));
        if (frame % 7 == 0) {
            data.size = 0;
            frame_encode_key(encoder, &data);
        }
        ck_ok(frame_decode(late, buffer_bytes(&data), key || frame % 7 == 0, &err));
        assert_shows(first, &wander.scene);
        assert_shows(late, &wander.scene);
    }
    buffer_free(&data);
    frame_decoder_free(first);
    frame_decoder_free(late);
    frame_encoder_free(encoder);
    scene_free(&wander.scene);
}

START_TEST(a_frame_is_the_same_when_threads_share_its_regions) {
    Wander wander = wander_new(1, MAX_WORLD_SIZE, 15000);
    Pool *pool = pool_new(3);
    FrameEncoder *alone = frame_encoder_new(MAX_WORLD_SIZE),
                 *shared = frame_encoder_new(MAX_WORLD_SIZE);
    FrameDecoder *decoder = frame_decoder_new(MAX_WORLD_SIZE);
    frame_encoder_use_pool(shared, pool);
    frame_decoder_use_pool(decoder, pool);
    Buffer expected = {0}, data = {0};
    Error err;
    for (int frame = 0; frame < 6; frame++) {
        int ticks = wander_on(&wander);
        expected.size = data.size = 0;
        frame_encode(alone, &wander.scene, ticks, false, &expected);
        frame_encode(shared, &wander.scene, ticks, false, &data);
        ck_assert_uint_eq(data.size, expected.size);
        ck_assert(memcmp(data.data, expected.data, data.size) == 0);
        ck_ok(frame_decode(decoder, buffer_bytes(&data), frame == 0, &err));
        assert_shows(decoder, &wander.scene);
    }
    ck_assert_int_ge(wander.scene.count, 10000);
    buffer_free(&expected);
    buffer_free(&data);
    frame_decoder_free(decoder);
    frame_encoder_free(alone);
    frame_encoder_free(shared);
    pool_free(pool);
    scene_free(&wander.scene);
}

// Rewrites a frame with only one of its regions.
static void keep_region(Bytes frame, unsigned wanted, Buffer *out) {
    Reader sections = {frame};
    unsigned kind, region;
    for (Bytes body; section_next(&sections, &kind, &body);) {
        if (kind != SECTION_ANIMALS)
            continue;
        Reader regions = {body};
        Buffer kept = {0};
        buffer_put_varint(&kept, reader_varint(&regions));
        buffer_put_byte(&kept, reader_byte(&regions));
        while (section_next(&regions, &region, &body))
            if (region == wanted)
                section_put(&kept, region, body);
        section_put(out, kind, buffer_bytes(&kept));
        buffer_free(&kept);
    }
}

START_TEST(a_region_decodes_without_the_others) {
    Wander wander = wander_new(5, 1024, 200);
    FrameEncoder *encoder = frame_encoder_new(1024);
    FrameDecoder *decoder = frame_decoder_new(1024);
    Buffer whole = {0}, part = {0};
    Error err;
    for (int frame = 0; frame < 60; frame++) {
        whole.size = part.size = 0;
        frame_encode(encoder, &wander.scene, wander_on(&wander), false, &whole);
        keep_region(buffer_bytes(&whole), 1, &part);
        ck_ok(frame_decode(decoder, buffer_bytes(&part), frame == 0, &err));

        const Scene *seen = frame_decoder_scene(decoder);
        int count = 0;
        for (const AnimalState *it = wander.scene.animals;
             it < wander.scene.animals + wander.scene.count; it++)
            if (it->at[0] >= 512 * SUBPIXELS && it->at[1] < 512 * SUBPIXELS) {
                ck_assert(count < seen->count && seen->animals[count].id == it->id);
                ck_assert_mem_eq(seen->animals[count].at, it->at, sizeof it->at);
                count++;
            }
        ck_assert_int_eq(seen->count, count);
    }
    buffer_free(&whole);
    buffer_free(&part);
    frame_decoder_free(decoder);
    frame_encoder_free(encoder);
    scene_free(&wander.scene);
}

START_TEST(a_key_frame_shows_which_way_an_animal_faces) {
    AnimalState sheep = {.id = 1, .herd = 1, .at = {800, 800}, .velocity = {-6, 1}};
    Scene scene = {&sheep, 1, .settings = settings_initial(FIRST_MODEL)};
    FrameEncoder *encoder = frame_encoder_new(512);
    FrameDecoder *decoder = frame_decoder_new(512);
    Buffer data = {0};
    Error err;
    frame_encode(encoder, &scene, 0, false, &data);
    ck_refused(frame_decode(decoder, buffer_bytes(&data), false, &err), "no key frame");
    ck_ok(frame_decode(decoder, buffer_bytes(&data), true, &err));
    ck_assert_float_eq_tol(frame_decoder_scene(decoder)->animals[0].velocity[0], -6, 0.25);
    ck_assert_float_eq_tol(frame_decoder_scene(decoder)->animals[0].velocity[1], 1, 0.25);
    buffer_free(&data);
    frame_decoder_free(decoder);
    frame_encoder_free(encoder);
}

START_TEST(a_damaged_frame_is_refused_or_stays_within_the_world) {
    enum { SIZE = 700 };
    Wander wander = wander_new((uint64_t)_i, SIZE, 30);
    FrameEncoder *encoder = frame_encoder_new(SIZE);
    FrameDecoder *decoder = frame_decoder_new(SIZE);
    Buffer data = {0};
    Error err;
    int refused = 0, outside = 0;
    bool needs_key = true;
    for (int frame = 0; frame < 1000; frame++) {
        data.size = 0;
        frame_encode(encoder, &wander.scene, wander_on(&wander), false, &data);
        if (needs_key) {
            data.size = 0;
            frame_encode_key(encoder, &data);
        }
        if (frame % 2)
            data.data[random_below(&wander.random, data.size)] =
                (uint8_t)random_next(&wander.random);
        if (frame % 31 == 0)
            data.size = random_below(&wander.random, data.size);
        needs_key = !frame_decode(decoder, buffer_bytes(&data), needs_key, &err);
        refused += needs_key;
        const Scene *scene = frame_decoder_scene(decoder);
        for (const AnimalState *it = scene->animals; it < scene->animals + scene->count; it++)
            outside +=
                MAX(it->at[0], it->at[1]) >= SIZE * SUBPIXELS || it->species >= FIRST_SPECIES;
    }
    ck_assert_int_gt(refused, 100);
    ck_assert_int_eq(outside, 0);
    buffer_free(&data);
    frame_decoder_free(decoder);
    frame_encoder_free(encoder);
    scene_free(&wander.scene);
}

// Or a small frame could ask for the work of thousands.
START_TEST(a_section_that_comes_twice_is_refused) {
    static const struct {
        unsigned kind;
        uint8_t body[9];
        size_t size;
    } sections[] = {
        {SECTION_SETTINGS, {0, 0, 0}, 3}, {SECTION_OBSTACLES, {0, 0}, 2},
        {SECTION_ANIMALS, {2, 1}, 2},     {SECTION_GRASS, {0}, 0},
        {SECTION_CENSUS, {0}, 9},         {SECTION_HERDS, {0, 0}, 2},
    };
    FrameDecoder *decoder = frame_decoder_new(512);
    Buffer data = {0};
    Error err;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        Bytes body = {sections[i].body, sections[i].size};
        data.size = 0;
        section_put(&data, sections[i].kind, body);
        for (int copy = 0; copy < 2; copy++)
            section_put(&data, 99, body); // A later release may repeat kinds of its own.
        ck_ok(frame_decode(decoder, buffer_bytes(&data), true, &err));
        section_put(&data, sections[i].kind, body);
        ck_refused(frame_decode(decoder, buffer_bytes(&data), true, &err), "makes no sense");
    }
    buffer_free(&data);
    frame_decoder_free(decoder);
}

START_TEST(squares_come_back_exactly) {
    uint16_t heights[TILE_PIXELS], heights_back[TILE_PIXELS];
    uint8_t biomes[TILE_PIXELS], biomes_back[TILE_PIXELS];
    Random random = {(uint64_t)_i};
    for (int i = 0; i < TILE_PIXELS; i++) {
        heights[i] = (uint16_t)(i * 13 + random_below(&random, 1U << _i));
        biomes[i] = (uint8_t)(heights[i] / 4000 % BIOME_COUNT);
    }
    Buffer data = {0};
    square_encode(LAYER_HEIGHT, TILE_SIZE, heights, &data);
    ck_assert(square_decode(LAYER_HEIGHT, TILE_SIZE, buffer_bytes(&data), heights_back));
    ck_assert_mem_eq(heights, heights_back, sizeof heights);

    data.size = 0;
    square_encode(LAYER_BIOME, TILE_SIZE, biomes, &data);
    ck_assert(square_decode(LAYER_BIOME, TILE_SIZE, buffer_bytes(&data), biomes_back));
    ck_assert_mem_eq(biomes, biomes_back, sizeof biomes);
    ck_assert(
        !square_decode(LAYER_BIOME, TILE_SIZE, (Bytes){data.data, data.size - 2}, biomes_back));
    ck_assert(!square_decode(LAYER_BIOME, TILE_SIZE - 1, buffer_bytes(&data), biomes_back));
    data.data[0] = BIOME_COUNT;
    ck_assert(!square_decode(LAYER_BIOME, TILE_SIZE, buffer_bytes(&data), biomes_back));
    buffer_free(&data);
}

// Release 1 passes over the sections that it does not know.
static void drop_later_sections(const Buffer *frame, Buffer *out) {
    Reader reader = {buffer_bytes(frame)};
    unsigned kind;
    out->size = 0;
    for (Bytes body; section_next(&reader, &kind, &body);)
        if (kind <= SECTION_HERDS)
            section_put(out, kind, body);
}

START_TEST(one_stream_gives_new_clients_the_species_and_old_ones_their_stand_ins) {
    enum { SIZE = 1024 };
    Wander wander = wander_new((uint64_t)_i, SIZE, 80);
    FrameEncoder *encoder = frame_encoder_new(SIZE);
    FrameDecoder *new = frame_decoder_new(SIZE), *old = frame_decoder_new(SIZE);
    Buffer data = {0}, older = {0};
    Error err;
    for (int frame = 0; frame < 100; frame++, data.size = 0) {
        if (wander.scene.settings.species_count < MAX_SPECIES)
            wander_add_species(&wander);
        bool key = frame % 30 == 0;
        frame_encode(encoder, &wander.scene, wander_on(&wander), false, &data);
        if (key) {
            data.size = 0;
            frame_encode_key(encoder, &data);
        }
        drop_later_sections(&data, &older);
        ck_ok(frame_decode(new, buffer_bytes(&data), key, &err));
        ck_ok(frame_decode(old, buffer_bytes(&older), key, &err));
        Scene *seen = frame_decoder_scene(new), *stood_in = frame_decoder_scene(old);
        scene_sort(seen);
        scene_sort(stood_in);
        ck_assert(scene_same(seen, &wander.scene));
        ck_assert_int_eq(stood_in->count, seen->count);
        for (int i = 0; i < seen->count; i++)
            ck_assert_int_eq(stood_in->animals[i].species,
                             seen->animals[i].species % FIRST_SPECIES);
    }
    buffer_free(&data);
    buffer_free(&older);
    frame_decoder_free(new);
    frame_decoder_free(old);
    frame_encoder_free(encoder);
    scene_free(&wander.scene);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(
        tests, one_stream_gives_new_clients_the_species_and_old_ones_their_stand_ins, 0, 3);
    tcase_add_loop_test(tests, numbers_come_back_whatever_their_spread, 0, 17);
    tcase_add_loop_test(tests, every_frame_decodes_to_its_scene_even_for_a_late_joiner, 0, 15);
    tcase_add_test(tests, a_frame_is_the_same_when_threads_share_its_regions);
    tcase_add_test(tests, a_region_decodes_without_the_others);
    tcase_add_test(tests, a_key_frame_shows_which_way_an_animal_faces);
    tcase_add_loop_test(tests, a_damaged_frame_is_refused_or_stays_within_the_world, 0, 4);
    tcase_add_test(tests, a_section_that_comes_twice_is_refused);
    tcase_add_loop_test(tests, squares_come_back_exactly, 0, 17);
}
