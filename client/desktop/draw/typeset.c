#include "desktop/draw/typeset.h"

enum { LINE_BYTES = 1024, SMALLEST_SIZE = 10 };

float typeset_width(Canvas *canvas, Style style, const char *text) {
    CachedTexture *cached =
        CACHED(canvas, text, style.size, style.bold, style.spacing, style.foreign);
    if (cached->width == 0)
        cached->width = fonts_measure(canvas->fonts, &style, text);
    return (float)cached->width / canvas->density;
}

static bool fits(Canvas *canvas, Style style, const char *text, size_t length, float width) {
    char start[LINE_BYTES];
    snprintf(start, sizeof start, "%.*s", (int)length, text);
    return length < sizeof start && typeset_width(canvas, style, start) <= width + 0.5F;
}

// How many bytes of the text fit. Always at least one character's.
static size_t fitting_letters(Canvas *canvas, Style style, const char *text, float width) {
    size_t length = utf8_next(text, 0);
    while (text[length] && fits(canvas, style, text, utf8_next(text, length), width))
        length = utf8_next(text, length);
    return length;
}

static size_t fitting_words(Canvas *canvas, Style style, const char *text, float width) {
    size_t length = 0;
    while (text[length]) {
        size_t longer = length + 1 + strcspn(text + length + 1, " ");
        if (!fits(canvas, style, text, longer, width))
            break;
        length = longer;
    }
    return length > 0 ? length : fitting_letters(canvas, style, text, width);
}

void typeset_line(Canvas *canvas, Box box, Style style, const char *text) {
    if (!text[0] || !canvas_shows(canvas, box))
        return;
    char shortened[LINE_BYTES + sizeof "…"];
    int smallest = MAX(style.size * 3 / 4, SMALLEST_SIZE);
    while (!style.foreign && style.size > smallest &&
           typeset_width(canvas, style, text) > box.width + 1)
        style.size--;
    if (typeset_width(canvas, style, text) > box.width + 1) {
        json_array_append_new(canvas->shortened, json_string(text));
        size_t length =
            fitting_letters(canvas, style, text, box.width - typeset_width(canvas, style, "…"));
        snprintf(shortened, sizeof shortened, "%.*s…", (int)length, text);
        text = shortened;
    }
    CachedTexture *cached = CACHED(canvas, text, style.size, style.bold, style.spacing,
                                   style.colour & 0xffffff, style.foreign);
    if (!cached->texture)
        cached_texture_set(canvas, cached, fonts_render(canvas->fonts, &style, text));
    SDL_Rect pixels = canvas_pixels(canvas, box);
    SDL_Point corner = {pixels.x + (pixels.w - cached->width) * (int)style.align / 2,
                        pixels.y + (pixels.h - cached->height) / 2};
    cached_texture_draw(canvas, cached, corner, colour_opacity(style.colour));
}

float typeset_wrapped(Canvas *canvas, Box box, Style style, const char *text) {
    float top = box.y;
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        char line[LINE_BYTES];
        size_t length = fitting_words(canvas, style, text, box.width);
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        typeset_line(canvas, cut_top(&box, line_height(style)), style, line);
        text += length;
    }
    return box.y - top;
}

float typeset_height(Canvas *canvas, float width, Style style, const char *text) {
    bool dry = canvas->dry;
    canvas->dry = true;
    float height = typeset_wrapped(canvas, (Box){.width = width}, style, text);
    canvas->dry = dry;
    return height;
}
