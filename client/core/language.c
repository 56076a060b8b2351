#include "core/language.h"

#include <string.h>
#include <unicode/ucasemap.h>
#include <unicode/uchar.h>
#include <unicode/uloc.h>
#include <unicode/unum.h>
#include <unicode/upluralrules.h>
#include <unicode/ustring.h>

#include "common/memory.h"

enum { WIDE_LENGTH = 128 };

static struct {
    char locale[ULOC_FULLNAME_CAPACITY];
    UNumberFormat *numbers;
    UPluralRules *plurals;
    UCaseMap *cases;
    json_t *kept; // A map for each language that has been used. The last is the one in use.
} language;

// ICU's calls do nothing after a failure, so each starts afresh. All their results begin empty.
#define FRESH (&(UErrorCode){U_ZERO_ERROR})

static void close_formats(void) {
    if (!language.kept)
        return;
    unum_close(language.numbers);
    uplrules_close(language.plurals);
    ucasemap_close(language.cases);
}

void language_use(const char *tag, json_t *messages) {
    close_formats();
    uloc_forLanguageTag(tag, language.locale, sizeof language.locale - 1, NULL, FRESH);
    language.numbers = unum_open(UNUM_DECIMAL, NULL, 0, language.locale, NULL, FRESH);
    unum_setAttribute(language.numbers, UNUM_ROUNDING_MODE, UNUM_ROUND_HALFUP);
    language.plurals = uplrules_open(language.locale, FRESH);
    language.cases = ucasemap_open(language.locale, 0, FRESH);
    if (!language.kept)
        language.kept = json_array();
    json_array_append_new(language.kept, json_pack("{so*}", "messages", messages));
}

void language_forget(void) {
    close_formats();
    json_decref(language.kept);
    language.kept = NULL;
}

static json_t *in_use(void) {
    if (!language.kept)
        language_use("en", NULL);
    return json_array_get(language.kept, json_array_size(language.kept) - 1);
}

json_t *language_keep(const char *name, json_t *value) {
    json_object_set_new(in_use(), name, value);
    return value;
}

json_t *language_recall(const char *name) {
    return json_object_get(in_use(), name);
}

const json_t *language_messages(void) {
    return language_recall("messages");
}

static Label from_wide(const UChar *wide) {
    Label result = {""};
    u_strToUTF8(result.text, sizeof result.text - 1, NULL, wide, -1, FRESH);
    return result;
}

Label language_of_system(void) {
    Label tag = {""};
    uloc_toLanguageTag(uloc_getDefault(), tag.text, sizeof tag.text - 1, false, FRESH);
    return tag;
}

Label language_name(const char *tag) {
    UChar name[WIDE_LENGTH + 1] = {0};
    uloc_getDisplayName(tag, tag, name, WIDE_LENGTH, FRESH);
    name[0] = (UChar)u_totitle(name[0]);
    return from_wide(name);
}

Label language_number(double value, NumberStyle style) {
    in_use();
    UChar text[WIDE_LENGTH + 1] = {0};
    unum_setAttribute(language.numbers, UNUM_MIN_FRACTION_DIGITS, style.least_decimals);
    unum_setAttribute(language.numbers, UNUM_MAX_FRACTION_DIGITS, style.most_decimals);
    unum_setAttribute(language.numbers, UNUM_GROUPING_USED, style.grouped);
    unum_formatDouble(language.numbers, value, text, WIDE_LENGTH, NULL, FRESH);
    return from_wide(text);
}

static bool has_category(const char *category) {
    UEnumeration *all = uplrules_getKeywords(language.plurals, FRESH);
    const char *each;
    while ((each = uenum_next(all, NULL, FRESH)) && strcmp(each, category) != 0)
        continue;
    uenum_close(all);
    return each;
}

// A catalogue has a form for each of the language's categories, in this order.
int language_plural_form(const char *number) {
    static const char *const categories[] = {"zero", "one", "two", "few", "many"};
    in_use();
    UChar text[WIDE_LENGTH + 1] = {0}, category[WIDE_LENGTH + 1] = {0};
    u_strFromUTF8(text, WIDE_LENGTH, NULL, number, -1, FRESH);
    unum_setAttribute(language.numbers, UNUM_GROUPING_USED, true);
    double count = unum_parseDouble(language.numbers, text, -1, NULL, FRESH);
    uplrules_select(language.plurals, count, category, WIDE_LENGTH, FRESH);
    Label wanted = from_wide(category);
    int form = 0;
    for (size_t i = 0; i < COUNT_OF(categories) && strcmp(categories[i], wanted.text) != 0; i++)
        form += has_category(categories[i]);
    return form;
}

Label language_in_capitals(const char *text) {
    in_use();
    Label result = {""};
    ucasemap_utf8ToUpper(language.cases, result.text, sizeof result.text - 1, text, -1, FRESH);
    return result;
}

Label language_in_small_letters(const char *text) {
    in_use();
    Label result = {""};
    ucasemap_utf8ToLower(language.cases, result.text, sizeof result.text - 1, text, -1, FRESH);
    return result;
}
