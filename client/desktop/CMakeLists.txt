herd_library(desktop
    SOURCES loop.c sound.c window.c
            draw/art.c draw/canvas.c draw/overlay_texture.c draw/fonts.c draw/form.c
            draw/typeset.c
            map/atlas.c map/contacts.c map/features.c map/figures.c map/grazing.c map/inspection_marks.c map/map.c map/marks.c
            map/players.c map/shading.c map/ground_cache.c map/traces.c map/veil.c
            page/animal_card.c page/animals_tab.c
            page/answer_field.c page/banners.c page/behaviour_tab.c page/chart.c page/class_rules.c
            page/class_tab.c page/cursors.c page/designer_dialog.c page/disease.c page/genes.c page/more_dialog.c page/exports.c
            page/food_web_dialog.c page/game_card.c page/steering_card.c
            page/groups_dialog.c page/history.c page/invite.c page/language_dialog.c page/lesson.c page/lesson_finder.c
            page/loader_dialog.c page/map_input.c page/measure_tab.c page/media_bar.c
            page/member_dialog.c page/menu.c page/projector.c page/questions.c page/room_page.c page/rooms_dialog.c
            page/setting_slider.c page/shortcuts.c page/stage.c page/start_page.c page/terrain_tab.c page/tool_tray.c
            ui/text_area.c ui/text_field.c ui/frames.c ui/typing.c ui/ui.c ui/widgets.c
    USES herd_core PkgConfig::sdl
    PRIVATE PkgConfig::fontconfig PkgConfig::fribidi PkgConfig::qrencode PkgConfig::xxhash)

set(assets ${PROJECT_SOURCE_DIR}/assets)
file(GLOB_RECURSE drawings CONFIGURE_DEPENDS ${assets}/art/*.svg)
herd_embed(herd_desktop art_files ${assets}/art ${drawings})
herd_embed(herd_desktop font_files ${assets}/font
           ${assets}/font/Nunito-SemiBold.ttf ${assets}/font/Nunito-ExtraBold.ttf)

add_executable(herdsim main.c)
target_link_libraries(herdsim PRIVATE herd_desktop)
