#include "desktop/draw/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <fribidi.h>

#include "common/embedded.h"
#include "common/log.h"
#include "common/memory.h"

enum { MAX_SIZE = 64, MAX_BORROWED = 128, POINTS_PER_INCH = 72, LACKING_SLOTS = 1021 };

extern const Embedded font_files[];

struct Fonts {
    float density;
    TTF_Font *own[MAX_SIZE][2]; // By size and weight, each opened when it is first used.
    FcConfig *system;
    struct {
        TTF_Font *font;
        int size;
        bool bold;
    } borrowed[MAX_BORROWED];
    int borrowed_count;
    uint32_t lacking[LACKING_SLOTS]; // Characters that no font has, lest they be sought again.
};

size_t utf8_next(const char *text, size_t at) {
    at += text[at] != '\0';
    while ((text[at] & 0xc0) == 0x80)
        at++;
    return at;
}

size_t utf8_previous(const char *text, size_t at) {
    for (bool within = true; at > 0 && within;)
        within = (text[--at] & 0xc0) == 0x80;
    return at;
}

Fonts *fonts_new(float density) {
    TTF_Init();
    Fonts *fonts = NEW(Fonts, 1);
    fonts->density = density;
    return fonts;
}

void fonts_free(Fonts *fonts) {
    if (!fonts)
        return;
    for (int i = 0; i < 2 * MAX_SIZE; i++)
        TTF_CloseFont(fonts->own[i / 2][i % 2]);
    for (int i = 0; i < fonts->borrowed_count; i++)
        TTF_CloseFont(fonts->borrowed[i].font);
    if (fonts->system)
        FcConfigDestroy(fonts->system);
    free(fonts);
    TTF_Quit();
}

static TTF_Font *open_font(const Fonts *fonts, SDL_RWops *file, int size, int face) {
    unsigned dots = (unsigned)lroundf(POINTS_PER_INCH * fonts->density);
    TTF_Font *font = file ? TTF_OpenFontIndexDPIRW(file, true, size, face, dots, dots) : NULL;
    if (font)
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    return font;
}

static TTF_Font *own_font(Fonts *fonts, const Style *style) {
    assert(style->size > 0 && style->size < MAX_SIZE);
    TTF_Font **font = &fonts->own[style->size][style->bold];
    if (!*font) {
        Bytes file =
            embedded_find(font_files, style->bold ? "Nunito-ExtraBold.ttf" : "Nunito-SemiBold.ttf");
        *font = open_font(fonts, SDL_RWFromConstMem(file.data, (int)file.size), style->size, 0);
    }
    if (!*font) {
        log_line("Cannot read the font: %s", TTF_GetError());
        abort();
    }
    return *font;
}

static TTF_Font *open_system_font(Fonts *fonts, const Style *style, uint32_t character) {
    if (!fonts->system && !(fonts->system = FcInitLoadConfigAndFonts()))
        return NULL;
    char query[80];
    snprintf(query, sizeof query, "sans-serif:outline=true%s:charset=%x",
             style->bold ? ":bold" : "", character);
    FcPattern *wanted = FcNameParse((const FcChar8 *)query);
    FcConfigSubstitute(fonts->system, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(fonts->system, wanted, &result);
    FcChar8 *path;
    int face = 0;
    TTF_Font *font = NULL;
    if (found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch) {
        FcPatternGetInteger(found, FC_INDEX, 0, &face);
        font = open_font(fonts, SDL_RWFromFile((const char *)path, "rb"), style->size, face);
    }
    if (found)
        FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    return font;
}

static TTF_Font *font_for(Fonts *fonts, const Style *style, uint32_t character) {
    TTF_Font *own = own_font(fonts, style);
    uint32_t *lacking = &fonts->lacking[character % LACKING_SLOTS];
    if (character < 0x80 || *lacking == character || TTF_GlyphIsProvided32(own, character))
        return own;
    for (int i = 0; i < fonts->borrowed_count; i++)
        if (fonts->borrowed[i].size == style->size && fonts->borrowed[i].bold == style->bold &&
            TTF_GlyphIsProvided32(fonts->borrowed[i].font, character))
            return fonts->borrowed[i].font;
    TTF_Font *font =
        fonts->borrowed_count < MAX_BORROWED ? open_system_font(fonts, style, character) : NULL;
    if (!font || !TTF_GlyphIsProvided32(font, character)) {
        TTF_CloseFont(font);
        *lacking = character;
        return own;
    }
    fonts->borrowed[fonts->borrowed_count].size = style->size;
    fonts->borrowed[fonts->borrowed_count].bold = style->bold;
    return fonts->borrowed[fonts->borrowed_count++].font = font;
}

static uint32_t character_at(const char *text) {
    FcChar32 character = '?';
    FcUtf8ToUcs4((const FcChar8 *)text, &character, (int)utf8_next(text, 0));
    return character;
}

// SDL_ttf joins letters rightly only if it is told their script.
static const char *script_of(uint32_t character) {
    static const struct {
        uint32_t first, last;
        const char *name;
    } scripts[] = {{0x590, 0x5ff, "Hebr"},   {0x600, 0x6ff, "Arab"}, {0x700, 0x74f, "Syrc"},
                   {0x750, 0x77f, "Arab"},   {0x900, 0x97f, "Deva"}, {0x980, 0x9ff, "Beng"},
                   {0xa00, 0xa7f, "Guru"},   {0xa80, 0xaff, "Gujr"}, {0xb00, 0xb7f, "Orya"},
                   {0xb80, 0xbff, "Taml"},   {0xc00, 0xc7f, "Telu"}, {0xc80, 0xcff, "Knda"},
                   {0xd00, 0xd7f, "Mlym"},   {0xd80, 0xdff, "Sinh"}, {0xe00, 0xe7f, "Thai"},
                   {0xe80, 0xeff, "Laoo"},   {0xf00, 0xfff, "Tibt"}, {0x1000, 0x109f, "Mymr"},
                   {0x1780, 0x17ff, "Khmr"}, {0, UINT32_MAX, "Latn"}};
    size_t i = 0;
    while (character < scripts[i].first || character > scripts[i].last)
        i++;
    return scripts[i].name;
}

typedef struct {
    size_t start, end; // In the text's bytes.
    TTF_Font *font;
    const char *script;
    FriBidiLevel level; // Odd if it is read from right to left.
} Letter;

// The text's letters as they stand from left to right. The caller frees them.
static Letter *arrange(Fonts *fonts, const Style *style, const char *text, int *count) {
    size_t room = strlen(text) + 1;
    Letter *typed = NEW(Letter, room), *shown = NEW(Letter, room);
    FriBidiChar *characters = NEW(FriBidiChar, room);
    int length = 0;
    for (size_t at = 0; text[at]; at = typed[length++].end) {
        uint32_t character = characters[length] = character_at(text + at);
        // A space or a joiner stays with what it follows.
        bool clings =
            length > 0 && (character == ' ' || character == 0x200c || character == 0x200d);
        typed[length] =
            (Letter){at, utf8_next(text, at),
                     clings ? typed[length - 1].font : font_for(fonts, style, character),
                     clings ? typed[length - 1].script : script_of(character)};
    }
    FriBidiStrIndex *order = NEW(FriBidiStrIndex, room);
    FriBidiLevel *levels = NEW(FriBidiLevel, room);
    FriBidiParType way = style->foreign ? FRIBIDI_PAR_ON : FRIBIDI_PAR_LTR;
    *count = fribidi_log2vis(characters, length, &way, NULL, NULL, order, levels) ? length : 0;
    for (int i = 0; i < *count; i++) {
        shown[i] = typed[order[i]];
        shown[i].level = levels[order[i]];
    }
    free(typed);
    free(characters);
    free(order);
    free(levels);
    return shown;
}

static bool are_set_together(const Letter *a, const Letter *b) {
    return a->font == b->font && a->script == b->script && a->level == b->level;
}

static void draw_run(TTF_Font *font, const char *run, Colour colour, SDL_Surface *line,
                     SDL_Rect place) {
    SDL_Surface *part = TTF_RenderUTF8_Blended(
        font, run, (SDL_Color){colour >> 16, colour >> 8, colour, SDL_ALPHA_OPAQUE});
    if (!part)
        return;
    SDL_SetSurfaceBlendMode(part, SDL_BLENDMODE_NONE);
    SDL_BlitSurface(part, NULL, line, &place);
    SDL_FreeSurface(part);
}

// Returns the text's width, and draws it unless `line` is NULL.
static int set_line(Fonts *fonts, const Style *style, const char *text, SDL_Surface *line) {
    int count, x = 0, ascent = TTF_FontAscent(own_font(fonts, style));
    Letter *letters = arrange(fonts, style, text, &count);
    char *run = NEW(char, strlen(text) + 1);
    for (const Letter *first = letters, *last; first < letters + count; first = last + 1) {
        last = first;
        while (last + 1 < letters + count && style->spacing == 0 &&
               are_set_together(first, last + 1))
            last++;
        size_t start = MIN(first->start, last->start), length = MAX(first->end, last->end) - start;
        memcpy(run, text + start, length);
        run[length] = '\0';
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
        TTF_SetFontScriptName(first->font, first->script);
        TTF_SetFontDirection(first->font, first->level % 2 ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
#endif
        int width = 0;
        TTF_SizeUTF8(first->font, run, &width, NULL);
        if (line)
            draw_run(first->font, run, style->colour, line,
                     (SDL_Rect){x, ascent - TTF_FontAscent(first->font)});
        x += width + (int)(style->spacing * (float)style->size * fonts->density);
    }
    free(run);
    free(letters);
    return x;
}

int fonts_measure(Fonts *fonts, const Style *style, const char *text) {
    return set_line(fonts, style, text, NULL);
}

SDL_Surface *fonts_render(Fonts *fonts, const Style *style, const char *text) {
    SDL_Surface *line =
        surface_new(fonts_measure(fonts, style, text), TTF_FontHeight(own_font(fonts, style)));
    set_line(fonts, style, text, line);
    return line;
}
