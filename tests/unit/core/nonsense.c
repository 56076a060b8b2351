#include "nonsense.h"

#include "common/memory.h"

// NOLINTNEXTLINE(misc-no-recursion): as deep as the test's own text.
json_t *nonsense_from(json_t *value, Random *random) {
    static const char *const oddities[] = {"null", "-1e300", "1e300",   "0",    "-3",
                                           "[]",   "{}",     "\"fox\"", "true", "[[1e300],7,null]"};
    if (random_below(random, 14) == 0) {
        json_decref(value);
        return json_loads(oddities[random_below(random, COUNT_OF(oddities))], JSON_DECODE_ANY,
                          NULL);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set_new(value, i, nonsense_from(json_incref(json_array_get(value, i)), random));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        json_object_iter_set_new(value, at,
                                 nonsense_from(json_incref(json_object_iter_value(at)), random));
    return value;
}
