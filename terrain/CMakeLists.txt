herd_library(terrain
    SOURCES ground.c heightmap.c
    USES herd_common
    PRIVATE PkgConfig::xxhash)
