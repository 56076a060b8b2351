#include "core/sentences.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/assert.h"
#include "common/maths.h"
#include "common/text.h"
#include "core/shared.h"
#include "proto/catalogue.h"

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
    return language_number(count, (NumberStyle){.grouped = true});
}

Label label_decimal(double value, int decimals) {
    return language_number(value, (NumberStyle){decimals, decimals});
}

Label label_noun(const char *name) {
    return strcmp(say("language.nouns"), "capital") == 0 ? label("%s", name)
                                                         : language_in_small_letters(name);
}

// `count` is NULL unless it may have plural forms.
static const char *text_of(const char *key, const char *count) {
    static json_t *sentences;
    if (!sentences)
        sentences = shared_load("sentences.json");
    const json_t *entry = json_object_get(sentences, key);
    ASSERT(entry);
    bool is_plural = count && json_is_object(entry);
    const char *english = json_string_value(is_plural ? json_object_get(entry, "one") : entry);
    char id[2 * sizeof(Label)];
    snprintf(id, sizeof id, "%s" CONTEXT_MARK "%s", key, english);
    const json_t *own = json_object_get(language_messages(), id);
    if (is_plural && json_array_size(own) > 0)
        own =
            json_array_get(own, MIN((size_t)language_plural_form(count), json_array_size(own) - 1));
    if (json_is_string(own))
        return json_string_value(own);
    return is_plural && strcmp(count, "1") != 0 ? json_string_value(json_object_get(entry, "other"))
                                                : english;
}

const char *say(const char *key) {
    return text_of(key, NULL);
}

static const char *value_of(const char *const *values, const char *name, size_t length) {
    for (; *values; values += 2)
        if (strlen(values[0]) == length && strncmp(values[0], name, length) == 0)
            return values[1];
    return "";
}

Label sentence_fill(const char *text, const char *const *values) {
    Label filled = {""};
    for (const char *open; (open = strchr(text, '{')) && strchr(open, '}');
         text = strchr(open, '}') + 1)
        filled = label("%s%.*s%s", filled.text, (int)(open - text), text,
                       value_of(values, open + 1, strcspn(open + 1, "}")));
    return label("%s%s", filled.text, text);
}

Label sentence_say(const char *const *key_and_values) {
    const char *const *values = key_and_values + 1;
    return sentence_fill(text_of(key_and_values[0], value_of(values, "count", 5)), values);
}
