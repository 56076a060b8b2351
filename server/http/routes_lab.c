// The laboratory's routes: measures for charts, the inspector and exports.
#include <string.h>

#include "common/text.h"
#include "http/routes.h"
#include "lab/chart.h"
#include "lab/export.h"
#include "lab/inspector.h"
#include "proto/field.h"
#include "timeline/archive.h"

// With `sampled`, the ticks asked for must be ones that have measures.
static bool read_span(const Exchange *exchange, bool sampled, Span *span, int64_t *every,
                      Error *err) {
    if (!routes_query_span(exchange, span, err) ||
        !routes_query_optional(exchange, "every", 1, MAX_TICK, every, err))
        return false;
    if (*every == ABSENT)
        *every = SAMPLE_TICKS;
    return !sampled || *every % SAMPLE_TICKS == 0 ||
           FAIL(err, ERROR_INVALID,
                "Measures are taken every %d ticks, so \"every\" must be a multiple of that.",
                SAMPLE_TICKS);
}

static bool write_chart(Exchange *exchange, const char *path, Error *err) {
    Span span = {0};
    int64_t every;
    exchange->response = (Response){200, "application/json"};
    Excerpt *excerpt =
        read_span(exchange, true, &span, &every, err) ? excerpt_open(path, span, err) : NULL;
    bool done = excerpt && chart_write(excerpt, every, &exchange->response.text, err);
    excerpt_close(excerpt);
    return done;
}

bool routes_write_measures(Exchange *exchange, Error *err) {
    return routes_read_file(exchange, write_chart, err);
}

typedef struct {
    uint32_t id;
    Moment moment;
} LabRequest;

static bool read_request(const Exchange *exchange, LabRequest *request, Error *err) {
    long long id;
    if (!text_to_integer(exchange->leaf, 1, UINT32_MAX, &id))
        return FAIL(err, ERROR_INVALID, "An animal's id is a whole number from 1, not \"%s\".",
                    exchange->leaf);
    request->id = (uint32_t)id;
    return routes_query_moment(exchange, &request->moment, err);
}

static bool is_playhead(Moment asked) {
    return asked.branch == ABSENT && asked.tick == ABSENT && asked.seq == ABSENT;
}

bool routes_ask_animal(Exchange *exchange, Error *err) {
    LabRequest request;
    if (!read_request(exchange, &request, err))
        return false;
    StateQuery query = {ABSENT, .wants = is_playhead(request.moment) ? WANT_STATE : WANT_FILE};
    return routes_ask_room(exchange, query, err);
}

// Frees the world.
static bool inspect(Exchange *exchange, ArchivedWorld *archived, Error *err) {
    LabRequest request;
    exchange->response = (Response){200, "application/json"};
    bool done = read_request(exchange, &request, err) &&
                inspector_write(archived, request.id, &exchange->response.text, err);
    world_free(&archived->world);
    return done;
}

static bool inspect_past(Exchange *exchange, const char *path, Error *err) {
    LabRequest request;
    if (!read_request(exchange, &request, err))
        return false;
    Moment moment = request.moment, playhead = exchange->state.moment;
    if (moment.branch == ABSENT)
        moment.branch = playhead.branch;
    if (moment.branch == playhead.branch && moment.tick == ABSENT)
        moment = (Moment){playhead.branch, playhead.tick,
                          moment.seq == ABSENT ? playhead.seq : moment.seq};
    ArchivedWorld archived;
    return archive_read(path, moment, &archived, err) && inspect(exchange, &archived, err);
}

bool routes_write_animal(Exchange *exchange, Error *err) {
    const StateQuery *query = &exchange->state;
    if (query->outcome != QUERY_LIVE)
        return routes_read_file(exchange, inspect_past, err);
    return inspect(exchange, &(ArchivedWorld){query->world, query->moment, true}, err);
}

bool routes_ask_export(Exchange *exchange, Error *err) {
    char list[100];
    if (vocabulary_find(&export_words, exchange->leaf) < 0)
        return FAIL(err, ERROR_NOT_FOUND, "There is no export \"%s\": use %s.", exchange->leaf,
                    vocabulary_list(&export_words, list, sizeof list));
    return routes_ask_file(exchange, err);
}

// Makes it in a file with no name, and responds with that.
static bool give_export(Exchange *exchange, Excerpt *excerpt, ExportKind kind, int64_t every,
                        Error *err) {
    Server *server = exchange->server;
    size_t limit;
    FILE *file =
        folder_open_download(&server->folder, server->options.room.quota_bytes, &limit, err);
    if (!file)
        return false;
    bool json = kind == EXPORT_SCENARIO;
    char ending[32];
    snprintf(ending, sizeof ending, "-%s.%s", vocabulary_word(&export_words, kind)->name,
             json ? "json" : "csv");
    bool done =
        export_write(excerpt, kind, every, limit, file, err) &&
        routes_give_file(exchange, fileno(file),
                         json ? "application/json" : "text/csv; charset=utf-8", ending, err);
    fclose(file);
    return done;
}

static bool write_export(Exchange *exchange, const char *path, Error *err) {
    ExportKind kind = vocabulary_find(&export_words, exchange->leaf);
    Span span = {0};
    int64_t every;
    if (!read_span(exchange, kind == EXPORT_MEASURES, &span, &every, err))
        return false;
    Excerpt *excerpt = excerpt_open(path, span, err);
    bool done = excerpt && give_export(exchange, excerpt, kind, every, err);
    excerpt_close(excerpt);
    return done;
}

bool routes_write_export(Exchange *exchange, Error *err) {
    return routes_read_file(exchange, write_export, err);
}
