#include "desktop/map/ground_cache.h"

#include "common/clock.h"
#include "common/memory.h"
#include "core/labels.h"
#include "core/network.h"
#include "desktop/draw/art.h"
#include "desktop/map/grazing.h"
#include "desktop/map/shading.h"

#define HASH_FACTOR 0x100000001b3U

enum {
    SQUARE_SIDE = 128,   // Device pixels.
    SPARE_SQUARES = 128, // Kept beyond those in view.
    MARK_SPACING = 24,   // Terrain pixels, at 1×.
    MARK_RADIUS = 5,     // No mark reaches further from its middle.
};

// Marks grow when the map is small, so that they stay in sight.
static float mark_size(const GroundCache *cache) {
    return fmaxf(cache->density / cache->scale, 1);
}

static void drop_square(GroundCache *cache, Square *square) {
    if (!square->lush)
        return;
    if (square->texture)
        SDL_DestroyTexture(square->texture);
    SDL_FreeSurface(square->lush);
    free(square->grassy);
    *square = (Square){0};
    cache->kept--;
}

void ground_cache_free(GroundCache *cache) {
    for (int i = 0; i < cache->across * cache->across; i++)
        drop_square(cache, &cache->squares[i]);
    for (int biome = 0; biome < BIOME_COUNT; biome++)
        SDL_FreeSurface(cache->marks[biome]);
    free(cache->squares);
    *cache = (GroundCache){0};
}

void ground_cache_fit(GroundCache *cache, int side, int world_size, float density) {
    float scale = (float)side / (float)world_size;
    if (cache->side == side && cache->scale == scale && cache->density == density)
        return;
    ground_cache_free(cache);
    int across = divide_up(side, SQUARE_SIDE);
    *cache = (GroundCache){side, scale, density, NEW(Square, across * across), across};
    float unit = scale * mark_size(cache);
    int half = (int)ceilf(MARK_RADIUS * unit);
    for (int biome = 0; biome < BIOME_COUNT; biome++) {
        Label shapes =
            label("<path transform=\"translate(%d %d) scale(%f)\" d=\"%s\" fill=\"none\" "
                  "stroke=\"#000\" stroke-width=\"%f\" stroke-linecap=\"round\" "
                  "stroke-linejoin=\"round\"/>",
                  half, half, unit, biome_info[biome].mark, fmin(1, 2.2 * density / scale));
        cache->marks[biome] = art_from_shapes(shapes.text, 2 * half, 2 * half);
        art_tint(cache->marks[biome], biome_info[biome].mark_colour);
    }
}

// The cells of a grid that a box touches. `cell` is their side, and `count` how many there are each
// way.
static SDL_Rect cells_under(Box box, float cell, int count) {
    int left = (int)fmaxf(box.x / cell, 0), top = (int)fmaxf(box.y / cell, 0);
    int right = (int)fminf((box.x + box.width) / cell + 1, (float)count);
    int bottom = (int)fminf((box.y + box.height) / cell + 1, (float)count);
    return (SDL_Rect){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

static SDL_Point nth_cell(SDL_Rect cells, int index) {
    return (SDL_Point){cells.x + index % cells.w, cells.y + index / cells.w};
}

static SDL_Rect squares_under(const GroundCache *cache, Box area) {
    return cells_under(box_inset(area, -1 / cache->scale, -1 / cache->scale),
                       SQUARE_SIDE / cache->scale, cache->across);
}

// The ground that has a part in how a square looks.
static Box ground_of(const GroundCache *cache, SDL_Point square) {
    float side = SQUARE_SIDE / cache->scale;
    float reach = fmaxf(SHADING_REACH / fminf(cache->scale, 1), 2 * MARK_RADIUS * mark_size(cache));
    return box_inset((Box){(float)square.x * side, (float)square.y * side, side, side}, -reach,
                     -reach);
}

static bool suits_a_mark(const Mirror *mirror, Point at, float reach) {
    Biome biome = ground_copy_biome(&mirror->ground, at);
    for (int side = 0; side < 4; side++) {
        float offset = side % 2 ? reach : -reach;
        if (ground_copy_biome(&mirror->ground, side < 2 ? (Point){at.x + offset, at.y}
                                                        : (Point){at.x, at.y + offset}) != biome)
            return false;
    }
    Point slope = ground_copy_gradient(&mirror->ground, at);
    return mirror->tables.biomes[biome].slope != SLOPE_FLOWS ||
           length_of(slope.x, slope.y) <= STILL_SLOPE;
}

static void paint_marks(const GroundCache *cache, const Mirror *mirror, SDL_Point square,
                        SDL_Surface *out) {
    float spacing = MARK_SPACING * mark_size(cache);
    SDL_Rect cells = cells_under(ground_of(cache, square), spacing, MAX_WORLD_SIZE);
    for (int i = 0; i < cells.w * cells.h; i++) {
        SDL_Point cell = nth_cell(cells, i);
        Point at = {((float)cell.x + 0.15F + 0.7F * scatter(cell.x, cell.y, 1)) * spacing,
                    ((float)cell.y + 0.15F + 0.7F * scatter(cell.x, cell.y, 2)) * spacing};
        if (scatter(cell.x, cell.y, 0) < 0.35F ||
            !suits_a_mark(mirror, at, MARK_RADIUS * mark_size(cache)))
            continue;
        SDL_Surface *mark = cache->marks[ground_copy_biome(&mirror->ground, at)];
        SDL_BlitSurface(
            mark, NULL, out,
            &(SDL_Rect){(int)lroundf(at.x * cache->scale) - square.x * SQUARE_SIDE - mark->w / 2,
                        (int)lroundf(at.y * cache->scale) - square.y * SQUARE_SIDE - mark->h / 2});
    }
}

static Square *square_at(const GroundCache *cache, SDL_Point place) {
    return &cache->squares[place.y * cache->across + place.x];
}

static uint64_t hash_grass(Cells levels, SDL_Point place) {
    Box square = {(float)place.x * SQUARE_SIDE, (float)place.y * SQUARE_SIDE, SQUARE_SIDE,
                  SQUARE_SIDE};
    float reach = BLEND_REACH * levels.cell;
    SDL_Rect cells = cells_under(box_inset(square, -reach, -reach), levels.cell, levels.side);
    uint64_t hash = 0;
    for (int row = cells.y; row < cells.y + cells.h; row++)
        for (int i = row * levels.side + cells.x, end = i + cells.w; i < end; i++)
            hash = hash * HASH_FACTOR + levels.values[i];
    return hash;
}

// Brings the texture up to date with the grass, and if `repainted`, with the ground.
static void show_grass(GroundCache *cache, const Mirror *mirror, SDL_Point place, bool repainted) {
    Square *square = square_at(cache, place);
    const Buffer *grass = &frame_decoder_scene(mirror->decoder)->grass;
    Cells levels = {grass->data, grass_side(mirror->ground.ground.size), GRASS_CELL * cache->scale};
    uint64_t grazing = grass->size > 0 ? hash_grass(levels, place) : 0;
    if (!repainted && grazing == square->grazing)
        return;
    square->grazing = grazing;
    SDL_Surface *shown = SDL_DuplicateSurface(square->lush);
    if (grazing)
        grazing_paint(levels, square->grassy,
                      (SDL_Point){place.x * SQUARE_SIDE, place.y * SQUARE_SIDE}, shown);
    SDL_UpdateTexture(square->texture, NULL, shown->pixels, shown->pitch);
    SDL_FreeSurface(shown);
}

static void paint_square(GroundCache *cache, Canvas *canvas, const Mirror *mirror,
                         SDL_Point place) {
    Square *square = square_at(cache, place);
    if (!square->lush) {
        square->lush = surface_new(SQUARE_SIDE, SQUARE_SIDE);
        square->grassy = NEW(uint8_t, SQUARE_SIDE *SQUARE_SIDE);
        cache->kept++;
    }
    if (!square->texture)
        square->texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, SQUARE_SIDE, SQUARE_SIDE);
    shading_paint(mirror, cache->scale, cache->density,
                  (SDL_Point){place.x * SQUARE_SIDE, place.y * SQUARE_SIDE}, square->lush,
                  square->grassy);
    paint_marks(cache, mirror, place, square->lush);
    show_grass(cache, mirror, place, true);
    square->changes = mirror->ground.changes;
    cache->painted++;
}

static bool needs_paint(const GroundCache *cache, const GroundCopy *ground, SDL_Point place) {
    const Square *square = square_at(cache, place);
    SDL_Rect tiles = cells_under(ground_of(cache, place), TILE_SIZE, ground->ground.side);
    for (int i = 0; square->changes < ground->changes && i < tiles.w * tiles.h; i++) {
        SDL_Point tile = nth_cell(tiles, i);
        if (ground->stamps[tile.y * ground->ground.side + tile.x] > square->changes)
            return true;
    }
    return !square->texture;
}

bool ground_cache_paint(GroundCache *cache, Canvas *canvas, const Mirror *mirror, Box area,
                        double deadline) {
    SDL_Rect wanted = squares_under(cache, area);
    int count = wanted.w * wanted.h;
    bool crowded = cache->kept > count + SPARE_SQUARES, started = false;
    for (int i = 0; crowded && i < cache->across * cache->across; i++)
        if (!SDL_PointInRect(&(SDL_Point){i % cache->across, i / cache->across}, &wanted))
            drop_square(cache, &cache->squares[i]);

    for (int i = 0; i < count; i++) {
        SDL_Point place = nth_cell(wanted, (cache->turn + i) % count);
        if (!needs_paint(cache, &mirror->ground, place)) {
            show_grass(cache, mirror, place, false);
            continue;
        }
        if (started && clock_seconds() >= deadline) {
            cache->turn = (cache->turn + i) % count;
            return false;
        }
        paint_square(cache, canvas, mirror, place);
        started = true;
    }
    return true;
}

// Only the texels in view are copied, as the software renderer would first stretch all of them.
void ground_cache_draw(const GroundCache *cache, Canvas *canvas, const View *view) {
    if (!cache->squares)
        return;
    SDL_Rect wanted = squares_under(cache, view->visible);
    SDL_Rect texels = cells_under(box_inset(view->visible, -1 / view->scale, -1 / view->scale),
                                  1 / cache->scale, cache->side);
    double stretch = (double)view->world.w / cache->side;
    for (int i = 0; i < wanted.w * wanted.h; i++) {
        SDL_Point place = nth_cell(wanted, i);
        SDL_Texture *texture = square_at(cache, place)->texture;
        SDL_Rect square = {place.x * SQUARE_SIDE, place.y * SQUARE_SIDE, SQUARE_SIDE, SQUARE_SIDE};
        SDL_Rect part;
        if (!texture || !SDL_IntersectRect(&square, &texels, &part))
            continue;
        int x = (int)lround(part.x * stretch), y = (int)lround(part.y * stretch);
        SDL_RenderCopy(canvas->renderer, texture,
                       &(SDL_Rect){part.x - square.x, part.y - square.y, part.w, part.h},
                       &(SDL_Rect){view->world.x + x, view->world.y + y,
                                   (int)lround((part.x + part.w) * stretch) - x,
                                   (int)lround((part.y + part.h) * stretch) - y});
    }
}
