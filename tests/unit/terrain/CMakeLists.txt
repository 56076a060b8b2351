add_library(herd_test_images STATIC images.c)
target_compile_definitions(herd_test_images PUBLIC FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(herd_test_images
    PUBLIC herd_terrain herd_test_main PkgConfig::stb PkgConfig::tiff PkgConfig::zip PkgConfig::zlib)

herd_test(brush USES herd_terrain)
foreach(name image_formats image_refusals import landscape library outliers sandbox surveys)
    herd_test(${name} USES herd_test_images)
endforeach()

add_executable(sandbox_child sandbox_child.c)
string(COMPARE NOTEQUAL "${HERD_SANITIZE}" "" sanitized)
target_compile_definitions(sandbox_child PRIVATE SANITIZED=${sanitized})
target_link_libraries(sandbox_child PRIVATE herd_terrain)
set_target_properties(sandbox_child PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_definitions(sandbox_test PRIVATE CHILD="$<TARGET_FILE:sandbox_child>")
add_dependencies(sandbox_test sandbox_child)
