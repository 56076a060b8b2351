#include "proto/typed_json.h"

#include <string.h>

#include "common/file.h"

// Takes the first of these, a list ended by NULL, that the text starts with.
static bool take_any(Reader *text, const char *const *starts) {
    for (; *starts; starts++) {
        size_t length = strlen(*starts);
        if (text->left.size >= length && memcmp(text->left.data, *starts, length) == 0)
            return reader_take(text, length).size > 0;
    }
    return false;
}

#define TAKE(text, ...) take_any(text, (const char *const[]){__VA_ARGS__, NULL})
#define CURLY_QUOTES "\u201c", "\u201d"

static void copy_string(Reader *text, bool curly, Buffer *out) {
    buffer_put_byte(out, '"');
    while (reader_has_more(text)) {
        if (TAKE(text, "\"") || (curly && TAKE(text, CURLY_QUOTES))) {
            buffer_put_byte(out, '"');
            return;
        }
        uint8_t byte = reader_byte(text);
        buffer_put_byte(out, byte);
        if (byte == '\\' && reader_has_more(text))
            buffer_put_byte(out, reader_byte(text));
    }
}

static void skip_comment(Reader *text, bool to_line_end, Buffer *out) {
    while (reader_has_more(text) && (to_line_end || !TAKE(text, "*/")))
        if (reader_byte(text) == '\n') {
            buffer_put_byte(out, '\n');
            if (to_line_end)
                return;
        }
}

static void drop_last_comma(Buffer *out) {
    size_t end = out->size;
    while (end > 0 && out->data[end - 1] <= ' ')
        end--;
    if (end > 0 && out->data[end - 1] == ',')
        out->data[end - 1] = ' ';
}

// Every line stays where it was, so that the parser's line numbers hold.
static void make_strict(Reader text, Buffer *out) {
    while (reader_has_more(&text)) {
        if (TAKE(&text, "\"")) {
            copy_string(&text, false, out);
        } else if (TAKE(&text, CURLY_QUOTES)) {
            copy_string(&text, true, out);
        } else if (TAKE(&text, "//")) {
            skip_comment(&text, true, out);
        } else if (TAKE(&text, "/*")) {
            skip_comment(&text, false, out);
        } else if (TAKE(&text, "\u00a0", "\u200b", "\ufeff", "\x1a")) {
            buffer_put_byte(out, ' ');
        } else {
            uint8_t byte = reader_byte(&text);
            if (byte == '}' || byte == ']')
                drop_last_comma(out);
            buffer_put_byte(out, byte);
        }
    }
}

json_t *typed_json_parse(Bytes text, Error *err) {
    Buffer strict = {0};
    make_strict((Reader){text}, &strict);
    const char *source = buffer_text(&strict);
    json_error_t mistake;
    json_t *value = json_loadb(source, strict.size, JSON_REJECT_DUPLICATES, &mistake);
    if (!value)
        error_set(err, ERROR_INVALID, "This is not JSON: %s.", mistake.text);
    if (!value && strchr(source, '\n'))
        error_prefix(err, "line %d", mistake.line);
    buffer_free(&strict);
    return value;
}

bool typed_json_write(const char *path, json_t *value, Error *err) {
    char *text = json_dumps(value, 0);
    Buffer line = {0};
    buffer_printf(&line, "%s\n", text);
    bool written = file_write(path, buffer_bytes(&line), 0600, err);
    buffer_free(&line);
    free(text);
    json_decref(value);
    return written;
}
