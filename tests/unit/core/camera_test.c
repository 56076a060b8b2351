#include "common/limits.h"
#include "core/camera.h"
#include "core/labels.h"
#include "support/test.h"

static Camera camera_for(int world_size) {
    Camera camera = camera_new(world_size);
    camera.view = (Box){328, 0, 1038, 705};
    return camera;
}

START_TEST(zoom_goes_from_the_whole_world_to_four_times) {
    static const char *const levels[] = {"½×", "¾×", "1×", "1.5×", "2×", "3×", "4×", "4×"};
    Camera camera = camera_for(1024);
    for (int i = 0; i < 8; i++, camera_zoom_by(&camera, 1))
        ck_assert_str_eq(label_zoom(camera_zoom(&camera)).text, levels[i]);
    ck_assert_float_eq(camera_zoom((Camera[]){camera_for(DEFAULT_WORLD_SIZE)}), 1);
}

START_TEST(zooming_in_keeps_the_ground_under_the_pointer) {
    Random random = {(uint64_t)_i};
    Camera camera = camera_for(MIN_WORLD_SIZE + (int)random_below(&random, 3800));
    Point ground = {random_unit(&random) * camera.size, random_unit(&random) * camera.size};
    Point pointer = camera_to_view(&camera, ground);
    while (camera.level < camera.level_count - 1) {
        camera_zoom_about(&camera, 1, pointer);
        ck_assert_float_lt(distance_between(camera_to_world(&camera, pointer), ground), 0.01F);
    }
    camera_zoom_about(&camera, -MAX_ZOOM_LEVELS, (Point){400, 10});
    ck_assert(box_holds(camera.view, camera_to_view(&camera, (Point){0})));
    ck_assert(box_holds(camera.view, camera_to_view(&camera, (Point){camera.size, camera.size})));
}

START_TEST(panning_follows_the_pointer_and_stops_at_the_edges) {
    Camera camera = camera_for(DEFAULT_WORLD_SIZE);
    camera_pan(&camera, 100, 100);
    ck_assert_float_eq(camera.centre.x, 256);
    camera_zoom_by(&camera, 4);
    Point before = camera_to_view(&camera, (Point){200, 200});
    camera_pan(&camera, 30, -20);
    Point after = camera_to_view(&camera, (Point){200, 200});
    ck_assert_float_lt(distance_between(after, (Point){before.x + 30, before.y - 20}), 0.01F);
    camera_pan(&camera, 1e6F, -1e6F);
    Point corner = camera_to_view(&camera, (Point){0, DEFAULT_WORLD_SIZE});
    ck_assert_float_lt(distance_between(corner, (Point){328 + 14, 705 - 14}), 0.01F);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, zoom_goes_from_the_whole_world_to_four_times);
    tcase_add_loop_test(tests, zooming_in_keeps_the_ground_under_the_pointer, 0, 20);
    tcase_add_test(tests, panning_follows_the_pointer_and_stops_at_the_edges);
}
