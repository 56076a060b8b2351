#include "core/ownership.h"

#include "common/limits.h"

void ownership_take(Ownership *ownership, json_t *message) {
    json_decref(ownership->message);
    ownership->message = json_incref(message);
    ownership->count = (int)message_number(message, "count", 0, MAX_ANIMALS);
    ownership->placed = (int)message_number(message, "placed", 0, MAX_ANIMALS);
}

bool ownership_has(const Ownership *ownership, uint32_t id, int64_t branch) {
    const json_t *runs = json_object_get(ownership->message, "animals");
    for (size_t low = 0, high = json_array_size(runs); low < high;) {
        size_t middle = (low + high) / 2;
        const json_t *run = json_array_get(runs, middle);
        if (id < json_integer_value(json_array_get(run, 0)))
            high = middle;
        else if (id > json_integer_value(json_array_get(run, 1)))
            low = middle + 1;
        else
            return branch == message_whole(ownership->message, "branch");
    }
    return false;
}
