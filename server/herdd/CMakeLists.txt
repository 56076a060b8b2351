herd_library(herdd
    SOURCES addresses.c announce.c event_loop.c listener.c service.c startup_check.c
    USES herd_http
    PRIVATE PkgConfig::qrencode)

add_executable(herdd main.c)
target_link_libraries(herdd PRIVATE herd_herdd)
set(scenarios ${PROJECT_SOURCE_DIR}/assets/scenarios)
herd_embed(herdd scenario_files ${scenarios} ${scenarios}/starter.json ${scenarios}/animals.json)
