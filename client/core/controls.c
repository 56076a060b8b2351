#include "core/controls.h"

#include "common/embedded.h"

extern const Embedded shared_files[];

json_t *shared_load(const char *name) {
    Bytes text = embedded_find(shared_files, name);
    return json_loadb((const char *)text.data, text.size, 0, NULL);
}

const json_t *controls(const char *table) {
    static json_t *tables;
    if (!tables)
        tables = shared_load("controls.json");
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
