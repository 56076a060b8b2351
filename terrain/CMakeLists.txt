herd_library(terrain
    SOURCES brush.c decode.c decode_ascii_grid.c decode_bmp.c decode_png_jpeg.c decode_raw.c
            decode_tiff.c decode_zip.c height_grid.c geotiff.c ground.c heightmap.c import.c landscape.c
            library.c noise.c outliers.c picture.c raster.c sandbox.c stb.c stroke.c tiff_source.c
    USES herd_common
    PRIVATE PkgConfig::tiff PkgConfig::xxhash PkgConfig::zip PkgConfig::zlib)

# stb_image is compiled here from its header, so its shared library is not linked.
target_include_directories(herd_terrain SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
set_source_files_properties(stb.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function)
