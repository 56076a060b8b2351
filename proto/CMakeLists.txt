herd_library(proto
    SOURCES catalogue.c coder.c command_form.c command_table.c experiment_form.c feature_section.c field.c
            frame_decode.c frame_encode.c game_plan.c grass_section.c labels.c lesson_plan.c overview.c pack.c
            region.c region_decode.c region_encode.c scene.c scenery.c section.c
            settings_section.c square.c state.c tables.c typed_json.c
    USES herd_common PkgConfig::jansson
    PRIVATE msgpack PkgConfig::sodium)

set(languages ${PROJECT_SOURCE_DIR}/assets/languages)
file(GLOB catalogue_files CONFIGURE_DEPENDS ${languages}/*.po)
herd_embed(herd_proto catalogue_files ${languages} ${catalogue_files})

if(HERD_TESTS)
    add_executable(describe describe.c)
    target_link_libraries(describe PRIVATE herd_proto)
    set_target_properties(describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()
