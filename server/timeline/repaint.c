#include "timeline/repaint.h"

// Pixels are numbered in rows, across the whole world.
typedef struct {
    Buffer *out;
    Buffer values;        // Of the run that is growing.
    int done;             // The end of the last run that was written.
    int start, end, last; // This run's pixels, and the last value of any.
} Writer;

static void end_run(Writer *writer) {
    if (writer->start == writer->end)
        return;
    buffer_put_varint(writer->out, (uint64_t)(writer->start - writer->done));
    buffer_put_varint(writer->out, (uint64_t)(writer->end - writer->start));
    buffer_put(writer->out, writer->values.data, writer->values.size);
    writer->values.size = 0;
    writer->done = writer->end;
}

// A run of biomes has one value, and a run of heights has one for each pixel.
static void write_pixel(Writer *writer, Layer layer, int pixel, int value) {
    if (pixel != writer->end || (layer == LAYER_BIOME && value != writer->last)) {
        end_run(writer);
        writer->start = pixel;
    }
    if (layer == LAYER_HEIGHT || pixel == writer->start)
        buffer_put_varint(&writer->values, zigzag(value - writer->last));
    writer->end = pixel + 1;
    writer->last = value;
}

static int value_at(const Ground *ground, Layer layer, int x, int y) {
    return layer == LAYER_HEIGHT ? ground_height(ground, x, y) : (int)ground_biome(ground, x, y);
}

int repaint_write(const Ground *old, const Ground *now, Layer layer, int row, size_t limit,
                  Buffer *out) {
    enum { ROW_BYTES = 8 * MAX_WORLD_SIZE }; // At the most.
    Writer writer = {out};
    int y = row;
    for (; y < now->size && out->size + writer.values.size + ROW_BYTES <= limit; y++) {
        for (int left = 0; left < now->size; left += TILE_SIZE) {
            int slot = ground_slot(now, layer, left, y);
            if (tile_same(old->tiles[slot], now->tiles[slot]))
                continue;
            for (int x = left; x < MIN(left + TILE_SIZE, now->size); x++) {
                int value = value_at(now, layer, x, y);
                if (value != value_at(old, layer, x, y))
                    write_pixel(&writer, layer, y * now->size + x, value);
            }
        }
    }
    end_run(&writer);
    buffer_free(&writer.values);
    return y;
}

static void set_pixels(Ground *ground, Layer layer, int first, int count, int value) {
    for (int pixel = first; pixel < first + count; pixel++) {
        int x = pixel % ground->size, y = pixel / ground->size;
        if (layer == LAYER_HEIGHT)
            ground_set_height(ground, x, y, value);
        else
            ground_set_biome(ground, x, y, (Biome)value);
    }
}

// With no ground, it only checks.
static bool read_runs(Bytes runs, Layer layer, int size, Ground *ground) {
    Reader reader = {runs};
    int highest = layer == LAYER_HEIGHT ? MAX_HEIGHT : BIOME_COUNT - 1;
    for (int pixel = 0, value = 0; reader_has_more(&reader);) {
        pixel += (int)reader_below(&reader, (uint64_t)(size * size - pixel));
        int length = (int)reader_below(&reader, (uint64_t)(size * size - pixel) + 1);
        int stride = layer == LAYER_HEIGHT ? 1 : length;
        for (int end = pixel + length; pixel < end; pixel += stride) {
            value += unzigzag(reader_below(&reader, 2 * (uint64_t)highest + 1));
            if (reader.failed || value < 0 || value > highest)
                return false;
            if (ground)
                set_pixels(ground, layer, pixel, stride, value);
        }
    }
    return !reader.failed;
}

bool repaint_check(Bytes runs, Layer layer, int size) {
    return read_runs(runs, layer, size, NULL);
}

void repaint_apply(Bytes runs, Layer layer, Ground *ground) {
    read_runs(runs, layer, ground->size, ground);
    ground_seal(ground);
}
