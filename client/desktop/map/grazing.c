#include "desktop/map/grazing.h"

#include "common/grass.h"
#include "common/memory.h"
#include "common/words.h"

#define STRAW_LEVEL 1.8F

enum { SHADES = 16, TINTS = SHADES * (GRASS_LEVELS - 1) + 1 }; // Shades to a level.

// Each is a ramp from the lowest contour band to the highest, as a biome has.
static const BiomeInfo straw = {.dark = 0xa39a4a, .light = 0xe9dc96},
                       earth = {.dark = 0x7d5c3c, .light = 0xc7a67c};

// A channel keeps `kept` of itself, and gains `base` and `gain` times the pixel's green, which
// tells its band and its shade. All are in 256ths.
typedef struct {
    int kept, base[3], gain[3];
} Tint;

static float channel_of(uint32_t colour, int channel) {
    return (float)(colour >> (16 - 8 * channel) & 255);
}

static Tint tint_at(float level) {
    const BiomeInfo *grass = &biome_info[BIOME_GRASS];
    float cover = fminf(level / STRAW_LEVEL, 1);
    float bare = fmaxf(level - STRAW_LEVEL, 0) / (GRASS_LEVELS - 1 - STRAW_LEVEL);
    Tint tint = {(int)(256 * (1 - cover))};
    for (int i = 0; i < 3; i++) {
        float dark = mix(channel_of(straw.dark, i), channel_of(earth.dark, i), bare);
        float light = mix(channel_of(straw.light, i), channel_of(earth.light, i), bare);
        float gain = (light - dark) / (channel_of(grass->light, 1) - channel_of(grass->dark, 1));
        tint.gain[i] = (int)(256 * cover * gain);
        tint.base[i] = (int)(256 * cover * (dark - gain * channel_of(grass->dark, 1)));
    }
    return tint;
}

static Colour tinted(Colour lush, const Tint *tint) {
    int green = (int)(lush >> 8 & 255);
    Colour colour = 0xff;
    for (int i = 0; i < 3; i++) {
        int own = (int)(lush >> (16 - 8 * i) & 255);
        int channel = (own * tint->kept + tint->base[i] + green * tint->gain[i]) / 256;
        colour = colour << 8 | (Colour)CLAMP(channel, 0, 255);
    }
    return colour;
}

void grazing_paint(Cells levels, const uint8_t *grassy, SDL_Point corner, SDL_Surface *ground) {
    Tint tints[TINTS];
    for (int i = 0; i < TINTS; i++)
        tints[i] = tint_at((float)i / SHADES);
    float *blended = NEW(float, ground->w);
    for (int y = 0; y < ground->h; y++, grassy += ground->w) {
        if (!blend_row(levels, corner.x, corner.y + y, ground->w, blended))
            continue;
        Colour *row = surface_row(ground, y);
        for (int x = 0; x < ground->w; x++) {
            int shade = (int)(blended[x] * (float)grassy[x] * (SHADES / 255.0F) + 0.5F);
            if (shade > 0)
                row[x] = tinted(row[x], &tints[MIN(shade, TINTS - 1)]);
        }
    }
    free(blended);
}
