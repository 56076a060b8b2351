#include "lab/export.h"

#include <errno.h>
#include <string.h>

#include "common/clock.h"

#define SHORTEN "Ask for less with \"from\" and \"to\"."
#define THIN_OUT "Ask for less with \"every\", \"from\" and \"to\"."

static const struct {
    Word word;
    ExportWriter *write;
    size_t limit;
    const char *advice;
} kinds[EXPORT_KINDS] = {
    [EXPORT_MEASURES] = {{"measures"}, export_measures, MAX_EXPORT_BYTES, THIN_OUT},
    [EXPORT_TRACKS] = {{"tracks"}, export_tracks, MAX_EXPORT_BYTES, THIN_OUT},
    [EXPORT_EDITS] = {{"edits"}, export_edits, MAX_EXPORT_BYTES, SHORTEN},
    [EXPORT_SCENARIO] = {{"scenario"}, export_scenario, MAX_SCENARIO_BYTES, SHORTEN},
    [EXPORT_CASES] = {{"cases"}, export_cases, MAX_EXPORT_BYTES, SHORTEN},
};

const Vocabulary export_words = VOCABULARY("ExportKind", kinds);

static bool fail_to_write(Error *err) {
    return FAIL(err, ERROR_STORAGE, "The export cannot be written: %s.", strerror(errno));
}

bool export_begin(Export *export, const char *title, const char *scratch, Error *err) {
    export->limit = MIN(export->limit, MAX_EXPORT_BYTES);
    export->deadline = clock_seconds() + MAX_EXPORT_SECONDS;
    export->advice = "";
    return export->table.format != TABLE_XLSX ||
           table_open_workbook(&export->table, export->file, title, scratch, err);
}

bool export_pass_on(Export *export, Error *err) {
    Buffer *text = &export->table.text;
    size_t size = text->size;
    text->size = 0;
    export->written += size;
    size_t taken = export->written + export->table.sheet_bytes;
    if (taken > export->limit)
        return FAIL(err, ERROR_LIMIT, "That export would pass the limit of %zu MB. %s",
                    export->limit >> 20, export->advice);
    int64_t spare = file_free_bytes(fileno(export->file)); // None, for a file in memory.
    if (spare > 0 && (int64_t)taken > spare)
        return FAIL(err, ERROR_STORAGE, "The server's disk has no room for that export. %s",
                    export->advice);
    if (clock_seconds() > export->deadline)
        return FAIL(err, ERROR_LIMIT, "That export would pass the limit of %d seconds. %s",
                    MAX_EXPORT_SECONDS, export->advice);
    return size == 0 || fwrite(text->data, size, 1, export->file) == 1 || fail_to_write(err);
}

bool export_end(Export *export, bool sound, Error *err) {
    sound =
        sound && export_pass_on(export, err) && (fflush(export->file) == 0 || fail_to_write(err));
    if (export->table.format == TABLE_XLSX)
        sound &= table_close_workbook(&export->table, sound ? err : &(Error){0});
    buffer_free(&export->table.text);
    return sound;
}

bool export_history(Export *export, Excerpt *excerpt, ExportKind kind, Error *err) {
    export->limit = MIN(kinds[kind].limit, export->limit);
    export->advice = kinds[kind].advice;
    return excerpt_check_span(excerpt, err) && kinds[kind].write(export, excerpt, err);
}
