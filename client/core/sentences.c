#include "core/sentences.h"

#include <string.h>

#include "common/assert.h"
#include "core/controls.h"

static const json_t *entry_of(const char *key) {
    static json_t *sentences;
    if (!sentences)
        sentences = shared_load("sentences.json");
    const json_t *entry = json_object_get(sentences, key);
    assert(entry);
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

Label sentence_say(const char *key, const char *const *values) {
    const json_t *entry = entry_of(key);
    if (json_is_object(entry))
        entry = json_object_get(entry,
                                strcmp(value_of(values, "count", 5), "1") == 0 ? "one" : "other");
    return sentence_fill(json_string_value(entry), values);
}
