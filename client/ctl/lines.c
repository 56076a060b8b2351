#include "lines.h"

#include <string.h>

#include "proto/typed_json.h"

void lines_free(Lines *lines) {
    buffer_free(&lines->raw);
    buffer_free(&lines->text);
}

void lines_feed(Lines *lines, Bytes bytes) {
    Buffer *raw = &lines->raw;
    if (lines->taken > 0)
        memmove(raw->data, raw->data + lines->taken, raw->size -= lines->taken);
    lines->taken = 0;
    buffer_put(raw, bytes.data, bytes.size);
    lines->ended = bytes.size == 0;

    if (!lines->units_known && (raw->size >= 2 || lines->ended)) {
        lines->units = typed_units(buffer_bytes(raw));
        lines->units_known = true;
    }
}

// Each line of UTF-16 gets a mark of its own, so that it can be read without the others.
static void begin_line(Lines *lines) {
    lines->begun = true;
    lines->too_long = false;
    lines->text.size = 0;
    if (lines->units != TYPED_BYTES)
        buffer_put_text(&lines->text, lines->units == TYPED_LITTLE ? "\xff\xfe" : "\xfe\xff");
}

// Returns whether there is anything on the line.
static bool end_line(Lines *lines) {
    lines->begun = false;
    lines->number++;
    typed_normalise(&lines->text);
    return lines->too_long || !typed_json_is_empty(buffer_bytes(&lines->text));
}

bool lines_next(Lines *lines) {
    size_t width = lines->units == TYPED_BYTES ? 1 : 2;
    while (lines->units_known && lines->raw.size - lines->taken >= width) {
        const uint8_t *unit = lines->raw.data + lines->taken;
        lines->taken += width;
        int value = unit[0];
        if (width == 2)
            value = lines->units == TYPED_LITTLE ? unit[1] << 8 | unit[0] : unit[0] << 8 | unit[1];
        bool ends_return = value == '\n' && lines->after_return;
        lines->after_return = value == '\r';
        if (ends_return)
            continue;
        if (!lines->begun)
            begin_line(lines);
        if (value == '\r' || value == '\n') {
            if (end_line(lines))
                return true;
        } else if (lines->text.size < MAX_LINE_BYTES) {
            buffer_put(&lines->text, unit, width);
        } else {
            lines->too_long = true;
        }
    }
    return lines->ended && lines->begun && end_line(lines);
}
