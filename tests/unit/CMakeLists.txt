# herd_test(NAME [SOURCES helper.c...] USES target...) builds NAME_test.c, which defines
# add_tests(), into one Check program.
add_library(herd_test_main STATIC support/main.c)
target_include_directories(herd_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(herd_test_main PUBLIC herd_common PkgConfig::check)
string(COMPARE NOTEQUAL "${HERD_SANITIZE}" "" sanitized)
target_compile_definitions(herd_test_main PUBLIC SANITIZED=${sanitized})
# Check's own macros pass printf a spare argument.
target_compile_options(herd_test_main PUBLIC -Wno-format-extra-args)

function(herd_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
    add_executable(${name}_test ${name}_test.c ${ARG_SOURCES})
    target_link_libraries(${name}_test PRIVATE herd_test_main ${ARG_USES})
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

add_subdirectory(common)
add_subdirectory(terrain)
add_subdirectory(sim)
add_subdirectory(proto)
add_subdirectory(lab)
add_subdirectory(timeline)
add_subdirectory(net)
add_subdirectory(core)
