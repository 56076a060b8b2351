#include "proto/catalogue.h"

#include "common/memory.h"
#include "support/test.h"

START_TEST(a_file_is_read_as_editors_write_it) {
    Error err;
    json_t *messages = catalogue_read(
        "# A comment.\n#, fuzzy\nmsgid \"\"\nmsgstr \"Language: es\\n\"\n\n"
        "msgid \"\"\n\"Say \\\"no\\\" \"\n  \"to {name}.\"\nmsgstr \"Di \\\\ a {name}.\"  \n"
        "#, c-format, fuzzy\n#| msgid \"Old\"\nmsgid \"Unsure\"\nmsgstr \"{wrong}\"\n"
        "msgid \"Empty\"\nmsgstr \"\"\n\n"
        "#, fuzzy\n#~ msgid \"Gone\"\n#~ msgstr \"Ido\"\n\n"
        "msgctxt \"a.b\"\nmsgid \"One\"\nmsgid_plural \"{count}\"\nmsgstr[0] \"{count} "
        "uno\"\nmsgstr[1] \"más\"\n"
        "msgid \"Half\"\nmsgid_plural \"Halves\"\nmsgstr[0] \"Medio\"\nmsgstr[1] \"\"",
        &err);
    ck_ok(messages);
    json_t *expected = json_pack("{ss s[ss]}", "Say \"no\" to {name}.", "Di \\ a {name}.",
                                 "a.b" CONTEXT_MARK "One", "{count} uno", "más");
    ck_assert(json_equal(messages, expected));
    json_decref(messages);
    json_decref(expected);
}

static const char *const faults[][2] = {
    {"msgid \"a\"\nmsgstr \"b", "line 2: A text has no closing quote"},
    {"msgid \"a\"\nmsgstr \"b \"c\" d\"", "line 2: A quote within a text needs a backslash"},
    {"msgid \"a\"\nmsgstr \"\\q\"", "line 2: A backslash"},
    {"\nmsgid \"{name}\"\nmsgstr \"{nombre}\"\n\n",
     "line 2: The English has no placeholder \"{nombre}\""},
    {"msgid \"{name}\"\nmsgstr \"{name\"", "no placeholder \"{name\""},
    {"msgid \"a\"\nmsgid \"b\"", "line 2: The entry before this has no msgstr"},
    {"msgstr \"a\"", "line 1: This line is out of its order"},
    {"msgid \"a\"\nmsgstr \"b\\nc\"", "one line"},
    {"{\"a\": \"b\"}", "line 1: A line of a .po file starts with"},
};

START_TEST(a_fault_is_named_with_its_line) {
    Error err;
    ck_refused(catalogue_read(faults[_i][0], &err), faults[_i][1]);
}

START_TEST(a_file_is_named_by_its_language) {
    char tag[LANGUAGE_BYTES];
    ck_assert(catalogue_tag_of("pt_BR.PO", tag));
    ck_assert_str_eq(tag, "pt-BR");
    static const char *const others[] = {"es.mo",  "herdsim.po", "es (1).po",
                                         "es-.po", ".po",        "../es.po"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert(!catalogue_tag_of(others[i], tag));
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_file_is_read_as_editors_write_it);
    tcase_add_loop_test(tests, a_fault_is_named_with_its_line, 0, COUNT_OF(faults));
    tcase_add_test(tests, a_file_is_named_by_its_language);
}
