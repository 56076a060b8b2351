herd_library(sim
    SOURCES clearance.c collide.c colony.c design.c edit.c epidemic.c erase.c fence_index.c fences.c grid.c
            habitat.c hash.c herds.c hunt.c inheritance.c inspection.c life.c measures.c newcomers.c own_measures.c pasture.c players.c
            obstacle_index.c scent.c scent_change.c spacing.c spawn.c step.c step_context.c traps.c tree.c waypoints.c world.c
            zones.c kernel/portable.c kernel/scalar.c
    USES herd_common herd_terrain
    PRIVATE PkgConfig::xxhash)

# Only these files may use AVX, and the step runs each only where the processor has what it needs.
# They are the same source as the portable kernel, and are very slow to instrument for libFuzzer.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT HERD_SANITIZE MATCHES fuzzer)
    target_sources(herd_sim PRIVATE kernel/avx2.c kernel/avx512.c)
    # gcc would clear each block's findings with a string instruction, which is slow to start.
    set(zeroing $<$<C_COMPILER_ID:GNU>:-mstringop-strategy=vector_loop>)
    set_source_files_properties(kernel/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;${zeroing}")
    set_source_files_properties(kernel/avx512.c PROPERTIES COMPILE_OPTIONS "-mavx512dq;${zeroing}")
    target_compile_definitions(herd_sim PRIVATE HERD_AVX)
endif()
