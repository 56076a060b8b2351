#include "desktop/map/shading.h"

#include "common/memory.h"

#define HILL_SHADE 0.11F
#define CONTOUR_LINE 0.14F
#define BAND_SHADOW 0.15F
#define BAND_GLINT 0.09F
#define BIOME_LINE 0.14F
#define FOAM 0.55F
#define FAR 1e9F
#define LEAST_VOTES 0.02F

typedef struct {
    float level, rise_x, rise_y; // The height in bands, and its rise for each terrain pixel.
    uint8_t biome;
    bool mixed; // Whether the 4 by 4 samples about the cell to its lower right differ in biome.
} Sample;

typedef struct {
    const BiomeInfo *biomes;
    // By channel: the lowest band's colour, its change with each band, and the colour of full
    // shade.
    float base[BIOME_COUNT][3], per_band[BIOME_COUNT][3], deep[BIOME_COUNT][3];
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

// What the heights make of a pixel.
typedef struct {
    int band;
    float blended_band; // Fractional just at a contour.
    float light;        // 1 on level ground.
    float to_contour;   // In device pixels.
} Slope;

// Which biome a pixel is in, and how many device pixels it is from the next.
typedef struct {
    int biome, neighbour;
    float distance;
} Outline;

// In bands, for a square of samples. The caller frees them.
static float *read_levels(const GroundCopy *ground, SDL_Point first, int across, int stride) {
    float *levels = NEW(float, across *across);
    int last = ground->ground.size - 1;
    for (int row = 0; row < across; row++) {
        int y = CLAMP((first.y + row) * stride + stride / 2, 0, last);
        for (int column = 0; column < across; column++) {
            int x = CLAMP((first.x + column) * stride + stride / 2, 0, last);
            levels[row * across + column] =
                (float)ground_copy_pixel_height(ground, x, y) * CONTOUR_BANDS / (MAX_HEIGHT + 1);
        }
    }
    return levels;
}

static void read_samples(Shader *shader, const GroundCopy *ground, SDL_Point first, int stride) {
    enum { REACH = 2 }; // Samples to each side, between which a rise is measured.
    int across = shader->across, wider = across + 2 * REACH;
    float *levels =
        read_levels(ground, (SDL_Point){first.x - REACH, first.y - REACH}, wider, stride);
    float run = (float)(2 * REACH * stride);
    shader->samples = NEW(Sample, across * across);
    for (int row = 0; row < across; row++) {
        for (int column = 0; column < across; column++) {
            const float *at = levels + (row + REACH) * wider + column + REACH;
            int x = (first.x + column) * stride + stride / 2,
                y = (first.y + row) * stride + stride / 2;
            shader->samples[row * across + column] = (Sample){
                *at, (at[REACH] - at[-REACH]) / run, (at[REACH * wider] - at[-REACH * wider]) / run,
                ground_copy_biome(ground, (Point){(float)x, (float)y})};
        }
    }
    free(levels);
}

static void mark_mixed(Sample *samples, int across) {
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

static Slope lie_at(const Shader *shader, Between place) {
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
    return (Slope){(int)whole, whole + MAX(0.5F - above, 0) - MAX(0.5F - below, 0), light,
                   MIN(above, below)};
}

// The widest blur that still leaves a line of one pixel in sight.
static float closeness(float gap) {
    float near = 1 - gap * gap / 4;
    return near * near * near;
}

static int leader(const float votes[BIOME_COUNT], int except) {
    int best = except == 0;
    for (int biome = 0; biome < BIOME_COUNT; biome++)
        if (biome != except && votes[biome] > votes[best])
            best = biome;
    return best;
}

// The samples round a pixel vote, which rounds off their corners. Only those of its own band count,
// so that a filled band ends exactly at its contour.
static Outline outline_at(const Shader *shader, Between place, Slope slope) {
    float votes[2][BIOME_COUNT] = {0}, totals[2] = {0}; // From its own band, and from the others.
    for (int row = -1; row <= 2; row++) {
        for (int column = -1; column <= 2; column++) {
            const Sample *sample = &place.at[row * shader->across + column];
            float weight = closeness((float)column - place.u) * closeness((float)row - place.v);
            int beyond = (int)sample->level != slope.band;
            votes[beyond][sample->biome] += weight;
            totals[beyond] += weight;
        }
    }
    int counted = totals[0] < LEAST_VOTES; // On a cliff, a band may be too thin to hold any sample.
    Outline outline = {leader(votes[counted], -1)};
    outline.neighbour = leader(votes[counted], outline.biome);
    float lead =
        (votes[counted][outline.biome] - votes[counted][outline.neighbour]) / totals[counted];
    outline.distance = shader->cell * lead / (1.1F * sqrtf(1.001F - lead));

    int across = leader(votes[1], -1);
    if (across != outline.biome && votes[1][across] > 0 && slope.to_contour < outline.distance)
        return (Outline){outline.biome, across, slope.to_contour};
    return outline;
}

// Shade deepens a biome's own hue, so that snow stays clean.
static float channel_of(const Shader *shader, int biome, int channel, Slope slope) {
    float plain =
        shader->base[biome][channel] + shader->per_band[biome][channel] * slope.blended_band;
    return slope.light < 1 ? mix(plain, shader->deep[biome][channel], 1.5F * (1 - slope.light))
                           : mix(plain, 300, 1.1F * (slope.light - 1));
}

static Colour pack(const float channels[3]) {
    Colour colour = 0xff;
    for (int i = 0; i < 3; i++)
        colour = colour << 8 | (Colour)CLAMP(channels[i] + 0.5F, 0, 255);
    return colour;
}

// Water has foam along its edge, and the other biomes a line of ink.
static Colour outlined_colour(const Shader *shader, Outline outline, Slope slope) {
    bool wet = shader->biomes[outline.biome].slope == SLOPE_FLOWS;
    bool shore = shader->biomes[outline.neighbour].slope == SLOPE_FLOWS;
    float foam = wet ? FOAM * CLAMP(1.3F - outline.distance / (3 * shader->line), 0, 1) : 0;
    if (!wet && !shore)
        slope.light -= BIOME_LINE * CLAMP(shader->line + 0.5F - outline.distance, 0, 1);
    float channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] =
            mix(mix(channel_of(shader, outline.biome, i, slope), 255, foam),
                mix(channel_of(shader, outline.neighbour, i, slope), 255, shore ? FOAM : 0),
                MAX(0.5F - outline.distance, 0));
    return pack(channels);
}

static Colour colour_at(const Shader *shader, Between place, uint8_t *grassy) {
    Slope slope = lie_at(shader, place);
    if (place.at->mixed) {
        Outline outline = outline_at(shader, place, slope);
        *grassy = (uint8_t)mix(biome_info[outline.biome].grazed ? 255 : 0,
                               biome_info[outline.neighbour].grazed ? 255 : 0,
                               CLAMP(0.5F - outline.distance, 0, 1));
        return outlined_colour(shader, outline, slope);
    }
    *grassy = biome_info[place.at->biome].grazed ? 255 : 0;
    float channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = channel_of(shader, place.at->biome, i, slope);
    return pack(channels);
}

void shading_paint(const Mirror *mirror, float scale, float density, SDL_Point corner,
                   SDL_Surface *out, uint8_t *grassy) {
    int stride = MAX((int)(1 / scale), 1);
    float cell = scale * (float)stride;
    Shader shader = {
        mirror->tables.biomes,
        .across = (int)ceilf((float)out->w / cell) + 6,
        .scale = scale,
        .cell = cell,
        .line = 0.5F * density * fminf(0.7F + scale / density / 4, 1.6F),
        .shadow = 3 * sqrtf(scale * density),
        .band_height = mirror->ground.ground.relief / CONTOUR_BANDS,
    };
    for (int i = 0; i < 3 * BIOME_COUNT; i++) {
        int biome = i / 3, shift = 16 - 8 * (i % 3);
        float dark = (float)(shader.biomes[biome].dark >> shift & 255);
        shader.base[biome][i % 3] = dark;
        shader.deep[biome][i % 3] = 225 * powf(dark / 255, 2.4F);
        shader.per_band[biome][i % 3] =
            ((float)(shader.biomes[biome].light >> shift & 255) - dark) / (CONTOUR_BANDS - 1);
    }
    SDL_Point first = {(int)((float)corner.x / cell) - 2, (int)((float)corner.y / cell) - 2};
    read_samples(&shader, &mirror->ground, first, stride);
    mark_mixed(shader.samples, shader.across);

    for (int row = 0; row < out->h; row++) {
        float y = ((float)(corner.y + row) + 0.5F) / cell - 0.5F - (float)first.y;
        Colour *pixels = surface_row(out, row);
        for (int column = 0; column < out->w; column++) {
            float x = ((float)(corner.x + column) + 0.5F) / cell - 0.5F - (float)first.x;
            const Sample *at = &shader.samples[(int)y * shader.across + (int)x];
            pixels[column] =
                colour_at(&shader, (Between){at, x - (float)(int)x, y - (float)(int)y}, grassy++);
        }
    }
    free(shader.samples);
}
