#include "core/translation.h"

#include <stdio.h>
#include <string.h>

#include "common/text.h"
#include "core/message.h"
#include "core/shared.h"
#include "proto/catalogue.h"

enum { MOST_VALUES = 9, DEEPEST = 4 };

typedef struct {
    Label values[MOST_VALUES];
    bool quoted[MOST_VALUES];
    int count;
    size_t fixed; // How many bytes are the pattern's own.
} Match;

const char *translate(const char *english) {
    const char *own = json_string_value(json_object_get(language_messages(), english));
    return own ? own : english;
}

const char *translate_name(const char *context, const char *english) {
    Label id = {""};
    snprintf(id.text, sizeof id.text, "%s" CONTEXT_MARK "%s", context, english);
    const char *own = translate(id.text);
    return own == id.text ? english : own;
}

static const char *next_placeholder(const char *pattern) {
    while ((pattern = strchr(pattern, '{')) &&
           !(pattern[1] >= '1' && pattern[1] <= '9' && pattern[2] == '}'))
        pattern++;
    return pattern;
}

// Each value is as short as it can be, but for the last.
static bool matches(const char *pattern, const char *text, Match *match) {
    const char *open = next_placeholder(pattern);
    if (!open || strncmp(pattern, text, (size_t)(open - pattern)) != 0)
        return false;
    match->count = 0;
    match->fixed = (size_t)(open - pattern);
    for (text += match->fixed; open && match->count < MOST_VALUES; match->count++) {
        const char *part = open + strlen("{1}");
        match->quoted[match->count] = *part == '"';
        open = next_placeholder(part);
        size_t length = open ? (size_t)(open - part) : strlen(part), left = strlen(text);
        const char *found = length > left ? NULL
                            : open        ? memmem(text, left, part, length)
                                          : strstr(text + left - length, part);
        if (!found)
            return false;
        match->values[match->count] = label("%.*s", (int)(found - text), text);
        match->fixed += length;
        text = found + length;
    }
    return !open && match->fixed > 0;
}

static Label with_own_point(const char *number) {
    double value;
    const char *point = strchr(number, '.');
    return point && !number[strspn(number, "-0123456789.")] &&
                   text_to_number(number, -1e15, 1e15, &value)
               ? label_decimal(value, (int)strnlen(point + 1, 15))
               : label("%s", number);
}

// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DEEPEST.
static Label translate_nested(const char *english, int depth) {
    if (translate(english) != english || depth == DEEPEST)
        return label("%s", translate(english));
    Match best = {0}, match;
    const char *translation = NULL, *pattern;
    json_t *own;
    json_object_foreach ((json_t *)language_messages(), pattern, own) {
        if (json_is_string(own) && matches(pattern, english, &match) && match.fixed > best.fixed) {
            best = match;
            translation = json_string_value(own);
        }
    }
    if (!translation && matches("{1}: {2}", english, &best)) // As from error_prefix().
        translation = "{1}: {2}";
    if (!translation)
        return with_own_point(english);
    static const char *const names[MOST_VALUES] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const char *values[2 * MOST_VALUES + 1] = {0};
    for (size_t i = 0; i < (size_t)best.count; i++) {
        if (!best.quoted[i])
            best.values[i] = translate_nested(best.values[i].text, depth + 1);
        values[2 * i] = names[i];
        values[2 * i + 1] = best.values[i].text;
    }
    return sentence_fill(translation, values);
}

Label translate_message(const char *english) {
    return language_messages() ? translate_nested(english, 0) : label("%s", english);
}

static bool is_prose(const char *key) {
    static json_t *controls;
    if (!controls)
        controls = shared_load("controls.json");
    const json_t *keys = json_object_get(controls, "prose");
    for (size_t i = 0; i < json_array_size(keys); i++)
        if (strcmp(json_string_value(json_array_get(keys, i)), key) == 0)
            return true;
    return false;
}

// Such as "In Pen", which ends in the zone's name.
static void translate_zone_measure(json_t *words, const char *zone) {
    size_t length = json_string_length(words);
    if (length <= strlen(zone))
        return;
    Label pattern = label("%.*s{zone}", (int)(length - strlen(zone)), json_string_value(words));
    json_string_set(words,
                    sentence_fill(translate(pattern.text),
                                  (const char *[]){"zone", translate_name("zone", zone), NULL})
                        .text);
}

// NOLINTNEXTLINE(misc-no-recursion): the parsers of JSON and MessagePack limit the depth.
static void translate_under(json_t *value, const char *key) {
    const char *name, *text = json_string_value(value);
    json_t *item;
    size_t index;
    if (text && is_prose(key))
        json_string_set(value, translate(text));
    const char *colon = strchr(message_text(value, "name"), ':');
    if (colon)
        translate_zone_measure(json_object_get(value, "label"), colon + 1);
    json_array_foreach (value, index, item)
        translate_under(item, key);
    json_object_foreach (value, name, item)
        translate_under(item, name);
}

json_t *translate_prose(json_t *value) {
    if (language_messages())
        translate_under(value, "");
    return value;
}

void translate_lesson(json_t *lesson) {
    if (json_object_get(language_messages(), message_text(lesson, "title")))
        translate_prose(lesson);
}
