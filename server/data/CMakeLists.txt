herd_library(data
    SOURCES colleagues.c folder.c groups.c keys.c languages.c room_create.c shelf.c
    USES herd_lab herd_room
    PRIVATE PkgConfig::sodium PkgConfig::uv)
