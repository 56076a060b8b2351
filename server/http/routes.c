#include "http/routes.h"

#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "data/room_create.h"
#include "http/page.h"
#include "lab/species_file.h"
#include "proto/field.h"

static bool give_health(Exchange *exchange, Error *err) {
    (void)err;
    exchange->response = (Response){200, "text/plain"};
    buffer_put_text(&exchange->response.text, "ok\n");
    return true;
}

static bool refuse_plain_request(Exchange *exchange, Error *err) {
    (void)exchange;
    return FAIL(err, ERROR_INVALID,
                "This is a WebSocket: if there is a proxy, it must pass on the Upgrade header.");
}

#define GET LWSHUMETH_GET
#define POST LWSHUMETH_POST
#define PUT LWSHUMETH_PUT
#define DELETE LWSHUMETH_DELETE
#define SMALL (1 << 10)
#define ANSWER (32 << 10) // With every character escaped.
#define PAGE_FILE(name)                                                                            \
    {GET, "/" name, .start = page_give_file}, {                                                    \
        GET, "/r/*/" name, .start = page_give_file                                                 \
    }

static const Route routes[] = {
    PAGE_FILE(""),
    PAGE_FILE("app.js"),
    PAGE_FILE("app.css"),
    PAGE_FILE("icon.svg"),
    {GET, "/r/*", .start = page_add_slash},
    {GET, "/r/*/ws", .start = refuse_plain_request},
    {GET, "/r/*/state", .in_room = true, .bulky = true, .costly = true, .start = routes_ask_state,
     .work = routes_write_state},
    {GET, "/r/*/measures", .in_room = true, .costly = true, .start = routes_ask_admission,
     .work = routes_write_measures},
    {GET, "/r/*/animals/*", .in_room = true, .costly = true, .start = routes_ask_animal,
     .work = routes_write_animal},
    {GET, "/r/*/export/*", .in_room = true, .bulky = true, .costly = true,
     .start = routes_ask_export, .work = routes_write_export},
    {GET, "/r/*/species/*", .in_room = true, .costly = true, .start = routes_ask_state,
     .work = routes_write_species},
    {POST, "/r/*/species", .in_room = true, .costly = true, .body_limit = MAX_SPECIES_FILE_BYTES,
     .start = routes_ask_state, .work = routes_open_species},
    {GET, "/r/*/chunks", .in_room = true, .costly = true, .start = routes_ask_admission,
     .work = routes_write_playlist},
    {GET, "/r/*/chunks/*", .in_room = true, .bulky = true, .costly = true,
     .start = routes_ask_admission, .work = routes_write_chunk},
    {GET, "/r/*/tiles/*", .in_room = true, .costly = true, .start = routes_ask_admission,
     .work = routes_write_tile},
    {GET, "/r/*/backup", ROLE_TEACHER, .owned = true, .work = routes_backup},
    {GET, "/r/*/start", ROLE_TEACHER, .owned = true, .start = routes_ask_file,
     .work = routes_write_start},
    {GET, "/r/*/answers", .in_room = true, .start = routes_ask_worksheet,
     .work = routes_write_worksheet},
    {PUT, "/r/*/answers/*", .in_room = true, .body_limit = ANSWER, .start = routes_ask_to_answer,
     .work = routes_write_worksheet},
    {PUT, "/r/*/place", .in_room = true, .body_limit = SMALL, .start = routes_ask_to_place,
     .work = routes_write_worksheet},
    {PUT, "/r/*/pace", .in_room = true, .body_limit = SMALL, .start = routes_ask_to_pace,
     .work = routes_write_worksheet},
    {POST, "/r/*/copy", .in_room = true, .body_limit = SMALL, .start = routes_ask_to_copy,
     .work = routes_make_copy},
    {GET, "/r/*/gradebook", .in_room = true, .start = routes_ask_worksheet,
     .work = routes_write_gradebook},
    {GET, "/r/*/experiments", .in_room = true, .start = routes_ask_admission,
     .work = routes_list_experiments},
    {POST, "/r/*/experiments", .in_room = true, .costly = true, .body_limit = ANSWER,
     .start = routes_ask_file, .work = routes_start_experiment},
    {GET, "/r/*/experiments/*", .in_room = true, .costly = true, .start = routes_ask_admission,
     .work = routes_get_experiment},
    {DELETE, "/r/*/experiments/*", .in_room = true, .body_limit = SMALL,
     .start = routes_ask_admission, .work = routes_cancel_experiment},
    {GET, "/r/*/experiments/*/csv", .in_room = true, .costly = true, .bulky = true,
     .start = routes_ask_admission, .work = routes_write_experiment_table},
    {GET, "/r/*/experiments/*/scenario", .in_room = true, .costly = true, .bulky = true,
     .start = routes_ask_admission, .work = routes_write_experiment_scenario},
    {POST, "/r/*/experiments/*/watch", .in_room = true, .body_limit = SMALL,
     .start = routes_ask_admission, .work = routes_watch_run},
    {GET, "/rooms", ROLE_TEACHER, .start = routes_count_members, .work = routes_list_rooms},
    {POST, "/rooms", ROLE_TEACHER, .body_limit = MAX_SCENARIO_BYTES, .work = routes_create_room},
    {PUT, "/rooms/*", ROLE_TEACHER, .body_limit = MAX_ROOM_UPLOAD_BYTES,
     .work = routes_upload_room},
    {DELETE, "/rooms/*", ROLE_TEACHER, .owned = true, .start = routes_clear_to_delete,
     .work = routes_delete_rooms},
    {DELETE, "/rooms/*/groups", ROLE_TEACHER, .owned = true, .start = routes_clear_to_delete_groups,
     .work = routes_delete_rooms},
    {POST, "/rooms/*/groups", ROLE_TEACHER, .owned = true, .body_limit = SMALL,
     .start = routes_ask_for_groups, .work = routes_make_groups},
    {POST, "/rooms/*/rename", ROLE_TEACHER, .owned = true, .body_limit = SMALL,
     .start = routes_clear_to_rename, .work = routes_rename_room},
    {POST, "/rooms/*/archive", ROLE_TEACHER, .owned = true, .body_limit = SMALL,
     .start = routes_clear_to_archive, .work = routes_archive_rooms},
    {POST, "/rooms/*/restore", ROLE_TEACHER, .owned = true, .body_limit = SMALL,
     .start = routes_clear_to_restore, .work = routes_restore_rooms},
    {POST, "/join", .tries_code = true, .body_limit = SMALL, .work = routes_join},
    {GET, "/lessons", .work = routes_list_lessons},
    {GET, "/lessons/*", .costly = true, .bulky = true, .work = routes_get_lesson},
    {PUT, "/lessons/*", ROLE_TEACHER, .body_limit = MAX_SCENARIO_BYTES, .work = routes_put_lesson},
    {DELETE, "/lessons/*", ROLE_TEACHER, .work = routes_delete_lesson},
    {GET, "/languages", .work = routes_list_languages},
    {GET, "/languages/*", .work = routes_get_language},
    {GET, "/colleagues", ROLE_TEACHER, .administers = true, .start = routes_list_colleagues},
    {POST, "/colleagues", ROLE_TEACHER, .administers = true, .body_limit = SMALL,
     .work = routes_add_colleague},
    {DELETE, "/colleagues/*", ROLE_TEACHER, .administers = true, .work = routes_revoke_colleague,
     .finish = routes_dismiss_colleague},
    {GET, "/terrains", .work = routes_list_terrains},
    {POST, "/terrains", ROLE_TEACHER, .body_limit = MAX_IMAGE_BYTES, .work = routes_upload_terrain},
    {GET, "/terrains/*/preview", .costly = true, .bulky = true, .work = routes_preview_terrain},
    {DELETE, "/terrains/*", ROLE_TEACHER, .administers = true, .work = routes_delete_terrain},
    {GET, "/healthz", .start = give_health},
    {GET, "/metrics", .start = routes_metrics},
};

int routes_find(int method, const char *path, const Route **route, PathNames *names, Error *err) {
    bool known = false;
    for (*route = routes; *route < routes + COUNT_OF(routes); ++*route) {
        if (!path_match((*route)->pattern, path, names))
            continue;
        if ((*route)->method == method)
            return 0;
        known = true;
    }
    *route = NULL;
    if (known)
        return error_set(err, ERROR_INVALID, "%.100s does not take that method.", path), 405;
    return error_set(err, ERROR_NOT_FOUND, "There is nothing at %.100s.", path), 404;
}

void routes_list_methods(const char *path, char *out, size_t capacity) {
    static const char *const names[] = {
        [GET] = "GET, HEAD", [POST] = "POST", [PUT] = "PUT", [DELETE] = "DELETE"};
    size_t used = 0;
    for (const Route *route = routes; route < routes + COUNT_OF(routes) && used < capacity; route++)
        if (path_match(route->pattern, path, &(PathNames){0}))
            used += (size_t)snprintf(out + used, capacity - used, "%s%s", used ? ", " : "",
                                     names[route->method]);
}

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

bool routes_query_samples(const Exchange *exchange, bool sampled, Span *span, int64_t *every,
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

bool routes_query_flag(const Exchange *exchange, const char *name, bool *out, Error *err) {
    const char *text = routes_query(exchange, name);
    *out = text && (strcmp(text, "true") == 0 || strcmp(text, "1") == 0);
    return !text || *out || strcmp(text, "false") == 0 || strcmp(text, "0") == 0 ||
           FAIL(err, ERROR_INVALID, "\"%s\" must be true or false, not \"%.40s\".", name, text);
}

bool routes_query_word(const Exchange *exchange, const char *name, const Vocabulary *words,
                       int *out, Error *err) {
    const json_t *value = json_object_get(exchange->query, name);
    return !value || field_word(value, name, words, out, err);
}

bool routes_query_moment(const Exchange *exchange, Moment *moment, Error *err) {
    return routes_query_optional(exchange, "branch", 1, (long long)MAX_WHOLE, &moment->branch,
                                 err) &&
           routes_query_optional(exchange, "tick", 0, MAX_TICK, &moment->tick, err) &&
           routes_query_optional(exchange, "seq", 0, (long long)MAX_WHOLE, &moment->seq, err);
}
