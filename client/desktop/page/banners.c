// What is said above the map: that this is the past, that the link is down, the teacher's message,
// a freeze, an idle room and a heavy world. Only passing notices lie over it.
#include "desktop/page/page.h"

#include "core/sentences.h"

#define BANNER_HEIGHT 40.0F
#define NOTICE_WIDTH 520.0F
#define ANNOUNCEMENT_WIDTH 640.0F
#define SLOW_PACE 0.9F
#define FRAME_WIDTH 5.0F

typedef struct {
    Colour colour;
    const char *icon, *title, *text;
    const char *actions[2];
} Banner;

// Returns the action that was chosen, counting from 1, or else 0.
static int banner(Ui *ui, Box *flow, Banner look) {
    Canvas *canvas = &ui->canvas;
    Style plain = {14, false, look.colour == AMBER ? INK : PURE_WHITE},
          bold = {14, true, plain.colour};
    float title = typeset_width(canvas, bold, look.title) + (look.title[0] ? 4 : 0), buttons = 0;
    for (int i = 0; i < 2 && look.actions[i]; i++)
        buttons += ui_button_width(ui, &(Button){look.actions[i]}) + 6;
    float width = fminf(ceilf(40 + title + typeset_width(canvas, plain, look.text) + 12 + buttons),
                        flow->width);
    Box box = box_about(box_middle(cut_top(flow, BANNER_HEIGHT)), width, BANNER_HEIGHT);
    box.x = roundf(box.x);
    cut_top(flow, 6);
    canvas_plate(canvas, box, (Plate){14, look.colour, .lift = 5});
    ui_block(ui, box);

    box = box_inset(box, 0, 4);
    canvas_icon(canvas, look.icon, cut_left(&box, 44), 20, plain.colour);
    box.x -= 4;
    box.width += 5;
    Box row = cut_right(&box, buttons);
    ui_line(ui, cut_left(&box, title), bold, look.title);
    ui_line(ui, box, plain, look.text);
    int chosen = 0;
    for (int i = 0; i < 2 && look.actions[i]; i++)
        if (ui_button_left(ui, &row, (Button){look.actions[i]}))
            chosen = i + 1;
    return chosen;
}

static void draw_frame(Ui *ui, Box box, Colour colour) {
    canvas_fill(&ui->canvas, cut_top(&box, FRAME_WIDTH), colour);
    canvas_fill(&ui->canvas, cut_bottom(&box, FRAME_WIDTH), colour);
    canvas_fill(&ui->canvas, cut_left(&box, FRAME_WIDTH), colour);
    canvas_fill(&ui->canvas, cut_right(&box, FRAME_WIDTH), colour);
}

static void time_banner(Ui *ui, Session *session, Box *flow) {
    bool editor = rules_keep_time(&session->mirror);
    if (session->mirror.playhead.review) {
        const char *back = say("banner.back_to_the_room");
        int chosen = banner(
            ui, flow,
            (Banner){VIOLET,
                     "eye",
                     say("banner.review"),
                     say("banner.review_help"),
                     {editor ? say("banner.bring_the_room_here") : back, editor ? back : NULL}});
        if (chosen == 1 && editor)
            playback_move_room(&session->playback, mirror_moment(&session->mirror));
        else if (chosen)
            playback_go_live(&session->playback);
        return;
    }
    Label text = SAY("banner.moved", "name",
                     mirror_moved_by_me(&session->mirror) ? say("common.you")
                                                          : mirror_mover(&session->mirror));
    if (banner(ui, flow,
               (Banner){AMBER,
                        "review",
                        say("banner.past"),
                        text.text,
                        {editor ? say("banner.back_to_the_present") : NULL}}))
        playback_go_live(&session->playback);
}

// It may take much of a small window, so a student can fold it away, and open it again.
static void announcement(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    bool *folded = &session->mirror.classroom.folded;
    const char *text = *folded ? "" : session->mirror.classroom.announcement;
    Button button = *folded ? (Button){say("banner.show_the_message"), "message", LOOK_BARE}
                    : mirror_is_teacher(&session->mirror)
                        ? (Button){say("banner.take_down")}
                        : (Button){say("banner.hide_the_message"), "close", LOOK_BARE};
    Style style = NAME_STYLE(app->page.projector ? CLAMP((int)ui->window.width / 50, 16, 34) : 16);
    float before = *folded ? 4 : 42, after = ui_button_width(ui, &button) + (*folded ? 4 : 16);
    float width = fminf(ceilf(typeset_width(&ui->canvas, style, text)),
                        fminf(ANNOUNCEMENT_WIDTH, flow->width) - before - after);
    float height = typeset_height(&ui->canvas, width, style, text);
    Box box = cut_top(flow, fmaxf(height + 12, CONTROL_HEIGHT + 8));
    box = box_about(box_middle(box), width + before + after, box.height);
    box.x = roundf(box.x);
    cut_top(flow, 6);
    canvas_plate(&ui->canvas, box, (Plate){14, PALE_SUN, INK, 1.5F, 5});
    ui_block(ui, box);
    if (!*folded)
        canvas_icon(&ui->canvas, "message", (Box){box.x + 12, box.y, 20, box.height}, 20, INK);
    ui_text(ui, &(Box){box.x + before, box_middle(box).y - height / 2, width}, style, text);
    cut_right(&box, 4);
    if (!ui_button_right(ui, &box, button))
        return;
    if (button.icon)
        *folded = !*folded;
    else
        teaching_announce(&session->teaching, "");
}

static void class_banners(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const Person *me = mirror_me(&session->mirror);
    if (session->mirror.classroom.announcement[0])
        announcement(app, flow);
    if (me && me->muted)
        banner(ui, flow, (Banner){INK, "mute", say("common.muted"), say("banner.look_around")});
    else if (session->mirror.classroom.policy.frozen)
        banner(ui, flow,
               (Banner){FROST, "freeze", say("banner.frozen"), say("banner.frozen_help")});
    bool may_resume = mirror_may_edit(&session->mirror) && !session->mirror.playhead.review;
    if (session->mirror.classroom.idle &&
        banner(ui, flow,
               (Banner){INK,
                        "pause",
                        say("banner.idle"),
                        say("banner.idle_reason"),
                        {may_resume ? say("banner.resume") : NULL}}))
        playback_resume(&session->playback);
    const char *leader = classroom_name(&session->mirror.classroom, session->presence.leader);
    if (session->presence.leader && banner(ui, flow,
                                           (Banner){INK,
                                                    "follow",
                                                    "",
                                                    SAY("banner.following", "name", leader).text,
                                                    {say("banner.stop")}}))
        presence_follow(&session->presence, 0);
}

// Takes its room off the bottom of the box. Returns whether it was dismissed.
static bool notice(Ui *ui, Box *room, const Notice *it) {
    Style style = {14, false, PURE_WHITE};
    float before = it->level == LEVEL_INFO ? 12 : 40, after = CONTROL_HEIGHT + 13;
    float width = fminf(ceilf(typeset_width(&ui->canvas, style, it->message.text)),
                        fminf(NOTICE_WIDTH, room->width) - before - after);
    float height = typeset_height(&ui->canvas, width, style, it->message.text);
    Box box = cut_bottom(room, fmaxf(height + 12, CONTROL_HEIGHT + 8));
    box = (Box){roundf(box_middle(box).x - (width + before + after) / 2), box.y,
                width + before + after, box.height};
    cut_bottom(room, 6);
    canvas_plate(&ui->canvas, box, (Plate){14, it->level == LEVEL_ERROR ? RED : INK, .lift = 5});
    ui_block(ui, box);

    if (it->level != LEVEL_INFO)
        canvas_icon(&ui->canvas, "warning", (Box){box.x + 12, box.y, 20, box.height}, 20,
                    PURE_WHITE);
    ui_text(ui, &(Box){box.x + before, box_middle(box).y - height / 2, width}, style,
            it->message.text);
    cut_right(&box, 5);
    ui->scope = ui_id(ui, it->message.text);
    bool dismissed = ui_button_right(
        ui, &box, (Button){say("banner.dismiss"), "close", LOOK_BARE, .ink = PURE_WHITE});
    ui->scope = 0;
    return dismissed;
}

static void sample_note(Ui *ui, const Camera *camera, Box *room) {
    const char *text = camera->level == camera->level_count - 1 ? say("banner.sample_crowded")
                                                                : say("banner.sample_far");
    Style style = centred(HELP_STYLE);
    Box box = box_about(box_middle(cut_bottom(room, 24)),
                        ceilf(typeset_width(&ui->canvas, style, text)) + 24, 24);
    box.x = roundf(box.x);
    canvas_plate(&ui->canvas, box, (Plate){12, PAPER});
    ui_line(ui, box, style, text);
}

float banners(App *app, Box strip) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const Playhead *at = &session->mirror.playhead;
    Box flow = strip;
    if (!sender_is_online(&session->sender))
        banner(ui, &flow,
               (Banner){RED, "warning", say("banner.connection_lost"), say("banner.reconnecting")});
    class_banners(app, &flow);
    if (at->review || at->past)
        time_banner(ui, session, &flow);
    if (at->pace < SLOW_PACE && !at->paused)
        banner(ui, &flow,
               (Banner){INK, "warning", "",
                        SAY("banner.heavy", "share",
                            label("%.0f%%", fmaxf(roundf(at->pace * 20) * 5, 1)).text)
                            .text});
    return flow.y - strip.y;
}

void veil_and_notices(App *app, Box stage, Box view) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const Playhead *at = &session->mirror.playhead;
    if (!sender_is_online(&session->sender))
        canvas_fill(&ui->canvas, view, colour_faded(PARCHMENT, 0.5F));
    else if (at->review || at->past)
        draw_frame(ui, stage, at->review ? VIOLET : AMBER);
    Box flow = box_inset(view, 10, 10);
    if (session->viewport.sampled)
        sample_note(ui, &session->camera, &flow);
    cut_bottom(&flow, 14);
    for (int i = session->sender.notices.count - 1; i >= 0; i--)
        if (notice(ui, &flow, &session->sender.notices.shown[i]))
            notices_dismiss(&session->sender.notices, i);
}
