herd_library(core
    SOURCES catalogue.c connection.c http.c land.c lineage.c link.c message.c mirror.c network.c
            wire.c
    USES herd_common herd_terrain herd_proto Threads::Threads
    PRIVATE PkgConfig::lws)
