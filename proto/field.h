// Checks on single values of a map, with errors that name the field.
#pragma once

#include <jansson.h>

#include "common/bytes.h"
#include "common/words.h"

#define MAX_WHOLE 9007199254740991.0 // Every client's numbers hold integers up to here exactly.

bool field_number(const json_t *value, const char *name, double min, double max, double *out,
                  Error *err);

// A float with nothing after the point will do.
bool field_integer(const json_t *value, const char *name, double min, double max, int64_t *out,
                   Error *err);

bool field_is_flag(const json_t *value, const char *name, Error *err);

// In any letter case.
bool field_word(const json_t *value, const char *name, const Vocabulary *words, int *out,
                Error *err);

// A word of that vocabulary, or a zone's measure, such as "zone:Pen". Gives a new text, or NULL.
json_t *field_measure(const json_t *value, const char *name, const Vocabulary *measures,
                      Error *err);

// A name of letters, digits, - and _, which is put in small letters.
bool field_name(const json_t *value, const char *name, char *out, size_t capacity, Error *err);

// From `min` to `max` printable characters once the blanks round it are dropped. `out` has room for
// 4 * max + 1 bytes.
bool field_text(const json_t *value, const char *name, int min, int max, char *out, Error *err);

// The same, but it may have line breaks, which become "\n". A tab becomes a space.
bool field_paragraphs(const json_t *value, const char *name, int min, int max, char *out,
                      Error *err);

// Up to `max` bytes, as base64, into an empty buffer that the caller frees, also after a failure.
bool field_bytes(const json_t *value, const char *name, double max, Buffer *out, Error *err);
json_t *field_from_bytes(Bytes bytes); // The caller owns it.

// The value under a key in any letter case, or NULL.
json_t *field_find(const json_t *map, const char *name);

// Which of `keys` one of a map's own keys is, in any letter case. Or else -1, if it is none of them
// or is there twice. `subject` is what the message calls the map.
int field_key(const json_t *map, const char *given, const Vocabulary *keys, const char *subject,
              Error *err);

// The same, but removes it from the map, and the caller owns it.
json_t *field_take(json_t *map, const char *name);

// The same, or else one of the measures of a member's own animals.
json_t *field_any_measure(const json_t *value, const char *name, const Vocabulary *measures,
                          Error *err);
