#include "terrain/tiff_source.h"

#include <string.h>

#include "common/maths.h"

static tmsize_t source_read(thandle_t handle, void *to, tmsize_t wanted) {
    TiffSource *source = handle;
    fseeko(source->file->stream, (off_t)MIN(source->position, source->file->size), SEEK_SET);
    size_t count = fread(to, 1, (size_t)wanted, source->file->stream);
    source->position += count;
    source->overran |= count < (size_t)wanted;
    return (tmsize_t)count;
}

static tmsize_t source_write(thandle_t handle, void *from, tmsize_t count) {
    (void)handle, (void)from, (void)count;
    return -1;
}

static toff_t source_size(thandle_t handle) {
    return ((TiffSource *)handle)->file->size;
}

static toff_t source_seek(thandle_t handle, toff_t offset, int whence) {
    TiffSource *source = handle;
    toff_t base = whence == SEEK_END   ? source->file->size
                  : whence == SEEK_CUR ? source->position
                                       : 0;
    return source->position = base + offset;
}

static int source_close(thandle_t handle) {
    (void)handle;
    return 0;
}

// With no source, as for warnings, the message is dropped.
static int keep_message(TIFF *tiff, void *context, const char *module, const char *format,
                        va_list arguments) {
    (void)tiff, (void)module;
    TiffSource *source = context;
    if (source && !source->complaint[0])
        vsnprintf(source->complaint, sizeof source->complaint, format, arguments);
    return 1;
}

TIFF *tiff_source_open(TiffSource *source) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return NULL;
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_TIFF_BLOCK_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, source);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, NULL);
    TIFF *tiff = TIFFClientOpenExt("image", "rm", source, source_read, source_write, source_seek,
                                   source_close, source_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

// How a tag is asked for depends on whether this version of libtiff knows it.
uint32_t tiff_source_values(TIFF *tiff, uint32_t tag, TIFFDataType type, const void **values) {
    const TIFFField *grid = TIFFFindField(tiff, tag, TIFF_ANY);
    uint32_t count = 0;
    uint16_t short_count = 0;
    *values = NULL;
    if (!grid || TIFFFieldDataType(grid) != type)
        return 0;
    if (TIFFFieldPassCount(grid) && TIFFFieldReadCount(grid) == TIFF_VARIABLE2)
        TIFFGetField(tiff, tag, &count, values);
    else if (TIFFFieldPassCount(grid))
        TIFFGetField(tiff, tag, &short_count, values);
    else if (type == TIFF_ASCII && TIFFGetField(tiff, tag, values) && *values)
        count = (uint32_t)strlen(*values);
    return *values ? count + short_count : 0;
}

bool tiff_source_fail(const TiffSource *source, Error *err) {
    if (source->overran)
        return raster_cut_short("TIFF", err);
    return raster_damaged("TIFF", source->complaint[0] ? source->complaint : "it makes no sense",
                          err);
}
