#include "lab/gradebook.h"

#include <inttypes.h>
#include <string.h>

#include "common/limits.h"
#include "common/memory.h"
#include "lab/table.h"
#include "proto/lesson_plan.h"

static const char *text_of(const json_t *map, const char *key) {
    const char *text = json_string_value(json_object_get(map, key));
    return text ? text : "";
}

static int64_t integer_of(const json_t *map, const char *key) {
    return json_integer_value(json_object_get(map, key));
}

static const json_t *answer_to(const json_t *student, int step) {
    const json_t *answers = json_object_get(student, "answers");
    for (size_t i = 0; i < json_array_size(answers); i++)
        if (integer_of(json_array_get(answers, i), "step") == step)
            return json_array_get(answers, i);
    return NULL;
}

// A prediction and a piece of evidence each have a second column.
static void put_headings(const json_t *lesson, int step, Table *out) {
    QuestionKind kind = lesson_question_kind(lesson, step);
    Buffer text = {0};
    buffer_printf(
        &text, "%d. %s", step,
        json_string_value(json_array_get(json_object_get(lesson, "steps"), (size_t)step - 1)));
    table_text(out, buffer_text(&text));
    if (kind == ASK_PREDICTION || kind == ASK_EVIDENCE) {
        text.size = 0;
        buffer_printf(&text, "%d. %s", step, kind == ASK_PREDICTION ? "made" : "moment");
        table_text(out, buffer_text(&text));
    }
    buffer_free(&text);
}

static void put_moment(const json_t *answer, Table *out) {
    int64_t seconds = integer_of(answer, "tick") / TICKS_PER_SECOND;
    Buffer text = {0};
    if (json_object_get(answer, "tick"))
        buffer_printf(&text, "%s at %" PRId64 ":%02d on branch %" PRId64 " of %s",
                      text_of(answer, "measure"), seconds / 60, (int)(seconds % 60),
                      integer_of(answer, "branch"),
                      json_object_get(answer, "room") ? text_of(answer, "room") : "a deleted room");
    table_text(out, buffer_text(&text));
    buffer_free(&text);
}

static void put_answer(const json_t *lesson, int step, const json_t *answer, Table *out) {
    QuestionKind kind = lesson_question_kind(lesson, step);
    const json_t *number = json_object_get(answer, "number"),
                 *choice = json_object_get(answer, "choice");
    const char *chosen =
        json_string_value(json_array_get(json_object_get(lesson_question(lesson, step), "choices"),
                                         (size_t)json_integer_value(choice)));
    if (number)
        table_digits(out, json_number_value(number), 15);
    else
        table_text(out, choice && chosen ? chosen : text_of(answer, "text"));
    if (kind == ASK_PREDICTION)
        table_text(out, !answer                           ? ""
                        : json_object_get(answer, "late") ? "after the run"
                                                          : "before the run");
    if (kind == ASK_EVIDENCE)
        put_moment(answer, out);
}

static int by_name(const void *a, const void *b) {
    return strverscmp(text_of(*(const json_t *const *)a, "name"),
                      text_of(*(const json_t *const *)b, "name"));
}

void gradebook_write(const json_t *lesson, const json_t *students, Table *out) {
    table_mark_as_unicode(out);
    TABLE_HEADINGS(out, "name", "room", "answered");
    for (int step = 1; step <= lesson_step_count(lesson); step++)
        if (lesson_question_kind(lesson, step) != ASK_NOTHING)
            put_headings(lesson, step, out);
    table_end_row(out);

    size_t count = json_array_size(students);
    const json_t **sorted = NEW(const json_t *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = json_array_get(students, i);
    qsort(sorted, count, sizeof(const json_t *), by_name);
    for (size_t i = 0; i < count; i++) {
        table_text(out, text_of(sorted[i], "name"));
        table_text(out, text_of(sorted[i], "room"));
        table_integer(out, (int64_t)json_array_size(json_object_get(sorted[i], "answers")));
        for (int step = 1; step <= lesson_step_count(lesson); step++)
            if (lesson_question_kind(lesson, step) != ASK_NOTHING)
                put_answer(lesson, step, answer_to(sorted[i], step), out);
        table_end_row(out);
    }
    free(sorted);
}
