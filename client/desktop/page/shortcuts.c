// The keys that work anywhere on a room's page, and the help that lists them.
#include <ctype.h>

#include "desktop/page/page.h"

static void escape(App *app) {
    Session *session = app_session(app);
    if (session->toolbox.tool.kind != TOOL_NONE)
        toolbox_pick(&session->toolbox, (Tool){TOOL_NONE});
    else if (session->presence.leader)
        presence_follow(session, 0);
    else if (app->page.projector)
        page_set_projector(app, false);
    else
        selection_set(&session->selection, 0);
}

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
    DO_TRAILS,
    DO_DENSITY,
    DO_MAP,
    DO_PROJECTOR,
    SHORTCUT_COUNT,
} Shortcut;

static const struct {
    const char *keys; // As they are typed, in small letters.
    const char *label, *does;
    bool editors_only, teachers_only, repeats;
} shortcuts[SHORTCUT_COUNT] = {
    [DO_HELP] = {"?", "?", "List the shortcuts"},
    [DO_ESCAPE] = {"\x1b", "Esc", "Drop the tool, or stop following"},
    [DO_UNDO] = {"\x1a", "Ctrl + Z", "Undo your last change", .editors_only = true},
    [DO_FREEZE] = {"x", "X", "Freeze or unfreeze the class", .teachers_only = true},
    [DO_PAUSE] = {"p", "P", "Pause or play"},
    [DO_STEP] = {",.", ", .", "Step back or forward", .repeats = true},
    [DO_LIVE] = {"l", "L", "Go live"},
    [DO_BOOKMARK] = {"b", "B", "Add a bookmark", .editors_only = true},
    [DO_SPECIES] = {"123456", "1…6", "Pick a species", .editors_only = true},
    [DO_ERASER] = {"e", "E", "Pick the eraser", .editors_only = true},
    [DO_BRUSH] = {"[]", "[ ]", "Shrink or grow the brush", .editors_only = true, .repeats = true},
    [DO_ZOOM] = {"-+=", "- +", "Zoom out or in"},
    [DO_SHOW_ALL] = {"0", "0", "Show the whole world"},
    [DO_NEXT] = {"n", "N", "Select the next animal"},
    [DO_FOLLOW] = {"f", "F", "Follow the selected animal"},
    [DO_TRAILS] = {"t", "T", "Show or hide trails"},
    [DO_DENSITY] = {"d", "D", "Show or hide density"},
    [DO_MAP] = {"m", "M", "Go to the map"},
    [DO_PROJECTOR] = {"v", "V", "Projector view"},
};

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
        editor_undo(session);
        break;
    case DO_FREEZE:
        teaching_freeze_or_thaw(session);
        break;
    case DO_PAUSE:
        playback_pause_or_play(session);
        break;
    case DO_STEP:
        playback_step(session, direction);
        break;
    case DO_LIVE:
        playback_go_live(session);
        break;
    case DO_BOOKMARK:
        ask_bookmark_name(app);
        break;
    case DO_SPECIES:
        rules_pick(session, (Tool){TOOL_SPECIES, which});
        break;
    case DO_ERASER:
        rules_pick(session, (Tool){TOOL_ERASER});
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
        selection_toggle_following(session);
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

static bool is_offered(const App *app, Shortcut shortcut) {
    return (!shortcuts[shortcut].editors_only || session_may_edit(app_session(app))) &&
           (!shortcuts[shortcut].teachers_only || session_is_teacher(app_session(app)));
}

// Going by the text that was typed makes them work on any keyboard's layout.
void shortcuts_run(App *app) {
    Ui *ui = &app->ui;
    int key = ui_take_key(ui, SDLK_ESCAPE) ? '\x1b' : 0;
    if (ui->input.control && !ui->input.shift && ui_take_key(ui, SDLK_z))
        key = '\x1a';
    if (ui_is_live(ui) && ui->input.kind == INPUT_TEXT)
        key = tolower((unsigned char)ui->input.text[0]);
    for (Shortcut shortcut = 0; key && shortcut < SHORTCUT_COUNT; shortcut++) {
        const char *found = strchr(shortcuts[shortcut].keys, key);
        if (found && is_offered(app, shortcut) &&
            (!ui->input.repeat || shortcuts[shortcut].repeats))
            act(app, shortcut, (int)(found - shortcuts[shortcut].keys));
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

static void map_rows(Ui *ui, Box *flow, bool editor) {
    ui_heading(ui, flow, "On the map");
    if (editor) {
        key_row(ui, flow, "Click", "Use the tool, or select an animal");
        key_row(ui, flow, "Drag", "Paint, sculpt or erase");
        key_row(ui, flow, "Right click",
                "Place or clear a species' waypoint. With no tool, clear them all");
        key_row(ui, flow, "Wheel", "Size the brush");
    } else {
        key_row(ui, flow, "Click", "Select an animal, or freeze or resume your view");
    }
    key_row(ui, flow, "Ctrl + wheel", "Zoom about the pointer");
    key_row(ui, flow, "Space + drag", "Pan");
    cut_top(flow, 12);
    ui_heading(ui, flow, "On the map, by keyboard");
    key_row(ui, flow, "Arrows", "Move the crosshair; finely, with Shift");
    key_row(ui, flow, "Enter", "Click. Hold it to drag");
    key_row(ui, flow, "W", "Right click");
    key_row(ui, flow, "Space + arrows", "Pan");
}

void help_dialog(App *app) {
    Ui *ui = &app->ui;
    Dialog dialog = dialog_begin(ui, "Controls", BROAD_DIALOG);
    Box right = dialog.flow, left = cut_left(&right, right.width / 2 - 16);
    cut_left(&right, 32);
    map_rows(ui, &left, session_may_edit(app_session(app)));
    ui_heading(ui, &right, "Shortcuts");
    for (Shortcut shortcut = 0; shortcut < SHORTCUT_COUNT; shortcut++)
        if (is_offered(app, shortcut))
            key_row(ui, &right, shortcuts[shortcut].label, shortcuts[shortcut].does);
    key_row(ui, &right, "F11", "Full screen");
    dialog.flow.y = fmaxf(left.y, right.y);
    page_end_dialog(app, &dialog);
}
