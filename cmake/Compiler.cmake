# Language, warnings and code generation, for every target.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# assert() stays on in every build, and ASSERT() is on beside a sanitizer: see common/assert.h.
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

add_compile_definitions(_GNU_SOURCE HERD_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -Wformat -Wformat-security -Werror=switch -Wno-missing-field-initializers)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    add_compile_options(-Wno-format-truncation) # Messages are cut to fit on purpose.
endif()

# With these, + - * / and sqrt give the same bits under every compiler and vector width.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(HERD_WERROR)
    add_compile_options(-Werror)
endif()
if(HERD_SANITIZE)
    add_compile_definitions(HERD_ASSERTS=1)
    add_compile_options(-fsanitize=${HERD_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${HERD_SANITIZE})
endif()
