herd_test(scenario USES herd_lab)

add_library(herd_test_observe STATIC observe.c)
target_link_libraries(herd_test_observe PUBLIC herd_lab herd_test_main)
target_compile_definitions(herd_test_observe PUBLIC LESSONS="${PROJECT_SOURCE_DIR}/assets/lessons")
herd_test(lessons USES herd_test_observe)
herd_test(ant_lessons USES herd_test_observe)
herd_test(biology_lessons USES herd_test_observe)
herd_test(games USES herd_test_observe)
herd_test(lasting USES herd_lab herd_test_scenes)
target_compile_definitions(lasting_test PRIVATE SCENARIOS="${PROJECT_SOURCE_DIR}/assets/scenarios")
herd_test(table USES herd_lab)
set_tests_properties(lessons lasting ant_lessons biology_lessons PROPERTIES COST 100) # The longest start first.
