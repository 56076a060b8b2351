# herd_embed(TARGET SYMBOL BASE file...)
#
# Compiles files into the target as `const Embedded SYMBOL[]` (see common/embedded.h), each named by
# its path below BASE. The assembler's .incbin reads them, so even a font costs no compile time.
function(herd_embed target symbol base)
    set(blobs "")
    set(rows "")
    set(index 0)
    foreach(path IN LISTS ARGN)
        file(RELATIVE_PATH name ${base} ${path})
        set(label ${symbol}_${index})
        string(APPEND blobs "EMBED(${label}, \"${path}\");\n")
        string(APPEND rows "    {\"${name}\", ${label}, ${label}_end},\n")
        math(EXPR index "${index} + 1")
    endforeach()

    set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT
        "#include \"common/embedded.h\"\n\n${blobs}\nconst Embedded ${symbol}[] = {\n${rows}    {0},\n};\n")
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
    target_sources(${target} PRIVATE ${source})
endfunction()
