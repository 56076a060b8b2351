// Editing a line of text with the keyboard.
#include "desktop/ui/typing.h"
#include "support/test.h"

static char text[64];

static Typing begin(int most) {
    text[0] = 0;
    return (Typing){text, sizeof text, most};
}

static void type(Typing *typing, const char *letters) {
    for (; *letters; letters++)
        ck_assert(typing_take(typing, &(Input){INPUT_TEXT, .text = {*letters}}));
}

static void control(Typing *typing, SDL_Keycode key) {
    ck_assert(typing_take(typing, &(Input){INPUT_KEY, .key = key, .control = true}));
}

START_TEST(control_moves_and_deletes_by_the_word) {
    Typing typing = begin(40);
    type(&typing, "the fox's den, too");
    control(&typing, SDLK_LEFT);
    control(&typing, SDLK_LEFT);
    control(&typing, SDLK_BACKSPACE);
    ck_assert_str_eq(text, "the den, too");
    control(&typing, SDLK_RIGHT);
    control(&typing, SDLK_DELETE);
    ck_assert_str_eq(text, "the den");
    typing.caret = 1;
    typing_select_word(&typing);
    type(&typing, "a");
    ck_assert_str_eq(text, "a den");
    typing_free(&typing);
}

START_TEST(an_undo_takes_back_a_word_and_a_redo_returns_it) {
    Typing typing = begin(40);
    type(&typing, "two words");
    control(&typing, SDLK_z);
    ck_assert_str_eq(text, "two ");
    control(&typing, SDLK_z);
    control(&typing, SDLK_z);
    ck_assert_str_eq(text, "");
    control(&typing, SDLK_y);
    type(&typing, "more");
    control(&typing, SDLK_y);
    ck_assert_str_eq(text, "two more");
    typing_free(&typing);
}

START_TEST(a_line_break_becomes_a_space_and_what_does_not_fit_is_noted) {
    Typing typing = begin(9);
    typing_take(&typing, &(Input){INPUT_TEXT, .text = "\nZoë\r\n\r\nAda\n"});
    ck_assert_str_eq(text, "Zoë Ada");
    ck_assert(!typing.cut);
    typing_take(&typing, &(Input){INPUT_TEXT, .text = "ééé"});
    ck_assert_str_eq(text, "Zoë Adaéé");
    ck_assert(typing.cut);
    typing_free(&typing);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, control_moves_and_deletes_by_the_word);
    tcase_add_test(tests, an_undo_takes_back_a_word_and_a_redo_returns_it);
    tcase_add_test(tests, a_line_break_becomes_a_space_and_what_does_not_fit_is_noted);
}
