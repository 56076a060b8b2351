herd_library(store
    SOURCES class_rows.c experiment_rows.c history_rows.c lesson_rows.c log_rows.c query.c
            room_rows.c schema.c store.c tile_rows.c upkeep.c
    USES herd_common
    PRIVATE PkgConfig::sqlite PkgConfig::xxhash)
