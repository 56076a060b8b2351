#include "proto/command_form.h"

#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "proto/command_table.h"
#include "proto/field.h"

// The member of a command that a field describes.
#define SLOT(Type, command, field) ((Type *)((char *)(command) + (field)->offset))

static bool read_path(const json_t *value, const Field *field, Path *path, Error *err) {
    size_t count = json_array_size(value);
    if (count == 0)
        return FAIL(err, ERROR_INVALID, "\"%s\" must be a list of [x, y] pairs.", field->name);
    if (count > MAX_STROKE_POINTS)
        return FAIL(err, ERROR_LIMIT, "\"%s\" may hold %d points, not %zu.", field->name,
                    MAX_STROKE_POINTS, count);
    *path = (Path){NEW(Point, count), (int)count};
    for (size_t i = 0; i < count; i++) {
        const json_t *pair = json_array_get(value, i);
        double x, y;
        if (json_array_size(pair) != 2)
            return FAIL(err, ERROR_INVALID, "Item %zu of \"%s\" must be a pair, [x, y].", i + 1,
                        field->name);
        if (!field_number(json_array_get(pair, 0), "x", field->min, field->max, &x, err) ||
            !field_number(json_array_get(pair, 1), "y", field->min, field->max, &y, err)) {
            error_prefix(err, "item %zu of \"%s\"", i + 1, field->name);
            return false;
        }
        path->points[i] = (Point){(float)x, (float)y};
    }
    return true;
}

static bool read_speed(const json_t *value, const Field *field, int64_t *out, Error *err) {
    double speed = json_is_number(value) ? json_number_value(value) : NAN;
    if (speed != field->initial && fabs(speed) != 1 && fabs(speed) != 4 && speed != 2)
        return FAIL(err, ERROR_INVALID, "\"%s\" must be -4, -1, %s1, 2 or 4.", field->name,
                    field->initial == 0 ? "0, " : "");
    *out = (int64_t)speed;
    return true;
}

static bool read_colour(const json_t *value, const Field *field, int64_t *out, Error *err) {
    const char *text = json_string_value(value);
    if (!text)
        return field_integer(value, field->name, field->min, field->max, out, err);
    int named = vocabulary_find(&colour_words, text);
    bool is_hex = text[0] == '#' && json_string_length(value) == 7 &&
                  strspn(text + 1, "0123456789abcdefABCDEF") == 6;
    char list[128];
    if (named < 0 && !is_hex)
        return FAIL(err, ERROR_INVALID, "\"%s\" cannot be \"%.40s\": use \"#rrggbb\", or %s.",
                    field->name, text, vocabulary_list(&colour_words, list, sizeof list));
    *out = is_hex ? strtol(text + 1, NULL, 16) : colour_info[named].rgb;
    return true;
}

static bool read_field(const json_t *value, const Field *field, Command *command, Error *err) {
    const char *name = field->name;
    double number;
    switch (field->type) {
    case FIELD_NUMBER:
        if (!field_number(value, name, field->min, field->max, &number, err))
            return false;
        *SLOT(float, command, field) = (float)number + 0.0F; // The sum makes -0 into 0.
        return true;
    case FIELD_INTEGER:
        return field_integer(value, name, field->min, field->max, SLOT(int64_t, command, field),
                             err);
    case FIELD_SPEED:
        return read_speed(value, field, SLOT(int64_t, command, field), err);
    case FIELD_WORD:
        return field_word(value, name, field->words, SLOT(int, command, field), err);
    case FIELD_SPECIES:
        return field_name(value, name, SLOT(char, command, field), SPECIES_NAME_BYTES, err);
    case FIELD_COLOUR:
        return read_colour(value, field, SLOT(int64_t, command, field), err);
    case FIELD_FLAG:
        *SLOT(bool, command, field) = json_is_true(value);
        return field_is_flag(value, name, err);
    case FIELD_SWITCH:
        *SLOT(int, command, field) = json_is_true(value);
        return field_is_flag(value, name, err);
    case FIELD_TEXT:
        return field_text(value, name, (int)field->min, (int)field->max, SLOT(char, command, field),
                          err);
    case FIELD_PATH:
        return read_path(value, field, SLOT(Path, command, field), err);
    case FIELD_BYTES:
        return field_bytes(value, field->name, field->max, SLOT(Buffer, command, field), err);
    }
    return false;
}

Command command_new(CommandKind kind) {
    Command command = {.kind = kind};
    for (const Field *field = command_info[kind].fields; field->name; field++) {
        bool defaulted = field->need == FIELD_DEFAULTED;
        if (field->type == FIELD_NUMBER)
            *SLOT(float, &command, field) = defaulted ? (float)field->initial : NAN;
        else if (field->type == FIELD_INTEGER || field->type == FIELD_SPEED ||
                 field->type == FIELD_COLOUR)
            *SLOT(int64_t, &command, field) = defaulted ? (int64_t)field->initial : ABSENT;
        else if (field->type == FIELD_WORD || field->type == FIELD_SWITCH)
            *SLOT(int, &command, field) = defaulted ? (int)field->initial : ABSENT;
    }
    return command;
}

static bool read_fields(const json_t *map, Command *command, Error *err) {
    const CommandInfo *info = &command_info[command->kind];
    bool given[MAX_COMMAND_FIELDS] = {0};
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)map, key, value) {
        if (value == field_find(map, "cmd") || strcmp(key, "id") == 0)
            continue;
        int i = 0;
        while (info->fields[i].name && strcasecmp(info->fields[i].name, key) != 0)
            i++;
        if (!info->fields[i].name)
            return FAIL(err, ERROR_INVALID, "The command %s has no field \"%.40s\".",
                        info->word.name, key);
        if (given[i])
            return FAIL(err, ERROR_INVALID, "\"%s\" is given twice.", key);
        given[i] = !json_is_null(value); // Many languages send nil for what is left out.
        if (given[i] && !read_field(value, &info->fields[i], command, err))
            return false;
    }
    for (int i = 0; info->fields[i].name; i++)
        if (info->fields[i].need == FIELD_REQUIRED && !given[i])
            return FAIL(err, ERROR_INVALID, "The command %s needs \"%s\".", info->word.name,
                        info->fields[i].name);
    return true;
}

bool command_from_map(const json_t *map, Command *out, Error *err) {
    const json_t *name = field_find(map, "cmd");
    int kind;
    if (!name)
        return FAIL(err, ERROR_INVALID, "A command is a map with a \"cmd\".");
    if (!field_word(name, "cmd", &command_words, &kind, err))
        return false;
    *out = command_new((CommandKind)kind);
    if (read_fields(map, out, err))
        return true;
    command_free(out);
    return false;
}

static json_t *path_to_list(const Path *path) {
    json_t *list = path->count > 0 ? json_array() : NULL;
    for (int i = 0; i < path->count; i++)
        json_array_append_new(list, json_pack("[ff]", path->points[i].x, path->points[i].y));
    return list;
}

// NULL if the field is absent.
static json_t *field_to_value(const Command *command, const Field *field) {
    switch (field->type) {
    case FIELD_NUMBER:
        return json_real(*SLOT(const float, command, field));
    case FIELD_INTEGER:
    case FIELD_SPEED: {
        int64_t number = *SLOT(const int64_t, command, field);
        return (double)number < field->min ? NULL : json_integer(number);
    }
    case FIELD_COLOUR: {
        int64_t colour = *SLOT(const int64_t, command, field);
        return colour == ABSENT ? NULL : json_sprintf("#%06x", (unsigned)colour);
    }
    case FIELD_WORD: {
        int word = *SLOT(const int, command, field);
        return word == ABSENT ? NULL : json_string(vocabulary_word(field->words, word)->name);
    }
    case FIELD_FLAG:
        if (*SLOT(const bool, command, field))
            return json_true();
        return field->need == FIELD_REQUIRED ? json_false() : NULL;
    case FIELD_SWITCH:
        return *SLOT(const int, command, field) == ABSENT
                   ? NULL
                   : json_boolean(*SLOT(const int, command, field));
    case FIELD_SPECIES:
    case FIELD_TEXT:
        return *SLOT(const char, command, field) ? json_string(SLOT(const char, command, field))
                                                 : NULL;
    case FIELD_PATH:
        return path_to_list(SLOT(const Path, command, field));
    case FIELD_BYTES:
        return field_from_bytes(buffer_bytes(SLOT(const Buffer, command, field)));
    }
    return NULL;
}

json_t *command_to_map(const Command *command) {
    const CommandInfo *info = &command_info[command->kind];
    json_t *map = json_pack("{ss}", "cmd", info->word.name);
    for (const Field *field = info->fields; field->name; field++) {
        json_t *value = field_to_value(command, field);
        if (value)
            json_object_set_new(map, field->name, value);
    }
    return map;
}
