// The map, the paper round it, and the cards and banners that lie beside it.
#include "common/memory.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

#define GRID 48.0F
#define LONGEST_SCALE_BAR 140.0F
#define CARDS_WIDTH 170.0F
#define LESSON_WIDTH 290.0F
#define STRIP_HEIGHT 54.0F // Even when it is empty, so that a banner does not move the map.
#define GUTTER_WIDTH (CONTROL_HEIGHT + 20)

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
static void draw_legend(Ui *ui, const Camera *camera, Box stage) {
    static const int lengths[] = {10, 20, 50, 100, 200, 500, 1000};
    Box view = camera->view, flow = {stage.x + stage.width - 158, view.y + 14, LONGEST_SCALE_BAR};
    if (box_middle(view).x + fminf(view.width, view.height) / 2 > flow.x)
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
    typeset_line(&ui->canvas, cut_top(&flow, 22), (Style){12, true, SEPIA, ALIGN_MIDDLE},
                 label_value(lengths[best], "px").text);
}

// An icon, above its name if that fits.
static bool captioned_button(Ui *ui, Box *flow, const char *icon, bool on, Control control) {
    Box box = cut_top(flow, 44);
    Touch touch = ui_control(ui, box, control);
    Style style = {11, true,
                   colour_faded(on ? WHITE : INK, control.disabled ? DISABLED_OPACITY : 1),
                   ALIGN_MIDDLE};
    canvas_plate(&ui->canvas, box, (Plate){10, on ? DEEP_GREEN : touch.hovered ? WELL : PAPER});
    ui_focus_ring(ui, touch, box, 10);
    if (typeset_width(&ui->canvas, style, control.name) <= box.width * 1.1F)
        typeset_line(&ui->canvas, cut_bottom(&box, 18), style, control.name);
    canvas_icon(&ui->canvas, icon, box, 20, style.colour);
    return touch.clicked;
}

static void editor_buttons(Ui *ui, Session *session, Box *flow) {
    Label reason = rules_against(&session->mirror, 0);
    bool refused = reason.text[0];
    if (captioned_button(ui, flow, "undo", false,
                         (Control){say("map.undo"),
                                   refused ? reason.text : say("map.undo_your_last"),
                                   .disabled = refused}))
        tool_input_undo(&session->tool_input);
    Ownership *ownership = &session->mirror.ownership;
    if (ownership->count > 0)
        ownership->shown ^= captioned_button(ui, flow, "eye", ownership->shown,
                                             (Control){say("mine.title"), say("mine.show")});
    canvas_fill(&ui->canvas, cut_top(flow, 1), LINE);
    cut_top(flow, 3);
}

static void zoom_card(Ui *ui, Session *session, Box room) {
    Camera *camera = &session->camera;
    Card card = card_begin(ui, "Zoom", cut_right(&room, CONTROL_HEIGHT + 8), 1, 4, CARD_PLATE);
    Box *flow = &card.flow;
    if (mirror_may_edit(&session->mirror))
        editor_buttons(ui, session, flow);
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){say("map.zoom_in"), "zoom-in", LOOK_BARE,
                           .disabled = camera->level == camera->level_count - 1}))
        camera_zoom_by(camera, 1);
    ui_line(ui, cut_top(flow, 18), centred(BOLD_STYLE(13)), label_zoom(camera_zoom(camera)).text);
    if (ui_button(
            ui, cut_top(flow, CONTROL_HEIGHT),
            (Button){say("map.zoom_out"), "zoom-out", LOOK_BARE, .disabled = camera->level == 0}))
        camera_zoom_by(camera, -1);
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){say("map.show_the_whole_world"), "fit", LOOK_BARE,
                           .disabled = camera->level == 0}))
        camera_zoom_by(camera, -camera->level);
    card_end(ui, &card);
}

static bool tour_is_shown(const Session *session) {
    bool crowded = mirror_lesson(&session->mirror) || session->selection.id;
    return mirror_may_edit(&session->mirror) &&
           (session->tour.place == TOUR_OFFERED ? !crowded
                                                : tour_hint(&session->tour).title != NULL);
}

// Returns the height that it takes.
static float tour_card(Ui *ui, Session *session, Box room) {
    Hint hint = tour_hint(&session->tour);
    Card card = card_begin(ui, say("map.tour"), room, 1, 12, CARD_PLATE);
    if (hint.title)
        ui_line(ui, cut_top(&card.flow, 20), (Style){12, true, DEEP_GREEN},
                SAY(hint.tried ? "map.tour_step_done" : "map.tour_step", "place",
                    label_count(hint.number).text, "total", label_count(hint.count).text)
                    .text);
    ui_text(ui, &card.flow, BOLD_STYLE(16), hint.title ? hint.title : say("map.new_here"));
    ui_text(ui, &card.flow, (Style){14, false, INK},
            hint.title ? hint.text : say("map.tour_offer"));
    cut_top(&card.flow, 8);
    const char *next = !hint.title                 ? say("common.take_the_tour")
                       : hint.number == hint.count ? say("map.finish")
                                                   : say("map.next");
    bool urged = !hint.has_goals || hint.tried;
    if (ui_button(ui, cut_top(&card.flow, CONTROL_HEIGHT),
                  (Button){next, .look = urged ? LOOK_MAIN : LOOK_PLAIN}))
        tour_next(&session->tour);
    Box corner = {card.box.x + card.box.width - CONTROL_HEIGHT - 1, card.box.y + 3, CONTROL_HEIGHT,
                  CONTROL_HEIGHT};
    if (ui_button(ui, box_inset(corner, 3, 3),
                  (Button){hint.title ? say("map.end_the_tour") : say("map.no_thanks"), "close",
                           LOOK_BARE}))
        tour_go_to(&session->tour, TOUR_OVER);
    card_end(ui, &card);
    return card.box.height + 8;
}

static bool game_is_shown(const Session *session) {
    return session->game.board && game_plan(&session->game);
}

static bool steering_is_shown(const Session *session) {
    return steering_is_active(&session->steering) || session->steering.loss.text[0];
}

// They share the height. The lesson folds away while its game is played.
static void left_cards(App *app, Box room) {
    Session *session = app_session(app);
    if (tour_is_shown(session))
        cut_bottom(&room, tour_card(&app->ui, session, room));
    bool is_playing = session->game.phase == PHASE_PLAYING;
    if (is_playing != app->page.was_playing)
        app->page.lesson_folded = app->page.was_playing = is_playing;
    if (game_is_shown(session))
        cut_top(&room,
                game_card(app, (Box){room.x, room.y, room.width, floorf(0.6F * room.height)}) + 8);
    if (steering_is_shown(session))
        cut_top(&room, steering_card(app, room) + 8);
    bool inspects = session->selection.id && !steering_is_active(&session->steering);
    float share = inspects ? 0.55F : 1;
    if (mirror_lesson(&session->mirror))
        cut_top(&room,
                lesson_card(app, (Box){room.x, room.y, room.width, floorf(share * room.height)}) +
                    8);
    if (inspects)
        animal_card(app, room);
}

static float cards_width(const App *app, float stage_width) {
    const Session *session = app_session(app);
    if (app->page.projector)
        return game_is_shown(session) ? CLAMP(floorf(0.36F * stage_width), CARDS_WIDTH, 640)
               : app->page.charting   ? CLAMP(floorf(0.28F * stage_width), CARDS_WIDTH, 640)
                                      : 0;
    if (game_is_shown(session) || (mirror_lesson(&session->mirror) && !app->page.lesson_folded))
        return CLAMP(floorf(0.38F * stage_width), CARDS_WIDTH, LESSON_WIDTH);
    return mirror_lesson(&session->mirror) || session->selection.id || tour_is_shown(session) ||
                   steering_is_shown(session)
               ? CARDS_WIDTH
               : 0;
}

// The parts of the stage, none of which overlaps another.
typedef struct {
    Box strip, side, view, gutter;
} Layout;

// Each side takes the other's width where there is paper to spare, so a card does not move the map.
static Layout lay_out(App *app, Box box) {
    bool projector = app->page.projector;
    Layout layout = {cut_top(&box, fmaxf(ui_recall(&app->ui, ui_id(&app->ui, "Banners")),
                                         projector ? 0 : STRIP_HEIGHT))};
    float spare = box.width - box.height, left = cards_width(app, box.width);
    float right = projector && app->page.inviting ? CLAMP(spare / 2, 260, 480) : GUTTER_WIDTH;
    layout.side = cut_left(&box, fmaxf(left, fminf(right, spare - right)));
    layout.gutter = cut_right(&box, fmaxf(right, fminf(left, spare - left)));
    layout.view = box;
    return layout;
}

static void strip(App *app, Box box) {
    const Session *session = app_session(app);
    box = (Box){box.x + 10, box.y + 8, box.width - 20, 46};
    if (!app->page.projector && mirror_is_teacher(&session->mirror)) {
        freeze_button(app, cut_right(&box, FREEZE_WIDTH));
        cut_right(&box, 8);
    }
    if (!app->page.projector && !mirror_may_edit(&session->mirror) && !app->page.shows_panel)
        cut_left(&box, LONE_HEADER_WIDTH + 8);
    float height = banners(app, box);
    ui_keep(&app->ui, ui_id(&app->ui, "Banners"), height > 0 ? height + 8 : 0);
}

void stage(App *app, Box box) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Layout layout = lay_out(app, box);
    session->camera.view = layout.view;
    session->viewport.density = ui->canvas.density;
    Box clip = canvas_narrow(&ui->canvas, box);
    map_input(app, layout.view);
    presence_aim(&session->presence, app->page.input.aim.shown, app->page.input.aim.at);
    if (canvas_shows(&ui->canvas, box)) {
        draw_paper(ui, box);
        if (!app->page.projector)
            draw_legend(ui, &session->camera, box);
        canvas_narrow(&ui->canvas, layout.view);
        map_draw(&app->map, &ui->canvas, session,
                 app->page.wants_picture ? (Aim){0} : app->page.input.aim);
        exports_take_picture(app);
        cursors(app);
        canvas_clip(&ui->canvas, box);
    }
    Box gutter = box_inset(layout.gutter, 0, 12), side = box_inset(layout.side, 0, 12);
    cut_right(&gutter, 10);
    cut_left(&side, 10);
    strip(app, layout.strip);
    if (app->page.projector) {
        projector_cards(app, gutter);
        if (game_is_shown(session) && side.width > 0)
            cut_top(&side, game_card(app, side) + 8);
        if (app->page.charting && side.width > 0)
            projector_chart(app, side);
    } else {
        zoom_card(ui, session, gutter);
        left_cards(app, side);
    }
    game_countdown(app, layout.view);
    veil_and_notices(app, box, layout.view);
    canvas_clip(&ui->canvas, clip);
}
