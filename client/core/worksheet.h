// This member's way through the lesson: their step, their answers, and the teacher's pace. See
// "Answers" in docs/http.md. An answer is kept on disk until the server has it, and is sent again
// until then. Steps count from 1.
#pragma once

#include "common/file.h"
#include "core/http.h"
#include "core/mirror.h"
#include "core/sender.h"
#include "proto/lesson_plan.h"

// Owns everything in it. Starts as {0}.
typedef struct {
    json_t *sheet; // The server's latest word. NULL until there is one, and for any but a student.
    int step;
    bool stuck;
    Error trouble; // Why the last thing could not be sent. Its message is empty if it was.
    Link copy;     // The way to their own copy, once they are to go there. Until then, no room.

    json_t *typed[MAX_LESSON_STEPS + 1]; // In this window, or NULL.
    bool unsent[MAX_LESSON_STEPS + 1];
    bool wants_copy, asked_for_copy;
    char path[PATH_BYTES]; // Of those that are unsent.

    Request request;
    enum { ASKED_SHEET, ASKED_ANSWER, ASKED_COPY } asked;
    json_t *sending; // The answer in that request.
    int sending_step;
    double asked_at;
} Worksheet;

void worksheet_free(Worksheet *worksheet);

static inline bool worksheet_is_for(const Mirror *mirror) {
    return mirror_lesson(mirror) && mirror_may_edit(mirror) && !mirror_holds_key(mirror);
}

int worksheet_step(const Worksheet *worksheet, const Mirror *mirror);
bool worksheet_is_held(const Worksheet *worksheet);
void worksheet_go_to(Worksheet *worksheet, int step);

// What the server has, and what to show, which may be newer. Each may be NULL.
const json_t *worksheet_stored(const Worksheet *worksheet, int step);
const json_t *worksheet_answer(const Worksheet *worksheet, int step);

// Adds some fields to the answer, and takes them.
void worksheet_give(Worksheet *worksheet, int step, json_t *fields);

// `folder` is where unsent answers wait. Returns whether anything may look different.
bool worksheet_poll(Worksheet *worksheet, const Mirror *mirror, const Sender *sender,
                    Network *network, const char *folder);
