add_library(herd_fake_server STATIC fake_server.c stand_in.c)
target_link_libraries(herd_fake_server PUBLIC herd_core herd_test_main)

herd_test(link USES herd_core)
herd_test(connection USES herd_fake_server)
herd_test(mirror USES herd_fake_server)
target_compile_definitions(mirror_test PRIVATE
    VECTORS="${PROJECT_SOURCE_DIR}/tests/fixtures/vectors.json")
herd_test(camera USES herd_core)
herd_test(motion USES herd_fake_server)
herd_test(session USES herd_fake_server)
herd_test(classroom USES herd_fake_server)
herd_test(comforts USES herd_core)

if(HERD_DESKTOP)
    herd_test(fonts USES herd_desktop)
    herd_test(sheet USES herd_desktop herd_fake_server)
endif()
