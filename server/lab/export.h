// A stretch of a room's history as a file to take home: see docs/measures.md. However long it is,
// little of it is in memory at once.
#pragma once

#include <stdio.h>

#include "timeline/excerpt.h"

enum { MAX_EXPORT_ROWS = 4000000, MAX_EXPORT_BYTES = 240 << 20, MAX_EXPORT_SECONDS = 60 };

typedef enum {
    EXPORT_MEASURES,
    EXPORT_TRACKS,
    EXPORT_EDITS,
    EXPORT_SCENARIO,
    EXPORT_KINDS,
} ExportKind;

extern const Vocabulary export_words;

// `every` is for tracks and measures, and for those a multiple of SAMPLE_TICKS. After a failure,
// the file holds only a part. It takes at most `limit` bytes, and never more than it leaves free on
// the file's disk.
bool export_write(Excerpt *excerpt, ExportKind kind, int64_t every, size_t limit, FILE *file,
                  Error *err);

// A scenario whose tick 0 is a moment of the room's file, paused, in which nothing is anyone's.
bool export_start(const char *path, Moment moment, FILE *file, Error *err);

// ---- For the files that write each kind.

// Owns its text, and borrows the rest.
typedef struct {
    Excerpt *excerpt;
    int64_t every;
    Buffer text; // Not yet in the file.
    FILE *file;
    size_t written, limit; // Bytes.
    double deadline;
    const char *advice; // On how to ask for less.
} Export;

// Call it now and then. It moves the text to the file, and holds the export to its limits.
bool export_pass_on(Export *export, Error *err);
bool export_finish(Export *export, Error *err);
bool export_check_span(const Excerpt *excerpt, Error *err); // That it has any ticks.

typedef bool ExportWriter(Export *export, Error *err);
ExportWriter export_measures, export_tracks, export_edits; // export_tables.c
ExportWriter export_scenario;                              // export_scenario.c
