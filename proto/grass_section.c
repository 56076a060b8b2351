#include "proto/grass_section.h"

#include <string.h>

#include "common/grass.h"

void grass_section_fit(Buffer *levels, int world_size, bool foraging) {
    if (foraging)
        grass_section_widen(levels, (size_t)grass_cell_count(world_size));
    else
        levels->size = 0;
}

void grass_section_widen(Buffer *levels, size_t count) {
    if (levels->size == 0 && count > 0)
        memset(buffer_extend(levels, count), 0, count);
}

void grass_section_write(Bytes old, Bytes now, Buffer *out) {
    for (size_t cell = 0, last = 0; cell < now.size; cell++) {
        if (now.data[cell] == (old.size ? old.data[cell] : 0))
            continue;
        buffer_put_varint(out, (cell - last) * GRASS_LEVELS + now.data[cell]);
        last = cell;
    }
}

bool grass_section_read(Reader *body, Buffer *levels) {
    for (size_t cell = 0; reader_has_more(body);) {
        uint32_t change = reader_below(body, (levels->size - cell) * GRASS_LEVELS);
        cell += change / GRASS_LEVELS;
        if (!body->failed)
            levels->data[cell] = change % GRASS_LEVELS;
    }
    return !body->failed;
}
