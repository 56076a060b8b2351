// The map, the paper round it, and the cards that float over its corners.
#include "common/memory.h"
#include "desktop/page/page.h"

#define GRID 48.0F
#define LONGEST_SCALE_BAR 140.0F
#define CORNER_CARD_WIDTH 152.0F
#define ANIMAL_CARD_WIDTH 160.0F
#define LESSON_WIDTH 280.0F
#define CLEAR_OF_BANNERS 1000.0F // In a narrower stage, the cards start below them.
#define ROOMY_WIDTH 1200.0F      // Of a window whose map can move over for a lesson.

static void draw_paper(Ui *ui, Box box) {
    float x = box.width / 2, y = box.height / 2;
    Buffer shapes = {0};
    buffer_printf(&shapes,
                  "<defs><radialGradient id=\"paper\" gradientUnits=\"userSpaceOnUse\" cx=\"%f\" "
                  "cy=\"%f\" r=\"%f\">"
                  "<stop offset=\"0.55\" stop-color=\"#f1e7ce\"/><stop offset=\"1\" "
                  "stop-color=\"#e2d3af\"/></radialGradient></defs>"
                  "<rect width=\"%f\" height=\"%f\" fill=\"url(#paper)\"/><path stroke=\"#8a7338\" "
                  "opacity=\"0.08\" d=\"",
                  x, y, length_of(x, y), box.width + 1, box.height + 1);
    for (int line = 0; (float)line * GRID < fmaxf(box.width, box.height); line++)
        buffer_printf(&shapes, "M%.0f.5 0V9999M0 %.0f.5H9999", wrap(x, GRID) + (float)line * GRID,
                      wrap(y, GRID) + (float)line * GRID);
    buffer_put_text(&shapes, "\"/>");
    canvas_backdrop(&ui->canvas, box, buffer_text(&shapes));
    buffer_free(&shapes);
}

// It lies on the paper beside the map, which covers it as the view zooms in.
static void draw_legend(Ui *ui, const Camera *camera, float top) {
    static const int lengths[] = {10, 20, 50, 100, 200, 500, 1000};
    Box stage = camera->view,
        flow = {stage.x + stage.width - 158, stage.y + top, LONGEST_SCALE_BAR};
    if (stage.width - stage.height < 2 * 150)
        return;
    size_t best = 0;
    while (best + 1 < COUNT_OF(lengths) &&
           (float)lengths[best + 1] * camera_scale(camera) <= LONGEST_SCALE_BAR)
        best++;
    canvas_art(&ui->canvas, "tools/compass", cut_top(&flow, 104), 104);
    cut_top(&flow, 14);
    Box bar =
        box_about(box_middle(cut_top(&flow, 7)), (float)lengths[best] * camera_scale(camera), 7);
    canvas_fill(&ui->canvas, bar, SEPIA);
    bar = box_inset(bar, 1, 1);
    for (int quarter = 1; quarter < 4; quarter += 2)
        canvas_fill(&ui->canvas,
                    (Box){bar.x + (float)quarter * bar.width / 4, bar.y, bar.width / 4, bar.height},
                    PAPER);
    lettering_line(&ui->canvas, cut_top(&flow, 22), (Style){12, true, SEPIA, ALIGN_MIDDLE},
                   label_value(lengths[best], "px").text);
}

static void undo_button(Ui *ui, Session *session, Box *flow) {
    Box box = cut_top(flow, 44);
    Label reason = rules_against(session, 0);
    bool refused = reason.text[0];
    Touch touch =
        ui_control(ui, box,
                   (Control){"Undo", refused ? reason.text : "Undo your last change (Ctrl + Z)",
                             .disabled = refused});
    Style style = {11, true, colour_faded(INK, refused ? DISABLED_OPACITY : 1), ALIGN_MIDDLE};
    canvas_plate(&ui->canvas, box, (Plate){10, touch.hovered ? WELL : PAPER});
    ui_focus_ring(ui, touch, box, 10);
    lettering_line(&ui->canvas, cut_bottom(&box, 18), style, "Undo");
    canvas_icon(&ui->canvas, "undo", box, 20, style.colour);
    canvas_fill(&ui->canvas, cut_top(flow, 1), LINE);
    cut_top(flow, 3);
    if (touch.clicked)
        editor_undo(session);
}

static void zoom_card(Ui *ui, Session *session, Box room) {
    Camera *camera = &session->camera;
    Card card = card_begin(ui, "Zoom", cut_right(&room, CONTROL_HEIGHT + 8), 1, 4, CARD_PLATE);
    Box *flow = &card.flow;
    if (session_may_edit(session))
        undo_button(ui, session, flow);
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){"Zoom in", "zoom-in", LOOK_BARE,
                           .disabled = camera->level == camera->level_count - 1}))
        camera_zoom_by(camera, 1);
    ui_line(ui, cut_top(flow, 18), centred(BOLD_STYLE(13)), label_zoom(camera_zoom(camera)).text);
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){"Zoom out", "zoom-out", LOOK_BARE, .disabled = camera->level == 0}))
        camera_zoom_by(camera, -1);
    if (ui_button(
            ui, cut_top(flow, CONTROL_HEIGHT),
            (Button){"Show the whole world", "fit", LOOK_BARE, .disabled = camera->level == 0}))
        camera_zoom_by(camera, -camera->level);
    card_end(ui, &card);
}

// Returns the height that it takes.
static float tour_card(Ui *ui, Tour *tour, Box room) {
    const Hint *hint = tour_hint(tour);
    if (!hint && tour->place != TOUR_OFFERED)
        return 0;
    Card card = card_begin(ui, "Tour", cut_left(&room, CORNER_CARD_WIDTH), 1, 12, CARD_PLATE);
    if (hint)
        ui_line(ui, cut_top(&card.flow, 20), (Style){12, true, DEEP_GREEN},
                label("%d of %d%s", tour->place + 1, tour_length(tour),
                      tour_tried(tour) ? " · Done!" : "")
                    .text);
    ui_text(ui, &card.flow, BOLD_STYLE(16), hint ? hint->title : "New here?");
    ui_text(ui, &card.flow, (Style){14, false, INK},
            hint ? hint->text : "A few short hints show you round.");
    cut_top(&card.flow, 8);
    const char *next = !hint                                  ? "Take the tour"
                       : tour->place == tour_length(tour) - 1 ? "Finish"
                                                              : "Next";
    bool urged = !hint || !hint->goals[0].cmd || tour_tried(tour);
    if (ui_button(ui, cut_top(&card.flow, CONTROL_HEIGHT),
                  (Button){next, .look = urged ? LOOK_MAIN : LOOK_PLAIN}))
        tour_go_to(tour, tour->place + 1);
    Box corner = {card.box.x + card.box.width - CONTROL_HEIGHT - 1, card.box.y + 3, CONTROL_HEIGHT,
                  CONTROL_HEIGHT};
    if (ui_button(ui, box_inset(corner, 3, 3),
                  (Button){hint ? "End the tour" : "No, thanks", "close", LOOK_BARE}))
        tour_go_to(tour, TOUR_OVER);
    card_end(ui, &card);
    return card.box.height + 8;
}

static void projector_cards(App *app, Box room) {
    Ui *ui = &app->ui;
    Box top = cut_top(&room, CONTROL_HEIGHT + 18);
    Card card =
        card_begin(ui, "Projector", cut_right(&top, 3 * CONTROL_HEIGHT + 8), 0, 4, CARD_PLATE);
    Box row = cut_top(&card.flow, CONTROL_HEIGHT);
    app->page.inviting ^=
        ui_button(ui, cut_left(&row, CONTROL_HEIGHT),
                  (Button){"Show the join code", "qr", LOOK_BARE, .on = app->page.inviting});
    if (ui_button(ui, cut_left(&row, CONTROL_HEIGHT), (Button){"Full screen", "fit", LOOK_BARE}))
        window_toggle_full_screen(&app->window);
    if (ui_button(ui, row, (Button){"Leave the projector view", "close", LOOK_BARE}))
        page_set_projector(app, false);
    card_end(ui, &card);
    if (!app->page.inviting)
        return;
    float width = CLAMP((ui->window.width - ui->window.height) / 2 - 28, 240, 460);
    card = card_begin(ui, "Invitation", cut_right(&room, width), 0, 16, CARD_PLATE);
    invitation(app, &card.flow, card.flow.width);
    card_end(ui, &card);
}

static bool lesson_is_open(const App *app) {
    return session_lesson(app_session(app)) && !app->page.lesson_folded && !app->page.projector;
}

// They share the height. The animal's is the wider where the map has made room for a lesson.
static void left_cards(App *app, Box room, bool wide) {
    Session *session = app_session(app);
    bool lesson = session_lesson(session);
    if (!session_may_edit(session) && !app->page.shows_panel)
        cut_top(&room, 64); // The header floats there.
    if (session_may_edit(session) &&
        (session->tour.place != TOUR_OFFERED || !(lesson || session->selection.id)))
        cut_bottom(&room, tour_card(&app->ui, &session->tour, room));
    float share = session->selection.id ? 0.55F : 1;
    if (lesson)
        cut_top(&room,
                lesson_card(app, (Box){room.x, room.y, LESSON_WIDTH, floorf(share * room.height)}) +
                    8);
    if (session->selection.id)
        animal_card(app, cut_left(&room, wide ? LESSON_WIDTH : ANIMAL_CARD_WIDTH));
}

void stage(App *app, Box box) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Box beside = box;
    bool moved_over =
        lesson_is_open(app) && ui->window.width >= fmaxf(ROOMY_WIDTH, 1.5F * ui->window.height);
    cut_left(&beside, moved_over ? LESSON_WIDTH + 14 : 0);
    session->camera.view = beside;
    session->viewport.density = ui->canvas.density;
    Box clip = canvas_narrow(&ui->canvas, box);
    map_input(app, beside);
    presence_aim(&session->presence, app->page.input.aim.shown, app->page.input.aim.at);
    if (canvas_shows(&ui->canvas, box)) {
        draw_paper(ui, box);
        if (!app->page.projector)
            draw_legend(ui, &session->camera, session_is_teacher(session) ? 76 : 20);
        canvas_narrow(&ui->canvas, beside);
        map_draw(&app->map, &ui->canvas, session, app->page.input.aim);
        exports_take_picture(app);
        cursors(app);
        canvas_clip(&ui->canvas, box);
    }
    Box room = box_inset(box, 10, 12);
    if (app->page.projector) {
        projector_cards(app, room);
    } else {
        if (session_is_teacher(session))
            freeze_button(app, (Box){room.x + room.width - FREEZE_WIDTH, room.y, FREEZE_WIDTH, 46});
        zoom_card(ui, session, room);
        if (!moved_over && (lesson_is_open(app) || box.width < CLEAR_OF_BANNERS))
            cut_top(&room, ui_recall(ui, ui_id(ui, "Banners")));
        left_cards(app, room, moved_over);
    }
    ui_keep(ui, ui_id(ui, "Banners"), banners(app, beside));
    canvas_clip(&ui->canvas, clip);
}
