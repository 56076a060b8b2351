// The terrain loader, with which a teacher makes a room: from a landscape or from a lesson.
#include "common/memory.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

#define HEIGHTMAP_SITE "https://tangrams.github.io/heightmapper/"
#define FORM_WIDTH 300.0F
#define ARROW_SIZE 46.0F
#define LESSON_PREVIEW_SIDE 200.0F

// Each is twice the one before.
static const char *waiting_words(const Loader *loader) {
    return loader->trouble.message[0] ? "" : say("common.loading");
}

static void caption(Ui *ui, Loader *loader, Box row) {
    const json_t *terrain = loader_terrain(loader);
    Box previous = box_about(box_middle(cut_left(&row, ARROW_SIZE)), ARROW_SIZE, ARROW_SIZE);
    Box next = box_about(box_middle(cut_right(&row, ARROW_SIZE)), ARROW_SIZE, ARROW_SIZE);
    if (ui_button(
            ui, previous,
            (Button){say("loader.previous_terrain"), "left", .disabled = !terrain, .round = true}))
        loader_flip(loader, -1);
    if (ui_button(
            ui, next,
            (Button){say("loader.next_terrain"), "right", .disabled = !terrain, .round = true}))
        loader_flip(loader, 1);
    row = box_inset(row, 6, 0);
    ui_line(ui, cut_top(&row, 30), centred(BOLD_STYLE(22)),
            terrain ? label("%s", message_text(terrain, "label")).text : waiting_words(loader));
    if (terrain)
        ui_text(ui, &row, centred(HELP_STYLE),
                SAY("loader.terrain_place", "place", label("%d", loader->place + 1).text, "total",
                    label("%zu", json_array_size(loader->terrains)).text, "help",
                    message_text(terrain, "help"))
                    .text);
}

static void preview(App *app, Box box, int index) {
    Ui *ui = &app->ui;
    Loader *loader = &app->loader;
    Biome biome = loader_preview_biome(loader, index);
    const char *name = app_session(app)->mirror.tables.biomes[biome].word.label;
    bool chosen = index == CHOSEN_PREVIEW;
    canvas_plate(&ui->canvas, box, (Plate){12, WELL, .lift = chosen ? 5 : 0});
    canvas_png(&ui->canvas, box_inset(box, 1, 1), buffer_bytes(&loader->previews[index].png), 11);
    canvas_plate(&ui->canvas, box, (Plate){12, 0, INK, 2});
    if (loader->from_lesson)
        return;
    ui_line(ui, (Box){box.x, box.y + box.height + 6, box.width, 22},
            centred(BOLD_STYLE(chosen ? 17 : 14)), name);
    if (chosen)
        return;
    Touch touch = ui_control(
        ui, box,
        (Control){index < CHOSEN_PREVIEW ? say("loader.previous_biome") : say("loader.next_biome"),
                  .value = name});
    ui_focus_ring(ui, touch, box, 12);
    if (touch.clicked)
        loader->biome = biome;
}

static void delete_upload(App *app, const char *typed) {
    (void)typed;
    loader_delete(&app->loader);
}

// The chosen biome, large, between its two neighbours.
static void landscape(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Loader *loader = &app->loader;
    caption(ui, loader, cut_top(flow, 64));
    cut_top(flow, 12);
    float small = floorf((flow->width - 24) / 5.5F), large = flow->width - 24 - 2 * small;
    Box row = cut_top(flow, large);
    for (int i = 0; i < PREVIEW_COUNT; i++) {
        float side = i == CHOSEN_PREVIEW ? large : small;
        preview(app, (Box){row.x, row.y + floorf((large - side) / 2), side, side}, i);
        cut_left(&row, side + 12);
    }
    loader_want_previews(loader, (int)((large - 2) * ui->canvas.density),
                         (int)((small - 2) * ui->canvas.density));
    cut_top(flow, 30);

    Button remove = {say("loader.delete_this_upload"), "trash"};
    if (!message_flag(loader_terrain(loader), "uploaded"))
        return;
    cut_top(flow, 10);
    if (ui_button(ui,
                  box_about(box_middle(cut_top(flow, CONTROL_HEIGHT)), ui_button_width(ui, &remove),
                            CONTROL_HEIGHT),
                  remove))
        app->page.question =
            (Question){SAY("loader.delete_upload_title"), SAY("loader.delete_upload_help"),
                       say("common.delete"), .danger = true, .agreed = delete_upload};
}

// The list, and under it the words of the chosen one.
static void lessons(App *app, Box *flow) {
    Ui *ui = &app->ui;
    const Loader *loader = &app->loader;
    lesson_finder(app, flow);
    if (!loader->lessons)
        ui_text(ui, flow, HELP_STYLE, waiting_words(loader));
    lesson_words(app, flow, loader_lesson(loader), &app->page.loader_note_open);
}

static void lesson_preview(App *app, Box *flow) {
    Box row = cut_top(flow, LESSON_PREVIEW_SIDE);
    preview(app, box_about(box_middle(row), row.height, row.height), CHOSEN_PREVIEW);
    loader_want_previews(&app->loader, (int)((row.height - 2) * app->ui.canvas.density), 0);
    const json_t *lesson = loader_lesson(&app->loader), *terrains = app->loader.terrains;
    int terrain = message_find_named(terrains, message_text(lesson, "terrain"));
    cut_top(flow, 8);
    ui_line(&app->ui, cut_top(flow, 22), centred(BOLD_STYLE(14)),
            terrain < 0
                ? ""
                : SAY("loader.lesson_ground", "terrain",
                      message_text(json_array_get(terrains, terrain), "label"), "size",
                      label("%d", (int)message_number(lesson, "size", 0, MAX_WORLD_SIZE)).text)
                      .text);
    cut_top(flow, 12);
}

static void upload_options(App *app, Box *flow) {
    Ui *ui = &app->ui;
    ImportOptions *options = &app->loader.options;
    if (ui_disclosure(ui, flow, BOLD_STYLE(14), say("loader.upload_options"),
                      &app->page.upload_options)) {
        int encoding = (int)options->encoding;
        const Option encodings[ENCODING_COUNT] = {
            {say("loader.brightness"), say("loader.brightness_help")},
            {"Terrarium", say("loader.terrarium_help")},
            {"Terrain-RGB", say("loader.terrain_rgb_help")},
        };
        ui_choice(ui, cut_top(flow, CONTROL_HEIGHT), say("loader.how_heights_are_stored"),
                  encodings, ENCODING_COUNT, &encoding);
        options->encoding = encoding;
        int missing = (int)options->missing;
        cut_top(flow, 6);
        const Option gaps[MISSING_COUNT] = {
            {say("loader.fill_in"), say("loader.fill_in_help")},
            {say("loader.level_sea"), say("loader.level_sea_help")},
            {say("loader.keep_odd_heights"), say("loader.keep_odd_heights_help")},
        };
        ui_choice(ui, cut_top(flow, CONTROL_HEIGHT), say("loader.missing_data"), gaps,
                  MISSING_COUNT, &missing);
        options->missing = missing;
        ui_checkbox(ui, cut_top(flow, CONTROL_HEIGHT), say("loader.invert"), &options->invert);
    }
    cut_top(flow, 8);
}

static void upload_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Loader *loader = &app->loader;
    ui_heading(ui, flow, say("loader.your_own_landscape"));
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){loader->task == TASK_UPLOAD ? say("loader.uploading")
                                                       : say("loader.upload_heightmap"),
                           "upload", .disabled = loader->task != TASK_NONE}))
        chooser_open(app, say("loader.choose_a_heightmap"), false, loader_dialog_drop);
    cut_top(flow, 8);
    ui_text(ui, flow, HELP_STYLE,
            label("%s %s", say("loader.formats"), say("loader.or_drop_here")).text);
    Box after = *flow;
    cut_left(&after, typeset_width(&ui->canvas, BOLD_STYLE(13), "Heightmapper "));
    ui_link(ui, flow, HELP_STYLE, "Heightmapper", HEIGHTMAP_SITE);
    ui_text(ui, &after, HELP_STYLE, say("loader.heightmapper_help"));
    cut_top(flow, 6);
    upload_options(app, flow);
    const json_t *upload = loader_upload_in_view(loader),
                 *notices = json_object_get(upload, "notices");
    for (size_t i = 0; i < json_array_size(notices); i++) {
        const char *notice = json_string_value(json_array_get(notices, i));
        ui_message(ui, flow, LEVEL_WARNING, label("%s", notice ? notice : "").text);
    }
    if (!message_flag(upload, "could_be_sea"))
        return;
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT), (Button){say("loader.gaps_to_sea")}))
        loader_upload_as_sea(loader);
    cut_top(flow, 12);
}

static void rules_section(Ui *ui, Loader *loader, const Word *presets, Box *flow) {
    Option options[PRESET_COUNT];
    for (int i = 0; i < PRESET_COUNT; i++)
        options[i] = (Option){presets[i].label};
    int preset = (int)loader->preset;
    ui_heading(ui, flow, say("loader.rules_for_students"));
    ui_choice(ui, cut_top(flow, CONTROL_HEIGHT), say("common.rules"), options, PRESET_COUNT,
              &preset);
    loader->preset = preset;
    cut_top(flow, 8);
    ui_about(ui, flow, presets[preset].help);
    cut_top(flow, 12);
    if (loader->from_lesson && preset == PRESET_LESSON)
        ui_message(ui, flow, LEVEL_INFO, say("loader.teacher_steps_help"));
}

static void size_section(Ui *ui, Loader *loader, Box *flow) {
    int size = 0;
    while (MIN_WORLD_SIZE << size < loader->size)
        size++;
    ui_heading(ui, flow, say("loader.size_in_pixels"));
    const Option sizes[] = {
        {"256", say("loader.size_pen")},      {"512", say("loader.size_small")},
        {"1024", say("loader.size_class")},   {"2048", say("loader.size_year_group")},
        {"4096", say("loader.size_largest")},
    };
    ui_choice(ui, cut_top(flow, CONTROL_HEIGHT), say("common.size"), sizes, COUNT_OF(sizes), &size);
    loader->size = MIN_WORLD_SIZE << size;
    cut_top(flow, 8);
    ui_text(ui, flow, HELP_STYLE, sizes[size].help);
    cut_top(flow, 12);
}

static void room_form(Ui *ui, Loader *loader, const Word *presets, Box *flow) {
    if (!loader->from_lesson)
        size_section(ui, loader, flow);
    rules_section(ui, loader, presets, flow);

    Label name = loader_room_name(loader);
    if (ui_field(ui, flow, (TextField){say("loader.room_name"), name.text, MAX_SLUG_LENGTH},
                 loader->title, sizeof loader->title))
        loader_create(loader);
}

static void foot(Ui *ui, Loader *loader, Box box) {
    cut_top(&box, 8);
    if (ui_button(ui, cut_right(&box, FORM_WIDTH),
                  (Button){say("loader.start_simulation"), "play", LOOK_MAIN, .size = 17,
                           .disabled = loader_is_busy(loader) || !loader_choice(loader)}))
        loader_create(loader);
    cut_right(&box, 32);
    Label name = loader_room_name(loader);
    if (loader->trouble.message[0])
        ui_message(ui, &box, LEVEL_ERROR, loader->trouble.message);
    else if (loader->title[0] && strcmp(loader->title, name.text) != 0)
        ui_text(ui, &box, (Style){14, false, INK}, SAY("loader.called", "name", name.text).text);
}

static void loader_dialog(App *app) {
    Ui *ui = &app->ui;
    Dialog dialog = dialog_begin_with_foot(ui, say("common.new_room"), BROAD_DIALOG, 56);
    Box left = dialog.flow, right = cut_right(&left, FORM_WIDTH);
    cut_right(&left, 32);
    int source = app->loader.from_lesson;
    const Option sources[] = {{say("loader.landscape")},
                              {say("common.lesson"), .name = "Start from a lesson"}};
    ui_choice(ui, cut_top(&left, CONTROL_HEIGHT), say("loader.start_from"), sources,
              COUNT_OF(sources), &source);
    app->loader.from_lesson = source;
    cut_top(&left, 10);
    if (source) {
        lessons(app, &left);
        lesson_preview(app, &right);
    } else {
        landscape(app, &left);
        upload_section(app, &right);
    }

    // The form lies at the foot of its column.
    ControlId form = ui_id(ui, "Form");
    float top = right.y = fmaxf(right.y, left.y - ui_recall(ui, form));
    room_form(ui, &app->loader, app_session(app)->mirror.tables.presets, &right);
    ui_keep(ui, form, right.y - top);
    dialog.flow.y = fmaxf(left.y, right.y);
    page_end_dialog(app, &dialog);
    foot(ui, &app->loader, dialog.foot);
    if (app->loader.made.text[0]) {
        app->page.departure = MOVE;
        app->page.room = app->loader.made;
    }
}

void loader_dialog_open(App *app) {
    loader_open(&app->loader, app->network, &app_session(app)->sender.link);
    app->page.dialog = loader_dialog;
}

void loader_dialog_drop(App *app, const char *path) {
    if (!mirror_holds_key(&app_session(app)->mirror)) {
        page_complain(app, &(Error){ERROR_FORBIDDEN, "Only a teacher can upload a heightmap."});
        return;
    }
    if (rooms_dialog_is_open(app)) {
        rooms_upload(&app->rooms, path);
    } else {
        if (app->page.dialog != loader_dialog)
            loader_dialog_open(app);
        loader_upload(&app->loader, path);
    }
    app->page.question.title = (Label){""};
}
