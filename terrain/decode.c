// Tells a file's format from its first bytes, and gives it to the decoder for that format.
#include <string.h>

#include "common/maths.h"
#include "common/memory.h"
#include "terrain/raster.h"

#define FORMATS "PNG, JPEG, BMP or TIFF"
#define UNPACK "Unpack it, and choose the image inside."
#define SIGNATURE(at, bytes) at, bytes, sizeof(bytes) - 1

typedef struct {
    size_t at;
    const char *signature;
    size_t length;
    bool (*decode)(Bytes file, Raster *raster, Error *err);
    const char *what, *advice; // For a format with no decoder.
} Format;

static const Format formats[] = {
    {SIGNATURE(0, "\x89PNG"), decode_png},
    {SIGNATURE(0, "\xff\xd8\xff"), decode_jpeg},
    {SIGNATURE(0, "II*\0"), decode_tiff},
    {SIGNATURE(0, "MM\0*"), decode_tiff},
    {SIGNATURE(0, "II+\0"), decode_tiff}, // BigTIFF.
    {SIGNATURE(0, "MM\0+"), decode_tiff},
    {SIGNATURE(0, "BM"), decode_bmp},
    {SIGNATURE(8, "WEBP"), NULL, "a WebP image", SAVE_AS_PNG},
    {SIGNATURE(4, "ftypavi"), NULL, "an AVIF image", SAVE_AS_PNG},
    {SIGNATURE(4, "ftyphe"), NULL, "a HEIC image", SAVE_AS_PNG},
    {SIGNATURE(4, "ftypmif1"), NULL, "a HEIC image", SAVE_AS_PNG},
    {SIGNATURE(4, "ftyp"), NULL, "a video", "Choose a still image."},
    {SIGNATURE(0, "GIF8"), NULL, "a GIF image", SAVE_AS_PNG},
    {SIGNATURE(0, "8BPS"), NULL, "a Photoshop document", SAVE_AS_PNG},
    {SIGNATURE(0, "gimp xcf"), NULL, "a GIMP document", SAVE_AS_PNG},
    {SIGNATURE(0, "v/1\x01"), NULL, "an OpenEXR image", SAVE_AS_PNG},
    {SIGNATURE(4, "jP  "), NULL, "a JPEG 2000 image", SAVE_AS_PNG},
    {SIGNATURE(4, "JXL "), NULL, "a JPEG XL image", SAVE_AS_PNG},
    {SIGNATURE(0, "\xff\x0a"), NULL, "a JPEG XL image", SAVE_AS_PNG},
    {SIGNATURE(0, "P5\n"), NULL, "a PGM image", SAVE_AS_PNG},
    {SIGNATURE(0, "P6\n"), NULL, "a PPM image", SAVE_AS_PNG},
    {SIGNATURE(0, "%PDF"), NULL, "a PDF document", "Export the map in it as a PNG."},
    {SIGNATURE(0, "PK\x03\x04"), NULL, "a ZIP archive", UNPACK},
    {SIGNATURE(0, "\x1f\x8b"), NULL, "a gzip archive", UNPACK},
    {SIGNATURE(0, "ncols"), NULL, "an ASCII grid", "Export it as a GeoTIFF."},
    {SIGNATURE(0, "NCOLS"), NULL, "an ASCII grid", "Export it as a GeoTIFF."},
};

static bool is_text(Bytes start) {
    for (size_t i = 0; i < start.size; i++)
        if (start.data[i] < '\t')
            return false;
    return true;
}

static bool holds(Bytes start, const char *text) {
    return memmem(start.data, start.size, text, strlen(text)) != NULL;
}

static bool refuse(const char *what, const char *advice, Error *err) {
    return FAIL(err, ERROR_INVALID,
                "This is %s, which is not supported: a heightmap must be a " FORMATS ". %s", what,
                advice);
}

bool decode_any(Bytes file, Raster *raster, Error *err) {
    if (file.size == 0)
        return FAIL(err, ERROR_INVALID, "The file is empty. Download or export it again.");
    Bytes start = {file.data, MIN(file.size, 1024)};
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (file.size < format->at + format->length ||
            memcmp(file.data + format->at, format->signature, format->length) != 0)
            continue;
        if (format->decode == decode_bmp && is_text(start)) // Words can start with BM too.
            break;
        return format->decode ? format->decode(file, raster, err)
                              : refuse(format->what, format->advice, err);
    }
    if (!is_text(start))
        return refuse("an unknown kind of file", SAVE_AS_PNG, err);
    if (holds(start, "<html") || holds(start, "<HTML"))
        return refuse("a web page", "Save the image itself, not the page that shows it.", err);
    if (holds(start, "<svg"))
        return refuse("an SVG drawing", SAVE_AS_PNG, err);
    return refuse("a text file", "Choose an image.", err);
}
