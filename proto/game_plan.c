#include "proto/game_plan.h"

#include "common/features.h"
#include "proto/command_form.h"
#include "proto/command_table.h"
#include "proto/field.h"

enum { MAX_SECONDS = 3600, MAX_TARGET = 1000000000, MAX_TITLE = 28, MAX_SETUP_COMMANDS = 200 };

typedef struct Key Key;

// Gives a new value, or NULL.
typedef json_t *ValueReader(const json_t *value, const Key *key, const Vocabulary *measures,
                            Error *err);

// A list of them ends with one that has no name.
struct Key {
    Word word;
    ValueReader *read;
    int most;
    bool required;
    const Key *keys; // Of each map in its list. With none, they are commands.
};

static json_t *read_whole(const json_t *value, const Key *key, const Vocabulary *measures,
                          Error *err) {
    (void)measures;
    int64_t number;
    return field_integer(value, key->word.name, 1, key->most, &number, err) ? json_integer(number)
                                                                            : NULL;
}

static json_t *read_flag(const json_t *value, const Key *key, const Vocabulary *measures,
                         Error *err) {
    (void)measures;
    return field_is_flag(value, key->word.name, err) ? json_boolean(json_is_true(value)) : NULL;
}

static json_t *read_line(const json_t *value, const Key *key, const Vocabulary *measures,
                         Error *err) {
    (void)measures;
    char text[NAME_BYTES];
    return field_text(value, key->word.name, 1, key->most, text, err) ? json_string(text) : NULL;
}

static json_t *read_species(const json_t *value, const Key *key, const Vocabulary *measures,
                            Error *err) {
    (void)measures;
    char name[SPECIES_NAME_BYTES];
    return field_name(value, key->word.name, name, sizeof name, err) ? json_string(name) : NULL;
}

static json_t *read_measure(const json_t *value, const Key *key, const Vocabulary *measures,
                            Error *err) {
    return field_any_measure(value, key->word.name, measures, err);
}

static json_t *read_edit(const json_t *map, Error *err) {
    Command command;
    if (!command_from_map(map, &command, err))
        return NULL;
    bool fits = (command.kind < CMD_RESTORE && !command_is_of_players(command.kind)) ||
                FAIL(err, ERROR_INVALID, "A set-up can change the world, but cannot %s.",
                     command_info[command.kind].word.name);
    command_free(&command);
    return fits ? json_deep_copy(map) : NULL;
}

static json_t *read_map(const json_t *map, const Key *keys, const Vocabulary *measures,
                        Error *err) {
    json_t *out = json_object(), *value;
    bool ok = json_is_object(map) ||
              FAIL(err, ERROR_INVALID, "It must be a map, with \"%s\".", keys->word.name);
    const char *given;
    Vocabulary words = {.rows = keys, .stride = sizeof *keys};
    while (keys[words.count].word.name)
        words.count++;
    json_object_foreach ((json_t *)map, given, value) {
        int i = ok ? field_key(map, given, &words, "It", err) : -1;
        ok = i >= 0 && (json_is_null(value) ||
                        json_object_set_new(out, keys[i].word.name,
                                            keys[i].read(value, &keys[i], measures, err)) == 0);
    }
    for (const Key *key = keys; ok && key->word.name; key++)
        ok = !key->required || json_object_get(out, key->word.name) ||
             FAIL(err, ERROR_INVALID, "\"%s\" is needed.", key->word.name);
    if (ok)
        return out;
    json_decref(out);
    return NULL;
}

static json_t *read_list(const json_t *list, const Key *key, const Vocabulary *measures,
                         Error *err) {
    if (!json_is_array(list) || json_array_size(list) > (size_t)key->most) {
        error_set(err, ERROR_INVALID, "\"%s\" must be a list of at most %d.", key->word.name,
                  key->most);
        return NULL;
    }
    json_t *out = json_array();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (json_array_append_new(out, key->keys ? read_map(item, key->keys, measures, err)
                                                 : read_edit(item, err)) != 0) {
            error_prefix(err, "item %zu of \"%s\"", i + 1, key->word.name);
            json_decref(out);
            return NULL;
        }
    }
    return out;
}

static const Key team_keys[] = {
    {{"name"}, read_line, MAX_TITLE, true},
    {{"measure"}, read_measure},
    {{"start"}, read_line, MAX_NAME_LENGTH},
    {{NULL}},
};

static const Key setup_keys[] = {
    {{"name"}, read_line, MAX_TITLE, true},
    {{"target"}, read_whole, MAX_TARGET},
    {{"scattered"}, read_flag},
    {{"commands"}, read_list, MAX_SETUP_COMMANDS},
    {{NULL}},
};

static const Key game_keys[] = {
    {{"measure"}, read_measure, .required = true},
    {{"species"}, read_species},
    {{"seconds"}, read_whole, MAX_SECONDS},
    {{"target"}, read_whole, MAX_TARGET},
    {{"gives"}, read_species},
    {{"most"}, read_whole, MAX_ENTRY},
    {{"start"}, read_line, MAX_NAME_LENGTH},
    {{"senses"}, read_flag},
    {{"teams"}, read_list, MAX_TEAMS, .keys = team_keys},
    {{"setups"}, read_list, MAX_SETUPS, .keys = setup_keys},
    {{NULL}},
};

static bool complete(json_t *game, Error *err) {
    json_t *usual = json_pack("{si si sO* s[] s[]}", "seconds", 120, "most", 1, "species",
                              json_object_get(game, "gives"), "teams", "setups");
    json_object_update_missing(game, usual);
    json_decref(usual);
    json_t *setups = json_object_get(game, "setups");
    if (json_array_size(setups) == 0)
        json_array_append_new(setups, json_pack("{ss}", "name", "As it starts"));
    if (!json_object_get(game, "species"))
        return FAIL(err, ERROR_INVALID, "\"species\" is needed: the one that is measured.");
    return game_plan_count(json_array_get(setups, 0), "commands") == 0 ||
           FAIL(err, ERROR_INVALID,
                "The first set-up is the world as it starts, so it can have no \"commands\".");
}

json_t *game_plan_read(const json_t *map, const Vocabulary *measures, Error *err) {
    json_t *game = read_map(map, game_keys, measures, err);
    if (game && complete(game, err))
        return game;
    error_prefix(err, "game");
    json_decref(game);
    return NULL;
}

const json_t *game_plan_find(const json_t *game, const char *list, int number, const char *key) {
    const json_t *own =
        json_object_get(json_array_get(json_object_get(game, list), (size_t)number - 1), key);
    return own ? own : json_object_get(game, key);
}
