#include "proto/field.h"

#include <math.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "common/text.h"

bool field_number(const json_t *value, const char *name, double min, double max, double *out,
                  Error *err) {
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
           FAIL(err, ERROR_INVALID, "\"%s\" must be true or false.", name);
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
