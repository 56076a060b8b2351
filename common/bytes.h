// Byte strings: a view, a growing buffer, a reader that cannot overrun, and a shared blob.
// Numbers are little-endian; a varint is LEB128, seven bits to a byte, low bits first.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "common/error.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "Arrays are hashed and stored as they lie");

// Borrows its bytes.
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool bytes_same(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

// Owns its bytes. Starts as {0}.
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

void buffer_free(Buffer *buffer);

// Adds `size` bytes for the caller to fill. The pointer lasts until the buffer next grows.
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_put(Buffer *buffer, const void *data, size_t size);
void buffer_put_byte(Buffer *buffer, uint8_t value);
void buffer_put_varint(Buffer *buffer, uint64_t value);
void buffer_put_float(Buffer *buffer, float value);
void buffer_put_sized(Buffer *buffer, Bytes bytes); // Its length as a varint, then the bytes.
void buffer_put_text(Buffer *buffer, const char *text);
PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);

// The contents as a C string, which lasts until the buffer next changes.
const char *buffer_text(Buffer *buffer);

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}

// Replaces the contents with other bytes.
static inline void buffer_set(Buffer *buffer, Bytes bytes) {
    buffer->size = 0;
    buffer_put(buffer, bytes.data, bytes.size);
}

// Past the end, a reader gives zeros and sets `failed`, so a parser can check once, at the end.
typedef struct {
    Bytes left;
    bool failed;
} Reader;

Bytes reader_take(Reader *reader, size_t size);
uint8_t reader_byte(Reader *reader);
uint64_t reader_varint(Reader *reader);
uint32_t reader_below(Reader *reader, uint64_t bound); // A varint that must be under `bound`.
float reader_float(Reader *reader);                    // Must be finite.
Bytes reader_sized(Reader *reader);

static inline bool reader_has_more(const Reader *reader) {
    return !reader->failed && reader->left.size > 0;
}

// Folds the sign into the lowest bit: 0, -1, 1, -2... become 0, 1, 2, 3...
static inline uint32_t zigzag(int32_t value) {
    return (uint32_t)value << 1 ^ (uint32_t)(value >> 31);
}

static inline int32_t unzigzag(uint32_t value) {
    return (int32_t)(value >> 1) ^ -(int32_t)(value & 1);
}

// Bytes that never change, shared between threads by counting references.
typedef struct {
    atomic_int references;
    size_t size;
    uint8_t data[];
} Blob;

Blob *blob_new(Bytes contents);
Blob *blob_retain(Blob *blob); // Both accept NULL.
void blob_release(Blob *blob);

// Takes over a reference, in place of the one that was held.
static inline void blob_replace(Blob **held, Blob *with) {
    blob_release(*held);
    *held = with;
}

static inline Bytes blob_bytes(const Blob *blob) {
    return (Bytes){blob->data, blob->size};
}
