#include "core/message.h"

#include <stdio.h>

#include <string.h>

#include "common/limits.h"
#include "common/maths.h"
#include "proto/field.h"

const char *message_text(const json_t *map, const char *name) {
    const char *text = json_string_value(json_object_get(map, name));
    return text ? text : "";
}

double message_number(const json_t *map, const char *name, double low, double high) {
    double number = json_number_value(json_object_get(map, name));
    return CLAMP(number, low, high);
}

int64_t message_whole(const json_t *map, const char *name) {
    return (int64_t)message_number(map, name, 0, MAX_WHOLE);
}

int64_t message_tick(const json_t *map, const char *name) {
    return (int64_t)message_number(map, name, 0, MAX_TICK);
}

bool message_flag(const json_t *map, const char *name) {
    return json_is_true(json_object_get(map, name));
}

bool message_is(const json_t *map, const char *type) {
    return strcmp(message_text(map, "type"), type) == 0;
}

int message_find_named(const json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(message_text(json_array_get(list, i), "name"), name) == 0)
            return (int)i;
    return -1;
}

typedef struct {
    char text[24];
} RowKey;

static RowKey key_of(json_int_t id) {
    RowKey key;
    snprintf(key.text, sizeof key.text, "%" JSON_INTEGER_FORMAT, id);
    return key;
}

// A map keeps the order in which its keys were first set.
static void put_rows(json_t *by_id, const json_t *rows) {
    enum { MOST_ROWS = 4096 };
    for (size_t i = 0; i < json_array_size(rows) && json_object_size(by_id) < MOST_ROWS; i++) {
        json_t *row = json_array_get(rows, i);
        RowKey key = key_of(message_whole(row, json_object_get(row, "id") ? "id" : "member"));
        json_object_set(by_id, key.text, row);
    }
}

void message_make_whole(json_t *map, const json_t *last) {
    json_t *all_gone = json_incref(json_object_get(map, "gone")), *gone, *row;
    const char *list, *id;
    json_object_foreach (all_gone, list, gone) {
        json_t *by_id = json_object(), *whole = json_array();
        put_rows(by_id, json_object_get(last, list));
        for (size_t i = 0; i < json_array_size(gone); i++) {
            RowKey key = key_of(json_integer_value(json_array_get(gone, i)));
            json_object_del(by_id, key.text);
        }
        put_rows(by_id, json_object_get(map, list));
        json_object_foreach (by_id, id, row)
            json_array_append(whole, row);
        json_object_set_new(map, list, whole);
        json_decref(by_id);
    }
    json_decref(all_gone);
}

void message_error(const json_t *map, Error *err) {
    ErrorCode code = ERROR_INVALID;
    // Backwards, so that every kind of limit is ERROR_LIMIT: clients here treat them alike.
    for (int other = ERROR_CODE_COUNT - 1; other >= 0; other--)
        if (strcmp(message_text(map, "code"), error_code_name((ErrorCode)other)) == 0)
            code = (ErrorCode)other;
    const char *message = message_text(map, "message");
    error_set(err, code, "%s", message[0] ? message : "The server refused, and gave no reason.");
}

json_t *message_from_error(const Error *err) {
    return json_pack("{ss ss ss}", "type", "error", "code", error_code_name(err->code), "message",
                     err->message);
}
