herd_library(data
    SOURCES folder.c groups.c keys.c room_create.c
    USES herd_lab herd_room
    PRIVATE PkgConfig::sodium PkgConfig::uv)
