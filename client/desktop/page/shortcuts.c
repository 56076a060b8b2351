// The keys that work anywhere on a room's page, and the help that lists them.
#include <ctype.h>

#include "desktop/page/page.h"

#include "core/sentences.h"

static void escape(App *app) {
    Session *session = app_session(app);
    if (session->toolbox.tool.kind != TOOL_NONE)
        toolbox_pick(&session->toolbox, (Tool){TOOL_NONE});
    else if (steering_is_active(&session->steering))
        steering_toggle(&session->steering);
    else if (session->presence.leader)
        presence_follow(&session->presence, 0);
    else if (app->page.projector)
        page_set_projector(app, false);
    else
        selection_set(&session->selection, 0);
}

// In the order of their rows in assets/controls.json.
typedef enum {
    DO_HELP,
    DO_ESCAPE,
    DO_UNDO,
    DO_FREEZE,
    DO_PAUSE,
    DO_STEP,
    DO_LIVE,
    DO_BOOKMARK,
    DO_SPECIES,
    DO_ERASER,
    DO_BRUSH,
    DO_ZOOM,
    DO_SHOW_ALL,
    DO_NEXT,
    DO_FOLLOW,
    DO_STEER,
    DO_MINE,
    DO_TRAILS,
    DO_DENSITY,
    DO_MAP,
    DO_PROJECTOR,
    SHORTCUT_COUNT,
} Shortcut;

// `which` is the key's place among the shortcut's.
static void act(App *app, Shortcut shortcut, int which) {
    Session *session = app_session(app);
    int direction = which ? 1 : -1;
    switch (shortcut) {
    case DO_HELP:
        app->page.dialog = help_dialog;
        break;
    case DO_ESCAPE:
        escape(app);
        break;
    case DO_UNDO:
        tool_input_undo(&session->tool_input);
        break;
    case DO_FREEZE:
        teaching_freeze_or_thaw(&session->teaching);
        break;
    case DO_PAUSE:
        playback_pause_or_play(&session->playback);
        break;
    case DO_STEP:
        playback_step(&session->playback, direction);
        break;
    case DO_LIVE:
        playback_go_live(&session->playback);
        break;
    case DO_BOOKMARK:
        ask_bookmark_name(app);
        break;
    case DO_SPECIES:
        if (which < session->mirror.tables.listed_count)
            tool_input_pick(&session->tool_input,
                            (Tool){TOOL_SPECIES, session->mirror.tables.listed[which]});
        break;
    case DO_ERASER:
        tool_input_pick(&session->tool_input, (Tool){TOOL_ERASER});
        break;
    case DO_BRUSH:
        toolbox_notch(&session->toolbox, direction);
        break;
    case DO_ZOOM:
        camera_zoom_by(&session->camera, direction);
        break;
    case DO_SHOW_ALL:
        camera_zoom_by(&session->camera, -session->camera.level);
        break;
    case DO_NEXT:
        selection_next(&session->selection, &session->motion);
        break;
    case DO_FOLLOW:
        selection_toggle_following(&session->selection, &session->camera,
                                   session->viewport.sampled);
        break;
    case DO_STEER:
        steering_toggle(&session->steering);
        break;
    case DO_MINE:
        session->mirror.ownership.shown ^= true;
        break;
    case DO_TRAILS:
        session->traces.shows_trails ^= true;
        break;
    case DO_DENSITY:
        session->traces.shows_density ^= true;
        break;
    case DO_MAP:
        ui_focus(&app->ui, ui_id(&app->ui, "Map"));
        app->ui.focus_shown = true;
        break;
    default:
        page_set_projector(app, !app->page.projector);
    }
}

// NULL if it is not for this member.
static const json_t *row_of(const App *app, Shortcut shortcut) {
    assert(json_array_size(controls("shortcuts")) >= SHORTCUT_COUNT); // The rest are the page's.
    const json_t *row = json_array_get(controls("shortcuts"), shortcut);
    return (int)app_session(app)->mirror.role >=
                   vocabulary_find(&role_words, message_text(row, "role"))
               ? row
               : NULL;
}

// Going by the text that was typed makes them work on any keyboard's layout.
void shortcuts_run(App *app) {
    Ui *ui = &app->ui;
    bool control = ui->input.control && !ui->input.shift && ui_take_key(ui, SDLK_z);
    bool typed = ui_is_live(ui) && ui->input.kind == INPUT_TEXT;
    const char letter[2] = {(char)toupper((unsigned char)ui->input.text[0])};
    const char *key = control                        ? "Z"
                      : ui_take_key(ui, SDLK_ESCAPE) ? "Escape"
                      : typed                        ? letter
                                                     : NULL;
    for (Shortcut shortcut = 0; key && shortcut < SHORTCUT_COUNT; shortcut++) {
        const json_t *row = row_of(app, shortcut), *each;
        size_t which;
        json_array_foreach (json_object_get(row, "keys"), which, each)
            if (strcmp(json_string_value(each), key) == 0 &&
                message_flag(row, "control") == control &&
                (!ui->input.repeat || message_flag(row, "repeats")))
                act(app, shortcut, (int)which);
    }
}

static void key_row(Ui *ui, Box *flow, const char *keys, const char *does) {
    Style style = centred(BOLD_STYLE(13));
    Box cap = {flow->x, flow->y + 2, ceilf(typeset_width(&ui->canvas, style, keys)) + 18, 24};
    canvas_plate(&ui->canvas, cap, (Plate){7, LINE});
    cap.height -= 2;
    canvas_plate(&ui->canvas, cap, (Plate){7, WHITE, LINE});
    typeset_line(&ui->canvas, cap, style, keys);
    Box text = {flow->x + 130, flow->y + 4, flow->width - 130};
    ui_text(ui, &text, (Style){14, false, INK}, does);
    flow->y = text.y + 4;
}

static void key_rows(Ui *ui, Box *flow, const char *list) {
    const json_t *row;
    size_t i;
    json_array_foreach (json_object_get(controls("map"), list), i, row)
        key_row(ui, flow, json_string_value(json_array_get(row, 0)),
                json_string_value(json_array_get(row, 1)));
}

static void map_rows(Ui *ui, Box *flow, bool editor) {
    ui_heading(ui, flow, say("common.on_the_map"));
    key_rows(ui, flow, editor ? "editing" : "watching");
    key_rows(ui, flow, "moving");
    cut_top(flow, 12);
    ui_heading(ui, flow, say("help.by_keyboard"));
    key_rows(ui, flow, "crosshair");
}

void help_dialog(App *app) {
    Ui *ui = &app->ui;
    Dialog dialog = dialog_begin(ui, say("help.controls"), BROAD_DIALOG);
    Box right = dialog.flow, left = cut_left(&right, right.width / 2 - 16);
    cut_left(&right, 32);
    map_rows(ui, &left, mirror_may_edit(&app_session(app)->mirror));
    ui_heading(ui, &right, say("help.shortcuts"));
    for (Shortcut shortcut = 0; shortcut < SHORTCUT_COUNT; shortcut++) {
        const json_t *row = row_of(app, shortcut);
        if (row)
            key_row(ui, &right, message_text(row, "label"), message_text(row, "does"));
    }
    key_row(ui, &right, "F11", say("common.full_screen"));
    dialog.flow.y = fmaxf(left.y, right.y);
    page_end_dialog(app, &dialog);
}
