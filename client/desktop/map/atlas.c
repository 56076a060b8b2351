#include "desktop/map/atlas.h"

#include "common/clock.h"
#include "common/memory.h"
#include "core/labels.h"
#include "desktop/draw/art.h"

// Sizes and anchors are those of assets/art/README.md.
#define BOX 64.0F
#define MIDDLE ((Point){32, 32})
#define FEET ((Point){32, 56})
#define TIP ((Point){32, 62})
#define WAYPOINT_WIDTH 32.0F
#define LOAD_WIDTH 4.0F
#define BADGE_WIDTH 10.0F
#define MAKING_SECONDS 0.008 // In each frame.
#define TILT_DEGREES 10.3F
#define DOT_RADIUS 2.2F // Terrain pixels, for one animal.
#define LEAST_DOT 1.2F  // These three are in points.
#define GREATEST_DOT 3.0F
#define DOT_RIM 0.7F
#define SHADOW colour_faded(INK, 0.22F)

_Static_assert(OBSTACLE_KIND_COUNT - MAX_SPECIES <= 0 && 2 * TILTS <= DIRECTIONS,
               "Sprites must fit their table");

typedef struct {
    Label art;
    float width; // In terrain pixels.
    Point anchor;
    float degrees;
    bool mirrored;
    bool walks, flies; // It has a shadow at its feet, or a pale rim.
} Drawing;

void atlas_free(Atlas *atlas) {
    if (atlas->texture)
        SDL_DestroyTexture(atlas->texture);
    free(atlas->solid);
    for (int sheet = 0; sheet < SHEETS; sheet++)
        free(atlas->sprites[sheet]);
    *atlas = (Atlas){0};
}

static void forget_sprites(Atlas *atlas) {
    for (int sheet = 0; sheet < SHEETS; sheet++)
        if (atlas->sprites[sheet])
            memset(atlas->sprites[sheet], 0, STANCES * sizeof(Sprite));
    atlas->shelf = (SDL_Rect){0};
}

void atlas_fit(Atlas *atlas, Canvas *canvas, const View *view) {
    atlas->seconds_left = MAKING_SECONDS;
    atlas->unfinished = false;
    if (atlas->scale == view->scale && atlas->density == view->density &&
        atlas->tables == view->tables && atlas->revision == view->tables->revision)
        return;
    int side = view->scale > 4 ? 4096 : 2048;
    if (side > atlas->side) {
        atlas_free(atlas);
        atlas->side = side;
        atlas->solid = NEW(uint8_t, (size_t)side *(size_t)side);
        atlas->texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888,
                                           SDL_TEXTUREACCESS_STREAMING, side, side);
        SDL_SetTextureBlendMode(atlas->texture, SDL_BLENDMODE_BLEND);
    }
    atlas->tables = view->tables;
    atlas->revision = view->tables->revision;
    atlas->scale = view->scale;
    atlas->density = view->density;
    forget_sprites(atlas);
}

static Drawing drawing_of(const Atlas *atlas, Figure figure) {
    if (figure.kind == FIGURE_OBSTACLE) // It must match its footprint at every zoom.
        return (Drawing){label("obstacles/%s-%s", obstacle_info[figure.word].word.name,
                               biome_info[figure.stance].word.name),
                         obstacle_info[figure.word].picture_width,
                         {MIDDLE.x, obstacle_info[figure.word].picture_foot}};
    const SpeciesRow *species = &atlas->tables->species[figure.word];
    float growth = symbol_growth(atlas->scale, atlas->density);
    if (figure.kind == FIGURE_SITE)
        return (Drawing){label(figure.word == SITE_NEST ? "sites/nest" : "sites/food"),
                         (float)figure.stance * growth, MIDDLE};
    if (figure.kind == FIGURE_LOAD)
        return (Drawing){label("sites/load"), LOAD_WIDTH * growth, MIDDLE};
    if (figure.kind == FIGURE_BADGE)
        return (Drawing){label("health/%s", vocabulary_word(&health_words, figure.word)->name),
                         BADGE_WIDTH * growth, MIDDLE};
    if (figure.kind == FIGURE_WAYPOINT)
        return (Drawing){waypoint_art(&species->info), WAYPOINT_WIDTH * growth, TIP};

    int turn = figure.stance / GAIT_FRAMES, tilt = turn % TILTS - TILTS / 2;
    SpeciesInfo dyed = species->info;
    if (figure.coat) {
        dyed.traits |= TRAIT_INVENTED;
        dyed.colour = coat_colour(figure.coat) & MAX_COLOUR;
    }
    Label art = animal_art(&dyed, figure.stance % GAIT_FRAMES);
    float width = species->picture_width * growth;
    bool flies = species_is(&species->info, TRAIT_FLIES);
    if (look_info[species->info.look].above)
        return (Drawing){art, width, MIDDLE, 360.0F * (float)turn / DIRECTIONS, .flies = flies};
    return (Drawing){
        art,    width, flies ? MIDDLE : FEET, TILT_DEGREES * (float)tilt, turn >= TILTS,
        !flies, flies};
}

// `anchor` is set to where the figure stands in the surface.
static SDL_Surface *render(const Drawing *drawing, float unit, SDL_Point *anchor) {
    int cell = (int)ceilf(1.5F * BOX * unit) + 4; // Room for any turn.
    *anchor = (SDL_Point){cell / 2, cell / 2 + (int)lroundf((drawing->anchor.y - MIDDLE.y) * unit)};
    Buffer shapes = {0};
    buffer_printf(&shapes, "<g transform=\"translate(%d %d) scale(%f %f)\">", anchor->x, anchor->y,
                  drawing->mirrored ? -unit : unit, unit);
    if (drawing->walks)
        buffer_printf(
            &shapes,
            "<ellipse rx=\"23\" ry=\"7\" transform=\"rotate(%f)\" fill=\"#%06x\" opacity=\"%f\"/>",
            0.8 * drawing->degrees, SHADOW & 0xffffff, colour_opacity(SHADOW));
    buffer_printf(&shapes, "<g transform=\"rotate(%f) translate(%f %f)\">", drawing->degrees,
                  -drawing->anchor.x, -drawing->anchor.y);
    art_put_shapes(drawing->art.text, &shapes);
    buffer_put_text(&shapes, "</g></g>");
    SDL_Surface *surface = art_from_shapes(buffer_text(&shapes), cell, cell);
    buffer_free(&shapes);
    return surface;
}

// A pale rim lets a flier show on dark water. Takes the surface, and returns another.
static SDL_Surface *add_rim(SDL_Surface *body, int reach) {
    SDL_Surface *rimmed = surface_new(body->w, body->h);
    for (int y = reach; y < body->h - reach; y++) {
        for (int x = reach; x < body->w - reach; x++) {
            const Colour *row = surface_row(body, y);
            Colour near =
                MAX(MAX(row[x - reach], row[x + reach]),
                    MAX(surface_row(body, y - reach)[x], surface_row(body, y + reach)[x]));
            surface_row(rimmed, y)[x] =
                colour_over(row[x], colour_faded(WHITE, 0.7F * colour_opacity(near)));
        }
    }
    SDL_FreeSurface(body);
    return rimmed;
}

// The smallest box round what shows.
static SDL_Rect inked(const SDL_Surface *surface) {
    int left = surface->w, top = surface->h, right = 0, bottom = 0;
    for (int y = 0; y < surface->h; y++) {
        for (int x = 0; x < surface->w; x++) {
            if (surface_row(surface, y)[x] >> 24 < 8)
                continue;
            left = MIN(left, x);
            right = MAX(right, x + 1);
            top = MIN(top, y);
            bottom = y + 1;
        }
    }
    return right > 0 ? (SDL_Rect){left, top, right - left, bottom - top} : (SDL_Rect){0};
}

// When the texture is full it starts again, and figures are drawn anew as they are needed.
static SDL_Rect find_room(Atlas *atlas, int width, int height) {
    SDL_Rect *shelf = &atlas->shelf;
    if (shelf->x + width > atlas->side)
        *shelf = (SDL_Rect){0, shelf->y + shelf->h};
    if (shelf->y + height > atlas->side)
        forget_sprites(atlas);
    shelf->x += width;
    shelf->h = MAX(shelf->h, height);
    return (SDL_Rect){shelf->x - width, shelf->y, width, height};
}

// Its area is that of the animals that it stands for, within what can be seen and told apart.
static SDL_Surface *render_dot(const Atlas *atlas, Figure figure, SDL_Point *anchor) {
    float radius = CLAMP(DOT_RADIUS * atlas->scale * exp2f((float)figure.stance / 2),
                         LEAST_DOT * atlas->density, GREATEST_DOT * atlas->density);
    float rim = DOT_RIM * atlas->density;
    int half = (int)ceilf(radius + rim) + 1;
    *anchor = (SDL_Point){half, half};
    Colour fill = figure.coat ? coat_colour(figure.coat) : atlas->tables->species[figure.word].dot;
    Label shapes = label("<g transform=\"translate(%d %d)\"><circle r=\"%f\" fill=\"#%06x\" "
                         "opacity=\"0.6\"/><circle r=\"%f\" fill=\"#%06x\"/></g>",
                         half, half, radius + rim, (fill == INK ? PURE_WHITE : INK) & 0xffffff,
                         radius, fill & 0xffffff);
    return art_from_shapes(shapes.text, 2 * half, 2 * half);
}

static SDL_Surface *render_figure(const Atlas *atlas, Figure figure, SDL_Point *anchor) {
    Drawing drawing = drawing_of(atlas, figure);
    float unit = drawing.width * atlas->scale / BOX;
    SDL_Surface *surface = render(&drawing, unit, anchor);
    if (figure.kind == FIGURE_SHADOW)
        art_tint(surface, SHADOW);
    else if (figure.kind == FIGURE_ANIMAL && drawing.flies)
        surface = add_rim(surface, (int)fmaxf(roundf(1.5F * unit), 1));
    return surface;
}

static uint8_t *solid_at(const Atlas *atlas, const Sprite *sprite, int x, int y) {
    return &atlas->solid[(sprite->source.y + y) * atlas->side + sprite->source.x + x];
}

static Sprite make_sprite(Atlas *atlas, Figure figure) {
    SDL_Point anchor;
    SDL_Surface *surface =
        (figure.kind == FIGURE_DOT ? render_dot : render_figure)(atlas, figure, &anchor);
    SDL_Rect ink = inked(surface);
    Sprite sprite = {true,
                     find_room(atlas, MIN(ink.w, atlas->side), MIN(ink.h, atlas->side)),
                     {ink.x - anchor.x, ink.y - anchor.y}};
    SDL_UpdateTexture(atlas->texture, &sprite.source, surface_row(surface, ink.y) + ink.x,
                      surface->pitch);
    for (int y = 0; y < sprite.source.h; y++)
        for (int x = 0; x < sprite.source.w; x++)
            *solid_at(atlas, &sprite, x, y) = surface_row(surface, ink.y + y)[ink.x + x] >> 31;
    SDL_FreeSurface(surface);
    return sprite;
}

// A zoom calls for hundreds of stances at once. When time is up, the nearest that is ready serves.
static const Sprite *sprite_for(Atlas *atlas, Figure figure) {
    Sprite **sheet =
        &atlas->sprites[(figure.kind * MAX_SPECIES + figure.word) * COATS + figure.coat];
    Sprite *stances = *sheet = *sheet ? *sheet : NEW(Sprite, STANCES);
    if (stances[figure.stance].drawn)
        return &stances[figure.stance];
    bool posed = figure.kind == FIGURE_ANIMAL || figure.kind == FIGURE_SHADOW;
    for (int gap = 1; posed && atlas->seconds_left <= 0 && gap < STANCES; gap++) {
        int near = wrap_index(figure.stance + (gap % 2 ? gap + 1 : -gap) / 2, STANCES);
        atlas->unfinished = true;
        if (stances[near].drawn)
            return &stances[near];
    }
    double start = clock_seconds();
    Sprite sprite = make_sprite(atlas, figure);
    atlas->seconds_left -= clock_seconds() - start;
    stances[figure.stance] = sprite;
    return &stances[figure.stance];
}

const Sprite *atlas_draw(Atlas *atlas, Canvas *canvas, Figure figure, SDL_Point at, float opacity) {
    const Sprite *sprite = sprite_for(atlas, figure);
    SDL_SetTextureAlphaMod(atlas->texture, (Uint8)(opacity * SDL_ALPHA_OPAQUE));
    SDL_RenderCopy(canvas->renderer, atlas->texture, &sprite->source,
                   &(SDL_Rect){at.x + sprite->offset.x, at.y + sprite->offset.y, sprite->source.w,
                               sprite->source.h});
    return sprite;
}

float atlas_gap(const Atlas *atlas, const Sprite *sprite, SDL_Point pixel, int slack) {
    int column = pixel.x - sprite->offset.x, row = pixel.y - sprite->offset.y;
    float least = INFINITY;
    for (int y = MAX(row - slack, 0); y <= MIN(row + slack, sprite->source.h - 1); y++)
        for (int x = MAX(column - slack, 0); x <= MIN(column + slack, sprite->source.w - 1); x++)
            if (*solid_at(atlas, sprite, x, y))
                least = fminf(least, length_of((float)(x - column), (float)(y - row)));
    return least <= (float)slack ? least : INFINITY;
}
