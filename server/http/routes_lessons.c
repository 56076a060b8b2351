// Routes for the shelf of lessons, and for turning a moment into a lesson's start.
#include <string.h>

#include "data/colleagues.h"
#include "data/shelf.h"
#include "http/routes.h"
#include "lab/lessons.h"
#include "lab/room_scenario.h"

static bool may_change(const Exchange *exchange, const char *lesson) {
    char author[MAX_SLUG_LENGTH + 1];
    colleagues_find_author(&exchange->server->keys, lesson, author);
    return !exchange->colleague[0] || strcmp(author, exchange->colleague) == 0;
}

bool routes_list_lessons(Exchange *exchange, Error *err) {
    json_t *lessons = shelf_list(&exchange->server->folder, err), *lesson;
    bool for_teacher = keys_is_teachers(&exchange->server->keys, exchange->key);
    size_t i;
    json_array_foreach (lessons, i, lesson) {
        if (!for_teacher)
            json_object_del(lesson, "note");
        else if (json_object_get(lesson, "own") &&
                 may_change(exchange, json_string_value(json_object_get(lesson, "name"))))
            json_object_set_new(lesson, "yours", json_true());
    }
    if (lessons)
        exchange_give_json(exchange, 200, json_pack("{so}", "lessons", lessons));
    return lessons;
}

bool routes_get_lesson(Exchange *exchange, Error *err) {
    Server *server = exchange->server;
    exchange->response = (Response){200, "application/json"};
    exchange->notes = shelf_get(&server->folder, exchange->name, err);
    return exchange->notes &&
           lessons_write(exchange->notes, keys_is_teachers(&server->keys, exchange->key),
                         &exchange->response.text, err);
}

static bool check_may_change(const Exchange *exchange, Error *err) {
    return !shelf_has(&exchange->server->folder, exchange->name) ||
           may_change(exchange, exchange->name) ||
           FAIL(err, ERROR_FORBIDDEN,
                "The lesson \"%s\" is someone else's. Save a copy under another name.",
                exchange->name);
}

bool routes_put_lesson(Exchange *exchange, Error *err) {
    Server *server = exchange->server;
    bool is_new = !shelf_has(&server->folder, exchange->name);
    if (!check_may_change(exchange, err) || !routes_read_body(exchange, err) ||
        !shelf_put(&server->folder, exchange->name, exchange->notes, err) ||
        (is_new && !colleagues_set_author(&server->keys, exchange->name, exchange->colleague, err)))
        return false;
    exchange_give_json(exchange, is_new ? 201 : 200, json_pack("{ss}", "name", exchange->name));
    return true;
}

bool routes_delete_lesson(Exchange *exchange, Error *err) {
    Server *server = exchange->server;
    if (!check_may_change(exchange, err) || !shelf_remove(&server->folder, exchange->name, err))
        return false;
    colleagues_set_author(&server->keys, exchange->name, "", &(Error){0});
    exchange_give_json(exchange, 200, json_object());
    return true;
}

static bool fill_start(Export *export, void *start, Error *err) {
    scenario_reset_clock(start);
    return export_start(export, start, true, err);
}

static bool give_start(Exchange *exchange, const char *path, Error *err) {
    Moment moment;
    if (!routes_query_moment(exchange, &moment, err))
        return false;
    if (moment.tick == ABSENT)
        moment = exchange->state.moment;
    if (moment.tick == exchange->state.game_start.tick)
        moment = exchange->state.game_start;
    Scenario start;
    bool done =
        room_scenario(path, (StartingPoint){moment}, &start, err) &&
        routes_give_export(exchange, (Download){"start", .json = true}, fill_start, &start, err);
    scenario_free(&start);
    return done;
}

bool routes_write_start(Exchange *exchange, Error *err) {
    return routes_read_file(exchange, give_start, err);
}
