// The bar under the map: rewind, play, step, the scrubber, and the ways into the history.
#include "desktop/page/page.h"

#include "core/sentences.h"

#define TRACK_HEIGHT 8.0F
#define LANE_HEIGHT 7.0F

enum { MOST_LANES = 3 }; // The history dialog lists them all.

// The scrubber's ticks along its length, which take in every branch.
typedef struct {
    Box box;
    int64_t start, end;
} Axis;

static float axis_x(const Axis *axis, int64_t tick) {
    double share = (double)(tick - axis->start) / (double)(axis->end - axis->start);
    return axis->box.x + KNOB_SIZE / 2 + (float)share * (axis->box.width - KNOB_SIZE);
}

static Axis axis_of(const Mirror *mirror, Box box) {
    Axis axis = {box, mirror->playhead.tick, mirror->playhead.head};
    for (int i = 0; i < mirror->lineage.branch_count; i++) {
        axis.start = MIN(axis.start, mirror->lineage.branches[i].first);
        axis.end = MAX(axis.end, mirror->lineage.branches[i].head);
    }
    axis.end = MAX(axis.end, axis.start + 1);
    return axis;
}

// With round ends that do not depend on its length, which changes in every frame.
static void draw_bar(Ui *ui, float from, float to, float middle, float height, Colour colour) {
    from = roundf(from);
    to = fmaxf(roundf(to), from + height);
    Box bar = {from, middle - height / 2, to - from, height};
    canvas_plate(&ui->canvas, (Box){from, bar.y, height, height}, (Plate){height, colour});
    canvas_plate(&ui->canvas, (Box){to - height, bar.y, height, height}, (Plate){height, colour});
    canvas_fill(&ui->canvas, box_inset(bar, height / 2, 0), colour);
}

// Another branch, as a line that drops from the track where it parts.
static void lane(Ui *ui, Session *session, const Axis *axis, const Branch *branch, int index) {
    int64_t from =
        lineage_parting(&session->mirror.lineage, session->mirror.playhead.branch, branch);
    float x = roundf(axis_x(axis, from)), middle = roundf(box_middle(axis->box).y);
    Box box = {x, middle + 8 + (float)index * LANE_HEIGHT,
               fmaxf(axis_x(axis, branch->head) - x, 14), LANE_HEIGHT};
    Label name = SAY("playback.review_branch", "branch", label_branch(branch).text);
    ui->scope = (ControlId)branch->id;
    Touch touch = ui_control(ui, box, (Control){name.text, name.text});
    ui->scope = 0;
    Colour colour = touch.hovered ? VIOLET : 0xff9c8b62;
    Box bend = {x, middle - 12, 24, box.y + 6 - middle + 12};
    Box clip = canvas_narrow(&ui->canvas, (Box){x, middle, 12, bend.height});
    canvas_plate(&ui->canvas, bend, (Plate){12, 0, colour, 3});
    canvas_clip(&ui->canvas, clip);
    canvas_fill(&ui->canvas, (Box){x + 12, box.y + 3, box.width - 12, 3}, colour);
    ui_focus_ring(ui, touch, box, 2);
    if (touch.clicked)
        playback_review(&session->playback, (Moment){branch->id, from, ABSENT});
}

static void flag(Ui *ui, Session *session, const Axis *axis, const Bookmark *bookmark) {
    Box box =
        box_about((Point){axis_x(axis, bookmark->tick), box_middle(axis->box).y - 17}, 21, 21);
    Label name = SAY("playback.go_to_bookmark", "bookmark", label_bookmark(bookmark).text, "time",
                     label_clock(bookmark->tick).text);
    ui->scope = (ControlId)bookmark->id;
    Touch touch = ui_control(ui, box, (Control){name.text, name.text});
    ui->scope = 0;
    canvas_icon(&ui->canvas, "bookmark", box, 17, RED);
    ui_focus_ring(ui, touch, box_inset(box, 2, 2), 2);
    if (touch.clicked)
        playback_go_to(&session->playback,
                       (Moment){session->mirror.playhead.branch, bookmark->tick, bookmark->seq});
}

static void scrubber(Ui *ui, Session *session, Box box) {
    const Playhead *at = &session->mirror.playhead;
    const Lineage *lineage = &session->mirror.lineage;
    Axis axis = axis_of(&session->mirror, box);
    double tick = (double)playback_tick(&session->playback);
    Touch touch;
    if (ui_drag(ui, box_about(box_middle(box), box.width, 32),
                (Range){say("playback.playhead"), "", (double)axis.start, (double)axis.end, 1},
                TICKS_PER_SECOND, &tick, &touch))
        playback_scrub(&session->playback, (int64_t)tick);

    for (int i = lineage->branch_count - 1, lanes = 0; i >= 0 && lanes < MOST_LANES; i--)
        if (lineage->branches[i].id != at->branch)
            lane(ui, session, &axis, &lineage->branches[i], lanes++);
    float first = axis_x(&axis, mirror_start(&session->mirror).tick),
          knob = axis_x(&axis, playback_tick(&session->playback));
    float middle = roundf(box_middle(box).y);
    draw_bar(ui, first, axis_x(&axis, at->head), middle, TRACK_HEIGHT, LINE);
    draw_bar(ui, first, knob, middle, TRACK_HEIGHT,
             at->review ? VIOLET
             : at->past ? DEEP_AMBER
                        : GREEN);
    for (int i = 0; i < lineage->bookmark_count; i++)
        if (lineage_leads_through(lineage, at->branch, &lineage->bookmarks[i]))
            flag(ui, session, &axis, &lineage->bookmarks[i]);
    ui_knob(ui, (Point){knob, middle}, touch);
}

static void speed_button(Ui *ui, Session *session, Box *row, int speed, const char *icon,
                         const char *name) {
    bool running = !session->mirror.playhead.paused && session->mirror.playhead.speed == speed;
    if (ui_button_left(ui, row,
                       (Button){name, icon, LOOK_BARE, .on = running,
                                .disabled = !playback_can_play(&session->playback, speed)}))
        playback_play(&session->playback, running ? 1 : speed);
}

static void step_button(Ui *ui, Session *session, Box *row, int ticks, const char *icon,
                        const char *name) {
    if (ui_button_left(ui, row,
                       (Button){name, icon, LOOK_BARE,
                                .disabled = !playback_can_play(&session->playback, ticks)}))
        playback_step(&session->playback, ticks);
}

static void playback_buttons(Ui *ui, Session *session, Box *row) {
    bool paused = session->mirror.playhead.paused;
    bool stuck =
        paused && !session->mirror.playhead.review && !playback_can_play(&session->playback, 1);
    speed_button(ui, session, row, -4, "rewind-fast", say("playback.rewind_x4"));
    speed_button(ui, session, row, -1, "rewind", say("playback.rewind"));
    step_button(ui, session, row, -1, "step-back", say("playback.step_back"));
    Box middle = box_about(box_middle(cut_left(row, 56)), 46, 46);
    if (ui_button(ui, middle,
                  (Button){paused ? say("playback.play") : say("playback.pause"),
                           paused ? "play" : "pause", LOOK_MAIN, "Play or pause", .on = !paused,
                           .disabled = stuck, .round = true}))
        playback_pause_or_play(&session->playback);
    cut_left(row, 3);
    step_button(ui, session, row, 1, "step-forward", say("playback.step_forward"));
    speed_button(ui, session, row, 2, "forward", say("playback.forward_x2"));
    speed_button(ui, session, row, 4, "forward-fast", say("playback.forward_x4"));
}

// Its room depends on how many digits there are, and not on which, so the scrubber holds still.
static void show_time(Ui *ui, const Playhead *at, bool shared, Box *row) {
    Label end = label("/ %s", label_clock(at->head).text);
    Box box = cut_left(row, 19 * (float)strlen(end.text) - 9);
    Style small = {13, false, SOFT_INK, ALIGN_RIGHT};
    if (!shared) {
        box = box_inset(box, 0, 12);
        ui_line(ui, cut_bottom(&box, 14), (Style){11, true, VIOLET, ALIGN_RIGHT},
                say("playback.your_view_only"));
    }
    Box after = cut_right(&box, typeset_width(&ui->canvas, small, end.text) + 4);
    after.y += 2;
    ui_line(ui, box, (Style){18, true, INK, ALIGN_RIGHT}, label_clock(at->tick).text);
    ui_line(ui, after, small, end.text);
}

static void live_button(Ui *ui, Session *session, Box box) {
    const Playhead *at = &session->mirror.playhead;
    bool live = !at->past && !at->review, running = live && !at->paused;
    bool idle = running || (live && !rules_keep_time(&session->mirror));
    const char *text = !live        ? say("playback.go_live")
                       : at->paused ? say("playback.paused")
                                    : say("playback.live");
    Touch touch = ui_control(ui, box, (Control){text, .disabled = idle});
    if (!idle)
        canvas_plate(&ui->canvas, box, (Plate){20, touch.hovered ? WELL : WHITE, LINE});
    ui_focus_ring(ui, touch, box, 20);
    Style style = {14, true, running ? RED : INK};
    box = box_about(box_middle(box), 20 + typeset_width(&ui->canvas, style, text), box.height);
    canvas_plate(&ui->canvas, (Box){roundf(box.x), box_middle(box).y - 7, 14, 14},
                 (Plate){7, running ? RED : 0, style.colour, 2});
    cut_left(&box, 20);
    typeset_line(&ui->canvas, box, style, text);
    if (touch.clicked)
        playback_go_live(&session->playback);
}

void media_bar(App *app, Box box) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    bool editor = mirror_may_edit(&session->mirror),
         marks = !rules_against(&session->mirror, 0).text[0];
    canvas_fill(&ui->canvas, cut_top(&box, 1), LINE);
    canvas_fill(&ui->canvas, box, PAPER);
    Box row = box_inset(box, 14, 0);
    playback_buttons(ui, session, &row);
    show_time(ui, &session->mirror.playhead, rules_keep_time(&session->mirror), &row);
    Box extras = cut_right(&row, 93 + (float)(1 + editor + marks) * (CONTROL_HEIGHT + 3) - 3);
    scrubber(ui, session, box_inset(row, 16, 0));

    live_button(ui, session, box_about(box_middle(cut_left(&extras, 86)), 86, 32));
    cut_left(&extras, 7);
    if (editor && ui_button_left(ui, &extras,
                                 (Button){say("playback.review_privately"), "eye", LOOK_BARE,
                                          .on = session->mirror.playhead.review}))
        playback_freeze_or_resume(&session->playback);
    if (marks && ui_button_left(ui, &extras,
                                (Button){say("playback.add_a_bookmark"), "bookmark", LOOK_BARE}))
        ask_bookmark_name(app);
    if (ui_button_left(ui, &extras,
                       (Button){say("common.branches_and_bookmarks"), "branch", LOOK_BARE}))
        app->page.dialog = history_dialog;
}
