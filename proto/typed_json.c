#include "proto/typed_json.h"

#include <ctype.h>
#include <string.h>

#include "common/file.h"
#include "common/maths.h"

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

// The parser stops at the end of the digits after the comma, as it wants a key there.
static bool has_decimal_comma(const char *source, int end, char *advice, size_t capacity) {
    int comma = end - 1;
    while (comma > 0 && isdigit((unsigned char)source[comma]))
        comma--;
    int start = comma;
    while (start > 0 && (isdigit((unsigned char)source[start - 1]) || source[start - 1] == '-'))
        start--;
    if (start == comma || comma == end - 1 || source[comma] != ',')
        return false;
    int whole = MIN(comma - start, 20), fraction = MIN(end - comma - 1, 20);
    snprintf(advice, capacity,
             " A number cannot have a comma: write %.*s.%.*s, if that is a decimal.", whole,
             source + start, fraction, source + comma + 1);
    return true;
}

// By what the parser says, the first that fits.
static const char *advice_on(const char *complaint) {
    static const char *const advice[][2] = {
        {"near end of file", " Close each {, [ and \"."},
        {"unexpected newline", " Close the text with \", or write \\n for a line break in it."},
        {"invalid escape", " Write a backslash as \\\\."},
        {"near '''", " Put text in double quotes, not single ones."},
        {"string or '}' expected", " Put each name in double quotes."},
        {"':' expected", " Put a colon after each name."},
        {"end of file expected", " Remove what follows the last bracket."},
        {"'}' expected", " Put a comma between entries, and } after the last."},
        {"']' expected", " Put a comma between items, and ] after the last."},
        {"invalid token",
         " Put text in double quotes, and write numbers as 0.5 and flags as true."},
    };
    for (size_t i = 0; i < sizeof advice / sizeof *advice; i++)
        if (strstr(complaint, advice[i][0]))
            return advice[i][1];
    return "";
}

static void explain(const char *source, const json_error_t *mistake, Error *err) {
    char comma[160];
    bool decimal = has_decimal_comma(source, mistake->position, comma, sizeof comma);
    error_set(err, ERROR_INVALID, "This is not JSON: %s, at column %d.%s", mistake->text,
              mistake->column, decimal ? comma : advice_on(mistake->text));
    if (strchr(source, '\n'))
        error_prefix(err, "line %d", mistake->line);
}

json_t *typed_json_parse(Bytes text, Error *err) {
    Buffer strict = {0};
    make_strict((Reader){text}, &strict);
    const char *source = buffer_text(&strict);
    json_error_t mistake;
    json_t *value = json_loadb(source, strict.size, JSON_REJECT_DUPLICATES, &mistake);
    if (!value)
        explain(source, &mistake, err);
    buffer_free(&strict);
    return value;
}

bool typed_json_is_empty(Bytes text) {
    Buffer strict = {0};
    make_strict((Reader){text}, &strict);
    bool empty = strspn(buffer_text(&strict), " \t\n\f") == strict.size;
    buffer_free(&strict);
    return empty;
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
