// Rows and columns that a spreadsheet opens as they were meant: see "Formats" in docs/measures.md.
#pragma once

#include <stdio.h>

#include "common/bytes.h"
#include "common/words.h"
#include "sim/measures.h"

enum { MAX_DECIMALS = 4 };

typedef enum { TABLE_CSV, TABLE_SEMICOLON, TABLE_XLSX, TABLE_FORMATS } TableFormat;

typedef struct {
    Word word;
    const char *extension, *media_type;
    int most_rows;
} TableFormatInfo;

extern const TableFormatInfo table_format_info[TABLE_FORMATS];
extern const Vocabulary table_format_words;

// {0} is an empty table of plain CSV.
typedef struct {
    TableFormat format;
    Buffer text; // Of CSV. The table's owner takes from it when it likes, and frees it.
    int64_t row; // Where the next cell goes, counting from 0.
    int column;
    struct lxw_workbook *workbook;
    struct lxw_worksheet *sheet;
    size_t sheet_bytes; // About what a workbook takes on disk until it is closed.
} Table;

// For TABLE_XLSX. The first comes before any cell, and the second must follow if it succeeds: only
// then does the file get its contents. Meanwhile they are in the folder `scratch`.
bool table_open_workbook(Table *table, FILE *file, const char *title, const char *scratch,
                         Error *err);
bool table_close_workbook(Table *table, Error *err);

// Before the first cell of a table that may hold text which is not ASCII, or Excel would garble it.
void table_mark_as_unicode(Table *table);

// The same, but only if a name has need of it: some programs trip over the mark.
void table_mark_for_zones(Table *table, const MeasureSet *set);

// Any text, from anyone. It is never taken for a formula.
void table_text(Table *table, const char *text);

#define TABLE_HEADINGS(table, ...) table_texts(table, (const char *[]){__VA_ARGS__, NULL})
void table_texts(Table *table, const char *const *texts); // Up to a NULL.

void table_integer(Table *table, int64_t value);
void table_number(Table *table, double value, int decimals); // NAN is an empty cell.
void table_digits(Table *table, double value, int digits);   // With at most so many.
void table_float(Table *table, float value);                 // With as few digits as it needs.
void table_end_row(Table *table);

// A column for each measure: their names, and one species' values.
void table_measure_names(Table *table, const MeasureSet *set);
void table_measures(Table *table, const MeasureSet *set, const double *values);
