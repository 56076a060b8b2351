#include "common/typed.h"

#include <iconv.h>
#include <string.h>

#include "common/file.h"

// Replaces the text, if it is valid in that encoding.
static bool convert(Buffer *text, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    Buffer converted = {0};
    size_t in_left = text->size, out_left = 3 * text->size;
    char *in = (char *)text->data, *out = (char *)buffer_extend(&converted, out_left);
    bool valid = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
    iconv_close(converter);
    converted.size -= out_left;
    buffer_free(valid ? text : &converted);
    if (valid)
        *text = converted;
    return valid;
}

TypedUnits typed_units(Bytes text) {
    if (text.size < 2)
        return TYPED_BYTES;
    // With no mark, UTF-16 shows by the zero half of its first character.
    unsigned first = text.data[0], second = text.data[1];
    if ((first == 0xff && second == 0xfe) || (first && !second))
        return TYPED_LITTLE;
    return (first == 0xfe && second == 0xff) || (!first && second) ? TYPED_BIG : TYPED_BYTES;
}

void typed_normalise(Buffer *text) {
    if (text->size < 2)
        return;
    TypedUnits units = typed_units(buffer_bytes(text));
    if (units != TYPED_BYTES)
        convert(text, units == TYPED_LITTLE ? "UTF-16LE" : "UTF-16BE");
    else if (!convert(text, "UTF-8"))
        convert(text, "WINDOWS-1252");

    size_t kept = 0, next = 0;
    while (text->size - next >= 3 && memcmp(text->data + next, "\xef\xbb\xbf", 3) == 0)
        next += 3;
    for (; next < text->size; next++) {
        bool is_return = text->data[next] == '\r';
        if (!is_return || next + 1 == text->size || text->data[next + 1] != '\n')
            text->data[kept++] = is_return ? '\n' : text->data[next];
    }
    text->size = kept;
}

bool typed_read_file(const char *path, size_t limit, Buffer *text, Error *err) {
    if (!file_read(path, limit, text, err))
        return false;
    typed_normalise(text);
    return true;
}
