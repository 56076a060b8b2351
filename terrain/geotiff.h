// What a GeoTIFF's tags say of how its pixels lie on the ground.
#pragma once

#include <tiffio.h>

#include "terrain/raster.h"

// Sets the aspect, and the orientation that puts north at the top. A plain TIFF changes nothing.
void geotiff_place(TIFF *tiff, RasterShape *shape);
