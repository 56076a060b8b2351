herd_test(scenario USES herd_lab)

herd_test(lessons USES herd_lab)
string(COMPARE NOTEQUAL "${HERD_SANITIZE}" "" sanitized)
target_compile_definitions(lessons_test PRIVATE LESSONS="${PROJECT_SOURCE_DIR}/assets/lessons"
                           SANITIZED=${sanitized})
herd_test(csv USES herd_lab)
