herd_test(scenario USES herd_lab)

herd_test(lessons USES herd_lab)
target_compile_definitions(lessons_test PRIVATE LESSONS="${PROJECT_SOURCE_DIR}/assets/lessons")
herd_test(lasting USES herd_lab herd_test_scenes)
target_compile_definitions(lasting_test PRIVATE SCENARIOS="${PROJECT_SOURCE_DIR}/assets/scenarios")
herd_test(table USES herd_lab)
