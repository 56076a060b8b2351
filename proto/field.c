#include "proto/field.h"

#include <float.h>
#include <math.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

#include "common/features.h"
#include "common/memory.h"
#include "common/text.h"

bool field_number(const json_t *value, const char *name, double min, double max, double *out,
                  Error *err) {
    if (json_is_string(value) && text_to_number(json_string_value(value), -DBL_MAX, DBL_MAX, out))
        return FAIL(err, ERROR_INVALID,
                    "\"%s\" must be a finite number: remove the quotes round %.40s.", name,
                    json_string_value(value));
    if (!json_is_number(value))
        return FAIL(err, ERROR_INVALID, "\"%s\" must be a finite number.", name);
    *out = json_number_value(value);
    if (*out < min || *out > max)
        return FAIL(err, ERROR_INVALID, "\"%s\" must be from %.16g to %.16g, not %.15g.", name, min,
                    max, *out);
    return true;
}

bool field_integer(const json_t *value, const char *name, double min, double max, int64_t *out,
                   Error *err) {
    double number;
    if (!field_number(value, name, min, max, &number, err))
        return false;
    if (number != floor(number))
        return FAIL(err, ERROR_INVALID, "\"%s\" must be a whole number, not %.15g.", name, number);
    *out = (int64_t)number;
    return true;
}

bool field_is_flag(const json_t *value, const char *name, Error *err) {
    return json_is_boolean(value) ||
           FAIL(err, ERROR_INVALID,
                json_is_string(value) ? "\"%s\" must be true or false, with no quotes."
                                      : "\"%s\" must be true or false.",
                name);
}

// Text with a zero byte in it is not text, whatever comes before the zero.
static const char *plain_text(const json_t *value) {
    const char *text = json_string_value(value);
    return text && strlen(text) == json_string_length(value) ? text : NULL;
}

bool field_word(const json_t *value, const char *name, const Vocabulary *words, int *out,
                Error *err) {
    const char *text = plain_text(value);
    if (text && (*out = vocabulary_find(words, text)) >= 0)
        return true;
    char list[sizeof err->message];
    vocabulary_list(words, list, sizeof list);
    if (!text)
        return FAIL(err, ERROR_INVALID, "\"%s\" must be text: %s.", name, list);
    return FAIL(err, ERROR_INVALID, "\"%s\" cannot be \"%.40s\": use %s.", name, text, list);
}

bool field_name(const json_t *value, const char *name, char *out, size_t capacity, Error *err) {
    const char *text = plain_text(value);
    if (!text)
        return FAIL(err, ERROR_INVALID, "\"%s\" must be text: a name.", name);
    text_copy(out, capacity, text);
    text_make_small(out);
    return (strlen(text) < capacity && text_is_slug(out)) ||
           FAIL(err, ERROR_INVALID,
                "\"%s\" cannot be \"%.40s\": a name is 1 to %zu letters, digits, - and _.", name,
                text, capacity - 1);
}

// The bytes of the blank character that the text starts with, or ends with; else 0.
static size_t blank_bytes(const char *text, size_t size, bool at_end) {
    static const char *const blanks[] = {" ",      "\u00a0", "\u200b", "\u200c",
                                         "\u200d", "\u200e", "\u200f", "\u2060",
                                         "\u2800", "\u3000", "\u3164", "\ufeff"};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        size_t bytes = strlen(blanks[i]);
        if (bytes <= size && memcmp(at_end ? text + size - bytes : text, blanks[i], bytes) == 0)
            return bytes;
    }
    return 0;
}

bool field_text(const json_t *value, const char *name, int min, int max, char *out, Error *err) {
    const char *text = plain_text(value);
    int length = text ? text_printable_length(text) : -1;
    if (length < 0)
        return FAIL(err, ERROR_INVALID, "\"%s\" must be text, with no control characters.", name);
    size_t size = strlen(text);
    for (size_t bytes; (bytes = blank_bytes(text, size, false)); text += bytes, size -= bytes)
        length--;
    for (size_t bytes; (bytes = blank_bytes(text, size, true)); size -= bytes)
        length--;
    if (length < min || length > max)
        return FAIL(err, ERROR_INVALID, "\"%s\" must have %d to %d characters, not %d.", name, min,
                    max, length);
    memcpy(out, text, size);
    out[size] = '\0';
    return true;
}

bool field_paragraphs(const json_t *value, const char *name, int min, int max, char *out,
                      Error *err) {
    const char *text = plain_text(value);
    if (!text)
        return field_text(value, name, min, max, out, err);
    // It is checked as one line, and then the same span is taken from a copy that has its breaks.
    Buffer lines = {0}, flat = {0};
    for (; *text; text++) {
        if (*text == '\r' && text[1] == '\n')
            continue;
        bool is_break = *text == '\r' || *text == '\n';
        buffer_put_byte(&lines, is_break ? '\n' : *text == '\t' ? ' ' : (uint8_t)*text);
        buffer_put_byte(&flat, is_break || *text == '\t' ? ' ' : (uint8_t)*text);
    }
    json_t *line = json_string_nocheck(buffer_text(&flat));
    bool sound = field_text(line, name, min, max, out, err);
    if (sound)
        memcpy(out, buffer_text(&lines) + (strstr(buffer_text(&flat), out) - buffer_text(&flat)),
               strlen(out));
    json_decref(line);
    buffer_free(&lines);
    buffer_free(&flat);
    return sound;
}

static const char *find_key(const json_t *map, const char *name) {
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)map, key, value) {
        if (strcasecmp(key, name) == 0)
            return key;
    }
    return NULL;
}

json_t *field_find(const json_t *map, const char *name) {
    return json_object_get(map, find_key(map, name));
}

int field_key(const json_t *map, const char *given, const Vocabulary *keys, const char *subject,
              Error *err) {
    char list[128];
    int key = vocabulary_find(keys, given);
    if (key < 0)
        error_set(err, ERROR_INVALID, "%s has no \"%.40s\": use %s.", subject, given,
                  vocabulary_list(keys, list, sizeof list));
    else if (strcmp(find_key(map, given), given) != 0)
        error_set(err, ERROR_INVALID, "\"%s\" is given twice.", given);
    else
        return key;
    return -1;
}

json_t *field_take(json_t *map, const char *name) {
    const char *key = find_key(map, name);
    json_t *value = json_incref(json_object_get(map, key));
    if (value)
        json_object_del(map, key);
    return value;
}

bool field_bytes(const json_t *value, const char *name, double max, Buffer *out, Error *err) {
    size_t length = json_string_length(value), room = length / 4 * 3;
    if (length == 0 ||
        sodium_base642bin(buffer_extend(out, room + 1), room, json_string_value(value), length,
                          " \r\n", &out->size, NULL, sodium_base64_VARIANT_ORIGINAL) != 0 ||
        out->size == 0)
        return FAIL(err, ERROR_INVALID, "\"%s\" must be text in base64.", name);
    return (double)out->size <= max ||
           FAIL(err, ERROR_LIMIT, "\"%s\" may hold %.0f bytes, not %zu.", name, max, out->size);
}

json_t *field_from_bytes(Bytes bytes) {
    size_t size = sodium_base64_encoded_len(bytes.size, sodium_base64_VARIANT_ORIGINAL);
    char *text = NEW(char, size);
    json_t *value = json_string(
        sodium_bin2base64(text, size, bytes.data, bytes.size, sodium_base64_VARIANT_ORIGINAL));
    free(text);
    return value;
}

json_t *field_measure(const json_t *value, const char *name, const Vocabulary *measures,
                      Error *err) {
    const char *text = json_string_value(value), *colon = text ? strchr(text, ':') : NULL;
    const Vocabulary *words = colon ? &zone_measure_words : measures;
    json_t *kind = colon ? json_stringn(text, (size_t)(colon - text)) : NULL,
           *zone = colon ? json_string(colon + 1) : NULL;
    char tidy[NAME_BYTES] = "";
    int word;
    bool ok = field_word(colon ? kind : value, name, words, &word, err) &&
              (!colon || field_text(zone, name, 1, MAX_NAME_LENGTH, tidy, err));
    json_decref(kind);
    json_decref(zone);
    return ok ? json_sprintf("%s%s%s", vocabulary_word(words, word)->name, colon ? ":" : "", tidy)
              : NULL;
}

json_t *field_any_measure(const json_t *value, const char *name, const Vocabulary *measures,
                          Error *err) {
    int own = plain_text(value) ? vocabulary_find(&own_measure_words, plain_text(value)) : -1;
    return own < 0 ? field_measure(value, name, measures, err)
                   : json_string(own_measure_info[own].word.name);
}
