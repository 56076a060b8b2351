// Lines in other scripts. It needs a system font with Arabic and Hebrew letters, such as DejaVu
// Sans.
#include "desktop/draw/fonts.h"
#include "support/test.h"

static const Style plain = {16, false, INK}, foreign = {16, false, INK, .foreign = true};

static bool look_alike(Fonts *fonts, const Style *style, const char *text, const char *in_plain) {
    SDL_Surface *a = fonts_render(fonts, style, text), *b = fonts_render(fonts, &plain, in_plain);
    bool alike = a->w == b->w && memcmp(a->pixels, b->pixels, (size_t)a->h * (size_t)a->pitch) == 0;
    SDL_FreeSurface(a);
    SDL_FreeSurface(b);
    return alike;
}

START_TEST(arabic_letters_join_and_a_name_runs_the_way_of_its_first_letter) {
    Fonts *fonts = fonts_new(1);
    ck_assert_int_lt(fonts_measure(fonts, &plain, "ببب"), 2 * fonts_measure(fonts, &plain, "ب"));
    ck_assert(look_alike(fonts, &foreign, "שרהAB", "ABשרה"));
    ck_assert(!look_alike(fonts, &plain, "שרהAB", "ABשרה"));
    ck_assert(look_alike(fonts, &plain, "שרה12", "12שרה"));
    ck_assert(!look_alike(fonts, &plain, "שרה12", "21שרה"));
    fonts_free(fonts);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, arabic_letters_join_and_a_name_runs_the_way_of_its_first_letter);
}
