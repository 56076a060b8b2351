// A .po file, whose translations are then used as a client would.
#include "common/typed.h"
#include "core/translation.h"
#include "fuzz.h"
#include "proto/catalogue.h"

void fuzz(Bytes input) {
    Buffer text = {0};
    buffer_set(&text, input);
    typed_normalise(&text);
    Error err;
    json_t *messages = catalogue_read(buffer_text(&text), &err), *translation;
    if (!messages)
        fuzz_check_refusal(&err);
    language_use("ru", json_incref(messages));
    const char *english;
    json_object_foreach (messages, english, translation)
        translate_message(english);
    SAY_COUNT("count.group", 5);
    language_forget();
    json_decref(messages);
    buffer_free(&text);
}
