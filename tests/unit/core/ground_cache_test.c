// The desktop client's ground, drawn to memory.
#include "desktop/map/ground_cache.h"
#include "fake_server.h"
#include "support/test.h"

enum { SIZE = DEFAULT_WORLD_SIZE };

static void change_pixel(GroundCopy *ground, int x, int y, Random *random) {
    ground_set_biome(&ground->ground, x, y, random_below(random, BIOME_COUNT));
    ground_set_height(&ground->ground, x, y, (int)random_below(random, MAX_HEIGHT));
    ground->stamps[y / TILE_SIZE * ground->ground.side + x / TILE_SIZE] = ++ground->changes;
}

// The caller frees the picture.
static SDL_Surface *draw(GroundCache *cache, Canvas *canvas, const Mirror *mirror,
                         const SDL_Surface *screen) {
    View view = {1, (float)screen->w / SIZE, {0, 0, screen->w, screen->w}, {0, 0, SIZE, SIZE}};
    ground_cache_fit(cache, screen->w, SIZE, 1);
    ck_assert(ground_cache_paint(cache, canvas, mirror, view.visible, INFINITY));
    ground_cache_draw(cache, canvas, &view);
    SDL_RenderFlush(canvas->renderer);
    return SDL_DuplicateSurface((SDL_Surface *)screen);
}

START_TEST(only_changed_ground_is_painted_again_and_nothing_is_missed) {
    SDL_Surface *screen = surface_new((int[]){677, 1016}[_i], (int[]){677, 1016}[_i]);
    Canvas canvas = {SDL_CreateSoftwareRenderer(screen), 1};
    Mirror mirror = {0};
    Error err;
    json_t *welcome = fake_welcome(SIZE, "student");
    mirror_take(&mirror, &(Message){welcome}, &err);

    GroundCache kept = {0}, fresh = {0};
    SDL_FreeSurface(draw(&kept, &canvas, &mirror, screen));
    int64_t all = kept.painted;
    SDL_FreeSurface(draw(&kept, &canvas, &mirror, screen));
    ck_assert_int_eq(kept.painted, all);

    // The last column and row of a tile show in the squares beyond it.
    Random random = {4};
    for (int along = 128; along < 192; along++) {
        change_pixel(&mirror.ground, 191, along, &random);
        change_pixel(&mirror.ground, along, 191, &random);
    }
    SDL_Surface *mended = draw(&kept, &canvas, &mirror, screen);
    SDL_Surface *whole = draw(&fresh, &canvas, &mirror, screen);
    ck_assert(kept.painted > all && kept.painted <= all + 9);
    ck_assert(memcmp(mended->pixels, whole->pixels, (size_t)(whole->pitch * whole->h)) == 0);

    ground_cache_free(&kept);
    ground_cache_free(&fresh);
    SDL_DestroyRenderer(canvas.renderer);
    SDL_FreeSurface(mended);
    SDL_FreeSurface(whole);
    SDL_FreeSurface(screen);
    SDL_Quit();
    mirror_free(&mirror);
    json_decref(welcome);
}

START_TEST(grazed_grass_is_redrawn_wherever_it_shows_and_nothing_else_changes) {
    SDL_Surface *screen = surface_new(677, 677);
    Canvas canvas = {SDL_CreateSoftwareRenderer(screen), 1};
    Mirror mirror = {0};
    Error err;
    json_t *welcome = fake_welcome(SIZE, "student");
    mirror_take(&mirror, &(Message){welcome}, &err);
    for (int i = 0; i < SIZE * 100; i++)
        ground_set_biome(&mirror.ground.ground, i % SIZE, i / SIZE, BIOME_SNOW);
    GroundCache kept = {0}, fresh = {0};
    SDL_Surface *lush = draw(&kept, &canvas, &mirror, screen);
    int64_t painted = kept.painted;

    Buffer *grass = &mirror_scene(&mirror)->grass;
    for (int i = 0; i < grass_cell_count(SIZE); i++)
        buffer_put(grass, &(uint8_t){0}, 1);
    Random random = {6};
    SDL_Surface *grazed = NULL;
    for (int round = 0; round < 40; round++) {
        grass->data[random_below(&random, grass->size)] = GRASS_LEVELS - 1;
        SDL_FreeSurface(grazed);
        grazed = draw(&kept, &canvas, &mirror, screen);
    }
    SDL_Surface *whole = draw(&fresh, &canvas, &mirror, screen);
    size_t bytes = (size_t)lush->pitch * (size_t)lush->h;
    ck_assert(memcmp(grazed->pixels, whole->pixels, bytes) == 0);
    ck_assert(memcmp(grazed->pixels, lush->pixels, bytes) != 0);
    ck_assert(memcmp(grazed->pixels, lush->pixels, (size_t)(lush->pitch * 128)) == 0); // The snow.
    grass->size = 0;
    SDL_Surface *regrown = draw(&kept, &canvas, &mirror, screen);
    ck_assert(memcmp(regrown->pixels, lush->pixels, bytes) == 0);
    ck_assert_int_eq(kept.painted, painted);

    ground_cache_free(&kept);
    ground_cache_free(&fresh);
    SDL_DestroyRenderer(canvas.renderer);
    SDL_Surface *pictures[] = {lush, grazed, whole, regrown, screen};
    for (size_t i = 0; i < SDL_arraysize(pictures); i++)
        SDL_FreeSurface(pictures[i]);
    SDL_Quit();
    mirror_free(&mirror);
    json_decref(welcome);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, grazed_grass_is_redrawn_wherever_it_shows_and_nothing_else_changes);
    tcase_add_loop_test(tests, only_changed_ground_is_painted_again_and_nothing_is_missed, 0, 2);
}
