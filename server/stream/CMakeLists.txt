herd_library(stream
    SOURCES congestion.c send_queue.c tile_sync.c viewer.c
    USES herd_room
    PRIVATE PkgConfig::xxhash)
