herd_library(lab
    SOURCES scenario.c scenario_run.c
    USES herd_timeline)
