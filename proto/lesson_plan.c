#include "proto/lesson_plan.h"

#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "common/policy.h"
#include "proto/experiment_form.h"
#include "proto/field.h"
#include "proto/game_plan.h"

// In characters.
enum { MAX_TITLE = 80, MAX_SENTENCES = 400, MAX_NOTE = 2000, MAX_CHOICE = 120, MAX_UNIT = 20 };
enum { MAX_CHARTS = 4, MAX_DRAWINGS = 3, LEAST_AGE = 5, MOST_AGE = 18, MOST_MINUTES = 600 };

typedef enum {
    KEY_TITLE,
    KEY_QUESTION,
    KEY_STEPS,
    KEY_QUESTIONS,
    KEY_NEEDS,
    KEY_MEASURES,
    KEY_TOOLS,
    KEY_SLIDERS,
    KEY_NOTE,
    KEY_EXPERIMENTS,
    KEY_GAME,
    KEY_TOPIC,
    KEY_AGE,
    KEY_MINUTES,
    KEY_PICTURE,
} Key;

static const Word keys[] = {{"title"},    {"question"}, {"steps"},   {"questions"}, {"needs"},
                            {"measures"}, {"tools"},    {"sliders"}, {"note"},      {"experiments"},
                            {"game"},     {"topic"},    {"age"},     {"minutes"},   {"picture"}};
static const Vocabulary key_words = VOCABULARY("LessonKey", keys);

static const Word kinds[] = {{"prediction"}, {"choice"}, {"number"}, {"text"}, {"evidence"}};
static const Vocabulary kind_words = VOCABULARY("QuestionKind", kinds);

static const Word topics[] = {
    {"movement", "Herds and movement", "How simple rules move a crowd."},
    {"ecology", "Ecology", "Who eats whom, and what a place can feed."},
    {"evolution", "Evolution", "How a species changes."},
    {"disease", "Disease", "How an epidemic spreads, and what stops it."},
};
const Vocabulary topic_words = VOCABULARY("Topic", topics);

static json_t *read_line(const json_t *value, const char *name, int least, int most, Error *err) {
    char text[4 * MAX_CHOICE + 1];
    return field_text(value, name, least, most, text, err) ? json_string(text) : NULL;
}

static json_t *read_paragraphs(const json_t *value, const char *name, int least, int most,
                               Error *err) {
    char text[4 * MAX_NOTE + 1];
    return field_paragraphs(value, name, least, most, text, err) ? json_string(text) : NULL;
}

// Each takes the value, and fails if that is NULL.
static bool set(json_t *map, const char *key, json_t *value) {
    return json_object_set_new(map, key, value) == 0;
}

static bool append(json_t *list, json_t *value) {
    return json_array_append_new(list, value) == 0;
}

static json_t *new_list(json_t *map, const char *key) {
    set(map, key, json_array());
    return json_object_get(map, key);
}

static bool read_steps(const json_t *list, json_t *steps, Error *err) {
    if (!json_is_array(list) || json_array_size(list) > MAX_LESSON_STEPS)
        return FAIL(err, ERROR_INVALID, "\"steps\" must be a list of at most %d.",
                    MAX_LESSON_STEPS);
    for (size_t i = 0; i < json_array_size(list); i++) {
        char name[32];
        snprintf(name, sizeof name, "step %zu", i + 1);
        if (!append(steps, read_paragraphs(json_array_get(list, i), name, 1, MAX_SENTENCES, err)))
            return false;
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

static bool read_measures(const json_t *list, const Vocabulary *measures, json_t *names,
                          Error *err) {
    if (!json_is_array(list) || json_array_size(list) > MAX_CHARTS)
        return FAIL(err, ERROR_INVALID, "\"measures\" must be a list of at most %d.", MAX_CHARTS);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!append(names, field_any_measure(json_array_get(list, i), "measures", measures, err)))
            return false;
    return true;
}

static bool read_needs(const json_t *list, json_t *needs, Error *err) {
    if (!json_is_array(list) || json_array_size(list) > MAX_LESSON_STEPS)
        return FAIL(err, ERROR_INVALID, "\"needs\" must have a list of actions for each step.");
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

// Besides the parameters, there are the edits that have controls of their own under Behaviour.
static bool read_sliders(const json_t *list, json_t *names, Error *err) {
    enum { EDITS = 5 };
    Word words[EDITS + PARAM_COUNT] = {
        {"foraging"}, {"newcomers"}, {"habitat"}, {"inherit"}, {"disease"}};
    for (Param param = 0; param < PARAM_COUNT; param++)
        words[EDITS + param] = param_info[param].word;
    Vocabulary sliders = VOCABULARY("Slider", words);
    return read_words(list, "sliders", &sliders, sliders.count, names, err);
}

static bool read_choices(const json_t *list, json_t *choices, Error *err) {
    if (json_array_size(list) < 2 || json_array_size(list) > MAX_CHOICES)
        return FAIL(err, ERROR_INVALID, "\"choices\" must be a list of 2 to %d.", MAX_CHOICES);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!append(choices, read_line(json_array_get(list, i), "choices", 1, MAX_CHOICE, err)))
            return false;
    return true;
}

static bool read_question(const json_t *map, json_t *question, Error *err) {
    int kind;
    if (!field_word(field_find(map, "kind"), "kind", &kind_words, &kind, err))
        return false;
    set(question, "kind", json_string(kinds[kind].name));
    const json_t *unit = field_find(map, "unit");
    if ((kind <= ASK_CHOICE &&
         !read_choices(field_find(map, "choices"), new_list(question, "choices"), err)) ||
        (kind == ASK_NUMBER && unit &&
         !set(question, "unit", read_line(unit, "unit", 0, MAX_UNIT, err))))
        return false;
    return json_object_size(map) == json_object_size(question) ||
           FAIL(err, ERROR_INVALID,
                "Besides \"kind\", a prediction or a choice has only \"choices\", and a number "
                "only \"unit\".");
}

static bool read_questions(const json_t *list, json_t *questions, Error *err) {
    if (!json_is_array(list) || json_array_size(list) > MAX_LESSON_STEPS)
        return FAIL(err, ERROR_INVALID,
                    "\"questions\" must have a question, or null, for each step.");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *given = json_array_get(list, i);
        append(questions, json_is_null(given) ? json_null() : json_object());
        if (!json_is_null(given) && !read_question(given, json_array_get(questions, i), err)) {
            error_prefix(err, "question of step %zu", i + 1);
            return false;
        }
    }
    return true;
}

static bool read_experiments(const json_t *list, const Vocabulary *measures, json_t *forms,
                             Error *err) {
    if (!json_is_array(list) || json_array_size(list) > MAX_LESSON_STEPS)
        return FAIL(err, ERROR_INVALID, "\"experiments\" must have one, or null, for each step.");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *given = json_array_get(list, i);
        if (!append(forms, json_is_null(given) ? json_null()
                                               : experiment_form_read(given, measures, err))) {
            error_prefix(err, "experiment of step %zu", i + 1);
            return false;
        }
    }
    return true;
}

static json_t *read_whole(const json_t *value, const char *name, int least, int most, Error *err) {
    int64_t number;
    return field_integer(value, name, least, most, &number, err) ? json_integer(number) : NULL;
}

// A client leaves out a drawing that it does not have.
static bool read_picture(const json_t *list, json_t *drawings, Error *err) {
    if (!json_is_array(list) || json_array_size(list) > MAX_DRAWINGS)
        return FAIL(err, ERROR_INVALID, "\"%s\" must be a list of at most %d.", "picture",
                    MAX_DRAWINGS);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!append(drawings, read_line(json_array_get(list, i), "picture", 1, MAX_TITLE, err)))
            return false;
    return true;
}

static bool read_entry(Key key, const json_t *value, const Vocabulary *measures, json_t *plan,
                       Error *err) {
    const char *name = keys[key].name;
    int topic;
    switch (key) {
    case KEY_TOPIC:
        return field_word(value, name, &topic_words, &topic, err) &&
               set(plan, name, json_string(topics[topic].name));
    case KEY_AGE:
        return set(plan, name, read_whole(value, name, LEAST_AGE, MOST_AGE, err));
    case KEY_MINUTES:
        return set(plan, name, read_whole(value, name, 1, MOST_MINUTES, err));
    case KEY_PICTURE:
        return read_picture(value, new_list(plan, name), err);
    case KEY_TITLE:
        return set(plan, name, read_line(value, name, 1, MAX_TITLE, err));
    case KEY_QUESTION:
        return set(plan, name, read_paragraphs(value, name, 0, MAX_SENTENCES, err));
    case KEY_NOTE:
        return set(plan, name, read_paragraphs(value, name, 0, MAX_NOTE, err));
    case KEY_STEPS:
        return read_steps(value, new_list(plan, name), err);
    case KEY_QUESTIONS:
        return read_questions(value, new_list(plan, name), err);
    case KEY_EXPERIMENTS:
        return read_experiments(value, measures, new_list(plan, name), err);
    case KEY_GAME:
        return set(plan, name, game_plan_read(value, measures, err));
    case KEY_NEEDS:
        return read_needs(value, new_list(plan, name), err);
    case KEY_MEASURES:
        return read_measures(value, measures, new_list(plan, name), err);
    case KEY_TOOLS:
        return read_words(value, name, &action_words, ACTION_COUNT, new_list(plan, name), err);
    case KEY_SLIDERS:
        break;
    }
    return read_sliders(value, new_list(plan, name), err);
}

static bool read_plan(const json_t *map, const Vocabulary *measures, json_t *plan, Error *err) {
    if (!json_is_object(map))
        return FAIL(err, ERROR_INVALID, "It must be a map, such as {\"title\": \"Herds\"}.");
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)map, name, value) {
        int key = field_key(map, name, &key_words, "It", err);
        if (key < 0 || !read_entry((Key)key, value, measures, plan, err))
            return false;
    }
    static const Key for_each_step[] = {KEY_QUESTIONS, KEY_EXPERIMENTS};
    for (size_t i = 0; i < COUNT_OF(for_each_step); i++) {
        name = keys[for_each_step[i]].name;
        if (json_array_size(json_object_get(plan, name)) > (size_t)lesson_step_count(plan))
            return FAIL(err, ERROR_INVALID, "There are more \"%s\" than \"steps\".", name);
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

int lesson_step_count(const json_t *plan) {
    return (int)MIN(json_array_size(json_object_get(plan, "steps")), MAX_LESSON_STEPS);
}

const json_t *lesson_question(const json_t *plan, int step) {
    return json_array_get(json_object_get(plan, "questions"), (size_t)step - 1);
}

const json_t *lesson_experiment(const json_t *plan, int step) {
    const json_t *form = json_array_get(json_object_get(plan, "experiments"), (size_t)step - 1);
    return json_is_object(form) ? form : NULL;
}

QuestionKind lesson_question_kind(const json_t *plan, int step) {
    const char *name = json_string_value(json_object_get(lesson_question(plan, step), "kind"));
    return name ? vocabulary_find(&kind_words, name) : ASK_NOTHING;
}

static bool has_name(const json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *item = json_string_value(json_array_get(list, i));
        if (item && strcmp(item, name) == 0)
            return true;
    }
    return false;
}

bool lesson_has_slider(const json_t *plan, const char *name) {
    const json_t *sliders = json_object_get(plan, "sliders");
    return json_array_size(sliders) == 0 || has_name(sliders, name);
}

void lesson_set_tools(const json_t *plan, Policy *policy) {
    const json_t *tools = json_object_get(plan, "tools");
    for (Action action = 0; tools && action < ACTION_COUNT; action++)
        policy->allows[action] = has_name(tools, vocabulary_word(&action_words, action)->name);
    for (int step = 1; step <= lesson_step_count(plan); step++)
        policy->allows[ACTION_EXPERIMENTS] |= lesson_experiment(plan, step) != NULL;
    policy->allows[ACTION_STEERING] |= game_plan_steers(json_object_get(plan, "game"));
}

bool lesson_step_needs(const json_t *plan, int step, Action action) {
    return has_name(json_array_get(json_object_get(plan, "needs"), (size_t)step - 1),
                    vocabulary_word(&action_words, action)->name);
}

void lesson_allow_steps(const json_t *plan, Policy *policy) {
    policy->allows[ACTION_TIME] = true;
    for (int step = 1; step <= MAX_LESSON_STEPS; step++)
        for (Action action = 0; action < ACTION_COUNT; action++)
            policy->allows[action] |= lesson_step_needs(plan, step, action);
}
