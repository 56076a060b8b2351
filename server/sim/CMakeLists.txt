herd_library(sim
    SOURCES animals.c clearance.c collide.c edit.c erase.c grid.c herds.c hunt.c insight.c life.c
            measures.c pasture.c survey.c spawn.c step.c world.c
            kernel/portable.c kernel/scalar.c
    USES herd_common herd_terrain
    PRIVATE PkgConfig::xxhash)

# Only this one file may use AVX2, and the step runs it only where the processor has it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    target_sources(herd_sim PRIVATE kernel/avx2.c)
    set_source_files_properties(kernel/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
    target_compile_definitions(herd_sim PRIVATE HERD_AVX2)
endif()
