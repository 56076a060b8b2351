#include "lab/export.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "common/clock.h"
#include "lab/scenario.h"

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
};

const Vocabulary export_words = VOCABULARY("ExportKind", kinds);

static bool fail_to_write(Error *err) {
    return FAIL(err, ERROR_STORAGE, "The export cannot be written: %s.", strerror(errno));
}

bool export_pass_on(Export *export, Error *err) {
    size_t size = export->text.size;
    export->text.size = 0;
    export->written += size;
    if (export->written > export->limit)
        return FAIL(err, ERROR_LIMIT, "That export would pass the limit of %zu MB. %s",
                    export->limit >> 20, export->advice);
    int64_t spare = file_free_bytes(fileno(export->file)); // None, for a file in memory.
    if (spare > 0 && (int64_t)export->written > spare)
        return FAIL(err, ERROR_STORAGE, "The server's disk has no room for that export. %s",
                    export->advice);
    if (clock_seconds() > export->deadline)
        return FAIL(err, ERROR_LIMIT, "That export would pass the limit of %d seconds. %s",
                    MAX_EXPORT_SECONDS, export->advice);
    return size == 0 || fwrite(export->text.data, size, 1, export->file) == 1 || fail_to_write(err);
}

bool export_finish(Export *export, Error *err) {
    return export_pass_on(export, err) && (fflush(export->file) == 0 || fail_to_write(err));
}

bool export_check_span(const Excerpt *excerpt, Error *err) {
    Span span = excerpt_span(excerpt);
    return span.from <= span.to ||
           FAIL(err, ERROR_NOT_FOUND,
                "Branch %" PRId64 " has only ticks %" PRId64 " to %" PRId64 ".", span.branch,
                span.first, span.head);
}

bool export_write(Excerpt *excerpt, ExportKind kind, int64_t every, size_t limit, FILE *file,
                  Error *err) {
    Export export = {
        .excerpt = excerpt,
        .every = every,
        .file = file,
        .limit = MIN(kinds[kind].limit, limit),
        .deadline = clock_seconds() + MAX_EXPORT_SECONDS,
        .advice = kinds[kind].advice,
    };
    bool ok = export_check_span(excerpt, err) && kinds[kind].write(&export, err) &&
              export_finish(&export, err);
    buffer_free(&export.text);
    return ok;
}
