// A class's answers as one table of CSV: a row for each student, and a column for each question.
#pragma once

#include <jansson.h>

#include "lab/table.h"

// `students` is the list that a teacher is sent: see "Answers" in docs/http.md.
void gradebook_write(const json_t *lesson, const json_t *students, Table *out);
