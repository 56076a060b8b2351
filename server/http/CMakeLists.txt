herd_library(http
    SOURCES exchange.c http.c job_queue.c metrics.c page.c routes.c routes_answers.c
            routes_colleagues.c routes_experiments.c routes_files.c routes_groups.c routes_lab.c
            routes_languages.c routes_lessons.c routes_recording.c routes_rooms.c routes_species.c routes_state.c
            routes_terrains.c
    USES herd_net
    PRIVATE PkgConfig::sodium PkgConfig::xxhash)

find_program(NODE NAMES node nodejs REQUIRED)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page)
set(page_files ${page}/index.html ${page}/app.js ${page}/app.css ${page}/icon.svg)
list(TRANSFORM page_files APPEND .gz OUTPUT_VARIABLE packed_files)
list(APPEND page_files ${packed_files})
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/client/web/* ${PROJECT_SOURCE_DIR}/assets/art/*.svg
     ${shared_files})
add_custom_command(OUTPUT ${page_files}
    COMMAND ${NODE} client/web/build.mjs ${page}
    DEPENDS ${page_sources} ${PROJECT_SOURCE_DIR}/package-lock.json
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Bundling the page")
herd_embed(herd_http page_files ${page} ${page_files})
