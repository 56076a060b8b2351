#include "lab/lessons.h"

#include <string.h>
#include <strings.h>

#include "common/embedded.h"
#include "common/text.h"
#include "lab/experiment.h"
#include "proto/field.h"
#include "proto/lesson_plan.h"
#include "sim/measures.h"
#include "terrain/landscape.h"
#include "timeline/saved_world.h"

extern const Embedded lesson_files[];

static const char *name_of(const Embedded *file, char name[NAME_BYTES]) {
    text_copy(name, NAME_BYTES, strchr(file->name, '-') + 1);
    *strchr(name, '.') = '\0';
    return name;
}

Bytes lessons_builtin(const char *wanted) {
    char name[NAME_BYTES];
    for (const Embedded *file = lesson_files; file->name; file++)
        if (strcasecmp(name_of(file, name), wanted) == 0)
            return embedded_find(lesson_files, file->name);
    return (Bytes){0};
}

// Frees a scenario that has none.
static bool has_lesson(Scenario *scenario, Error *err) {
    if (scenario->lesson)
        return true;
    scenario_free(scenario);
    return FAIL(err, ERROR_INVALID, "That is a scenario with no \"lesson\" in it.");
}

json_t *lessons_describe(const char *name, Bytes text, Error *err) {
    Scenario scenario;
    if (!scenario_from_text(text, &scenario, err) || !has_lesson(&scenario, err))
        return NULL;
    json_t *entry = json_pack("{ss ss ss si so*}", "name", name, "terrain", scenario.terrain,
                              "biome", vocabulary_word(&biome_words, scenario.biome)->name, "size",
                              scenario.size, "own_ground", scenario.world ? json_true() : NULL);
    json_object_update(entry, scenario.lesson);
    scenario_free(&scenario);
    return entry;
}

json_t *lessons_list_builtin(Error *err) {
    json_t *list = json_array();
    char name[NAME_BYTES];
    for (const Embedded *file = lesson_files; file->name; file++) {
        Bytes text = embedded_find(lesson_files, file->name);
        if (json_array_append_new(list, lessons_describe(name_of(file, name), text, err)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

bool lessons_complete(json_t *map, const char *library, Error *err) {
    Scenario scenario;
    if (!scenario_from_map(map, &scenario, err) || !has_lesson(&scenario, err))
        return false;
    World world;
    bool is_whole = scenario.world || vocabulary_find(&landscape_words, scenario.terrain) >= 0;
    bool ok = experiment_check_lesson(&scenario, err) &&
              (is_whole || scenario_world(&scenario, library, &world, err));
    if (ok && !is_whole) {
        Buffer snapshot = {0};
        saved_world_write(&world, &snapshot);
        json_decref(field_take(map, "terrain"));
        json_decref(field_take(map, "biome"));
        json_object_set_new(map, "world", field_from_bytes(buffer_bytes(&snapshot)));
        buffer_free(&snapshot);
        world_free(&world);
    }
    scenario_free(&scenario);
    return ok;
}

static void put_json(const json_t *value, size_t flags, Buffer *out) {
    char *text = json_dumps(value, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    buffer_put_text(out, text);
    free(text);
}

bool lessons_write(json_t *scenario, bool for_teacher, Buffer *out, Error *err) {
    json_t *plan = lesson_plan_read(field_find(scenario, "lesson"), &measure_words, err), *value;
    if (!plan)
        return false;
    json_t *shown = lesson_plan_show(plan, for_teacher);
    buffer_put_text(out, "{\n\"lesson\": ");
    put_json(shown, JSON_INDENT(2), out);
    json_decref(shown);
    json_decref(plan);
    const char *key;
    json_object_foreach (scenario, key, value) {
        if (strcasecmp(key, "lesson") == 0)
            continue;
        json_t *name = json_string(key);
        buffer_put_text(out, ",\n");
        put_json(name, 0, out);
        json_decref(name);
        buffer_put_text(out, ": ");
        for (size_t i = 0; i < json_array_size(value); i++) {
            buffer_put_text(out, i ? ",\n  " : "[\n  ");
            put_json(json_array_get(value, i), 0, out);
        }
        if (json_array_size(value) > 0)
            buffer_put_text(out, "\n]");
        else
            put_json(value, 0, out);
    }
    buffer_put_text(out, "\n}\n");
    return true;
}
