#include "proto/experiment_form.h"

#include "common/species.h"
#include "proto/field.h"

enum { MAX_AXIS_LENGTH = 1000 };

typedef enum { KEY_VARY, KEY_TICKS, KEY_SEEDS, KEY_MEASURE, KEY_SPECIES } Key;

static const Word keys[] = {{"vary"}, {"ticks"}, {"seeds"}, {"measure"}, {"species"}};
static const Vocabulary key_words = VOCABULARY("ExperimentKey", keys);

// Each gives a new value, or NULL.

static json_t *read_axes(const json_t *list, Error *err) {
    if (!json_is_array(list) || json_array_size(list) > MAX_EXPERIMENT_AXES) {
        error_set(err, ERROR_INVALID,
                  "\"vary\" must be a list of at most %d, such as [\"sheep.view-angle=30,180\"].",
                  MAX_EXPERIMENT_AXES);
        return NULL;
    }
    json_t *axes = json_array();
    for (size_t i = 0; i < json_array_size(list); i++) {
        char text[4 * MAX_AXIS_LENGTH + 1];
        if (!field_text(json_array_get(list, i), "vary", 1, MAX_AXIS_LENGTH, text, err)) {
            json_decref(axes);
            return NULL;
        }
        json_array_append_new(axes, json_string(text));
    }
    return axes;
}

static json_t *read_count(const json_t *value, const char *name, int most, Error *err) {
    int64_t count;
    return field_integer(value, name, 1, most, &count, err) ? json_integer(count) : NULL;
}

static json_t *read_value(Key key, const json_t *value, const Vocabulary *measures, Error *err) {
    const char *name = keys[key].name;
    char species[SPECIES_NAME_BYTES];
    switch (key) {
    case KEY_VARY:
        return read_axes(value, err);
    case KEY_TICKS:
        return read_count(value, name, MAX_EXPERIMENT_TICKS, err);
    case KEY_SEEDS:
        return read_count(value, name, MAX_EXPERIMENT_RUNS, err);
    case KEY_MEASURE:
        return field_measure(value, name, measures, err);
    case KEY_SPECIES:
        break;
    }
    return field_name(value, name, species, sizeof species, err) ? json_string(species) : NULL;
}

static bool read_entries(const json_t *map, const Vocabulary *measures, json_t *form, Error *err) {
    if (!json_is_object(map))
        return FAIL(err, ERROR_INVALID, "An experiment is a map, such as {\"ticks\": 1800}.");
    const char *given;
    json_t *value;
    json_object_foreach ((json_t *)map, given, value) {
        int key = field_key(map, given, &key_words, "An experiment", err);
        if (key < 0 ||
            json_object_set_new(form, keys[key].name, read_value((Key)key, value, measures, err)))
            return false;
    }
    return json_object_get(form, "ticks") ||
           FAIL(err, ERROR_INVALID,
                "\"ticks\" is needed: how long each run is, at 30 to a second.");
}

json_t *experiment_form_read(const json_t *map, const Vocabulary *measures, Error *err) {
    json_t *form = json_pack("{s[] si}", "vary", "seeds", 1);
    if (read_entries(map, measures, form, err))
        return form;
    json_decref(form);
    return NULL;
}
