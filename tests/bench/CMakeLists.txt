add_executable(step_bench step_bench.c)
target_link_libraries(step_bench PRIVATE herd_test_scenes)

add_executable(lesson_bench lesson_bench.c)
target_link_libraries(lesson_bench PRIVATE herd_timeline)
