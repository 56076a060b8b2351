// BMP. stb_image is not used: it refuses the run-length form, in which common tools save grey
// images, and reads a truncated file as if the rest were black.
#include "common/limits.h"
#include "common/maths.h"
#include "terrain/decode.h"

enum { FILE_HEADER_BYTES = 14, OLD_HEADER_BYTES = 12, PLAIN_HEADER_BYTES = 40 };
// Kinds of compression.
enum { PLAIN = 0, RUNS_OF_8 = 1, RUNS_OF_4 = 2, MASKS = 3, ALPHA_MASKS = 6 };
enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

typedef struct {
    Bytes file;
    int64_t width, height;
    bool top_down;
    int bits;
    uint32_t compression, masks[CHANNELS];
    size_t palette, colour_bytes, pixels, stride; // Offsets in the file, and steps.
} Bitmap;

static uint32_t number(Bytes file, size_t at, int bytes) {
    return raster_number(file, at, bytes, false);
}

static void read_masks(Bitmap *bitmap, size_t header_bytes) {
    static const uint32_t of_16[] = {0x7c00, 0x3e0, 0x1f, 0};
    static const uint32_t of_32[] = {0xff0000, 0xff00, 0xff, 0xff000000};
    bool given = bitmap->compression == MASKS || bitmap->compression == ALPHA_MASKS;
    for (int i = 0; i < CHANNELS; i++)
        bitmap->masks[i] = given ? number(bitmap->file, 54 + 4 * (size_t)i, 4)
                                 : (bitmap->bits == 16 ? of_16 : of_32)[i];
    if (bitmap->compression == MASKS && header_bytes < PLAIN_HEADER_BYTES + 4 * CHANNELS)
        bitmap->masks[ALPHA] = 0;
}

static Bitmap read_header(Bytes file) {
    size_t header_bytes = number(file, FILE_HEADER_BYTES, 4);
    Bitmap bitmap = {file, .palette = FILE_HEADER_BYTES + header_bytes,
                     .pixels = number(file, 10, 4)};
    if (header_bytes == OLD_HEADER_BYTES) {
        bitmap.width = number(file, 18, 2);
        bitmap.height = number(file, 20, 2);
        bitmap.bits = (int)number(file, 24, 2);
        bitmap.colour_bytes = 3;
    } else {
        int64_t height = (int32_t)number(file, 22, 4);
        bitmap.width = (int32_t)number(file, 18, 4);
        bitmap.height = MAX(height, -height);
        bitmap.top_down = height < 0;
        bitmap.bits = (int)number(file, 28, 2);
        bitmap.compression = number(file, 30, 4);
        bitmap.colour_bytes = 4;
    }
    bitmap.stride = (size_t)((bitmap.width * bitmap.bits + 31) / 32 * 4);
    read_masks(&bitmap, header_bytes);
    return bitmap;
}

static bool is_supported(const Bitmap *bitmap) {
    int bits = bitmap->bits;
    switch (bitmap->compression) {
    case PLAIN:
        return bits > 0 && bits <= 32 && (8 % bits == 0 || bits % 8 == 0);
    case RUNS_OF_8:
        return bits == 8;
    case RUNS_OF_4:
        return bits == 4;
    case MASKS:
    case ALPHA_MASKS:
        return bits == 16 || bits == 32;
    default:
        return false;
    }
}

// Item `index` of those that are packed from `start` on.
static uint32_t unpack(const Bitmap *bitmap, size_t start, int index) {
    int bits = bitmap->bits, bit = index * bits;
    uint32_t bytes = number(bitmap->file, start + (size_t)bit / 8, divide_up(bits, 8));
    return bits >= 8 ? bytes : bytes >> (8 - bits - bit % 8) & ((1U << bits) - 1);
}

static void put(const Bitmap *bitmap, int x, int row, uint32_t value, Raster *raster) {
    if (bitmap->bits <= 8)
        value = number(bitmap->file, bitmap->palette + value * bitmap->colour_bytes, 3);
    double colour[ALPHA];
    for (int i = 0; i < ALPHA; i++)
        colour[i] = 255.0 * (value & bitmap->masks[i]) / MAX(bitmap->masks[i], 1);
    bool clear = bitmap->masks[ALPHA] && !(value & bitmap->masks[ALPHA]);
    if (x < bitmap->width && row < bitmap->height)
        raster_put(raster, x, bitmap->top_down ? row : (int)bitmap->height - 1 - row,
                   (Pixel){colour[RED], colour[GREEN], colour[BLUE], clear});
}

// Many programs leave the alpha channel at zero throughout, and mean nothing by it.
static bool uses_alpha(const Bitmap *bitmap) {
    for (int row = 0; bitmap->bits > 8 && bitmap->masks[ALPHA] && row < bitmap->height; row++)
        for (int x = 0; x < bitmap->width; x++)
            if (unpack(bitmap, bitmap->pixels + (size_t)row * bitmap->stride, x) &
                bitmap->masks[ALPHA])
                return true;
    return false;
}

static bool read_rows(const Bitmap *bitmap, Raster *raster) {
    size_t last_row = bitmap->pixels + (size_t)(bitmap->height - 1) * bitmap->stride;
    if (bitmap->file.size < last_row + (size_t)divide_up((int)bitmap->width * bitmap->bits, 8))
        return false;
    for (int row = 0; row < bitmap->height; row++)
        for (int x = 0; x < bitmap->width; x++)
            put(bitmap, x, row, unpack(bitmap, bitmap->pixels + (size_t)row * bitmap->stride, x),
                raster);
    return true;
}

// Pairs of bytes give a count and a value to repeat, or 0 and an instruction.
static bool read_runs(const Bitmap *bitmap, Raster *raster) {
    enum { END_ROW, END_IMAGE, SKIP }; // Larger instructions count pixels that follow one by one.
    int x = 0, row = 0, width = (int)bitmap->width;
    for (size_t at = bitmap->pixels; row < bitmap->height;) {
        if (at + 2 > bitmap->file.size)
            return row == bitmap->height - 1 && x == width;
        int count = bitmap->file.data[at], instruction = bitmap->file.data[at + 1];
        at += 2;
        if (count > 0) {
            for (int i = 0; i < count && x < width; i++)
                put(bitmap, x++, row, unpack(bitmap, at - 1, i % (8 / bitmap->bits)), raster);
        } else if (instruction == END_IMAGE) {
            break;
        } else if (instruction == END_ROW) {
            x = 0;
            row++;
        } else if (instruction == SKIP) {
            x = MIN(x + (int)number(bitmap->file, at, 1), width);
            row += (int)number(bitmap->file, at + 1, 1);
            at += 2;
        } else {
            if (at + (size_t)divide_up(instruction * bitmap->bits, 8) > bitmap->file.size)
                return false;
            for (int i = 0; i < instruction && x < width; i++)
                put(bitmap, x++, row, unpack(bitmap, at, i), raster);
            at += 2 * (size_t)divide_up(instruction * bitmap->bits, 16);
        }
    }
    return true;
}

bool decode_bmp(Bytes file, Raster *raster, Error *err) {
    Bitmap bitmap = read_header(file);
    if (file.size < MAX(bitmap.palette, FILE_HEADER_BYTES + OLD_HEADER_BYTES))
        return raster_cut_short("BMP", err);
    if (!is_supported(&bitmap))
        return FAIL(err, ERROR_INVALID, "This kind of BMP is not supported. " SAVE_AS_PNG);
    if (!raster_check_size(bitmap.width, bitmap.height, MAX_IMAGE_SIDE, err))
        return false;
    raster_start(raster, (RasterShape){bitmap.width, bitmap.height, .white = 255});
    if (!uses_alpha(&bitmap))
        bitmap.masks[ALPHA] = 0;
    bool in_runs = bitmap.compression == RUNS_OF_8 || bitmap.compression == RUNS_OF_4;
    return (in_runs ? read_runs : read_rows)(&bitmap, raster) || raster_cut_short("BMP", err);
}
