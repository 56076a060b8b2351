#include "core/labels.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/maths.h"
#include "common/memory.h"
#include "common/text.h"

Label label_value(double value, const char *unit) {
    return label("%s%s%s", language_number(value, (NumberStyle){0, 2}).text,
                 isalpha((unsigned char)*unit) ? " " : "", unit);
}

Label label_bytes(int64_t bytes) {
    double megabytes = (double)bytes / (1 << 20);
    return SAY("common.megabytes", "size",
               label_decimal(fmax(megabytes, 0.1), megabytes < 10).text);
}

Label label_clock(int64_t tick) {
    int64_t seconds = tick / TICKS_PER_SECOND, minutes = seconds / 60;
    if (minutes < 60)
        return label("%d:%02d", (int)minutes, (int)(seconds % 60));
    return label("%" PRId64 ":%02d:%02d", minutes / 60, (int)(minutes % 60), (int)(seconds % 60));
}

Label label_zoom(float zoom) {
    static const struct {
        float value;
        const char *text;
    } fractions[] = {{1 / 8.0F, "1/8"}, {1 / 6.0F, "1/6"}, {1 / 4.0F, "¼"},
                     {1 / 3.0F, "1/3"}, {1 / 2.0F, "½"},   {3 / 4.0F, "¾"}};
    for (size_t i = 0; i < COUNT_OF(fractions); i++)
        if (fabsf(zoom - fractions[i].value) < 0.005F)
            return label("%s×", fractions[i].text);
    return label("%s×", language_number(zoom, (NumberStyle){0, zoom < 1 ? 2 : 1}).text);
}

Label label_brief(double value) {
    static const char *const endings[] = {"", "k", "M", "G"};
    size_t ending = 0;
    for (; value >= 1000 && ending + 1 < COUNT_OF(endings); ending++)
        value /= 1000;
    return label("%s%s",
                 language_number(value, (NumberStyle){0, value < 1    ? 3
                                                         : value < 10 ? 2
                                                                      : value < 100})
                     .text,
                 endings[ending]);
}

Label label_measured(double value, const json_t *measure) {
    if (isnan(value))
        return label("–");
    if (value >= 1e9)
        return label_brief(value);
    if (message_flag(measure, "whole") || value >= 1000)
        return label_count((int)lround(value));
    return label_decimal(value, message_text(measure, "unit")[0] ? 1 : 2);
}

// One that nobody has named has a name in English from the server, or none.
static Label own_or_numbered(const char *name, const char *kind, const char *key, int64_t id) {
    Label number = label("%" PRId64, id);
    bool is_own = name[0] && strcmp(name, label("%s %s", kind, number.text).text) != 0;
    return is_own ? label("%s", name) : SAY(key, "id", number.text);
}

Label label_branch(const Branch *branch) {
    if (!branch)
        return SAY("history.a_deleted_branch");
    if (branch->id == 1 && strcmp(branch->name, "Main") == 0)
        return SAY("history.main");
    return own_or_numbered(branch->name, "Branch", "history.branch_number", branch->id);
}

Label label_bookmark(const Bookmark *bookmark) {
    return own_or_numbered(bookmark->name, "Bookmark", "history.bookmark_number", bookmark->id);
}

Label label_slug(const char *title) {
    // U+00C0 to U+00FF without their accents.
    static const char bare[] = "aaaaaa-ceeeeiiii-nooooo-ouuuuy--aaaaaa-ceeeeiiii-nooooo-ouuuuy-y";
    Label slug = {""};
    int length = 0;
    for (const uint8_t *at = (const uint8_t *)title; *at && length < MAX_SLUG_LENGTH; at++) {
        int letter = *at == 0xc3 && at[1] >= 0x80 ? bare[*++at & 63] : tolower(*at);
        if (isalnum(letter) || (letter == '_' && length > 0))
            slug.text[length++] = (char)letter;
        else if (letter != '\'' && length > 0 && slug.text[length - 1] != '-')
            slug.text[length++] = '-';
    }
    if (length > 0 && slug.text[length - 1] == '-')
        slug.text[length - 1] = '\0';
    return slug;
}

enum { MOST_NAMED = 3 };

void name_list_add(NameList *list, Label name) {
    if (list->count < MOST_NAMED)
        list->names = label("%s%s%s", list->names.text, list->count ? ", " : "", name.text);
    list->count++;
}

Label label_name_list(const char *key, const NameList *list) {
    if (list->count == 0)
        return (Label){""};
    Label names =
        list->count > MOST_NAMED ? SAY("common.and_more", "list", list->names.text) : list->names;
    return label(" %s", SAY(key, "count", label_count(list->count).text, "names", names.text).text);
}
