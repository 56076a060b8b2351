#include "common/bytes.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/assert.h"
#include "common/memory.h"

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    RESERVE(buffer->data, buffer->capacity, buffer->size + size);
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_put(Buffer *buffer, const void *data, size_t size) {
    if (size)
        memcpy(buffer_extend(buffer, size), data, size);
}

void buffer_put_byte(Buffer *buffer, uint8_t value) {
    *buffer_extend(buffer, 1) = value;
}

void buffer_put_varint(Buffer *buffer, uint64_t value) {
    ASSERT(value >> 63 == 0);
    for (; value >= 0x80; value >>= 7)
        buffer_put_byte(buffer, (uint8_t)(value | 0x80));
    buffer_put_byte(buffer, (uint8_t)value);
}

void buffer_put_float(Buffer *buffer, float value) {
    buffer_put(buffer, &value, sizeof value);
}

void buffer_put_sized(Buffer *buffer, Bytes bytes) {
    buffer_put_varint(buffer, bytes.size);
    buffer_put(buffer, bytes.data, bytes.size);
}

void buffer_put_text(Buffer *buffer, const char *text) {
    buffer_put(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    va_start(args, format);
    vsnprintf((char *)buffer_extend(buffer, length + 1), length + 1, format, args);
    va_end(args);
    buffer->size--;
}

const char *buffer_text(Buffer *buffer) {
    buffer_put_byte(buffer, 0);
    buffer->size--;
    return (const char *)buffer->data;
}

Bytes reader_take(Reader *reader, size_t size) {
    reader->failed |= size > reader->left.size;
    if (reader->failed || size == 0)
        return (Bytes){0};
    Bytes taken = {reader->left.data, size};
    reader->left = (Bytes){taken.data + size, reader->left.size - size};
    return taken;
}

uint8_t reader_byte(Reader *reader) {
    Bytes taken = reader_take(reader, 1);
    return taken.size ? taken.data[0] : 0;
}

uint64_t reader_varint(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 63; shift += 7) {
        uint8_t byte = reader_byte(reader);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    reader->failed = true;
    return 0;
}

uint32_t reader_below(Reader *reader, uint64_t bound) {
    uint64_t value = reader_varint(reader);
    reader->failed |= value >= bound;
    return reader->failed ? 0 : (uint32_t)value;
}

float reader_float(Reader *reader) {
    float value = 0;
    Bytes taken = reader_take(reader, sizeof value);
    if (taken.size)
        memcpy(&value, taken.data, sizeof value);
    reader->failed |= !isfinite(value);
    return reader->failed ? 0 : value;
}

Bytes reader_sized(Reader *reader) {
    return reader_take(reader, reader_below(reader, UINT32_MAX));
}

Blob *blob_new(Bytes contents) {
    Blob *blob = memory_resize(NULL, 1, sizeof *blob + contents.size);
    atomic_init(&blob->references, 1);
    blob->size = contents.size;
    if (contents.size)
        memcpy(blob->data, contents.data, contents.size);
    return blob;
}

Blob *blob_retain(Blob *blob) {
    if (blob)
        atomic_fetch_add(&blob->references, 1);
    return blob;
}

void blob_release(Blob *blob) {
    if (blob && atomic_fetch_sub(&blob->references, 1) == 1)
        free(blob);
}
