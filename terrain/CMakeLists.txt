herd_library(terrain
    SOURCES brush.c field.c ground.c heightmap.c landscape.c noise.c picture.c stroke.c
    USES herd_common
    PRIVATE PkgConfig::xxhash PkgConfig::zlib)
