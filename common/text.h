// Checks on text that comes from users.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The number of characters, or -1 if the text is not UTF-8, or holds a character that controls a
// terminal or overrides the direction of the text around it.
int text_printable_length(const char *text);

// Replaces each byte of whatever text_printable_length would refuse with '?'.
void text_make_printable(char *text);

// Changes only the ASCII letters.
void text_make_small(char *text);

// Whether this can name a room or a terrain, and so a file and a part of a URL: 1 to
// MAX_SLUG_LENGTH small ASCII letters, digits, '-' and '_', starting with a letter or a digit.
bool text_is_slug(const char *text);

// Reads a whole string as a number within a range.
bool text_to_number(const char *text, double low, double high, double *out);
bool text_to_integer(const char *text, long long low, long long high, long long *out);

// Writes the fewest digits that read back as the same float, and returns `out`.
enum { FLOAT_TEXT_BYTES = 32 };
const char *text_from_float(float value, char out[FLOAT_TEXT_BYTES]);

// Copies into a char array, cutting the text to fit.
#define TEXT_COPY(array, text) text_copy(array, sizeof(array), text)
void text_copy(char *to, size_t capacity, const char *text);
