// The low bytes of a float are noise, and its high bytes are much the same from one animal to the
// next. So the bytes are sorted into planes, all the first ones and then all the second, in which
// Zstandard can find that.
#include "timeline/column.h"

#include <zstd.h>

#include "common/memory.h"

enum { QUICKEST_LEVEL = 1 };

static void transpose(const uint8_t *from, size_t rows, size_t columns, uint8_t *to) {
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            to[column * rows + row] = from[row * columns + column];
}

void column_write(Column column, int length, Buffer *out) {
    Bytes plain = {column.items, (size_t)length * column.item_size};
    uint8_t *planes = NEW(uint8_t, 2 * plain.size), *packed = planes + plain.size;
    transpose(plain.data, (size_t)length, column.item_size, planes);
    size_t size = ZSTD_compress(packed, plain.size, planes, plain.size, QUICKEST_LEVEL);
    buffer_put_sized(out, !ZSTD_isError(size) && size < plain.size ? (Bytes){packed, size} : plain);
    free(planes);
}

bool column_read(Animals *animals, Bytes name, Bytes stored) {
    if (animals_fill_column(animals, name, stored))
        return true;
    size_t length = (size_t)animals->count, most = length * sizeof(int64_t);
    uint8_t *planes = NEW(uint8_t, 2 * most), *items = planes + most;
    size_t size = ZSTD_decompress(planes, most, stored.data, stored.size);
    bool ok = !ZSTD_isError(size) && length > 0;
    if (ok)
        transpose(planes, size / length, length, items);
    ok = ok && animals_fill_column(animals, name, (Bytes){items, size});
    free(planes);
    return ok;
}
