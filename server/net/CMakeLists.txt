herd_library(net
    SOURCES announce.c deliver.c exchange.c send_queue.c folder.c room_create.c congestion.c groups.c guard.c receive.c http.c
            keys.c job_queue.c listener.c member.c metrics.c tile_sync.c options.c page.c pending.c addresses.c relay.c
            routes.c routes_groups.c routes_lab.c routes_query.c routes_recording.c routes_rooms.c routes_state.c
            routes_terrains.c admission.c server.c service.c send.c startup_check.c tls.c room_handles.c viewer.c
    USES herd_lab herd_room PkgConfig::lws PkgConfig::openssl PkgConfig::uv
    PRIVATE PkgConfig::inih PkgConfig::qrencode PkgConfig::sodium PkgConfig::xxhash)

find_program(NODE NAMES node nodejs REQUIRED)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page)
set(page_files ${page}/index.html ${page}/app.js ${page}/app.css ${page}/icon.svg)
list(TRANSFORM page_files APPEND .gz OUTPUT_VARIABLE packed_files)
list(APPEND page_files ${packed_files})
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/client/web/* ${PROJECT_SOURCE_DIR}/assets/art/*.svg
     ${PROJECT_SOURCE_DIR}/assets/tour.json)
add_custom_command(OUTPUT ${page_files}
    COMMAND ${NODE} client/web/build.mjs ${page}
    DEPENDS ${page_sources} ${PROJECT_SOURCE_DIR}/package-lock.json
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Bundling the page")
herd_embed(herd_net page_files ${page} ${page_files})

add_executable(herdd herdd.c)
target_link_libraries(herdd PRIVATE herd_net)
set(scenarios ${PROJECT_SOURCE_DIR}/assets/scenarios)
herd_embed(herdd scenario_files ${scenarios} ${scenarios}/starter.json ${scenarios}/animals.json)
