herd_library(lab
    SOURCES chart.c experiment.c export.c export_scenario.c export_tables.c gradebook.c inspector.c
            lessons.c readable.c room_scenario.c scenario.c scenario_run.c species_file.c sweep.c sweep_axis.c
            sweep_trial.c table.c
    USES herd_timeline
    PRIVATE PkgConfig::xlsxwriter)

set(lessons ${PROJECT_SOURCE_DIR}/assets/lessons)
file(GLOB lesson_files CONFIGURE_DEPENDS ${lessons}/*.json)
list(SORT lesson_files COMPARE NATURAL)
herd_embed(herd_lab lesson_files ${lessons} ${lesson_files})

if(HERD_TESTS)
    add_executable(list_words list_words.c)
    target_link_libraries(list_words PRIVATE herd_lab)
    set_target_properties(list_words PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()
