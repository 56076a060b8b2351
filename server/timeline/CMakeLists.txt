herd_library(timeline
    SOURCES world_state.c
    USES herd_sim herd_proto)
