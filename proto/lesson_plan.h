// The words that make a scenario a lesson: see docs/scenarios.md.
#pragma once

#include <jansson.h>

#include "common/command.h"
#include "common/error.h"
#include "common/words.h"

extern const Vocabulary topic_words;

enum { MAX_LESSON_STEPS = 20, MAX_CHOICES = 8, MAX_ANSWER_LENGTH = 2000, MAX_NUMBER_LENGTH = 40 };

typedef enum {
    ASK_NOTHING = -1,
    ASK_PREDICTION,
    ASK_CHOICE,
    ASK_NUMBER,
    ASK_TEXT,
    ASK_EVIDENCE,
} QuestionKind;

// Checks a lesson, from a scenario or a room's file. Returns NULL, or a new map that has "title",
// "question" and "note", which are a user's text; "steps", a list of the same; "measures", a list
// of names from that vocabulary; and those of the other keys that were given.
json_t *lesson_plan_read(const json_t *map, const Vocabulary *measures, Error *err);

// A new map of what someone may see. The note gives the answer away, so it is for teachers.
json_t *lesson_plan_show(const json_t *plan, bool to_teacher);

// The rest are safe on any value, and number the steps from 1.

int lesson_step_count(const json_t *plan);
bool lesson_step_needs(const json_t *plan, int step, Action action);
const json_t *lesson_question(const json_t *plan, int step);   // Or NULL.
const json_t *lesson_experiment(const json_t *plan, int step); // Its form, or NULL.
QuestionKind lesson_question_kind(const json_t *plan, int step);

// Whether students get the control with this name: a parameter's, or an edit's.
bool lesson_has_slider(const json_t *plan, const char *name);

// If the lesson chooses the students' tools, makes the policy allow just those, its
// experiments and its game.
void lesson_set_tools(const json_t *plan, Policy *policy);

// Allows whatever the steps take, for a student who has no teacher to do them.
void lesson_allow_steps(const json_t *plan, Policy *policy);
