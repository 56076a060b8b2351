// The language in use: its catalogue, and its ways with numbers and letters, which come from ICU.
// It is English until another is chosen. For one thread only.
#pragma once

#include <jansson.h>
#include <stdbool.h>

// A short text, returned by value so that it can be used in the middle of an expression.
typedef struct {
    char text[512];
} Label;

// Takes the messages, which are as from catalogue_read(), or NULL for English. Texts from earlier
// languages stay valid, until language_forget() goes back to English and frees them all.
void language_use(const char *tag, json_t *messages);
void language_forget(void);

const json_t *language_messages(void); // NULL for English.

// For what has been translated into the language in use. The first takes the value, and returns it.
json_t *language_keep(const char *name, json_t *value);
json_t *language_recall(const char *name);

Label language_of_system(void);       // A tag, such as "es-MX".
Label language_name(const char *tag); // In that language itself.

typedef struct {
    int least_decimals, most_decimals;
    bool grouped; // In thousands.
} NumberStyle;

Label language_number(double value, NumberStyle style);

// Which of a message's plural forms suits a number that language_number() wrote.
int language_plural_form(const char *number);

Label language_in_capitals(const char *text);
Label language_in_small_letters(const char *text);
