// The words that this client shares with the page, from assets/sentences.json, in the language in
// use. Each is kept whole, with {placeholders}, so that it can be translated. The build checks that
// every key is there.
#pragma once

#include "common/error.h"
#include "core/language.h"

PRINTF_LIKE(1) Label label(const char *format, ...);
Label label_count(int count); // Such as "12,000".

Label label_decimal(double value, int decimals); // Such as "1.50".

// A name, as it stands within a sentence: "Sheep" is "sheep", though not in German.
Label label_noun(const char *name);

// It lasts as long as the program. For one thread only.
const char *say(const char *key);

// With placeholders, each as its name and its text: SAY("notice.called_here", "name", name). If the
// sentence has a singular and a plural, the one named "count" chooses.
#define SAY(...) sentence_say((const char *[]){__VA_ARGS__, NULL})
#define SAY_COUNT(key, count) SAY(key, "count", label_count(count).text)
Label sentence_say(const char *const *key_and_values);

// The same for any text. The names and texts end with NULL.
Label sentence_fill(const char *text, const char *const *values);
