#include "lab/lessons.h"

#include <string.h>
#include <strings.h>

#include "common/embedded.h"
#include "common/text.h"
#include "proto/field.h"
#include "proto/lesson_plan.h"
#include "proto/typed_json.h"

extern const Embedded lesson_files[];

static const char *name_of(const Embedded *file, char name[NAME_BYTES]) {
    text_copy(name, NAME_BYTES, strchr(file->name, '-') + 1);
    *strchr(name, '.') = '\0';
    return name;
}

static Bytes text_of(const Embedded *file) {
    return embedded_find(lesson_files, file->name);
}

json_t *lessons_list(bool for_teacher, Error *err) {
    json_t *list = json_array();
    for (const Embedded *file = lesson_files; file->name; file++) {
        Scenario scenario;
        if (!scenario_from_text(text_of(file), &scenario, err)) {
            json_decref(list);
            return NULL;
        }
        char name[NAME_BYTES];
        json_t *entry = json_pack(
            "{ss ss ss si}", "name", name_of(file, name), "terrain", scenario.terrain, "biome",
            vocabulary_word(&biome_words, scenario.biome)->name, "size", scenario.size);
        json_object_update_new(entry, lesson_plan_show(scenario.lesson, for_teacher));
        json_array_append_new(list, entry);
        scenario_free(&scenario);
    }
    return list;
}

bool lessons_fill_in(json_t *scenario, Error *err) {
    const char *wanted = json_string_value(field_find(scenario, "lesson"));
    if (!wanted)
        return true;
    char name[NAME_BYTES];
    const Embedded *file = lesson_files;
    while (file->name && strcasecmp(name_of(file, name), wanted) != 0)
        file++;
    if (!file->name)
        return FAIL(err, ERROR_NOT_FOUND, "There is no lesson called \"%.40s\".", wanted);

    json_t *lesson = typed_json_parse(text_of(file), err), *value;
    if (!lesson)
        return false;
    json_decref(field_take(scenario, "lesson"));
    const char *key;
    json_object_foreach (lesson, key, value)
        if (!field_find(scenario, key))
            json_object_set(scenario, key, value);
    json_decref(lesson);
    return true;
}
