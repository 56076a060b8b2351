#include "core/sentences.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/assert.h"
#include "common/text.h"
#include "core/controls.h"

Label label(const char *format, ...) {
    Label result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    text_make_printable(result.text);
    return result;
}

Label label_count(int count) {
    if (count >= 1000000)
        return label("%d,%03d,%03d", count / 1000000, count / 1000 % 1000, count % 1000);
    return count < 1000 ? label("%d", count) : label("%d,%03d", count / 1000, count % 1000);
}

static const json_t *entry_of(const char *key) {
    static json_t *sentences;
    if (!sentences)
        sentences = shared_load("sentences.json");
    const json_t *entry = json_object_get(sentences, key);
    ASSERT(entry);
    return entry;
}

const char *say(const char *key) {
    return json_string_value(entry_of(key));
}

static const char *value_of(const char *const *values, const char *name, size_t length) {
    for (; *values; values += 2)
        if (strlen(values[0]) == length && strncmp(values[0], name, length) == 0)
            return values[1];
    return "";
}

Label sentence_fill(const char *text, const char *const *values) {
    Label filled = {""};
    for (const char *open; (open = strchr(text, '{')); text = strchr(open, '}') + 1)
        filled = label("%s%.*s%s", filled.text, (int)(open - text), text,
                       value_of(values, open + 1, strcspn(open + 1, "}")));
    return label("%s%s", filled.text, text);
}

Label sentence_say(const char *const *key_and_values) {
    const char *const *values = key_and_values + 1;
    const json_t *entry = entry_of(key_and_values[0]);
    if (json_is_object(entry))
        entry = json_object_get(entry,
                                strcmp(value_of(values, "count", 5), "1") == 0 ? "one" : "other");
    return sentence_fill(json_string_value(entry), values);
}
