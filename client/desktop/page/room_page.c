// A room's page: the header, the tabs, the map, the media bar and whichever dialog is open.
#include "common/memory.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

#define PANEL_WIDTH 328.0F
#define HEADER_HEIGHT 55.0F
#define TABS_HEIGHT 38.0F
#define MEDIA_HEIGHT 63.0F

static const struct {
    const char *sentence;
    void (*body)(App *app, Box *flow);
    unsigned edits; // The actions that it has the controls for.
} tabs[] = {{"room.animals", animals_tab,
             DOING(ACTION_SPAWN) | DOING(ACTION_WAYPOINTS) | DOING(ACTION_SPECIES) |
                 DOING(ACTION_NESTS) | DOING(ACTION_DISEASE)},
            {"room.terrain", terrain_tab,
             DOING(ACTION_GROUND) | DOING(ACTION_FENCES) | DOING(ACTION_ZONES)},
            {"room.behaviour", behaviour_tab,
             DOING(ACTION_PARAMETERS) | DOING(ACTION_EDGES) | DOING(ACTION_SPECIES)},
            {"room.measure", measure_tab},
            {"room.class", class_tab}};

enum { TAB_COUNT = COUNT_OF(tabs) };

void page_set_projector(App *app, bool on) {
    toolbox_pick(&app_session(app)->toolbox, (Tool){TOOL_NONE});
    app->page.projector = app->page.inviting = app->page.charting = on;
}

void page_complain(App *app, const Error *err) {
    notices_show(&app_session(app)->sender.notices, LEVEL_WARNING, err->message, "", app->ui.now);
    app->stale = true;
}

void page_repeat_notices(App *app, Box *flow) {
    const Notices *notices = &app_session(app)->sender.notices;
    for (int i = 0; i < notices->count; i++)
        ui_message(&app->ui, flow, notices->shown[i].level, notices->shown[i].message.text);
}

void page_end_dialog(App *app, Dialog *dialog) {
    if (dialog_end(&app->ui, dialog))
        app->page.dialog = NULL;
}

static void header(App *app, Box box) {
    Ui *ui = &app->ui;
    const Session *session = app_session(app);
    canvas_art(&ui->canvas, "tools/logo", cut_left(&box, 36), 36);
    cut_left(&box, 8);
    bool observer = !mirror_may_edit(&session->mirror);
    float each = observer ? 32 : CONTROL_HEIGHT;
    Box buttons = cut_right(&box, (float)(4 + observer) * each);
    buttons = box_about(box_middle(buttons), buttons.width, CONTROL_HEIGHT);
    ui_line(ui, (Box){box.x, box_middle(box).y - 19, box.width, 22}, BOLD_STYLE(20), "HerdSim");
    ui_line(ui, (Box){box.x, box_middle(box).y + 2, box.width, 16}, (Style){12, false, SOFT_INK},
            label("%s · %s", session->sender.link.room,
                  session->mirror.tables.roles[session->mirror.role].label)
                .text);

    if (observer && ui_button(ui, cut_left(&buttons, each),
                              (Button){say("room.measure_and_class"), "chart", LOOK_BARE,
                                       .on = app->page.shows_panel}))
        app->page.shows_panel ^= true;
    if (ui_button(ui, cut_left(&buttons, each), (Button){say("common.invite"), "qr", LOOK_BARE}))
        app->page.dialog = invite_dialog;
    if (ui_button(ui, cut_left(&buttons, each),
                  (Button){say("room.projector_view"), "projector", LOOK_BARE}))
        page_set_projector(app, true);
    if (ui_button(ui, cut_left(&buttons, each), (Button){say("room.help"), "help", LOOK_BARE}))
        app->page.dialog = help_dialog;
    if (ui_button(ui, buttons, (Button){say("common.menu"), "menu", LOOK_BARE}))
        menu_dialog_open(app);
}

static void tab_strip(App *app, Box box) {
    Ui *ui = &app->ui;
    canvas_fill(&ui->canvas, (Box){box.x, box.y + box.height - 1, box.width, 1}, LINE);
    box = box_inset(box, 6, 0);
    const Mirror *mirror = &app_session(app)->mirror;
    int shown[TAB_COUNT], count = 0, chosen = 0;
    float widths = 0;
    for (int i = 0; i < TAB_COUNT; i++) {
        if (tabs[i].edits && !(mirror_may_edit(mirror) && rules_show(mirror, tabs[i].edits)))
            continue;
        chosen = i == app->page.tab ? count : chosen;
        shown[count++] = i;
        widths += typeset_width(&ui->canvas, BOLD_STYLE(14), say(tabs[i].sentence));
    }
    // Long words are set smaller, all alike.
    int size = (int)CLAMP(14 * (box.width - 6 * (float)count) / widths, 9, 14);
    float spare = box.width - widths * (float)size / 14;
    for (int place = 0; place < count; place++) {
        int i = shown[place], open = shown[chosen];
        app->page.tab = place == 0 ? open : app->page.tab;
        Box cell =
            cut_left(&box, typeset_width(&ui->canvas, BOLD_STYLE(14), say(tabs[i].sentence)) *
                                   (float)size / 14 +
                               spare / (float)count);
        Touch touch = ui_control(
            ui, cell, (Control){say(tabs[i].sentence), .on = i == open, .passive = i != open});
        ui_focus_ring(ui, touch, box_inset(cell, 4, 4), 2);
        canvas_fill(&ui->canvas, cut_bottom(&cell, 3), i == open ? GREEN : 0);
        typeset_line(&ui->canvas, cell,
                     (Style){size, true, i == open ? DEEP_GREEN : SOFT_INK, ALIGN_MIDDLE},
                     say(tabs[i].sentence));
        int step = touch.focused ? ui_take_key(ui, SDLK_RIGHT) - ui_take_key(ui, SDLK_LEFT) : 0;
        if (touch.clicked || step) {
            app->page.tab = shown[wrap_index(place + step, count)];
            ui_focus(ui, ui_id(ui, say(tabs[app->page.tab].sentence)));
        }
    }
}

static void tab_body(App *app, Box box, const char *name, void (*fill)(App *app, Box *flow)) {
    Ui *ui = &app->ui;
    ui->scope = ui_id(ui, name);
    Scroll body = scroll_begin(ui, "Body", box, (Point){14, 14});
    fill(app, &body.flow);
    scroll_end(ui, &body);
    ui->scope = 0;
}

static void side_panel(App *app, Box box) {
    Ui *ui = &app->ui;
    canvas_fill(&ui->canvas, cut_right(&box, 1), LINE);
    canvas_fill(&ui->canvas, box, PAPER);
    Box top = cut_top(&box, HEADER_HEIGHT);
    header(app, (Box){top.x + 14, top.y + 10, top.width - 22, 37});
    tab_strip(app, cut_top(&box, TABS_HEIGHT));
    if (!mirror_may_edit(&app_session(app)->mirror)) { // No tools, and so no tray.
        tab_body(app, box, say(tabs[app->page.tab].sentence), tabs[app->page.tab].body);
        return;
    }

    ControlId tray_id = ui_id(ui, "Tray");
    Box tray = cut_bottom(&box, ui_recall(ui, tray_id));
    tab_body(app, box, say(tabs[app->page.tab].sentence), tabs[app->page.tab].body);

    canvas_fill(&ui->canvas, tray, WHITE);
    canvas_fill(&ui->canvas, (Box){tray.x, tray.y, tray.width, 1}, LINE);
    Box flow = box_inset(tray, 14, 11);
    tool_tray(app, &flow);
    ui_keep(ui, tray_id, flow.y + 10 - tray.y);
}

void room_page(App *app) {
    Ui *ui = &app->ui;
    Page *page = &app->page;
    bool panelled =
        (mirror_may_edit(&app_session(app)->mirror) || page->shows_panel) && !page->projector;
    Box rest = ui->window, media = cut_bottom(&rest, page->projector ? 0 : MEDIA_HEIGHT);
    page->shows_charts = page->shows_totals = page->animates = false;
    if (panelled)
        side_panel(app, cut_left(&rest, PANEL_WIDTH));
    stage(app, rest);
    if (!panelled && !page->projector) {
        Box card = {10, 5, LONE_HEADER_WIDTH, 49};
        canvas_plate(&ui->canvas, card, CARD_PLATE);
        ui_block(ui, card);
        header(app, box_inset(card, 7, 6));
    }
    if (!page->projector)
        media_bar(app, media);
    map_steer_by_keys(app);
    shortcuts_run(app);
    if (!ui->active) // However the drag of a slider ended.
        editor_let_go(&app_session(app)->editor);

    if (page->closing_ticket &&
        sender_is_answered(&app_session(app)->sender, page->closing_ticket)) {
        page->closing_ticket = 0;
        page->dialog = NULL;
    }
    if (page->dialog)
        page->dialog(app);
    question_dialog(app);
}
