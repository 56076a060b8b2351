# herd_library(NAME SOURCES file... [USES target...] [PRIVATE target...])
#
# Makes the current folder the library herd_NAME, whose headers are included as "NAME/file.h".
# They are reached through a link that only this library's users have on their include path, so an
# include that goes against the layers does not compile.
function(herd_library name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES;PRIVATE" ${ARGN})
    set(root ${PROJECT_BINARY_DIR}/include/herd_${name})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)

    add_library(herd_${name} STATIC ${ARG_SOURCES})
    target_include_directories(herd_${name} PUBLIC ${root})
    target_link_libraries(herd_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_PRIVATE})
endfunction()
