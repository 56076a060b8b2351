#include "proto/catalogue.h"

#include <stdio.h>
#include <strings.h>

#include "common/assert.h"
#include "common/embedded.h"
#include "common/maths.h"
#include "common/memory.h"
#include "common/text.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define BLANKS " \t"

extern const Embedded catalogue_files[];

bool catalogue_is_tag(const char *text) {
    size_t length = strspn(text, LETTERS);
    bool is_sound = length >= 2 && length <= 3 && strlen(text) < LANGUAGE_BYTES;
    for (text += length; is_sound && *text; text += 1 + length) {
        length = *text == '-' ? strspn(text + 1, LETTERS "0123456789") : 0;
        is_sound = length >= 2 && length <= 8;
    }
    return is_sound;
}

bool catalogue_tidy_tag(Bytes given, char tag[LANGUAGE_BYTES]) {
    if (given.size >= LANGUAGE_BYTES)
        return false;
    snprintf(tag, LANGUAGE_BYTES, "%.*s", (int)given.size, (const char *)given.data);
    for (char *mark; (mark = strchr(tag, '_'));)
        *mark = '-';
    return catalogue_is_tag(tag);
}

bool catalogue_tag_of(const char *file, char tag[LANGUAGE_BYTES]) {
    const char *dot = strrchr(file, '.');
    return dot && strcasecmp(dot, CATALOGUE_EXTENSION) == 0 &&
           catalogue_tidy_tag((Bytes){(const uint8_t *)file, (size_t)(dot - file)}, tag);
}

// An entry's parts, in the order in which they come.
enum { CONTEXT, ENGLISH, ENGLISH_PLURAL, FORM };
enum { NO_PART = -1, PARTS = FORM + MAX_PLURAL_FORMS };

typedef struct {
    json_t *messages;
    int line, first_line; // Of the file, and of the entry in hand.
    Buffer parts[PARTS];
    int part; // The last that has been begun.
    bool is_plural, is_fuzzy;
} Reading;

static bool has_placeholder(Buffer *english, const char *open, size_t length) {
    const char *text = buffer_text(english);
    return memmem(text, english->size, open, length);
}

static bool check_form(Reading *reading, const char *form, Error *err) {
    if (text_printable_length(form) < 0)
        return FAIL(err, ERROR_INVALID, "A translation must be one line of printable text.");
    for (const char *open = form; (open = strchr(open, '{')); open++) {
        size_t length = strcspn(open, "}") + 1;
        if (!has_placeholder(&reading->parts[ENGLISH], open, length) &&
            !has_placeholder(&reading->parts[ENGLISH_PLURAL], open, length))
            return FAIL(err, ERROR_INVALID, "The English has no placeholder \"%.*s\".",
                        (int)MIN(length, 40), open);
    }
    return true;
}

static bool keep_entry(Reading *reading, Error *err) {
    json_t *forms = json_array();
    bool ok = true;
    for (Buffer *form = reading->parts + FORM; ok && form <= reading->parts + reading->part; form++)
        if ((ok = check_form(reading, buffer_text(form), err)) && form->size > 0)
            json_array_append_new(forms, json_string(buffer_text(form)));
    Buffer *key = &reading->parts[CONTEXT];
    buffer_printf(key, "%s%s", key->size ? CONTEXT_MARK : "",
                  buffer_text(&reading->parts[ENGLISH]));
    if (ok && (int)json_array_size(forms) == reading->part - FORM + 1)
        json_object_set(reading->messages, buffer_text(key),
                        reading->is_plural ? forms : json_array_get(forms, 0));
    json_decref(forms);
    return ok;
}

// The one whose English is empty is the file's header.
static bool end_entry(Reading *reading, Error *err) {
    if (reading->part == NO_PART)
        return true;
    if (reading->part < FORM)
        return FAIL(err, ERROR_INVALID, "The entry before this has no msgstr.");
    if (!reading->is_fuzzy && reading->parts[ENGLISH].size > 0 && !keep_entry(reading, err)) {
        reading->line = reading->first_line;
        return false;
    }
    for (int part = 0; part < PARTS; part++)
        reading->parts[part].size = 0;
    reading->part = NO_PART;
    reading->is_plural = reading->is_fuzzy = false;
    return true;
}

static bool read_quoted(const char *text, Buffer *out, Error *err) {
    static const char escapes[] = "\"\\nt", meanings[] = "\"\\\n\t";
    if (*text++ != '"')
        return FAIL(err, ERROR_INVALID, "A text must start with a double quote.");
    for (; *text != '"'; text++) {
        if (!*text || *text == '\n')
            return FAIL(err, ERROR_INVALID, "A text has no closing quote.");
        const char *escape = *text == '\\' && text[1] ? strchr(escapes, text[1]) : NULL;
        if (*text == '\\' && !escape)
            return FAIL(err, ERROR_INVALID, "A backslash must be written twice.");
        buffer_put_byte(out, (uint8_t)(escape ? meanings[escape - escapes] : *text));
        text += escape != NULL;
    }
    return strchr("\n", text[1 + strspn(text + 1, BLANKS)]) ||
           FAIL(err, ERROR_INVALID, "A quote within a text needs a backslash before it.");
}

static int part_named(const char *word, size_t length) {
    static const char *const names[PARTS] = {"msgctxt",   "msgid",     "msgid_plural",
                                             "msgstr[0]", "msgstr[1]", "msgstr[2]",
                                             "msgstr[3]", "msgstr[4]", "msgstr[5]"};
    Bytes given = {(const uint8_t *)word, length};
    for (int part = 0; part < PARTS; part++)
        if (bytes_same(given, bytes_of_text(names[part])))
            return part;
    return bytes_same(given, bytes_of_text("msgstr")) ? FORM : NO_PART;
}

static bool begin_part(Reading *reading, int part, Error *err) {
    if (part <= ENGLISH && !(part == ENGLISH && reading->part == CONTEXT)) {
        if (!end_entry(reading, err))
            return false;
        reading->first_line = reading->line;
    } else if (part != reading->part + 1 && !(part == FORM && reading->part == ENGLISH)) {
        return FAIL(err, ERROR_INVALID,
                    "This line is out of its order, or has no msgid before it.");
    }
    reading->is_plural |= part == ENGLISH_PLURAL;
    reading->part = part;
    return true;
}

static bool read_line(Reading *reading, const char *text, Error *err) {
    text += strspn(text, BLANKS);
    size_t length = strcspn(text, "\n"), word = strcspn(text, BLANKS "\"\n");
    if (length == 0)
        return true;
    if (*text == '#') {
        if (reading->part >= FORM && !end_entry(reading, err))
            return false;
        if (text[1] == '~') // An entry that is no longer used, whose flags end with it.
            reading->is_fuzzy = false;
        reading->is_fuzzy |= text[1] == ',' && memmem(text, length, "fuzzy", strlen("fuzzy"));
        return true;
    }
    int part = word > 0 ? part_named(text, word) : reading->part;
    if (part == NO_PART)
        return FAIL(err, ERROR_INVALID,
                    "A line of a .po file starts with msgid, msgstr, msgctxt or #.");
    return (word == 0 || begin_part(reading, part, err)) &&
           read_quoted(text + word + strspn(text + word, BLANKS), &reading->parts[part], err);
}

json_t *catalogue_read(const char *text, Error *err) {
    Reading reading = {json_object(), .part = NO_PART};
    bool ok = true;
    for (; ok && *text; text += strcspn(text, "\n"), text += *text == '\n') {
        reading.line++;
        ok = read_line(&reading, text, err);
    }
    ok = ok && end_entry(&reading, err);
    for (int part = 0; part < PARTS; part++)
        buffer_free(&reading.parts[part]);
    if (ok)
        return reading.messages;
    error_prefix(err, "line %d", reading.line);
    json_decref(reading.messages);
    return NULL;
}

json_t *catalogue_list_builtin(void) {
    json_t *tags = json_array();
    char tag[LANGUAGE_BYTES];
    for (const Embedded *file = catalogue_files; file->name; file++)
        if (catalogue_tag_of(file->name, tag))
            json_array_append_new(tags, json_string(tag));
    return tags;
}

json_t *catalogue_builtin(const char *wanted) {
    char tag[LANGUAGE_BYTES];
    for (const Embedded *file = catalogue_files; file->name; file++) {
        if (!catalogue_tag_of(file->name, tag) || strcasecmp(tag, wanted) != 0)
            continue;
        Buffer text = {0};
        buffer_set(&text, embedded_find(catalogue_files, file->name));
        json_t *messages = catalogue_read(buffer_text(&text), &(Error){0});
        ASSERT(messages);
        buffer_free(&text);
        return messages;
    }
    return NULL;
}
