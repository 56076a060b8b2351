#include "proto/lesson_plan.h"

#include <stdio.h>

#include "common/policy.h"
#include "proto/field.h"

enum { MAX_TITLE = 80, MAX_SENTENCES = 400, MAX_NOTE = 2000 }; // In characters.
enum { MAX_STEPS = 20, MAX_CHARTS = 4 };

typedef enum { KEY_TITLE, KEY_QUESTION, KEY_STEPS, KEY_MEASURES, KEY_NOTE, KEY_NEEDS } Key;

static const struct {
    Word word;
    int least, most;
} keys[] = {
    [KEY_TITLE] = {{"title"}, 1, MAX_TITLE},     [KEY_QUESTION] = {{"question"}, 0, MAX_SENTENCES},
    [KEY_STEPS] = {{"steps"}, 1, MAX_SENTENCES}, [KEY_MEASURES] = {{"measures"}},
    [KEY_NOTE] = {{"note"}, 0, MAX_NOTE},        [KEY_NEEDS] = {{"needs"}},
};
static const Vocabulary key_words = VOCABULARY("LessonKey", keys);

static json_t *read_text(const json_t *value, const char *name, Key key, Error *err) {
    char text[4 * MAX_NOTE + 1];
    bool sound = (key == KEY_TITLE ? field_text : field_paragraphs)(value, name, keys[key].least,
                                                                    keys[key].most, text, err);
    return sound ? json_string(text) : NULL;
}

static bool read_steps(const json_t *list, json_t *steps, Error *err) {
    if (!json_is_array(list) || json_array_size(list) > MAX_STEPS)
        return FAIL(err, ERROR_INVALID, "\"steps\" must be a list of at most %d.", MAX_STEPS);
    for (size_t i = 0; i < json_array_size(list); i++) {
        char name[32];
        snprintf(name, sizeof name, "step %zu", i + 1);
        json_t *step = read_text(json_array_get(list, i), name, KEY_STEPS, err);
        if (!step)
            return false;
        json_array_append_new(steps, step);
    }
    return true;
}

static bool read_words(const json_t *list, const char *name, const Vocabulary *words, int most,
                       json_t *names, Error *err) {
    if (!json_is_array(list) || json_array_size(list) > (size_t)most)
        return FAIL(err, ERROR_INVALID, "\"%s\" must be a list of at most %d.", name, most);
    for (size_t i = 0; i < json_array_size(list); i++) {
        int word;
        if (!field_word(json_array_get(list, i), name, words, &word, err))
            return false;
        json_array_append_new(names, json_string(vocabulary_word(words, word)->name));
    }
    return true;
}

static bool read_needs(const json_t *list, json_t *plan, Error *err) {
    if (!json_is_array(list) || json_array_size(list) > MAX_STEPS)
        return FAIL(err, ERROR_INVALID, "\"needs\" must have a list of actions for each step.");
    json_t *needs = json_array();
    json_object_set_new(plan, "needs", needs);
    for (size_t i = 0; i < json_array_size(list); i++) {
        char name[32];
        snprintf(name, sizeof name, "needs of step %zu", i + 1);
        json_array_append_new(needs, json_array());
        if (!read_words(json_array_get(list, i), name, &action_words, ACTION_COUNT,
                        json_array_get(needs, i), err))
            return false;
    }
    return true;
}

static bool read_entry(const char *name, const json_t *value, const Vocabulary *measures,
                       json_t *plan, Error *err) {
    int key = vocabulary_find(&key_words, name);
    if (key < 0)
        return FAIL(err, ERROR_INVALID,
                    "It has no \"%.40s\": use title, question, steps, needs, measures or note.",
                    name);
    if (key == KEY_STEPS)
        return read_steps(value, json_object_get(plan, "steps"), err);
    if (key == KEY_MEASURES)
        return read_words(value, "measures", measures, MAX_CHARTS,
                          json_object_get(plan, "measures"), err);
    if (key == KEY_NEEDS)
        return read_needs(value, plan, err);
    json_t *text = read_text(value, name, (Key)key, err);
    return text && json_object_set_new(plan, keys[key].word.name, text) == 0;
}

static bool read_plan(const json_t *map, const Vocabulary *measures, json_t *plan, Error *err) {
    if (!json_is_object(map))
        return FAIL(err, ERROR_INVALID, "It must be a map, such as {\"title\": \"Herds\"}.");
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)map, name, value) {
        if (field_find(map, name) != value)
            return FAIL(err, ERROR_INVALID, "\"%s\" is given twice.", name);
        if (!read_entry(name, value, measures, plan, err))
            return false;
    }
    return field_find(map, "title") || FAIL(err, ERROR_INVALID, "\"title\" is needed.");
}

json_t *lesson_plan_read(const json_t *map, const Vocabulary *measures, Error *err) {
    json_t *plan = json_pack("{ss ss s[] s[] ss}", "title", "", "question", "", "steps", "measures",
                             "note", "");
    if (read_plan(map, measures, plan, err))
        return plan;
    error_prefix(err, "lesson");
    json_decref(plan);
    return NULL;
}

json_t *lesson_plan_show(const json_t *plan, bool to_teacher) {
    json_t *shown = json_deep_copy(plan);
    if (!to_teacher)
        json_object_del(shown, "note");
    return shown;
}
