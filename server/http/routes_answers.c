// Routes for a class's answers. Each asks the student's own room who they are, and then the room
// that keeps the class's worksheet: see room/worksheet.c.
#include "common/text.h"
#include "data/groups.h"
#include "http/routes.h"
#include "lab/gradebook.h"
#include "proto/lesson_plan.h"

static void ask_keeper(void *asker) {
    Exchange *exchange = asker;
    Server *server = exchange->server;
    StateQuery *query = &exchange->state;
    char keeper[MAX_SLUG_LENGTH + 1];
    if (!groups_find_parent(&server->keys, &server->folder, exchange->name, keeper))
        TEXT_COPY(keeper, exchange->name);
    query->wants = WANT_WORKSHEET;
    query->answered = NULL;
    if (query->outcome != QUERY_REFUSED && server->stopping)
        error_set(&query->err, ERROR_STORAGE, "The server is stopping.");
    else if (query->outcome != QUERY_REFUSED && routes_ask_again(exchange, keeper, &query->err))
        return;
    query->outcome = QUERY_REFUSED;
    exchange_queue_work(exchange);
}

static bool ask(Exchange *exchange, WorksheetQuery asked, Error *err) {
    StateQuery query = {ABSENT, WANT_ADMISSION, .answered = ask_keeper, .worksheet = asked};
    return routes_ask_room(exchange, query, err);
}

static bool ask_with_body(Exchange *exchange, WorksheetQuery asked, Error *err) {
    json_t *body = routes_read_body(exchange, err);
    const char *room = json_string_value(json_object_get(body, "room"));
    json_object_del(body, "room_id");
    if (room) // Evidence must outlast a rename, and never pass to a new room of the same name.
        json_object_set_new(body, "room_id",
                            groups_id_within(&exchange->server->keys, room, exchange->name));
    asked.body = body;
    return asked.body &&
           (json_is_object(asked.body) || FAIL(err, ERROR_INVALID, "The body must be a map.")) &&
           ask(exchange, asked, err);
}

bool routes_ask_worksheet(Exchange *exchange, Error *err) {
    return ask(exchange, (WorksheetQuery){WORKSHEET_READ}, err);
}

bool routes_ask_to_copy(Exchange *exchange, Error *err) {
    return ask(exchange, (WorksheetQuery){WORKSHEET_COPY}, err);
}

bool routes_ask_to_place(Exchange *exchange, Error *err) {
    return ask_with_body(exchange, (WorksheetQuery){WORKSHEET_PLACE}, err);
}

bool routes_ask_to_pace(Exchange *exchange, Error *err) {
    return ask_with_body(exchange, (WorksheetQuery){WORKSHEET_PACE}, err);
}

bool routes_ask_to_answer(Exchange *exchange, Error *err) {
    long long step;
    if (!text_to_integer(exchange->leaf, 1, MAX_LESSON_STEPS, &step))
        return FAIL(err, ERROR_INVALID, "A step is a whole number from 1 to %d, not \"%s\".",
                    MAX_LESSON_STEPS, exchange->leaf);
    return ask_with_body(exchange, (WorksheetQuery){WORKSHEET_ANSWER, (int)step}, err);
}

static void name_rooms(Server *server, const json_t *holder) {
    json_t *answer;
    size_t i;
    json_array_foreach (json_object_get(holder, "answers"), i, answer) {
        const char *id = json_string_value(json_object_get(answer, "room_id"));
        if (id)
            json_object_set_new(answer, "room", groups_name_of(&server->keys, &server->folder, id));
        json_object_del(answer, "room_id");
    }
}

static bool finish_sheet(Exchange *exchange, Error *err) {
    const json_t *sheet = exchange->state.worksheet.sheet,
                 *students = json_object_get(sheet, "students");
    name_rooms(exchange->server, sheet);
    for (size_t i = 0; i < json_array_size(students); i++)
        name_rooms(exchange->server, json_array_get(students, i));
    return routes_check_answered(exchange, err);
}

bool routes_write_worksheet(Exchange *exchange, Error *err) {
    if (!finish_sheet(exchange, err))
        return false;
    exchange_give_json(exchange, 200, json_incref(exchange->state.worksheet.sheet));
    return true;
}

static bool fill_gradebook(Export *export, void *context, Error *err) {
    const StateQuery *query = context;
    const json_t *students = json_object_get(query->worksheet.sheet, "students");
    if (!students)
        return FAIL(err, ERROR_FORBIDDEN, "Only a teacher can have the class's answers.");
    gradebook_write(query->config.lesson, students, &export->table);
    return true;
}

bool routes_write_gradebook(Exchange *exchange, Error *err) {
    return finish_sheet(exchange, err) && routes_give_export(exchange, (Download){"answers"},
                                                             fill_gradebook, &exchange->state, err);
}
