// Files to take home: see docs/measures.md. However long one is, little of it is in memory at once.
#pragma once

#include "lab/scenario.h"
#include "lab/table.h"
#include "timeline/excerpt.h"

enum { MAX_EXPORT_BYTES = 240 << 20, MAX_EXPORT_SECONDS = 60 };

// A file that is being written. It owns its table, and borrows the rest.
typedef struct {
    Table table; // What is not a table has only its text, and is TABLE_CSV.
    FILE *file;
    size_t written, limit; // Bytes.
    double deadline;
    const char *advice;   // On how to ask for less.
    const json_t *labels; // For a scenario: see proto/labels.h.

    // For a stretch of history:
    int64_t every;     // For tracks and measures, and for those a multiple of SAMPLE_TICKS.
    const char *group; // The room that each row names, if the table is of several.
    MeasureSet set;    // The measures that have columns.
} Export;

// Give it a file, a limit and a format first. The file never takes more than it leaves free on its
// disk. A workbook shows the title, and is kept in the folder `scratch` until it is whole.
bool export_begin(Export *export, const char *title, const char *scratch, Error *err);

// Call it now and then. It moves the text to the file, and holds the export to its limits.
bool export_pass_on(Export *export, Error *err);

// Follows an export_begin() that succeeded. Unless all has been `sound` since, it only frees the
// table, and leaves the error as it is. After a failure, the file holds only a part.
bool export_end(Export *export, bool sound, Error *err);

typedef enum {
    EXPORT_MEASURES,
    EXPORT_TRACKS,
    EXPORT_EDITS,
    EXPORT_SCENARIO,
    EXPORT_CASES,
    EXPORT_KINDS,
} ExportKind;

extern const Vocabulary export_words;

// Adds a stretch of a room's history. A table may be given those of several groups in turn, once
// each has been surveyed for the columns that it needs.
bool export_history(Export *export, Excerpt *excerpt, ExportKind kind, Error *err);
bool export_survey(Export *export, Excerpt *excerpt, ExportKind kind, Error *err);

// Writes a scenario that has a world, in which nothing is then anyone's. It is quicker to make
// without `name_terrain`, which looks for a built-in landscape to stand for the world.
bool export_start(Export *export, Scenario *start, bool name_terrain, Error *err);

// A line of a scenario's list, whose comma waits for the next. The tick may be ABSENT.
void export_put_command(const Command *command, int64_t tick, bool is_first, Buffer *out);
#define END_OF_COMMANDS "\n  ]\n}\n"

// The writers of each kind.
typedef bool ExportWriter(Export *export, Excerpt *excerpt, Error *err);
ExportWriter export_measures, export_tracks, export_edits, export_cases; // export_tables.c
ExportWriter export_scenario;                                            // export_scenario.c
