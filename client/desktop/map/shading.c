#include "desktop/map/shading.h"

#include "common/memory.h"

#define HILL_SHADE 0.11F
#define CONTOUR_LINE 0.14F
#define BAND_SHADOW 0.15F
#define BAND_GLINT 0.09F
#define BIOME_LINE 0.24F
#define FOAM 0.6F
#define FAR 1e9F

typedef struct {
    float level, rise_x, rise_y; // The height in bands, and its rise for each terrain pixel.
    uint8_t biome;
    bool mixed; // Whether the 4 by 4 samples about the cell to its lower right differ in biome.
} Sample;

typedef struct {
    const BiomeInfo *biomes;
    float base[BIOME_COUNT][3], per_band[BIOME_COUNT][3];
    // The ground under the surface, thinned to no more than about one sample for each device pixel.
    Sample *samples;
    int across;
    float scale, cell; // Device pixels to a terrain pixel, and to a sample.
    float line;        // Half a contour's width.
    float shadow, band_height;
} Shader;

// A pixel's place among the samples.
typedef struct {
    const Sample *at;
    float u, v;
} Between;

static float level_at(const Ground *ground, int x, int y) {
    int height =
        ground_height(ground, CLAMP(x, 0, ground->size - 1), CLAMP(y, 0, ground->size - 1));
    return (float)height * CONTOUR_BANDS / (MAX_HEIGHT + 1);
}

static void read_samples(Shader *shader, const Land *land, SDL_Point first, int stride) {
    const Ground *ground = &land->ground;
    int across = shader->across, reach = 2 * stride;
    Sample *samples = shader->samples = NEW(Sample, across * across);
    for (int i = 0; i < across * across; i++) {
        int x = (first.x + i % across) * stride + stride / 2,
            y = (first.y + i / across) * stride + stride / 2;
        samples[i] = (Sample){
            level_at(ground, x, y),
            (level_at(ground, x + reach, y) - level_at(ground, x - reach, y)) / (float)(2 * reach),
            (level_at(ground, x, y + reach) - level_at(ground, x, y - reach)) / (float)(2 * reach),
            land_biome(land, (Point){(float)x, (float)y})};
    }
    for (int i = 0; i < across * (across - 1) - 1; i++) {
        uint8_t own = samples[i].biome;
        if (own == samples[i + 1].biome && own == samples[i + across].biome &&
            own == samples[i + across + 1].biome)
            continue;
        for (int row = i - across; row <= i + across; row += across)
            for (int near = MAX(row - 1, 0); near <= row + 1; near++)
                samples[near].mixed = true;
    }
}

#define BLEND(place, across, field)                                                                \
    mix(mix((place).at[0].field, (place).at[1].field, (place).u),                                  \
        mix((place).at[across].field, (place).at[(across) + 1].field, (place).u), (place).v)

// Returns how brightly the pixel is lit. Its band is fractional just at a contour.
static float light_at(const Shader *shader, Between place, float *band) {
    float height = BLEND(place, shader->across, level);
    float dx = BLEND(place, shader->across, rise_x), dy = BLEND(place, shader->across, rise_y);
    float rise = length_of(dx, dy) + 1e-9F, slope = rise * shader->band_height, line = shader->line;
    float facing = (dx + dy) * (float)M_SQRT1_2 / rise; // 1 towards the light, -1 away from it.
    float light = 1 + HILL_SHADE * facing * slope / (0.45F + slope);

    // How far it is to the contours above and below, in device pixels.
    float whole = (float)(int)height, width = shader->scale / rise;
    float above = whole < CONTOUR_BANDS - 1 ? (whole + 1 - height) * width : FAR;
    float below = whole > 0 && rise > 1e-6F ? (height - whole) * width : FAR;
    float room = MIN(width / (8 * line), 1); // Lines fade where they would crowd.
    light -= room * CONTOUR_LINE * CLAMP(line + 0.5F - MIN(above, below), 0, 1);
    if (above < shader->shadow)
        light -= room * BAND_SHADOW * (1 - above / shader->shadow) * (0.6F - 0.4F * facing);
    if (facing > 0 && below < 4 * line)
        light += room * BAND_GLINT * facing * (1 - below / (4 * line));
    *band = whole + MAX(0.5F - above, 0) - MAX(0.5F - below, 0);
    return light;
}

// A cubic B-spline's weight for one of four samples, at `t` of the way between the middle two.
static float spline_weight(int index, float t) {
    t = index < 2 ? t : 1 - t;
    return index == 0 || index == 3 ? (1 - t) * (1 - t) * (1 - t) / 6
                                    : (3 * t * t * t - 6 * t * t + 4) / 6;
}

static Colour pack(const float channels[3], float light) {
    Colour colour = 0xff;
    for (int i = 0; i < 3; i++)
        colour = colour << 8 | (Colour)CLAMP(channels[i] * light + 0.5F, 0, 255);
    return colour;
}

static float channel_of(const Shader *shader, int biome, int channel, float band) {
    return shader->base[biome][channel] + shader->per_band[biome][channel] * band;
}

// Weighing each biome's share of the neighbourhood rounds off the terrain pixels' corners.
static Colour border_colour(const Shader *shader, Between place, float band, float light) {
    float shares[BIOME_COUNT] = {0};
    for (int i = 0; i < 16; i++)
        shares[place.at[(i / 4 - 1) * shader->across + i % 4 - 1].biome] +=
            spline_weight(i % 4, place.u) * spline_weight(i / 4, place.v);
    int first = 0, second = 1;
    for (int biome = 1; biome < BIOME_COUNT; biome++) {
        if (shares[biome] > shares[first]) {
            second = first;
            first = biome;
        } else if (shares[biome] > shares[second]) {
            second = biome;
        }
    }
    float lead = shares[first] - shares[second], line = shader->line, channels[3];
    float inside =
        shader->cell * lead / (1.3F * sqrtf(1.001F - lead)); // Device pixels from the border.
    float foam = shader->biomes[first].slope == SLOPE_FLOWS
                     ? FOAM * CLAMP(3.5F * line + 0.5F - inside, 0, 1)
                     : 0;
    for (int i = 0; i < 3; i++)
        channels[i] = mix(mix(channel_of(shader, first, i, band), 255, foam),
                          channel_of(shader, second, i, band), MAX(0.5F - inside, 0));
    return pack(channels, light * (1 - BIOME_LINE * CLAMP(line + 0.5F - inside, 0, 1)));
}

static Colour colour_at(const Shader *shader, Between place) {
    float band, light = light_at(shader, place, &band), channels[3];
    if (place.at->mixed)
        return border_colour(shader, place, band, light);
    for (int i = 0; i < 3; i++)
        channels[i] = channel_of(shader, place.at->biome, i, band);
    return pack(channels, light);
}

void shading_paint(const Mirror *mirror, float scale, float density, SDL_Point corner,
                   SDL_Surface *out) {
    int stride = MAX((int)(1 / scale), 1);
    float cell = scale * (float)stride;
    Shader shader = {
        mirror->catalogue.biomes,
        .across = (int)ceilf((float)out->w / cell) + 6,
        .scale = scale,
        .cell = cell,
        .line = 0.5F * density * fminf(0.7F + scale / density / 4, 1.6F),
        .shadow = 3 * sqrtf(scale * density),
        .band_height = mirror->land.ground.relief / CONTOUR_BANDS,
    };
    for (int i = 0; i < 3 * BIOME_COUNT; i++) {
        int biome = i / 3, shift = 16 - 8 * (i % 3);
        float dark = (float)(shader.biomes[biome].dark >> shift & 255);
        shader.base[biome][i % 3] = dark;
        shader.per_band[biome][i % 3] =
            ((float)(shader.biomes[biome].light >> shift & 255) - dark) / (CONTOUR_BANDS - 1);
    }
    SDL_Point first = {(int)((float)corner.x / cell) - 2, (int)((float)corner.y / cell) - 2};
    read_samples(&shader, &mirror->land, first, stride);

    for (int row = 0; row < out->h; row++) {
        float y = ((float)(corner.y + row) + 0.5F) / cell - 0.5F - (float)first.y;
        Colour *pixels = surface_row(out, row);
        for (int column = 0; column < out->w; column++) {
            float x = ((float)(corner.x + column) + 0.5F) / cell - 0.5F - (float)first.x;
            const Sample *at = &shader.samples[(int)y * shader.across + (int)x];
            pixels[column] =
                colour_at(&shader, (Between){at, x - (float)(int)x, y - (float)(int)y});
        }
    }
    free(shader.samples);
}
