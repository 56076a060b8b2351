#include "proto/labels.h"

#include <stdio.h>

#include "common/limits.h"
#include "common/maths.h"
#include "proto/field.h"

const char *labels_text(const json_t *labels, const char *species) {
    return json_string_value(json_object_get(json_object_get(labels, species), "label"));
}

bool labels_hide(const json_t *labels, const char *species) {
    return json_is_true(json_object_get(json_object_get(labels, species), "hidden"));
}

bool labels_are_fixed(const json_t *labels, const char *species) {
    return json_is_true(json_object_get(json_object_get(labels, species), "fixed"));
}

void labels_set(json_t *labels, const char *species, const char *text, bool hidden, bool fixed) {
    json_object_set_new(labels, species,
                        json_pack("{ss* so* so*}", "label", text && text[0] ? text : NULL, "hidden",
                                  hidden ? json_true() : NULL, "fixed",
                                  fixed ? json_true() : NULL));
}

bool labels_name_is_taken(const json_t *labels, const Settings *world, const char *name) {
    return settings_find_species(world, name) >= 0 || json_object_get(labels, name);
}

void labels_make_name(const json_t *labels, const Settings *world, const char *stem, uint64_t seed,
                      char name[SPECIES_NAME_BYTES]) {
    Random random = {seed};
    do
        snprintf(name, SPECIES_NAME_BYTES, "%.16s-%u", stem, 1000 + random_below(&random, 9000));
    while (labels_name_is_taken(labels, world, name));
}

static bool read_entry(const char *species, const json_t *entry, json_t *labels, Error *err) {
    const json_t *label = field_find(entry, "label"), *hidden = field_find(entry, "hidden");
    const json_t *fixed = field_find(entry, "fixed");
    char text[NAME_BYTES] = "";
    if (!json_is_object(entry) || json_object_size(entry) != 0U + !!label + !!hidden + !!fixed)
        return FAIL(err, ERROR_INVALID, "It must be a map of \"label\" and \"hidden\".");
    if ((label && !field_text(label, "label", 0, MAX_NAME_LENGTH, text, err)) ||
        (hidden && !field_is_flag(hidden, "hidden", err)))
        return false;
    labels_set(labels, species, text, json_is_true(hidden), json_is_true(fixed));
    return true;
}

bool labels_read(const json_t *given, json_t *labels, Error *err) {
    if (!json_is_object(given) || json_object_size(given) > MAX_LABELS)
        return FAIL(err, ERROR_INVALID, "\"labels\" must be a map of at most %d species' names.",
                    MAX_LABELS);
    const char *key;
    json_t *entry;
    json_object_foreach ((json_t *)given, key, entry) {
        char species[SPECIES_NAME_BYTES];
        json_t *name = json_string(key);
        bool sound = field_name(name, "labels", species, sizeof species, err) &&
                     species_check_name("labels", species, err);
        json_decref(name);
        if (!sound)
            return false;
        if (!read_entry(species, entry, labels, err)) {
            error_prefix(err, "%s in \"labels\"", species);
            return false;
        }
    }
    return true;
}

json_t *labels_publish(const json_t *labels) {
    json_t *kept = json_object(), *entry;
    const char *species;
    json_object_foreach ((json_t *)labels, species, entry) {
        if (labels_hide(labels, species))
            labels_set(kept, species, NULL, true, false);
        else if (labels_are_fixed(labels, species))
            labels_set(kept, species, labels_text(labels, species), false, true);
    }
    return kept;
}

json_t *labels_show(const json_t *labels, bool to_teacher) {
    json_t *shown = json_object(), *entry;
    const char *species;
    json_object_foreach ((json_t *)labels, species, entry) {
        bool hidden = labels_hide(labels, species);
        labels_set(shown, species, hidden && !to_teacher ? NULL : labels_text(labels, species),
                   hidden, labels_are_fixed(labels, species));
    }
    return shown;
}
