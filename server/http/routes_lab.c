// The laboratory's routes: measures for charts, and the inspector.
#include <string.h>

#include "common/text.h"
#include "http/routes.h"
#include "lab/chart.h"
#include "lab/inspector.h"
#include "proto/field.h"
#include "timeline/archive.h"

static bool write_chart(Exchange *exchange, const char *path, Error *err) {
    Span span = {0};
    int64_t every, owner;
    bool all;
    exchange->response = (Response){200, "application/json"};
    Excerpt *excerpt =
        routes_query_samples(exchange, true, &span, &every, err) &&
                routes_query_optional(exchange, "owner", 1, (long long)MAX_WHOLE, &owner, err) &&
                routes_query_flag(exchange, "all", &all, err)
            ? excerpt_open(path, span, err)
            : NULL;
    bool done = excerpt && chart_write(excerpt, every, owner, all, &exchange->response.text, err);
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
