#include "common/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/limits.h"

static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

// The bytes in the first character, or 0 if it is not a printable one.
static int printable_bytes(const char *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    int length = bytes[0] < 0x80   ? 1
                 : bytes[0] < 0xc0 ? 0
                 : bytes[0] < 0xe0 ? 2
                 : bytes[0] < 0xf0 ? 3
                 : bytes[0] < 0xf8 ? 4
                                   : 0;
    uint32_t code = length == 1 ? bytes[0] : bytes[0] & 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code < smallest[length] || code > 0x10ffff || surrogate || is_control(code) ? 0 : length;
}

int text_printable_length(const char *text) {
    int count = 0;
    for (; *text; count++) {
        int length = printable_bytes(text);
        if (!length)
            return -1;
        text += length;
    }
    return count;
}

void text_make_printable(char *text) {
    while (*text) {
        int length = printable_bytes(text);
        if (length)
            text += length;
        else
            *text++ = '?';
    }
}

bool text_is_slug(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return length > 0 && length <= MAX_SLUG_LENGTH && !text[length] && !strchr("-_", text[0]);
}

bool text_to_number(const char *text, double low, double high, double *out) {
    char *end;
    *out = strtod(text, &end);
    return end != text && !*end && *out >= low && *out <= high;
}

bool text_to_integer(const char *text, long long low, long long high, long long *out) {
    char *end;
    errno = 0;
    *out = strtoll(text, &end, 10);
    return end != text && !*end && !errno && *out >= low && *out <= high;
}

void text_copy(char *to, size_t capacity, const char *text) {
    size_t length = strnlen(text, capacity - 1);
    memmove(to, text, length);
    to[length] = '\0';
}

void text_make_small(char *text) {
    for (; *text; text++)
        *text = (char)tolower((unsigned char)*text);
}

const char *text_from_float(float value, char out[FLOAT_TEXT_BYTES]) {
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(out, FLOAT_TEXT_BYTES, "%.*g", digits, (double)(value + 0.0F));
        if (strtof(out, NULL) == value)
            break;
    }
    return out;
}
