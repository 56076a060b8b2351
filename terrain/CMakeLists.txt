herd_library(terrain
    SOURCES brush.c ground.c heightmap.c stroke.c
    USES herd_common
    PRIVATE PkgConfig::xxhash)
