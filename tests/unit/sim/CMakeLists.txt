add_library(herd_test_scenes STATIC scenes.c watch.c)
target_include_directories(herd_test_scenes PUBLIC . ..)
target_link_libraries(herd_test_scenes PUBLIC herd_sim herd_proto)
# EDIT() lists the defaults, and then the fields that replace them.
target_compile_options(herd_test_scenes PUBLIC -Wno-override-init)

herd_test(emergence USES herd_test_scenes)
herd_test(reference SOURCES reference.c USES herd_test_scenes)
foreach(name ant body defaults determinism edge edit epidemic fence forage habitat herd hunt inheritance measures newcomers
             players pool species steering obstacle_index traps world zone)
    herd_test(${name} USES herd_test_scenes)
endforeach()
