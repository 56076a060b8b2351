// Reading the values of a request's query.
#include "common/text.h"
#include "http/routes.h"
#include "proto/field.h"

const char *routes_query(const Exchange *exchange, const char *name) {
    return json_string_value(json_object_get(exchange->query, name));
}

bool routes_query_integer(const Exchange *exchange, const char *name, long long low, long long high,
                          long long *out, Error *err) {
    const char *text = routes_query(exchange, name);
    return !text || text_to_integer(text, low, high, out) ||
           FAIL(err, ERROR_INVALID,
                "\"%s\" must be a whole number from %lld to %lld, not \"%.40s\".", name, low, high,
                text);
}

bool routes_query_optional(const Exchange *exchange, const char *name, long long low,
                           long long high, int64_t *out, Error *err) {
    const char *text = routes_query(exchange, name);
    long long value = ABSENT;
    bool sound = !text || !text[0] || routes_query_integer(exchange, name, low, high, &value, err);
    *out = value;
    return sound;
}

bool routes_query_span(const Exchange *exchange, Span *out, Error *err) {
    *out = (Span){0};
    return routes_query_optional(exchange, "branch", 1, (long long)MAX_WHOLE, &out->branch, err) &&
           routes_query_optional(exchange, "from", 0, MAX_TICK, &out->from, err) &&
           routes_query_optional(exchange, "to", 0, MAX_TICK, &out->to, err) &&
           (out->to == ABSENT || out->from <= out->to ||
            FAIL(err, ERROR_INVALID, "\"from\" must not be later than \"to\"."));
}

bool routes_query_word(const Exchange *exchange, const char *name, const Vocabulary *words,
                       int *out, Error *err) {
    const json_t *value = json_object_get(exchange->query, name);
    return !value || field_word(value, name, words, out, err);
}
