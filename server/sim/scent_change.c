#include "sim/scent_change.h"

#include "common/assert.h"
#include "common/memory.h"
#include "sim/space.h"

enum {
    SPREAD_TICKS = TICKS_PER_SECOND / 2,
    SHOW_TICKS = TICKS_PER_SECOND,
    SPREAD_SHIFT = 6,   // Each time, a cell gives 1/64 of its scent to each of its four neighbours.
    FAINTEST_SHOWN = 9, // Bits, below which a cell does not glow.
};

// ---- Spreading and fading

// That of the first species that lays scent, which is the ant. Of 65536, the part that stays.
static uint32_t staying_share(const Settings *settings) {
    for (Species species = 0; species < settings->species_count; species++)
        if (species_is(&settings->species[species], TRAIT_NESTS))
            return (uint32_t)(65536 *
                              sqrtf(1 - settings->params[species][PARAM_SCENT_FADING] / 100));
    return 0;
}

// `row` has a cell more at each end.
static void spread_row(const uint16_t *restrict above, const uint16_t *restrict row,
                       const uint16_t *restrict below, int side, uint32_t stays,
                       uint16_t *restrict out) {
    for (int x = 0; x < side; x++) {
        uint32_t sum =
            row[x + 1] * ((1U << SPREAD_SHIFT) - 4) + row[x] + row[x + 2] + above[x] + below[x];
        out[x] = (uint16_t)((sum >> SPREAD_SHIFT) * stays >> 16);
    }
}

// Nothing spreads over the world's edge.
static void spread_grid(uint16_t *cells, int side, uint32_t stays) {
    uint16_t copies[2][MAX_WORLD_SIZE / SCENT_CELL + 2]; // Of this row and the last, as they were.
    for (int y = 0; y < side; y++, cells += side) {
        uint16_t *row = copies[y % 2];
        memcpy(row + 1, cells, (size_t)side * sizeof *cells);
        row[0] = cells[0];
        row[side + 1] = cells[side - 1];
        spread_row(y > 0 ? copies[(y + 1) % 2] + 1 : row + 1, row,
                   y + 1 < side ? cells + side : row + 1, side, stays, cells);
    }
}

// The nests take turns, so that no one tick has all the work.
void scent_step(World *world) {
    int size = world->ground.size;
    for (int i = (int)(world->tick % SPREAD_TICKS); i < world->scents.count; i += SPREAD_TICKS)
        for (ScentKind kind = 0; kind < SCENT_KINDS; kind++)
            spread_grid(scent_at(&world->scents.items[i], size, kind, (Point){0}), scent_side(size),
                        staying_share(&world->settings));
    if ((world->tick + 1) % SHOW_TICKS == 0)
        scent_show(world);
}

// ---- The eraser

static void rub_patch(void *context, const Patch *patch) {
    const World *world = context;
    for (int y = SCENT_CELL / 2; y < PATCH_SIZE; y += SCENT_CELL) {
        for (int x = SCENT_CELL / 2; x < PATCH_SIZE; x += SCENT_CELL) {
            Point at = {(float)(patch->x + x), (float)(patch->y + y)};
            if (patch->spread[y * PATCH_SIZE + x] > 1 || !space_holds(space_of(world), at))
                continue;
            for (int i = 0; i < world->scents.count; i++)
                for (ScentKind kind = 0; kind < SCENT_KINDS; kind++)
                    *scent_at(&world->scents.items[i], world->ground.size, kind, at) = 0;
        }
    }
}

void scent_rub_out(World *world, const Stroke *stroke) {
    if (world->scents.count > 0)
        stroke_visit(stroke, world->ground.size, false, rub_patch, world);
}

// ---- The glow

// Two levels for each doubling.
static unsigned glow_level(unsigned scent) {
    int bits = scent ? 32 - __builtin_clz(scent) : 0;
    return bits <= FAINTEST_SHOWN
               ? 0
               : 2 * (unsigned)(bits - FAINTEST_SHOWN) - 1 + (scent >> (bits - 2) & 1);
}

// Each of the tile's cells shows the strongest that it covers, of any nest.
static void show_kind(const World *world, ScentKind kind, int column, int row, GlowTile *tile) {
    enum { WIDEST = GLOW_SIDE * 4 };
    int size = world->ground.size, side = scent_side(size), scale = glow_cell(size) / SCENT_CELL;
    int left = column * GLOW_SIDE * scale, top = row * GLOW_SIDE * scale;
    int width = MIN(GLOW_SIDE * scale, side - left), height = MIN(GLOW_SIDE * scale, side - top);
    uint16_t strongest[GLOW_SIDE][WIDEST] = {0};
    ASSERT(width <= WIDEST);
    for (int i = 0; i < world->scents.count; i++) {
        const uint16_t *cells = scent_at(&world->scents.items[i], size, kind, (Point){0});
        for (int y = 0; y < height; y++) {
            const uint16_t *restrict from = cells + (top + y) * side + left;
            uint16_t *restrict to = strongest[y / scale];
            for (int x = 0; x < width; x++)
                to[x] = MAX(to[x], from[x]);
        }
    }
    for (int cell = 0; cell < GLOW_SIDE * GLOW_SIDE; cell++) {
        unsigned most = 0;
        for (int x = 0; x < scale; x++)
            most = MAX(most, strongest[cell / GLOW_SIDE][cell % GLOW_SIDE * scale + x]);
        tile->levels[cell] |= (uint8_t)(glow_level(most) << GLOW_BITS * kind);
    }
}

void scent_show(World *world) {
    static const GlowTile blank;
    int along = world->scents.count > 0 ? glow_tiles_along(world->ground.size) : 0;
    Buffer tiles = {0};
    for (int number = 0; number < along * along; number++) {
        GlowTile tile = {(uint32_t)number};
        for (ScentKind kind = 0; kind < SCENT_KINDS; kind++)
            show_kind(world, kind, number % along, number / along, &tile);
        if (memcmp(tile.levels, blank.levels, sizeof tile.levels) != 0)
            buffer_put(&tiles, &tile, sizeof tile);
    }
    blob_replace(&world->features.lists[FEATURE_GLOW],
                 list_new(&feature_types[FEATURE_GLOW], &tiles));
}
