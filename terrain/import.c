#include "terrain/import.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/file.h"
#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"
#include "terrain/raster.h"

static const Word encoding_info[ENCODING_COUNT] = {
    {"grey", "Grey", "Bright is high."},
    {"terrarium", "Terrarium", "Map tiles whose colours spell out heights, in reddish bands."},
    {"terrain-rgb", "Terrain-RGB", "Map tiles whose colours spell out heights, in green and blue."},
};

const Vocabulary encoding_words = VOCABULARY("Encoding", encoding_info);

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
static int spacing_of_levels(const Field *field, FieldRange range) {
    enum { FEWEST_LEVELS = 12 }; // Fewer were painted as terraces on purpose.
    bool *used = NEW(bool, MAX_HEIGHT + 1);
    for (int i = 0; i < field->size * field->size; i++)
        if (!isnan(field->values[i]))
            used[(int)(field->values[i] - range.low)] = true;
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
static float rounding_step(const Raster *raster, FieldRange range) {
    enum { FEWEST_STEPS = 4, MOST_STEPS = 4096 };
    float span = range.high - range.low, step = 0;
    if (raster->fractional) // The brightness of 8-bit colours is as coarse as they are.
        step = raster->shape.white == UINT8_MAX ? 1 : 0;
    else if (span <= MAX_HEIGHT)
        step = (float)spacing_of_levels(&raster->field, range);
    return span >= FEWEST_STEPS * step && span <= MOST_STEPS * step ? step : 0;
}

static void describe(const Raster *raster, FieldRange range, ImportNotices *notices) {
    int side = raster->field.size, pixels = side * side;
    const char *encoding = encoding_info[raster->encoding].label;
    if (raster->width != raster->height)
        add_notice(notices,
                   "The image is %d by %d pixels, so it was cropped to the square of %d at its "
                   "centre.",
                   raster->width, raster->height, side);
    if (raster->known < pixels)
        add_notice(notices,
                   "%.3g%% of the image has no data, and was filled in from the ground around it.",
                   MAX(100.0 * (pixels - raster->known) / pixels, 0.001));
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

// Terraces are melted at the smaller of the two sizes, where it is cheaper.
static void resample(Field *field, int size, float step) {
    if (size == field->size)
        return;
    if (size < field->size)
        field_resize(field, size);
    if (step > 0)
        field_melt_steps(field, step);
    field_resize(field, size);
}

static bool make_heightmap(Raster *raster, const ImportOptions *options, Heightmap *out,
                           ImportNotices *notices, Error *err) {
    Field *field = &raster->field;
    raster_finish(raster);
    FieldRange range = field_range(field);
    if (range.low > range.high)
        return FAIL(err, ERROR_INVALID,
                    "The %s holds no heights: every pixel is transparent or marked as no data. "
                    "Export an area that has some.",
                    raster->width == raster->height ? "image" : "middle of the image");
    describe(raster, range, notices);
    float step = rounding_step(raster, range);
    field_fill_gaps(field);
    resample(field,
             options->size ? options->size : CLAMP(field->size, MIN_WORLD_SIZE, MAX_WORLD_SIZE),
             step);
    for (int i = 0; options->invert && i < field->size * field->size; i++)
        field->values[i] = -field->values[i];
    *out = field_to_heightmap(field);
    return true;
}

bool import_check_length(size_t bytes, Error *err) {
    return bytes <= MAX_IMAGE_BYTES ||
           FAIL(err, ERROR_LIMIT,
                "The file is too large: the limit is %d MB. Scale the image down, or save it with "
                "compression.",
                MAX_IMAGE_BYTES >> 20);
}

bool import_heightmap(Bytes file, const ImportOptions *options, Heightmap *out,
                      ImportNotices *notices, Error *err) {
    *out = (Heightmap){0};
    *notices = (ImportNotices){0};
    if ((unsigned)options->encoding >= ENCODING_COUNT)
        return FAIL(err, ERROR_INVALID, "There is no such encoding.");
    if ((options->size && !heightmap_check_size(options->size, err)) ||
        !import_check_length(file.size, err))
        return false;
    Raster raster = {.encoding = options->encoding};
    bool ok = decode_any(file, &raster, err) && make_heightmap(&raster, options, out, notices, err);
    field_free(&raster.field);
    return ok;
}

bool import_heightmap_file(const char *path, const ImportOptions *options, Heightmap *out,
                           ImportNotices *notices, Error *err) {
    Buffer file = {0};
    bool ok = false;
    // What was read of too long a file is enough for the import to refuse it, with advice.
    if (file_read(path, MAX_IMAGE_BYTES, &file, err) || err->code == ERROR_LIMIT) {
        ok = import_heightmap(buffer_bytes(&file), options, out, notices, err);
        if (!ok)
            error_prefix(err, "%s", path);
    }
    buffer_free(&file);
    return ok;
}
