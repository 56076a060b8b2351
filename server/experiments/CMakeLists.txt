herd_library(experiments
    SOURCES experiments.c queue.c replays.c report.c runner.c
    USES herd_data
    PRIVATE herd_store PkgConfig::sodium)
