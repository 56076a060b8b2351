add_library(herd_test_lesson STATIC lesson.c)
target_link_libraries(herd_test_lesson
    PUBLIC herd_timeline herd_store herd_test_main
    PRIVATE PkgConfig::sqlite PkgConfig::xxhash)

herd_test(biology USES herd_test_lesson)
herd_test(branches USES herd_test_lesson)
herd_test(damage USES herd_test_lesson)
herd_test(designs USES herd_test_lesson)
herd_test(features USES herd_test_lesson)
herd_test(steered USES herd_test_lesson)
herd_test(model SOURCES model.c USES herd_test_lesson)
herd_test(playhead USES herd_test_lesson)
herd_test(restore USES herd_test_lesson herd_lab)
herd_test(samples USES herd_test_lesson herd_lab)
herd_test(storage USES herd_test_lesson Threads::Threads)
herd_test(undo USES herd_test_lesson)
herd_test(undo_model USES herd_test_lesson)
herd_test(undo_promise USES herd_test_lesson)
