#include "room/response.h"

#include <ctype.h>
#include <string.h>

#include "common/memory.h"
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

static size_t character_size(const char *text) {
    size_t size = 1;
    while ((text[size] & 0xc0) == 0x80)
        size++;
    return size;
}

// Pasted text has marks that nobody can see, so a refusal would be one that nobody could mend.
static json_t *without_controls(const char *text) {
    Buffer kept = {0};
    for (size_t size; *text; text += size) {
        char character[8];
        snprintf(character, sizeof character, "%.*s", (int)(size = character_size(text)), text);
        if (strstr("\v\f\u2028\u2029", character))
            buffer_put_byte(&kept, '\n');
        else if (strchr("\r\n\t", *text) || text_printable_length(character) > 0)
            buffer_put_text(&kept, character);
    }
    json_t *value = json_string(buffer_text(&kept));
    buffer_free(&kept);
    return value;
}

static bool take_text(const json_t *given, int most, json_t *response, Error *err) {
    char text[4 * MAX_ANSWER_LENGTH + 1];
    const char *typed = json_string_value(field_find(given, "text"));
    json_t *value = typed ? without_controls(typed) : NULL;
    bool sound = field_paragraphs(value, "text", 0, most, text, err);
    json_decref(value);
    if (sound && text[0])
        json_object_set_new(response, "text", json_string(text));
    return sound;
}

// The digit, sign or point that the text starts with, in ASCII.
static char plain_numeral(const char *text) {
    static const char *const zeros[] = {"٠", "۰", "०", "０"};
    static const char *const marks[][2] = {{"−", "-"}, {"－", "-"}, {"٫", "."}, {"．", "."}};
    size_t last = character_size(text) - 1;
    for (size_t i = 0; i < COUNT_OF(zeros); i++) {
        if (strlen(zeros[i]) != last + 1 || strncmp(text, zeros[i], last) != 0)
            continue;
        int digit = text[last] - zeros[i][last];
        if (digit >= 0 && digit <= 9)
            return (char)('0' + digit);
    }
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strncmp(text, marks[i][0], last + 1) == 0)
            return *marks[i][1];
    return *text;
}

// A decimal comma will do, unless it could be one of thousands, as in "1,200".
static bool read_typed_number(const char *typed, double *out) {
    char text[MAX_NUMBER_LENGTH + 1] = "";
    for (size_t length = 0; *typed && length < MAX_NUMBER_LENGTH; typed += character_size(typed))
        text[length++] = plain_numeral(typed);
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

// The server has put the room's lasting id in place of its name, unless the room has gone.
static bool take_moment(const json_t *given, json_t *response, Error *err) {
    json_object_set(response, "room_id", json_object_get(given, "room_id"));
    return take_integer(given, "branch", 1, MAX_WHOLE, response, err) &&
           take_integer(given, "tick", 0, MAX_TICK, response, err) &&
           (!field_find(given, "seq") || take_integer(given, "seq", 0, MAX_WHOLE, response, err)) &&
           json_object_set_new(
               response, "measure",
               field_measure(field_find(given, "measure"), "measure", &measure_words, err)) == 0;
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

// Of a script that has spaces between its words. Nearly all of those take at most two bytes.
static bool is_letter(const char *character) {
    return isalnum((unsigned char)*character) ||
           (character_size(character) == 2 && *character != '\xc2');
}

static bool follows_letter(const char *text, const char *place) {
    while (place > text && (place[-1] & 0xc0) == 0x80)
        place--;
    return place > text && is_letter(place - 1);
}

void response_hide_name(json_t *response, const char *name) {
    const char *text = json_string_value(json_object_get(response, "text")), *rest = text;
    int shortest = character_size(name) > 2 ? 2 : 3;
    if (!text || json_object_get(response, "number") || text_printable_length(name) < shortest)
        return;
    Buffer changed = {0};
    for (const char *found; (found = strstr(rest, name)); rest = found + strlen(name)) {
        const char *after = found + strlen(name);
        bool is_word = !follows_letter(text, found) && !(*after && is_letter(after));
        buffer_printf(&changed, "%.*s%s", (int)((is_word ? found : after) - rest), rest,
                      is_word ? "…" : "");
    }
    buffer_put_text(&changed, rest);
    json_object_set_new(response, "text", json_string(buffer_text(&changed)));
    buffer_free(&changed);
}
