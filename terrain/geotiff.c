#include "terrain/geotiff.h"

#include "common/maths.h"
#include "terrain/tiff_source.h"

enum { SCALE_TAG = 33550, TIE_POINT_TAG = 33922, TRANSFORMATION_TAG = 34264, KEYS_TAG = 34735 };

// How far east and north a step to the next column or row goes, and how far north the corner is.
typedef struct {
    double column_east, column_north, row_east, row_north, corner_north;
} Placing;

static const double *doubles_of(TIFF *tiff, uint32_t tag, uint32_t least) {
    const void *values;
    return tiff_source_values(tiff, tag, TIFF_DOUBLE, &values) >= least ? values : NULL;
}

static bool read_placing(TIFF *tiff, Placing *out) {
    const double *matrix = doubles_of(tiff, TRANSFORMATION_TAG, 16);
    const double *scale = doubles_of(tiff, SCALE_TAG, 2), *tie = doubles_of(tiff, TIE_POINT_TAG, 6);
    if (scale)
        *out = (Placing){scale[0], 0, 0, -scale[1], tie ? tie[4] + tie[1] * scale[1] : 0};
    else if (matrix)
        *out = (Placing){matrix[0], matrix[4], matrix[1], matrix[5], matrix[7]};
    return scale || matrix;
}

// After a header, each key is four numbers: its id, where its value is, a count, and the value.
static bool is_in_degrees(TIFF *tiff) {
    enum { MODEL_TYPE_KEY = 1024, GEOGRAPHIC = 2 };
    const void *values;
    uint32_t count = tiff_source_values(tiff, KEYS_TAG, TIFF_SHORT, &values);
    const uint16_t *keys = values;
    for (uint32_t at = 4; at + 4 <= count; at += 4)
        if (keys[at] == MODEL_TYPE_KEY)
            return keys[at + 3] == GEOGRAPHIC;
    return false;
}

static int nearest_orientation(const Placing *it) {
    if (fabs(it->column_east) >= fabs(it->column_north))
        return it->row_north <= 0
                   ? (it->column_east > 0 ? ORIENTATION_TOPLEFT : ORIENTATION_TOPRIGHT)
               : it->column_east > 0 ? ORIENTATION_BOTLEFT
                                     : ORIENTATION_BOTRIGHT;
    return it->column_north <= 0 ? (it->row_east > 0 ? ORIENTATION_LEFTTOP : ORIENTATION_RIGHTTOP)
           : it->row_east > 0    ? ORIENTATION_LEFTBOT
                                 : ORIENTATION_RIGHTBOT;
}

void geotiff_place(TIFF *tiff, RasterShape *shape) {
    Placing it;
    if (!read_placing(tiff, &it))
        return;
    if (is_in_degrees(tiff)) {
        double rise = it.column_north * (double)shape->width + it.row_north * (double)shape->height;
        double degree = raster_degree_width(it.corner_north + rise / 2);
        it.column_east *= degree;
        it.row_east *= degree;
    }
    double width = hypot(it.column_east, it.column_north),
           height = hypot(it.row_east, it.row_north);
    if (!isnormal(width) || !isnormal(height))
        return;
    shape->aspect = width / height;
    if (shape->orientation == ORIENTATION_TOPLEFT)
        shape->orientation = nearest_orientation(&it);
    if (MIN(fabs(it.column_east), fabs(it.column_north)) > width / 10)
        shape->caveat = "The image is at an angle to north, and was left so. To put north at the "
                        "top, reproject it with gdalwarp or QGIS.";
}
