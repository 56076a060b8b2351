#include "lab/readable.h"

#include <assert.h>
#include <math.h>

#include "common/text.h"

json_t *readable_number(float value) {
    if (value == 0 && signbit(value))
        return json_real(value);
    if (value == truncf(value) && fabsf(value) < 1e9F)
        return json_integer((json_int_t)value);
    char text[FLOAT_TEXT_BYTES];
    double brief = strtod(text_from_float(value, text), NULL);
    return json_real((float)brief == value ? brief : value);
}

json_t *readable_word(const Word *word) {
    assert(word->name && word->label && word->help);
    return json_pack("{ss ss ss}", "name", word->name, "label", word->label, "help", word->help);
}

void readable_put(json_t *value, Buffer *out) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    buffer_put_text(out, text);
    free(text);
    json_decref(value);
}
