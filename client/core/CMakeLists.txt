herd_library(core
    SOURCES activity_list.c blend.c callout.c camera.c tables.c charts.c child.c classroom.c
            connection.c designer.c food_web.c game.c ownership.c steering.c
            download.c editor.c fading.c activity_text.c tool_input.c http.c inspector.c labels.c language.c language_choice.c ground_copy.c lineage.c
            link.c loader.c lobby.c message.c mirror.c motion.c network.c notices.c playback.c
            presence.c preferences.c rooms.c rules.c scale.c selection.c controls.c sender.c sentences.c series.c session.c shared.c sketch.c coarse_ground.c coats.c
            soundtrack.c teaching.c toolbox.c tour.c traces.c translation.c viewport.c wire.c worksheet.c
    USES herd_common herd_terrain herd_proto Threads::Threads
    PRIVATE PkgConfig::icu PkgConfig::lws PkgConfig::openssl)
herd_embed(herd_core shared_files ${PROJECT_SOURCE_DIR}/assets ${shared_files})
