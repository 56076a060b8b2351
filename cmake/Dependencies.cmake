# Libraries come from the system. Most become a target PkgConfig::NAME.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(inih REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(lws REQUIRED IMPORTED_TARGET libwebsockets>=4.1)
pkg_check_modules(openssl REQUIRED IMPORTED_TARGET openssl>=3)
pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.37)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Version 6 renamed it, and the .pc file of 6.0.1 gives folders that do not exist.
find_path(msgpack_INCLUDE_DIR msgpack.h REQUIRED)
find_library(msgpack_LIBRARY NAMES msgpack-c msgpackc REQUIRED)
add_library(msgpack INTERFACE IMPORTED)
target_include_directories(msgpack INTERFACE ${msgpack_INCLUDE_DIR})
target_link_libraries(msgpack INTERFACE ${msgpack_LIBRARY})

if(HERD_DESKTOP)
    pkg_check_modules(sdl REQUIRED IMPORTED_TARGET
        sdl2>=2.0.18 SDL2_ttf>=2.0.18 SDL2_image>=2.0.5 SDL2_mixer)
    # SDL.h would include every x86 intrinsic, which takes longer than the rest of a file.
    target_compile_definitions(PkgConfig::sdl INTERFACE SDL_DISABLE_IMMINTRIN_H)
    pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
    pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET fribidi)
endif()

if(HERD_TESTS)
    pkg_check_modules(check REQUIRED IMPORTED_TARGET check)
endif()
