#include "lab/scenario.h"

#include <libgen.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "common/text.h"
#include "common/typed.h"
#include "proto/command_form.h"
#include "proto/command_table.h"
#include "proto/field.h"
#include "proto/game_plan.h"
#include "proto/labels.h"
#include "proto/lesson_plan.h"
#include "proto/typed_json.h"
#include "sim/measures.h"
#include "timeline/change.h"
#include "timeline/saved_world.h"

void scenario_free(Scenario *scenario) {
    for (int i = 0; i < scenario->cue_count; i++)
        command_free(&scenario->cues[i].command);
    free(scenario->cues);
    scenario->cues = NULL;
    scenario->cue_count = 0;
    if (scenario->world)
        world_free(scenario->world);
    free(scenario->world);
    scenario->world = NULL;
    json_decref(scenario->lesson);
    scenario->lesson = NULL;
    json_decref(scenario->labels);
    scenario->labels = NULL;
}

static bool read_setting(Scenario *scenario, const char *key, const json_t *value, Error *err) {
    int64_t whole = 0;
    double number = 0;
    int word = 0;
    bool sound = true;
    if (strcasecmp(key, "seed") == 0) {
        sound = field_integer(value, key, 0, MAX_WHOLE, &whole, err);
        scenario->seed = (uint64_t)whole;
    } else if (strcasecmp(key, "model") == 0) {
        sound = field_integer(value, key, FIRST_MODEL, LATEST_MODEL, &whole, err);
        scenario->model = (int)whole;
    } else if (strcasecmp(key, "size") == 0) {
        sound = field_integer(value, key, MIN_WORLD_SIZE, MAX_WORLD_SIZE, &whole, err);
        scenario->size = (int)whole;
    } else if (strcasecmp(key, "relief") == 0) {
        sound = field_number(value, key, 0, MAX_RELIEF, &number, err);
        scenario->relief = (float)number;
    } else if (strcasecmp(key, "biome") == 0) {
        sound = field_word(value, key, &biome_words, &word, err);
        scenario->biome = (Biome)word;
    } else if (strcasecmp(key, "terrain") == 0) {
        sound = field_text(value, key, 1, PATH_BYTES / 4 - 1, scenario->terrain, err);
    } else if (strcasecmp(key, "lesson") == 0) {
        scenario->lesson = lesson_plan_read(value, &measure_words, err);
        sound = scenario->lesson != NULL;
    } else if (strcasecmp(key, "labels") == 0) {
        sound = labels_read(value, scenario->labels, err);
    } else if (strcasecmp(key, "world") == 0) {
        return true; // It is read once the size is known.
    } else if (strcasecmp(key, "commands") != 0) {
        return FAIL(err, ERROR_INVALID,
                    "A scenario has no \"%.40s\": use model, seed, terrain, size, relief, biome, "
                    "commands, labels or lesson.",
                    key);
    } else if (!json_is_array(value)) {
        return FAIL(err, ERROR_INVALID, "\"commands\" must be a list.");
    }
    return sound;
}

static bool read_settings(Scenario *scenario, const json_t *map, Error *err) {
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)map, key, value) {
        if (field_find(map, key) != value)
            return FAIL(err, ERROR_INVALID, "\"%s\" is given twice.", key);
        if (!read_setting(scenario, key, value, err))
            return false;
    }
    return true;
}

static bool read_cue(const json_t *map, Cue *cue, Error *err) {
    json_t *rest = json_copy((json_t *)map);
    json_t *at = field_take(rest, "at");
    *cue = (Cue){0};
    bool sound = (!at || field_integer(at, "at", 0, MAX_TICK, &cue->tick, err)) &&
                 command_from_map(rest, &cue->command, err);
    json_decref(at);
    json_decref(rest);
    if (!sound)
        return false;

    Command *command = &cue->command;
    if (command_is_edit(command->kind)) {
        command->epoch = ABSENT;
    } else if (command->kind != CMD_PAUSE && (command->kind != CMD_PLAY || command->speed < 0)) {
        sound =
            FAIL(err, ERROR_INVALID, "A scenario can edit, pause and play forwards, but not %s.",
                 command->kind == CMD_PLAY ? "rewind" : command_info[command->kind].word.name);
    }
    if (!sound)
        command_free(command);
    return sound;
}

// qsort() may reorder equals, so they are told apart by where they lie.
static int by_tick(const void *left, const void *right) {
    const Cue *a = *(const Cue *const *)left, *b = *(const Cue *const *)right;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick) : (a > b) - (a < b);
}

// On a world with no animals, to catch now what could never be applied. It takes on the species as
// they come and go. A fence, a zone or an animal that it lacks may be there when the time comes.
static bool check_cue(Command *command, World *empty, json_t *labels, Error *err) {
    if (!command_is_edit(command->kind))
        return true;
    unsigned changes = command_changes(command);
    if (!change_check(empty, command, err))
        return (changes == CHANGES_LAYOUT || changes == CHANGES_PLAYERS) &&
               err->code == ERROR_NOT_FOUND;
    if (changes & CHANGES_SETTINGS)
        change_apply(empty, command);
    if (command->label[0])
        labels_set(labels, command->species, command->label, labels_hide(labels, command->species),
                   false);
    command->label[0] = '\0';
    return json_object_size(labels) <= MAX_LABELS ||
           FAIL(err, ERROR_LIMIT, "A scenario may label %d species.", MAX_LABELS);
}

static World empty_world(const Scenario *scenario, Settings settings) {
    World empty = world_new(0, ground_new(scenario->size, scenario->relief, scenario->biome));
    empty.settings = settings;
    return empty;
}

// Returns the first that is refused, by its place as written; or else NULL.
static Cue *check_and_sort_cues(Scenario *scenario, Error *err) {
    size_t count = (size_t)scenario->cue_count;
    Cue **order = NEW(Cue *, count), *refused = NULL;
    for (size_t i = 0; i < count; i++)
        order[i] = &scenario->cues[i];
    qsort(order, count, sizeof(Cue *), by_tick);
    World empty = empty_world(scenario, scenario_settings(scenario));
    Cue *sorted = NEW(Cue, count);
    for (size_t i = 0; i < count && !refused; i++) {
        refused = check_cue(&order[i]->command, &empty, scenario->labels, err) ? NULL : order[i];
        sorted[i] = *order[i];
    }
    if (!refused)
        SWAP(scenario->cues, sorted);
    world_free(&empty);
    free(sorted);
    free(order);
    return refused;
}

static bool read_cues(Scenario *scenario, const json_t *list, Error *err) {
    size_t count = json_array_size(list);
    if (count > MAX_CUES)
        return FAIL(err, ERROR_LIMIT, "A scenario may have %d commands, not %zu.", MAX_CUES, count);
    scenario->cues = NEW(Cue, count);
    int *done = &scenario->cue_count;
    while ((size_t)*done < count &&
           read_cue(json_array_get(list, (size_t)*done), &scenario->cues[*done], err))
        ++*done;
    const Cue *refused =
        (size_t)*done < count ? &scenario->cues[*done] : check_and_sort_cues(scenario, err);
    if (refused) {
        error_prefix(err, "command %td", refused - scenario->cues + 1);
        return false;
    }
    for (int i = 0; scenario->world && i < scenario->cue_count; i++)
        scenario->cues[i].tick = MAX(scenario->cues[i].tick, scenario->world->tick);
    return true;
}

static bool read_world(Scenario *scenario, const json_t *map, Error *err) {
    const json_t *text = field_find(map, "world");
    if (!text)
        return true;
    if (field_find(map, "terrain") || field_find(map, "biome"))
        return FAIL(err, ERROR_INVALID,
                    "A \"world\" has its own ground, so leave out \"terrain\" and \"biome\".");
    Buffer data = {0};
    World world;
    bool decoded = field_bytes(text, "world", MAX_SCENARIO_BYTES, &data, err);
    if (decoded &&
        saved_world_read(buffer_bytes(&data), scenario->size, scenario->relief, &world, err))
        scenario->world = memory_copy(&world, 1, sizeof world);
    else if (decoded)
        error_prefix(err, "\"world\"");
    buffer_free(&data);
    return scenario->world;
}

static bool check_zone(const Scenario *scenario, const char *name, Error *err) {
    MeasureSet set = {0};
    scenario_measures(scenario, &set);
    return !name || measure_set_find_zone(&set, name) >= 0 ||
           FAIL(err, ERROR_INVALID, "There is no zone \"%s\" at the start. Draw it first.", name);
}

static bool check_set_up(const Scenario *scenario, const Settings *settings, const json_t *commands,
                         Error *err) {
    World empty = empty_world(scenario, *settings);
    json_t *labels = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(commands); i++) {
        Command command = {0};
        ok = command_from_map(json_array_get(commands, i), &command, err) &&
             check_cue(&command, &empty, labels, err);
        if (!ok)
            error_prefix(err, "command %zu", i + 1);
        command_free(&command);
    }
    json_decref(labels);
    world_free(&empty);
    return ok;
}

// That the world has what the game names.
static bool check_game(const Scenario *scenario, Error *err) {
    const json_t *game = json_object_get(scenario->lesson, "game");
    if (!game)
        return true;
    Settings settings = scenario_all_species(scenario);
    const char *gives = json_string_value(json_object_get(game, "gives"));
    bool ok = (!scenario->world || scenario->world->tick == 0 ||
               FAIL(err, ERROR_INVALID, "Its world must start at tick 0.")) &&
              (!gives || settings_preview_species(&settings, "gives", gives, err)) &&
              settings_preview_species(&settings, "species",
                                       json_string_value(json_object_get(game, "species")), err);
    for (int team = 0; ok && team <= game_plan_count(game, "teams"); team++) {
        const char *colon =
            strchr(json_string_value(game_plan_find(game, "teams", team, "measure")), ':');
        ok = check_zone(scenario, colon ? colon + 1 : NULL, err) &&
             check_zone(scenario, json_string_value(game_plan_find(game, "teams", team, "start")),
                        err);
    }
    for (int setup = 2; ok && setup <= game_plan_count(game, "setups"); setup++) {
        ok = check_set_up(scenario, &settings, game_plan_find(game, "setups", setup, "commands"),
                          err);
        if (!ok)
            error_prefix(err, "set-up %d", setup);
    }
    if (!ok)
        error_prefix(err, "game");
    return ok;
}

bool scenario_from_map(const json_t *map, Scenario *out, Error *err) {
    *out = (Scenario){.seed = 1,
                      .model = ABSENT,
                      .terrain = "flat",
                      .size = DEFAULT_WORLD_SIZE,
                      .relief = DEFAULT_RELIEF,
                      .biome = BIOME_GRASS};
    if (!json_is_object(map))
        return FAIL(err, ERROR_INVALID, "A scenario is a map, such as {\"commands\": [...]}.");
    out->labels = json_object();
    bool sound = read_settings(out, map, err) && read_world(out, map, err) &&
                 read_cues(out, field_find(map, "commands"), err) && check_game(out, err);
    if (!sound)
        scenario_free(out);
    return sound;
}

bool scenario_from_text(Bytes text, Scenario *out, Error *err) {
    json_t *map = typed_json_parse(text, err);
    bool sound = map && scenario_from_map(map, out, err);
    json_decref(map);
    return sound;
}

bool scenario_from_file(const char *path, Scenario *out, Error *err) {
    Buffer text = {0};
    bool read = typed_read_file(path, MAX_SCENARIO_BYTES, &text, err);
    bool sound = read && scenario_from_text(buffer_bytes(&text), out, err);
    buffer_free(&text);
    if (read && !sound)
        error_prefix(err, "%s", path);
    if (sound) {
        char *copy = memory_copy_text(path);
        TEXT_COPY(out->folder, dirname(copy));
        free(copy);
    }
    return sound;
}
