#include "desktop/draw/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

#include "common/embedded.h"
#include "common/log.h"
#include "common/memory.h"

enum {
    MAX_SIZE = 64,
    MAX_BORROWED = 48,
    POINTS_PER_INCH = 72,
    RUN_BYTES = 1024,
    LACKING_SLOTS = 1021
};

extern const Embedded font_files[];

struct Fonts {
    float density;
    TTF_Font *own[MAX_SIZE][2]; // By size and weight, each opened when it is first used.
    FcConfig *system;
    struct {
        TTF_Font *font;
        int size;
    } borrowed[MAX_BORROWED];
    int borrowed_count;
    uint32_t lacking[LACKING_SLOTS]; // Characters that no font has, lest they be sought again.
};

// Characters that are set together, in one font.
typedef struct {
    TTF_Font *font;
    char text[RUN_BYTES];
} Run;

size_t utf8_next(const char *text, size_t at) {
    at += text[at] != '\0';
    while ((text[at] & 0xc0) == 0x80)
        at++;
    return at;
}

size_t utf8_previous(const char *text, size_t at) {
    while (at > 0 && (text[--at] & 0xc0) == 0x80)
        continue;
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
    TTF_Font **font = &fonts->own[style->size % MAX_SIZE][style->bold];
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

static TTF_Font *open_system_font(Fonts *fonts, int size, uint32_t character) {
    if (!fonts->system && !(fonts->system = FcInitLoadConfigAndFonts()))
        return NULL;
    char query[80];
    snprintf(query, sizeof query, "sans-serif:outline=true:charset=%x", character);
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
        font = open_font(fonts, SDL_RWFromFile((const char *)path, "rb"), size, face);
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
        if (fonts->borrowed[i].size == style->size &&
            TTF_GlyphIsProvided32(fonts->borrowed[i].font, character))
            return fonts->borrowed[i].font;
    TTF_Font *font = fonts->borrowed_count < MAX_BORROWED
                         ? open_system_font(fonts, style->size, character)
                         : NULL;
    if (!font || !TTF_GlyphIsProvided32(font, character)) {
        TTF_CloseFont(font);
        *lacking = character;
        return own;
    }
    fonts->borrowed[fonts->borrowed_count].size = style->size;
    return fonts->borrowed[fonts->borrowed_count++].font = font;
}

static uint32_t character_at(const char *text) {
    FcChar32 character = '?';
    FcUtf8ToUcs4((const FcChar8 *)text, &character, (int)utf8_next(text, 0));
    return character;
}

// SDL_ttf joins and orders letters rightly only if it is told their script.
typedef struct {
    uint32_t first, last;
    const char *name;
    bool leftwards;
} Script;

static const Script *script_of(uint32_t character) {
    static const Script scripts[] = {
        {0x590, 0x5ff, "Hebr", true}, {0x600, 0x77f, "Arab", true}, {0x900, 0x97f, "Deva"},
        {0x980, 0x9ff, "Beng"},       {0xa00, 0xa7f, "Guru"},       {0xa80, 0xaff, "Gujr"},
        {0xb80, 0xbff, "Taml"},       {0xe00, 0xe7f, "Thai"},       {0, UINT32_MAX, "Latn"}};
    const Script *script = scripts;
    while (character < script->first || character > script->last)
        script++;
    return script;
}

// Takes the next run off the text, and returns its width. A space stays with what it follows.
static int take_run(Fonts *fonts, const Style *style, const char **text, Run *run) {
    const char *start = *text;
    const Script *script = script_of(character_at(start));
    size_t end = utf8_next(start, 0);
    run->font = font_for(fonts, style, character_at(start));
    for (; start[end] && style->spacing == 0 && end < RUN_BYTES - 8; end = utf8_next(start, end)) {
        uint32_t next = character_at(start + end);
        if (next != ' ' && (script_of(next) != script || font_for(fonts, style, next) != run->font))
            break;
    }
    while (script->leftwards && start[end - 1] == ' ') // It would be drawn on the far side.
        end--;
    snprintf(run->text, sizeof run->text, "%.*s", (int)end, start);
    *text += end;
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    TTF_SetFontScriptName(run->font, script->name);
    TTF_SetFontDirection(run->font, script->leftwards ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
#endif
    int width = 0;
    TTF_SizeUTF8(run->font, run->text, &width, NULL);
    return width + (int)(style->spacing * (float)style->size * fonts->density);
}

int fonts_measure(Fonts *fonts, const Style *style, const char *text) {
    int width = 0;
    for (Run run; *text;)
        width += take_run(fonts, style, &text, &run);
    return width;
}

SDL_Surface *fonts_render(Fonts *fonts, const Style *style, const char *text) {
    TTF_Font *own = own_font(fonts, style);
    SDL_Surface *line = surface_new(fonts_measure(fonts, style, text), TTF_FontHeight(own));
    Run run;
    for (int x = 0, width; *text; x += width) {
        width = take_run(fonts, style, &text, &run);
        SDL_Color colour = {style->colour >> 16, style->colour >> 8, style->colour,
                            SDL_ALPHA_OPAQUE};
        SDL_Surface *part = TTF_RenderUTF8_Blended(run.font, run.text, colour);
        if (!part)
            continue;
        SDL_SetSurfaceBlendMode(part, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(part, NULL, line,
                        &(SDL_Rect){x, TTF_FontAscent(own) - TTF_FontAscent(run.font)});
        SDL_FreeSurface(part);
    }
    return line;
}
