# Each NAME_fuzz.c defines fuzz(), and becomes a libFuzzer program. Builds without libFuzzer compile
# them all the same, so that they are checked with the rest.
add_library(herd_fuzz STATIC fuzz.c)
target_link_libraries(herd_fuzz PUBLIC herd_lab herd_store)

foreach(name checkpoint chunk client frame image message restore scenario typing)
    if(HERD_SANITIZE MATCHES fuzzer)
        add_executable(${name}_fuzz ${name}_fuzz.c)
        target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer -u LLVMFuzzerTestOneInput)
    else()
        add_library(${name}_fuzz OBJECT ${name}_fuzz.c)
    endif()
    target_link_libraries(${name}_fuzz PRIVATE herd_fuzz)
    list(APPEND fuzzers ${name}_fuzz)
endforeach()
target_link_libraries(client_fuzz PRIVATE herd_core)
target_link_libraries(typing_fuzz PRIVATE herd_core)
target_link_options(image_fuzz PRIVATE -Wl,--wrap=raster_check_size)
add_custom_target(fuzzers DEPENDS ${fuzzers})
