// Tells a file's format from its first bytes, and gives it to the decoder for that format.
#include "terrain/decode.h"

#include <string.h>
#include <strings.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"

#define FORMATS "PNG, JPEG, BMP, TIFF, .hgt, .asc, .r16 or .raw"
#define SIGNATURE(at, bytes) at, bytes, sizeof(bytes) - 1

typedef struct {
    size_t at;
    const char *signature;
    size_t length;
    bool (*decode_whole)(Bytes file, Raster *raster, Error *err);
    const char *what, *advice; // For a format with no decoder.
    bool (*decode)(const ImageFile *file, Raster *raster, Error *err);
} Format;

static const Format formats[] = {
    {SIGNATURE(0, "\x89PNG"), decode_png},
    {SIGNATURE(0, "\xff\xd8\xff"), decode_jpeg},
    {SIGNATURE(0, "II*\0"), .decode = decode_tiff},
    {SIGNATURE(0, "MM\0*"), .decode = decode_tiff},
    {SIGNATURE(0, "II+\0"), .decode = decode_tiff}, // BigTIFF.
    {SIGNATURE(0, "MM\0+"), .decode = decode_tiff},
    {SIGNATURE(0, "BM"), decode_bmp},
    {SIGNATURE(0, "PK\x03\x04"), decode_zip},
    {SIGNATURE(8, "WEBP"), NULL, PHRASE("a WebP image"), SAVE_AS_PNG},
    {SIGNATURE(4, "ftypavi"), NULL, PHRASE("an AVIF image"), SAVE_AS_PNG},
    {SIGNATURE(4, "ftyphe"), NULL, PHRASE("a HEIC image"), SAVE_AS_PNG},
    {SIGNATURE(4, "ftypmif1"), NULL, PHRASE("a HEIC image"), SAVE_AS_PNG},
    {SIGNATURE(4, "ftyp"), NULL, PHRASE("a video"), "Choose a still image."},
    {SIGNATURE(0, "GIF8"), NULL, PHRASE("a GIF image"), SAVE_AS_PNG},
    {SIGNATURE(0, "8BPS"), NULL, PHRASE("a Photoshop document"), SAVE_AS_PNG},
    {SIGNATURE(0, "gimp xcf"), NULL, PHRASE("a GIMP document"), SAVE_AS_PNG},
    {SIGNATURE(0, "v/1\x01"), NULL, PHRASE("an OpenEXR image"), SAVE_AS_PNG},
    {SIGNATURE(4, "jP  "), NULL, PHRASE("a JPEG 2000 image"), SAVE_AS_PNG},
    {SIGNATURE(4, "JXL "), NULL, PHRASE("a JPEG XL image"), SAVE_AS_PNG},
    {SIGNATURE(0, "\xff\x0a"), NULL, PHRASE("a JPEG XL image"), SAVE_AS_PNG},
    {SIGNATURE(0, "P5\n"), NULL, PHRASE("a PGM image"), SAVE_AS_PNG},
    {SIGNATURE(0, "P6\n"), NULL, PHRASE("a PPM image"), SAVE_AS_PNG},
    {SIGNATURE(0, "%PDF"), NULL, PHRASE("a PDF document"), "Export the map in it as a PNG."},
    {SIGNATURE(0, "\x1f\x8b"), NULL, PHRASE("a gzip archive"),
     "Unpack it, and choose the file inside."},
};

ImageFile image_file_in_memory(Bytes bytes, const char *name) {
    FILE *stream = fmemopen((void *)bytes.data, bytes.size, "r");
    if (!stream)
        abort(); // Only for want of memory.
    return (ImageFile){stream, bytes.size, name};
}

bool name_has_extension(const char *name, const char *extensions) {
    const char *own = strrchr(name, '.');
    const char *found = own ? strcasestr(extensions, own) : NULL;
    for (; found; found = strcasestr(found + 1, own))
        if (found[strlen(own)] == ' ' || found[strlen(own)] == '\0')
            return true;
    return false;
}

static bool is_text(Bytes start) {
    for (size_t i = 0; i < start.size; i++)
        if (start.data[i] < '\t')
            return false;
    return true;
}

static bool refuse(const char *what, const char *advice, Error *err) {
    return FAIL(err, ERROR_INVALID,
                "This is %s, which is not supported: a heightmap must be a " FORMATS ". %s", what,
                advice);
}

static bool decode_text(const ImageFile *file, const char *start, Raster *raster, Error *err) {
    if (strcasestr(start, "ncols") && strcasestr(start, "nrows"))
        return decode_ascii_grid(file, raster, err);
    if (strcasestr(start, "<html"))
        return refuse(PHRASE("a web page"), "Save the image itself, not the page that shows it.",
                      err);
    if (strstr(start, "<svg"))
        return refuse(PHRASE("an SVG drawing"), SAVE_AS_PNG, err);
    if (name_has_extension(file->name, ".xyz"))
        return refuse(PHRASE("an XYZ list of points"),
                      "Make a GeoTIFF of it, with gdal_translate or QGIS's Raster menu.", err);
    return refuse(PHRASE("a text file"), "Choose an image.", err);
}

static bool decode_whole(const Format *format, const ImageFile *file, Raster *raster, Error *err) {
    uint8_t *bytes = NEW(uint8_t, file->size);
    Bytes whole = {bytes, fread(bytes, 1, file->size, file->stream)};
    bool ok = format->decode_whole(whole, raster, err);
    free(bytes);
    return ok;
}

static const Format *format_of(Bytes start) {
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++)
        if (start.size >= format->at + format->length &&
            memcmp(start.data + format->at, format->signature, format->length) == 0)
            // Words can start with BM too.
            return format->decode_whole == decode_bmp && is_text(start) ? NULL : format;
    return NULL;
}

bool decode_any(const ImageFile *file, Raster *raster, Error *err) {
    char text[1025] = "";
    Bytes start = {(const uint8_t *)text, fread(text, 1, sizeof text - 1, file->stream)};
    fseek(file->stream, 0, SEEK_SET);
    if (start.size == 0)
        return FAIL(err, ERROR_INVALID, "The file is empty. Download or export it again.");
    const Format *format = format_of(start);
    // Raw heights can start with anything, so their name and size together outweigh a signature.
    bool named_raw = name_has_extension(file->name, RAW_EXTENSIONS);
    if (named_raw ? raw_is_square(file) || !format : !format && raw_is_srtm_size(file))
        return decode_raw(file, raster, err);
    if (!format)
        return is_text(start) ? decode_text(file, text, raster, err)
                              : refuse(PHRASE("an unknown kind of file"), SAVE_AS_PNG, err);
    if (format->decode)
        return format->decode(file, raster, err);
    if (format->decode_whole)
        return decode_check_length(file->size, err) && decode_whole(format, file, raster, err);
    return refuse(format->what, format->advice, err);
}

bool decode_check_length(size_t bytes, Error *err) {
    return bytes <= MAX_IMAGE_BYTES ||
           FAIL(err, ERROR_LIMIT,
                "The file is too large: the limit is %d MB. Scale the image down, or save it with "
                "compression. \"herdctl terrain\" can shrink a larger TIFF or grid.",
                MAX_IMAGE_BYTES >> 20);
}
