// Rows of CSV that a spreadsheet opens as they were meant.
#pragma once

#include "common/bytes.h"

enum { MAX_DECIMALS = 4 };

// Without it at the start, Excel garbles text that is not ASCII.
#define CSV_BYTE_ORDER_MARK "\xef\xbb\xbf"

// Each cell is followed by a comma, which this turns into the row's end.
void csv_end_row(Buffer *out);

// Any text, from anyone. What a spreadsheet would take for a formula gets a ' in front.
void csv_text(Buffer *out, const char *text);

void csv_integer(Buffer *out, int64_t value);
void csv_number(Buffer *out, double value, int decimals); // NAN is an empty cell.
void csv_float(Buffer *out, float value);                 // With as few digits as it needs.

// A column for each measure: their names, and one species' values.
void csv_measure_names(Buffer *out);
void csv_measures(Buffer *out, const double *values);
