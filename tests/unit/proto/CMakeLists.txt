herd_test(catalogue USES herd_proto)
herd_test(frame SOURCES wander.c USES herd_proto)
herd_test(message USES herd_proto)

add_executable(vectors vectors.c wander.c)
target_link_libraries(vectors PRIVATE herd_core)
set_target_properties(vectors PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
