#include "terrain/import.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>

#include "common/file.h"
#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"
#include "terrain/decode.h"
#include "terrain/outliers.h"

#define IF_REAL "If real, choose \"Keep odd heights\" (--missing keep)."

static const Word encoding_info[ENCODING_COUNT] = {
    {"grey", "Grey", "Bright is high."},
    {"terrarium", "Terrarium", "Map tiles whose colours spell out heights, in reddish bands."},
    {"terrain-rgb", "Terrain-RGB", "Map tiles whose colours spell out heights, in green and blue."},
};

static const Word missing_info[MISSING_COUNT] = {
    {"fill", "Fill in", "Gaps are filled in from the ground around them."},
    {"sea", "Level sea", "Gaps become a level sea, at the height of the lowest ground."},
    {"keep", "Keep odd heights", "Only gaps that the file declares are filled in."},
};

const Vocabulary encoding_words = VOCABULARY("Encoding", encoding_info);
const Vocabulary missing_words = VOCABULARY("Missing", missing_info);

static PRINTF_LIKE(2) void add_notice(ImportNotices *notices, const char *format, ...) {
    if (notices->count == MAX_IMPORT_NOTICES)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notices->lines[notices->count++], sizeof *notices->lines, format, arguments);
    va_end(arguments);
}

// The smallest difference between two heights, which are whole numbers within 16 bits of each
// other. An image that was stretched, as the library's are, has more than 1 between its levels.
static int spacing_of_levels(const HeightGrid *grid, HeightGridRange range) {
    enum { FEWEST_LEVELS = 12 }; // Fewer were painted as terraces on purpose.
    bool *used = NEW(bool, MAX_HEIGHT + 1);
    for (int i = 0; i < height_grid_count(grid); i++)
        if (!isnan(grid->values[i]))
            used[(int)(grid->values[i] - range.low)] = true;
    int levels = 1, previous = 0, spacing = MAX_HEIGHT;
    for (int level = 1; level <= MAX_HEIGHT; level++) {
        if (used[level]) {
            spacing = MIN(spacing, level - previous);
            previous = level;
            levels++;
        }
    }
    free(used);
    return levels >= FEWEST_LEVELS ? spacing : 1;
}

// The step that the heights were rounded to, or 0 if melting such steps would do no good.
static float rounding_step(const Raster *raster, HeightGridRange range) {
    enum { FEWEST_STEPS = 4, MOST_STEPS = 4096 };
    float span = range.high - range.low, step = 0;
    if (raster->fractional) // The brightness of 8-bit colours is as coarse as they are.
        step = raster->shape.white == UINT8_MAX ? 1 : 0;
    else if (span <= MAX_HEIGHT)
        step = (float)spacing_of_levels(&raster->grid, range);
    return span >= FEWEST_STEPS * step && span <= MOST_STEPS * step ? step : 0;
}

static void describe_shape(const Raster *raster, ImportNotices *notices) {
    if (raster->columns < raster->width || raster->rows < raster->height)
        add_notice(notices,
                   "The image is %d by %d pixels, so it was cropped to the square of ground at its "
                   "centre, which is %d by %d.",
                   raster->width, raster->height, raster->columns, raster->rows);
    if (raster->stride > 1)
        add_notice(notices, "The image is very large, so one pixel in %d was read, each way.",
                   raster->stride);
    if (raster->shape.caveat)
        add_notice(notices, "%s", raster->shape.caveat);
}

static void describe_heights(const Raster *raster, HeightGridRange range, ImportNotices *notices) {
    const char *encoding = encoding_info[raster->encoding].label;
    if (range.low == range.high)
        add_notice(notices, "The whole image is at one height, so the terrain is flat.");
    if (raster->encoding == ENCODING_GREY && raster->colourful > raster->known / 5)
        add_notice(notices,
                   "Warning: the image is colourful, so it is probably not a heightmap. Its "
                   "brightness was taken as height. If it is a Terrarium or Terrain-RGB tile, "
                   "choose that encoding.");
    if (raster->encoding != ENCODING_GREY && raster->colourful == 0)
        add_notice(notices, "Warning: the image is nearly grey, so it is probably not a %s tile.",
                   encoding);
    else if (raster->encoding != ENCODING_GREY && raster->shape.lossy)
        add_notice(notices,
                   "Warning: JPEG changes colours slightly, which makes spikes in a %s tile. Use "
                   "the original PNG.",
                   encoding);
}

typedef struct {
    HeightGridRange ground;
    int gaps, outliers; // Counts of pixels.
} HeightSummary;

static HeightSummary count_outside(const HeightGrid *grid, HeightGridRange ground) {
    HeightSummary summary = {ground};
    for (int i = 0; i < height_grid_count(grid); i++) {
        summary.gaps += isnan(grid->values[i]) != 0;
        summary.outliers += grid->values[i] < ground.low || grid->values[i] > ground.high;
    }
    return summary;
}

static bool are_few(int pixels, const HeightGrid *grid) {
    return pixels <= height_grid_count(grid) / 100;
}

// In an 8-bit picture, a wide area at an odd height was painted so. In any, it cannot be nearly
// all.
static HeightSummary summarise_heights(const Raster *raster, Missing missing) {
    const HeightGrid *grid = &raster->grid;
    if (missing != MISSING_KEEP) {
        HeightSummary summary =
            count_outside(grid, outliers_find_ground(grid, (float)-raster->origin));
        bool picture = raster->encoding == ENCODING_GREY && raster->shape.white == UINT8_MAX &&
                       raster->shape.aspect == 0;
        if (picture ? are_few(summary.outliers, grid)
                    : summary.outliers <= (height_grid_count(grid) - summary.gaps) * 0.9)
            return summary;
    }
    return count_outside(grid, height_grid_range(grid));
}

static double percent_of(int pixels, const HeightGrid *grid) {
    return MAX(100.0 * pixels / height_grid_count(grid), 0.001);
}

// A few wild pixels are never sea: they would be pits in a hillside.
static void remove_missing(Raster *raster, const ImportOptions *options, ImportNotices *notices) {
    HeightGrid *grid = &raster->grid;
    HeightSummary summary = summarise_heights(raster, options->missing);
    bool wild = are_few(summary.outliers, grid), sea = options->missing == MISSING_SEA;
    float level = options->invert ? summary.ground.high : summary.ground.low;
    for (int i = 0; i < height_grid_count(grid); i++) {
        float *value = &grid->values[i];
        bool outlier = *value < summary.ground.low || *value > summary.ground.high;
        if (outlier || isnan(*value))
            *value = sea && !(outlier && wild) ? level : NAN;
    }
    if (summary.outliers > 0 && wild)
        add_notice(notices,
                   summary.outliers == 1 ? "%d wild pixel, far above or below the ground, was "
                                           "filled in from around. " IF_REAL
                                         : "%d wild pixels, far above or below the ground, were "
                                           "filled in from around. " IF_REAL,
                   summary.outliers);
    else if (summary.outliers > 0)
        add_notice(notices,
                   "%.3g%% of the image is at a height far from the rest of the ground, which was "
                   "taken to mean no data. " IF_REAL,
                   percent_of(summary.outliers, grid));
    int missing = summary.gaps + (wild ? 0 : summary.outliers);
    notices->could_be_sea = missing > 0 && !sea;
    if (missing > 0)
        add_notice(notices,
                   sea ? "%.3g%% of the image has no data, and was made a level sea."
                       : "%.3g%% of the image has no data, and was filled in from the ground "
                         "around it. If it is sea, choose \"Level sea\" (--missing sea).",
                   percent_of(missing, grid));
}

// Terraces are melted at the smaller of the two sizes, where it is cheaper.
static void resample(HeightGrid *grid, int size, float step) {
    if (size == grid->width && size == grid->height)
        return;
    height_grid_resize(grid, MIN(size, grid->width), MIN(size, grid->height));
    if (step > 0)
        height_grid_melt_steps(grid, step);
    height_grid_resize(grid, size, size);
}

static bool make_heightmap(Raster *raster, const ImportOptions *options, Heightmap *out,
                           ImportNotices *notices, Error *err) {
    HeightGrid *grid = &raster->grid;
    raster_finish(raster);
    HeightGridRange range = height_grid_range(grid);
    if (range.low > range.high)
        return FAIL(err, ERROR_INVALID,
                    "The %s holds no heights: every pixel is transparent or marked as no data. "
                    "Export an area that has some.",
                    raster->width == raster->height ? "image" : "middle of the image");
    describe_shape(raster, notices);
    remove_missing(raster, options, notices);
    range = height_grid_range(grid);
    describe_heights(raster, range, notices);
    // Melting would bend a sea up towards its shore.
    float step = options->missing == MISSING_SEA ? 0 : rounding_step(raster, range);
    height_grid_fill_gaps(grid);
    int own_size = CLAMP(MAX(grid->width, grid->height), MIN_WORLD_SIZE, MAX_WORLD_SIZE);
    resample(grid, options->size ? options->size : own_size, step);
    for (int i = 0; options->invert && i < height_grid_count(grid); i++)
        grid->values[i] = -grid->values[i];
    *out = heightmap_from_grid(grid);
    return true;
}

// Closes the file.
static bool import_file(ImageFile file, const ImportOptions *options, Heightmap *out,
                        ImportNotices *notices, Error *err) {
    Raster raster = {.encoding = options->encoding};
    bool ok = (((unsigned)options->encoding < ENCODING_COUNT &&
                (unsigned)options->missing < MISSING_COUNT) ||
               FAIL(err, ERROR_INVALID, "There is no such option.")) &&
              (!options->size || heightmap_check_size(options->size, err)) &&
              decode_any(&file, &raster, err) &&
              make_heightmap(&raster, options, out, notices, err);
    height_grid_free(&raster.grid);
    fclose(file.stream);
    return ok;
}

bool import_heightmap(Bytes file, const ImportOptions *options, Heightmap *out,
                      ImportNotices *notices, Error *err) {
    *out = (Heightmap){0};
    *notices = (ImportNotices){0};
    return decode_check_length(file.size, err) &&
           import_file(image_file_in_memory(file, options->name ? options->name : ""), options, out,
                       notices, err);
}

// Decoders seek, which a pipe does not allow, so that is read into memory first.
static bool open_file(const char *path, Buffer *piped, ImageFile *out, Error *err) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        if (!file_read(path, MAX_IMAGE_BYTES, piped, err))
            return false;
        *out = image_file_in_memory(buffer_bytes(piped), path);
        return true;
    }
    if (status.st_size > MAX_GRID_BYTES)
        return FAIL(err, ERROR_LIMIT, "%s is too large: the limit is %d MB. Crop it.", path,
                    MAX_GRID_BYTES >> 20);
    *out = (ImageFile){fopen(path, "rbe"), (size_t)status.st_size, path};
    return out->stream || file_fail(err, "read", path);
}

bool import_heightmap_file(const char *path, const ImportOptions *options, Heightmap *out,
                           ImportNotices *notices, Error *err) {
    *out = (Heightmap){0};
    *notices = (ImportNotices){0};
    Buffer piped = {0};
    ImageFile file = {0};
    bool opened = open_file(path, &piped, &file, err);
    bool ok = opened && import_file(file, options, out, notices, err);
    if (opened && !ok)
        error_prefix(err, "%s", path);
    buffer_free(&piped);
    return ok;
}
