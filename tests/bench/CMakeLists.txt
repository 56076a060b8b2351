add_executable(step_bench step_bench.c)
target_link_libraries(step_bench PRIVATE herd_test_scenes)

add_executable(wire_bench wire_bench.c)
target_link_libraries(wire_bench PRIVATE herd_stream herd_test_scenes)

add_executable(lesson_bench lesson_bench.c)
target_link_libraries(lesson_bench PRIVATE herd_timeline)

if(HERD_DESKTOP)
    add_executable(desktop_bench desktop_bench.c)
    target_link_libraries(desktop_bench PRIVATE herd_desktop)
    add_dependencies(desktop_bench herdd)
endif()

add_executable(herdload load/guest.c load/main.c load/socket.c)
target_link_libraries(herdload PRIVATE herd_core PkgConfig::xxhash)
