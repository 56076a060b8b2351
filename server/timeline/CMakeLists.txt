herd_library(timeline
    SOURCES archive.c checkpoint.c chunk.c column.c commands.c excerpt.c fork.c history.c id_set.c undo_stack.c outline.c
            replayer.c playlist.c prune.c rebuild.c recorder.c repaint.c restore.c reversal.c review.c sample.c
            share.c saved_world.c tiling.c timeline.c playback.c undo.c undo_plan.c verify.c
            world_scene.c
    USES herd_sim herd_proto
    PRIVATE herd_store PkgConfig::sodium PkgConfig::zstd)
