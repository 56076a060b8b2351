#include "room/response.h"

#include <ctype.h>
#include <string.h>

#include "common/text.h"
#include "proto/field.h"
#include "proto/lesson_plan.h"
#include "sim/measures.h"

static bool take_integer(const json_t *given, const char *name, double least, double most,
                         json_t *response, Error *err) {
    int64_t value;
    return field_integer(field_find(given, name), name, least, most, &value, err) &&
           json_object_set_new(response, name, json_integer(value)) == 0;
}

static bool take_text(const json_t *given, int most, json_t *response, Error *err) {
    char text[4 * MAX_ANSWER_LENGTH + 1];
    if (!field_paragraphs(field_find(given, "text"), "text", 0, most, text, err))
        return false;
    if (text[0])
        json_object_set_new(response, "text", json_string(text));
    return true;
}

// A decimal comma will do, unless it could be one of thousands, as in "1,200".
static bool read_typed_number(const char *typed, double *out) {
    char text[4 * MAX_NUMBER_LENGTH + 1];
    TEXT_COPY(text, typed);
    char *comma = strchr(text, ',');
    bool may_be_thousands = comma && strlen(comma) == 4 && strtol(text, NULL, 10) != 0;
    if (comma && !may_be_thousands)
        *comma = '.';
    return !text[strspn(text, "0123456789+-.eE")] && text_to_number(text, -1e15, 1e15, out);
}

// What was typed is kept even while it is not yet a number.
static bool take_number(const json_t *given, json_t *response, Error *err) {
    if (!take_text(given, MAX_NUMBER_LENGTH, response, err))
        return false;
    const char *text = json_string_value(json_object_get(response, "text"));
    double number;
    if (text && read_typed_number(text, &number))
        json_object_set_new(response, "number", json_real(number));
    return true;
}

static bool take_moment(const json_t *given, json_t *response, Error *err) {
    char room[MAX_SLUG_LENGTH + 1];
    int measure;
    return field_name(field_find(given, "room"), "room", room, sizeof room, err) &&
           take_integer(given, "branch", 1, MAX_WHOLE, response, err) &&
           take_integer(given, "tick", 0, MAX_TICK, response, err) &&
           (!field_find(given, "seq") || take_integer(given, "seq", 0, MAX_WHOLE, response, err)) &&
           field_word(field_find(given, "measure"), "measure", &measure_words, &measure, err) &&
           json_object_update_new(response, json_pack("{ss ss}", "room", room, "measure",
                                                      measure_info[measure].word.name)) == 0;
}

static bool take_all(const json_t *given, const json_t *lesson, int step, json_t *response,
                     Error *err) {
    size_t choices = json_array_size(json_object_get(lesson_question(lesson, step), "choices"));
    switch (lesson_question_kind(lesson, step)) {
    case ASK_PREDICTION:
    case ASK_CHOICE:
        return take_integer(given, "choice", 0, (double)choices - 1, response, err);
    case ASK_NUMBER:
        return take_number(given, response, err);
    case ASK_TEXT:
        return take_text(given, MAX_ANSWER_LENGTH, response, err);
    case ASK_EVIDENCE:
        return (!field_find(given, "text") || take_text(given, MAX_ANSWER_LENGTH, response, err)) &&
               (!field_find(given, "tick") || take_moment(given, response, err));
    case ASK_NOTHING:
        break;
    }
    return FAIL(err, ERROR_NOT_FOUND, "Step %d of this lesson asks no question.", step);
}

json_t *response_read(const json_t *given, const json_t *lesson, int step, Error *err) {
    json_t *response = json_object();
    if (take_all(given, lesson, step, response, err))
        return response;
    json_decref(response);
    return NULL;
}

// Scripts with no spaces between their words have no ASCII letters either.
static bool is_letter(char byte) {
    return isalnum((unsigned char)byte);
}

void response_replace_name(json_t *response, const char *name, const char *with) {
    const char *text = json_string_value(json_object_get(response, "text")), *rest = text;
    if (!text || json_object_get(response, "number"))
        return;
    Buffer changed = {0};
    for (const char *found; (found = strcasestr(rest, name)); rest = found + strlen(name)) {
        bool is_word = (found == text || !is_letter(found[-1])) && !is_letter(found[strlen(name)]);
        buffer_printf(&changed, "%.*s%s", (int)(found - rest + (is_word ? 0 : strlen(name))), rest,
                      is_word ? with : "");
    }
    buffer_put_text(&changed, rest);
    json_object_set_new(response, "text", json_string(buffer_text(&changed)));
    buffer_free(&changed);
}
