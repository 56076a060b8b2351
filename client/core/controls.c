#include "core/controls.h"

#include "core/language.h"
#include "core/shared.h"
#include "core/translation.h"

const json_t *controls(const char *table) {
    json_t *tables = language_recall("controls");
    if (!tables)
        tables = language_keep("controls", translate_prose(shared_load("controls.json")));
    return json_object_get(tables, table);
}

int stops_count(const char *slider) {
    return (int)json_array_size(json_object_get(controls("stops"), slider));
}

int stops_at(const char *slider, int stop) {
    return (int)json_integer_value(
        json_array_get(json_object_get(controls("stops"), slider), (size_t)stop));
}

int stops_find(const char *slider, double value) {
    int stop = 0;
    while (stop < stops_count(slider) - 1 && stops_at(slider, stop) < value)
        stop++;
    return stop;
}
