// What the user sees before a room: a meadow, and a card that asks where to go.
#include "common/memory.h"
#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"
#include "desktop/ui/frames.h"

#define CARD_WIDTH 380.0F
#define RECENT_WIDTH 340.0F
#define PARADE_HEIGHT 76.0F
#define BUTTON_HEIGHT 44.0F

// Hills in contour bands, under a clear sky.
static void draw_meadow(Ui *ui) {
    static const struct {
        float x, across, up; // As shares of the window.
        const char *colour;
    } hills[] = {{0.18F, 0.6F, 0.64F, "#cfe39a"},
                 {0.8F, 0.8F, 0.54F, "#adcd85"},
                 {0, 0.65F, 0.44F, "#8bb770"},
                 {0.95F, 0.7F, 0.32F, "#6ba15c"},
                 {0.25F, 0.9F, 0.22F, "#4f8a4b"}};
    float width = ui->window.width, height = ui->window.height;
    Buffer shapes = {0};
    buffer_printf(&shapes,
                  "<defs><linearGradient id=\"sky\" gradientUnits=\"userSpaceOnUse\" x1=\"0\" "
                  "y1=\"0\" x2=\"0\" y2=\"%f\">"
                  "<stop offset=\"0\" stop-color=\"#a9dcf0\"/><stop offset=\"1\" "
                  "stop-color=\"#eef8f1\"/></linearGradient></defs>"
                  "<rect width=\"%f\" height=\"%f\" fill=\"url(#sky)\"/><circle cx=\"%f\" "
                  "cy=\"%f\" r=\"54\" fill=\"#ffe788\"/>",
                  0.6 * height, width + 1, height + 1, 0.84 * width, 0.17 * height);
    for (size_t i = 0; i < COUNT_OF(hills); i++)
        buffer_printf(&shapes, "<ellipse cx=\"%f\" cy=\"%f\" rx=\"%f\" ry=\"%f\" fill=\"%s\"/>",
                      hills[i].x * width, 1.04 * height, hills[i].across * width,
                      hills[i].up * height, hills[i].colour);
    canvas_backdrop(&ui->canvas, ui->window, buffer_text(&shapes));
    buffer_free(&shapes);
}

// They walk along the top of the card.
static void draw_parade(Ui *ui, Box card) {
    static const struct {
        const char *art;
        float side, lift;
    } animals[] = {{"animals/elephant-1", 80, -8}, {"animals/flamingo-1", 53, -5},
                   {"animals/sheep-1", 53, -5},    {"animals/fox-1", 53, -5},
                   {"animals/penguin-1", 53, -5},  {"animals/swallow-0", 53, 36}};
    float x = card.x + 14;
    for (size_t i = 0; i < COUNT_OF(animals); i++) {
        float side = animals[i].side;
        canvas_art(&ui->canvas, animals[i].art,
                   (Box){x, card.y - side - animals[i].lift, side, side}, side);
        x += side + 1;
    }
}

static void join_form(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Lobby *lobby = &app->lobby;
    char *nickname = lobby->nickname;
    ui_text(ui, flow, centred(HELP_STYLE), say("join.tagline"));
    cut_top(flow, 12);
    bool join = ui_field(
        ui, flow,
        (TextField){say("common.nickname"), .most = MAX_NAME_LENGTH, .first = !nickname[0]},
        nickname, NAME_BYTES);
    join |= ui_field(
        ui, flow,
        (TextField){say("join.address_or_link"), "192.168.1.20:8080", LINK_BYTES, .first = true},
        app->address, sizeof app->address);
    join |= ui_field(ui, flow,
                     (TextField){say("common.join_code"), .most = MAX_KEY_LENGTH, .code = true},
                     app->code, sizeof app->code);
    ui_message(ui, flow, LEVEL_ERROR, lobby->trouble.message);
    if (lobby->was_known) {
        if (ui_button(ui, cut_top(flow, BUTTON_HEIGHT),
                      (Button){say("join.i_am_someone_else"), .size = 16}))
            lobby_forget(lobby);
        cut_top(flow, 10);
    }

    join |= ui_button(ui, cut_top(flow, BUTTON_HEIGHT),
                      (Button){say("common.join"), .look = LOOK_MAIN, .size = 16});
    cut_top(flow, 10);
    Box row = cut_top(flow, BUTTON_HEIGHT);
    if (ui_button(ui, cut_left(&row, 140), (Button){say("join.just_watch"), .size = 16}))
        lobby_join(lobby, label("%.*s", (int)strcspn(app->address, "#"), app->address).text, "");
    cut_left(&row, 10);
    if (ui_button(ui, row, (Button){say("join.play_my_own"), .size = 16}))
        lobby_play_alone(lobby);

    if (join && app->address[0] && !app->code[0] && !strchr(app->address, '#'))
        error_set(&lobby->trouble, ERROR_INVALID, "Type the join code, or choose Just watch.");
    else if (join)
        lobby_join(lobby, app->address, app->code);
}

static void waiting(App *app, Box *flow) {
    Ui *ui = &app->ui;
    ui_text(ui, flow, centred(BODY_STYLE), say("join.opening_the_room"));
    cut_top(flow, 12);
    if (ui_button(ui, cut_top(flow, BUTTON_HEIGHT), (Button){say("common.cancel"), .size = 16}) ||
        ui_take_key(ui, SDLK_ESCAPE))
        lobby_leave(&app->lobby, false);
}

static void recent_rooms(App *app, Box room) {
    Ui *ui = &app->ui;
    const Preferences *preferences = &app->lobby.preferences;
    Card card = card_begin(ui, "Recent", room, 0, 16, CARD_PLATE);
    ui_heading(ui, &card.flow, say("join.recent"));
    for (int i = 0; i < preferences->recent_count; i++) {
        Recent recent = preferences->recent[i]; // Opening it reads the list afresh.
        const Link *link = &recent.link;
        Label role =
            label("%s", translate(vocabulary_word(&role_words, preferences_role(link))->label));
        char server[LINK_BYTES];
        link_root(link, server);
        ListRow row = list_row_begin(ui, &card.flow, NULL, label("%d", i).text);
        if (ui_button_right(ui, &row.room,
                            (Button){say("common.open"),
                                     .name = SAY("join.open_named", "name", link->room).text})) {
            if (recent.nickname[0])
                TEXT_COPY(app->lobby.nickname, recent.nickname);
            lobby_open(&app->lobby, link);
        }
        list_row_end(ui, &row, label("%s · %s", link->room, strstr(server, "//") + 2).text,
                     recent.nickname[0] ? label("%s · %s", role.text, recent.nickname).text
                                        : role.text);
    }
    card.flow.y -= 6;
    card_end(ui, &card);
}

void start_page(App *app) {
    Ui *ui = &app->ui;
    draw_meadow(ui);
    bool busy = lobby_is_busy(&app->lobby),
         recent = !busy && app->lobby.preferences.recent_count > 0;
    Scroll scroll = scroll_begin(ui, "Start", ui->window, (Point){0, 12});
    float width = CARD_WIDTH + (recent ? 16 + RECENT_WIDTH : 0);
    Box room = {
        roundf((ui->window.width - width) / 2), scroll.flow.y + PARADE_HEIGHT, width,
        fmaxf(scroll.flow.height - PARADE_HEIGHT - 30, ui_recall(ui, ui_id(ui, "Join card")))};

    Card card = card_begin(ui, "Join card", cut_left(&room, CARD_WIDTH), 0.5F, 28, CARD_PLATE);
    draw_parade(ui, card.box);
    card.flow.y -= 4;
    ui_line(ui, cut_top(&card.flow, 44), centred(BOLD_STYLE(36)), "HerdSim");
    (busy ? waiting : join_form)(app, &card.flow);
    card_end(ui, &card);

    if (recent)
        recent_rooms(app, (Box){room.x + 16, card.box.y, RECENT_WIDTH});
    scroll.flow.y =
        card.box.y + fmaxf(card.box.height, recent ? ui_recall(ui, ui_id(ui, "Recent")) : 0);
    scroll_end(ui, &scroll);
    Box corner = box_inset(ui->window, 12, 12), row = cut_top(&corner, CONTROL_HEIGHT);
    if (ui_button_right(ui, &row, (Button){say("language.and_text_size"), "language"}))
        app->page.dialog = language_dialog;
    if (app->page.dialog)
        app->page.dialog(app);
}
