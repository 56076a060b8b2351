#include "proto/pack.h"

#include <math.h>
#include <msgpack.h>
#include <string.h>

static int write_to_buffer(void *buffer, const char *bytes, size_t size) {
    buffer_put(buffer, bytes, size);
    return 0;
}

static void pack_text(msgpack_packer *packer, const char *text, size_t length) {
    msgpack_pack_str(packer, length);
    msgpack_pack_str_body(packer, text, length);
}

static void pack_value(msgpack_packer *packer, const json_t *value);

// NOLINTNEXTLINE(misc-no-recursion): as deep as the value, which the project built or has checked.
static void pack_entries(msgpack_packer *packer, const json_t *map) {
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)map, key, value) {
        pack_text(packer, key, strlen(key));
        pack_value(packer, value);
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static void pack_value(msgpack_packer *packer, const json_t *value) {
    if (json_is_object(value)) {
        msgpack_pack_map(packer, json_object_size(value));
        pack_entries(packer, value);
    } else if (json_is_array(value)) {
        msgpack_pack_array(packer, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            pack_value(packer, json_array_get(value, i));
    } else if (json_is_string(value)) {
        pack_text(packer, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        msgpack_pack_int64(packer, json_integer_value(value));
    } else if (json_is_real(value)) {
        double number = json_real_value(value);
        if (fabs(number) < 1e38 && (float)number == number)
            msgpack_pack_float(packer, (float)number);
        else
            msgpack_pack_double(packer, number);
    } else if (json_is_boolean(value)) {
        (json_is_true(value) ? msgpack_pack_true : msgpack_pack_false)(packer);
    } else {
        msgpack_pack_nil(packer);
    }
}

static void pack_map(const json_t *map, bool with_data, Buffer *out) {
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, write_to_buffer);
    msgpack_pack_map(&packer, json_object_size(map) + with_data);
    pack_entries(&packer, map);
    if (with_data)
        pack_text(&packer, "data", strlen("data"));
}

void pack_head(const json_t *map, Buffer *out) {
    pack_map(map, true, out);
}

void pack_data(Bytes data, Buffer *out) {
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, write_to_buffer);
    msgpack_pack_bin(&packer, data.size);
    msgpack_pack_bin_body(&packer, data.data, data.size);
}

void pack_message(const json_t *map, const Bytes *data, Buffer *out) {
    pack_map(map, data != NULL, out);
    if (data)
        pack_data(*data, out);
}

static uint64_t read_length(Reader *reader, int bytes) {
    uint64_t length = 0;
    while (bytes-- > 0)
        length = length << 8 | reader_byte(reader);
    return length;
}

// Skips one value, but for the values inside it, and returns how many of those there are.
static uint64_t skip_head(Reader *reader) {
    uint8_t tag = reader_byte(reader);
    if (tag >= 0x80 && tag <= 0x9f) // A short map or array.
        return (uint64_t)(tag & 0xf) * (tag < 0x90 ? 2 : 1);
    if (tag >= 0xdc && tag <= 0xdf) // A long array or map.
        return read_length(reader, tag & 1 ? 4 : 2) * (tag < 0xde ? 1 : 2);

    uint64_t size = 0;
    if (tag >= 0xa0 && tag <= 0xbf) // Short text.
        size = tag & 0x1f;
    else if (tag >= 0xc4 && tag <= 0xc6) // Binary.
        size = read_length(reader, 1 << (tag - 0xc4));
    else if (tag >= 0xc7 && tag <= 0xc9) // An extension.
        size = read_length(reader, 1 << (tag - 0xc7)) + 1;
    else if (tag >= 0xca && tag <= 0xd3) // A number.
        size = 1U << (tag & 3);
    else if (tag >= 0xd4 && tag <= 0xd8) // A short extension.
        size = (1U << (tag - 0xd4)) + 1;
    else if (tag >= 0xd9 && tag <= 0xdb) // Text.
        size = read_length(reader, 1 << (tag - 0xd9));
    reader_take(reader, size);
    return 0;
}

// Whether the bytes are one whole value, within the limits. msgpack-c cannot be left to tell, as it
// allocates for the counts that a message declares, before it sees what follows them.
static bool check_message(Bytes message, Error *err) {
    Reader reader = {message};
    uint64_t awaited[MAX_MESSAGE_DEPTH + 1] = {1}, items = 0;
    for (int depth = 0; depth >= 0;) {
        if (awaited[depth]-- == 0) {
            depth--;
            continue;
        }
        uint64_t inside = skip_head(&reader);
        if (reader.failed || inside > reader.left.size)
            return FAIL(err, ERROR_INVALID, "The message is not MessagePack, or is cut short.");
        if ((items += inside) > MAX_MESSAGE_ITEMS)
            return FAIL(err, ERROR_LIMIT, "The message has over %d values.", MAX_MESSAGE_ITEMS);
        if (inside > 0 && depth == MAX_MESSAGE_DEPTH)
            return FAIL(err, ERROR_LIMIT, "The message is nested over %d deep.", MAX_MESSAGE_DEPTH);
        if (inside > 0)
            awaited[++depth] = inside;
    }
    if (reader.left.size > 0)
        return FAIL(err, ERROR_INVALID, "The message is not one MessagePack map: more follows.");
    return true;
}

static json_t *unpack_value(const msgpack_object *value, Error *err);

// NOLINTNEXTLINE(misc-no-recursion): check_message() has bounded the depth.
static json_t *unpack_map(const msgpack_object_map *entries, Error *err) {
    json_t *map = json_object();
    for (uint32_t i = 0; i < entries->size; i++) {
        const msgpack_object *key = &entries->ptr[i].key;
        const msgpack_object_str *name = &key->via.str;
        if (key->type != MSGPACK_OBJECT_STR || !name->size || memchr(name->ptr, 0, name->size)) {
            error_set(err, ERROR_INVALID, "The keys of a map must be text.");
        } else if (json_object_getn(map, name->ptr, name->size)) {
            error_set(err, ERROR_INVALID, "\"%.*s\" is given twice.", (int)name->size, name->ptr);
        } else {
            json_t *value = unpack_value(&entries->ptr[i].val, err);
            if (value && json_object_setn_new(map, name->ptr, name->size, value) == 0)
                continue;
            if (value)
                error_set(err, ERROR_INVALID, "The keys of a map must be UTF-8.");
        }
        json_decref(map);
        return NULL;
    }
    return map;
}

// NOLINTNEXTLINE(misc-no-recursion)
static json_t *unpack_value(const msgpack_object *value, Error *err) {
    json_t *result = NULL;
    switch (value->type) {
    case MSGPACK_OBJECT_MAP:
        return unpack_map(&value->via.map, err);
    case MSGPACK_OBJECT_ARRAY:
        result = json_array();
        for (uint32_t i = 0; i < value->via.array.size; i++)
            if (json_array_append_new(result, unpack_value(&value->via.array.ptr[i], err)) != 0) {
                json_decref(result);
                return NULL;
            }
        return result;
    case MSGPACK_OBJECT_BOOLEAN:
        return json_boolean(value->via.boolean);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        return value->via.u64 > INT64_MAX ? json_real((double)value->via.u64)
                                          : json_integer(value->via.i64);
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return json_integer(value->via.i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        result = json_real(value->via.f64);
        break;
    case MSGPACK_OBJECT_STR:
        result = json_stringn(value->via.str.size ? value->via.str.ptr : "", value->via.str.size);
        break;
    case MSGPACK_OBJECT_NIL:
        return json_null();
    default:
        break;
    }
    return result ? result : json_object();
}

static Bytes find_data(const msgpack_object_map *entries) {
    for (uint32_t i = 0; i < entries->size; i++) {
        const msgpack_object_str *key = &entries->ptr[i].key.via.str;
        const msgpack_object *value = &entries->ptr[i].val;
        if (key->size == strlen("data") && memcmp(key->ptr, "data", key->size) == 0 &&
            value->type == MSGPACK_OBJECT_BIN)
            return (Bytes){(const uint8_t *)value->via.bin.ptr, value->via.bin.size};
    }
    return (Bytes){0};
}

json_t *unpack_message(Bytes message, Bytes *data, Error *err) {
    if (!check_message(message, err))
        return NULL;
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    json_t *map = NULL;
    if (msgpack_unpack_next(&unpacked, (const char *)message.data, message.size, NULL) !=
            MSGPACK_UNPACK_SUCCESS ||
        unpacked.data.type != MSGPACK_OBJECT_MAP)
        error_set(err, ERROR_INVALID, "The message is not a MessagePack map.");
    else
        map = unpack_map(&unpacked.data.via.map, err);
    if (map && data)
        *data = find_data(&unpacked.data.via.map);
    msgpack_unpacked_destroy(&unpacked);
    return map;
}
