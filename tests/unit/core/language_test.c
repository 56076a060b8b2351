#include <string.h>

#include "core/labels.h"
#include "core/language_choice.h"
#include "core/message.h"
#include "core/translation.h"
#include "support/test.h"

START_TEST(a_message_is_known_by_its_fixed_parts) {
    json_t *fixture = json_load_file(TRANSLATIONS, 0, NULL), *each;
    language_use("es", json_incref(json_object_get(fixture, "messages")));
    size_t index;
    json_array_foreach (json_object_get(fixture, "cases"), index, each) {
        Label translated = translate_message(json_string_value(json_array_get(each, 0)));
        ck_assert_str_eq(translated.text, json_string_value(json_array_get(each, 1)));
    }
    ck_assert_uint_gt(index, 5);
    json_t *rows = translate_prose(json_pack("[{ss ss} {ss ss}]", "name", "zone:Pen", "label",
                                             "In Pen", "name", "zone:Sheep", "label", "In Sheep"));
    ck_assert_str_eq(message_text(json_array_get(rows, 0), "label"), "En Corral");
    ck_assert_str_eq(message_text(json_array_get(rows, 1), "label"), "En Sheep");
    json_decref(rows);
    json_decref(fixture);
    language_forget();
}

static void expect(Label actual, const char *expected) {
    ck_assert_str_eq(actual.text, expected);
}

START_TEST(numbers_plurals_and_letters_follow_the_language) {
    expect(label_count(12000), "12,000");
    expect(SAY_COUNT("count.group", 0), "0 groups");
    const char *english = say("common.save");
    language_use("de", json_pack("{ss}", "language.nouns" CONTEXT_MARK "small", "capital"));
    expect(label_count(12000), "12.000");
    expect(label_value(1.5, "px"), "1,5 px");
    expect(label_noun("Gras"), "Gras");
    expect(language_in_capitals("Größe"), "GRÖSSE");
    language_use("fr",
                 json_pack("{s[ss]}", "count.group" CONTEXT_MARK "{count} group", "un", "des"));
    expect(SAY_COUNT("count.group", 0), "un");
    expect(SAY_COUNT("count.group", 1001), "des");
    expect(label_noun("Éléphant"), "éléphant");
    language_use("ru",
                 json_pack("{s[sss]}", "count.group" CONTEXT_MARK "{count} group", "1", "2", "5"));
    expect(SAY_COUNT("count.group", 1021), "1");
    expect(SAY_COUNT("count.group", 23), "2");
    expect(SAY_COUNT("count.group", 11), "5");
    ck_assert_str_eq(english, "Save");
    language_forget();
}

START_TEST(the_nearest_language_is_chosen) {
    LanguageChoice choice = {0};
    language_choice_want(&choice, "es-MX");
    ck_assert_str_eq(choice.in_use, "es");
    ck_assert_str_eq(say("common.save"), "Guardar");
    expect(label_decimal(1.5, 1), "1.5");
    language_choice_want(&choice, "fi");
    ck_assert_str_eq(choice.in_use, "");
    ck_assert_str_eq(say("common.save"), "Save");
    Link link;
    ck_assert(link_parse("school/r/x/?a=1&lang=pt_BR#key=ABC", &link, &(Error){0}));
    ck_assert_str_eq(link.language, "pt-BR");
    ck_assert_str_eq(link.key, "ABC");
    language_choice_free(&choice);
    language_forget();
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_message_is_known_by_its_fixed_parts);
    tcase_add_test(tests, numbers_plurals_and_letters_follow_the_language);
    tcase_add_test(tests, the_nearest_language_is_chosen);
}
