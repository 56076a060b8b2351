// A game's card: the clock, the scoreboard, a player's choices, and the buttons that run the
// rounds.
#include "desktop/page/page.h"
#include "proto/command_form.h"
#include "proto/game_plan.h"

enum { MOST_ROWS = 8 }; // Beyond these, only one's own is shown.

typedef struct {
    App *app;
    Session *session;
    Game *game;
    Player player;
    float size; // Of the lettering, which a projector has larger.
    bool plays, picks;
} Board;

static int lettering(const Board *board, float share) {
    return (int)lroundf(share * board->size);
}

static void enter(const Board *board, int team, int count) {
    Command entry = command_new(CMD_ENTER);
    entry.team = team;
    entry.count = count;
    editor_once(&board->session->editor, entry);
}

static void score_row(const Board *board, Box box, const json_t *row, double most) {
    Ui *ui = &board->app->ui;
    int team = (int)message_number(row, "team", 0, MAX_TEAMS);
    int64_t member = message_whole(row, "member");
    bool is_own = member ? member == board->player.member : team && team == board->player.team;
    bool is_scored = board->game->phase != PHASE_READY;
    Colour colour = 0xff000000U | game_colour(&board->session->mirror, team, member);
    Label name = label("%s", game_name(board->game, row)),
          score = is_scored ? game_score(row, "score") : (Label){""};
    Touch touch = ui_control(ui, box,
                             (Control){name.text, .value = score.text, .on = is_own,
                                       .disabled = !board->picks, .passive = !board->picks});
    if (touch.clicked)
        enter(board, team, ABSENT);
    Box bar = box;
    bar.width *= is_scored ? (float)(message_number(row, "score", 0, most) / most) : 0;
    canvas_fill(&ui->canvas, box, touch.hovered && board->picks ? PALE_SUN : WELL);
    canvas_fill(&ui->canvas, bar, colour_faded(colour, 0.24F));
    if (is_own)
        canvas_plate(&ui->canvas, box, (Plate){1, 0, colour, 2});
    ui_focus_ring(ui, touch, box, 2);
    canvas_fill(&ui->canvas, cut_left(&box, board->size / 2), colour);
    box = box_inset(box, board->size / 2, 0);
    Style bold = NAME_STYLE(lettering(board, 1)),
          number = {lettering(board, 1), true, INK, ALIGN_RIGHT};
    typeset_line(&ui->canvas, cut_right(&box, typeset_width(&ui->canvas, number, score.text) + 2),
                 number, score.text);
    typeset_line(&ui->canvas,
                 cut_left(&box, fminf(typeset_width(&ui->canvas, bold, name.text) + 6, box.width)),
                 bold, name.text);
    typeset_line(&ui->canvas, box, (Style){lettering(board, 0.85F), false, SOFT_INK},
                 game_detail(board->game, row).text);
}

static void scores(const Board *board, Box *flow) {
    const json_t *rows = json_object_get(board->game->board, "scores"), *row;
    double most = message_number(board->game->board, "target", 0, 1e15);
    most = most > 0 ? most : message_number(json_array_get(rows, 0), "score", 1, 1e15);
    Box line = {0};
    size_t place;
    json_array_foreach (rows, place, row) {
        if (place >= (message_whole(row, "team") ? MAX_TEAMS : MOST_ROWS) &&
            !(board->player.member && message_whole(row, "member") == board->player.member))
            continue;
        score_row(board,
                  board->picks ? ui_grid_cell(flow, &line, (int)place, 2, 28)
                               : cut_top(flow, 1.6F * board->size),
                  row, most);
        cut_top(flow, board->picks ? 0 : 3);
    }
    cut_top(flow, 4);
}

static void entry(const Board *board, Box *flow) {
    Ui *ui = &board->app->ui;
    const json_t *plan = game_plan(board->game);
    Player player = board->player;
    int most = CLAMP(game_plan_number(plan, "most"), 1, MAX_ENTRY),
        *dragged = &board->app->page.entry;
    bool is_ready = board->game->phase == PHASE_READY;
    double count = *dragged ? *dragged : player.entry ? player.entry : divide_up(most, 4);
    if (most > 1 && is_ready &&
        ui_slider(ui, flow, (Range){say("game.count"), "", 1, most, 1}, &count, 0))
        *dragged = (int)count;
    if (*dragged && !ui->active) { // It has been let go.
        enter(board, ABSENT, *dragged);
        *dragged = 0;
    }
    bool is_out = board->game->phase == PHASE_PLAYING &&
                  (!player.entry || (game_plan_steers(plan) && !player.animal &&
                                     !board->session->steering.loss.text[0]));
    Label reason = rules_against(&board->session->mirror, 0);
    if (!is_out &&
        !(is_ready && !player.entry && mirror_is_teacher(&board->session->mirror) && !board->picks))
        return;
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){say("game.join"), .reason = reason.text}))
        enter(board, ABSENT, ABSENT);
    cut_top(flow, 6);
}

static void round_buttons(const Board *board, Box *flow) {
    Ui *ui = &board->app->ui;
    Game *game = board->game;
    const json_t *setups = json_object_get(game_plan(game), "setups");
    int count = (int)MIN(json_array_size(setups), MAX_SETUPS),
        current = (int)message_number(game->board, "setup", 1, MAX_SETUPS);
    int chosen = (game->next_setup ? game->next_setup : current) - 1;
    Option options[MAX_SETUPS];
    for (int i = 0; i < count; i++)
        options[i] = (Option){message_text(json_array_get(setups, (size_t)i), "name")};
    if (count > 1 && game->phase != PHASE_PLAYING &&
        ui_choice_grid(ui, flow, say("game.setup"), options, count, 2, 30, &chosen))
        game->next_setup = chosen + 1;
    bool starts = game->phase == PHASE_READY && chosen + 1 == current;
    Label reason = rules_against(&board->session->mirror, DOING(ACTION_TIME));
    cut_top(flow, 4);
    if (!ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                   (Button){say(starts ? "game.start" : "game.again"), starts ? "play" : "reset",
                            game->phase == PHASE_PLAYING ? LOOK_PLAIN : LOOK_MAIN,
                            .disabled = message_whole(game->board, "countdown") > 0,
                            .reason = reason.text}))
        return;
    Command command = command_new(starts ? CMD_START_ROUND : CMD_AGAIN);
    command.setup = chosen + 1;
    if (board->session->mirror.playhead.review)
        sender_send(&board->session->sender, command_new(CMD_LIVE));
    sender_send(&board->session->sender, command);
    game->next_setup = 0;
}

static void rounds(const Board *board, Box *flow) {
    Ui *ui = &board->app->ui;
    const json_t *list = json_object_get(board->game->board, "rounds"), *round;
    if (json_array_size(list) == 0 || board->game->phase == PHASE_PLAYING ||
        !ui_disclosure(ui, flow, BOLD_STYLE(lettering(board, 1)), say("game.rounds"),
                       &board->app->page.rounds_open))
        return;
    Style plain = {lettering(board, 0.9F), false, INK, .foreign = true};
    size_t i;
    json_array_foreach (list, i, round) {
        ui_text(ui, flow, NAME_STYLE(plain.size), game_title(board->game, round).text);
        ui_text(ui, flow, plain, game_result(board->game, round).text);
        if (json_array_size(json_object_get(round, "scores")) > 1)
            ui_text(ui, flow, plain,
                    SAY("game.total", "total", game_score(round, "total").text).text);
        cut_top(flow, 4);
    }
}

float game_card(App *app, Box room) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Game *game = &session->game;
    const Mirror *mirror = &session->mirror;
    Board board = {app,
                   session,
                   game,
                   mirror_player(mirror),
                   app->page.projector ? CLAMP(floorf(room.width / 20), 14, 32) : 14,
                   mirror_may_edit(mirror) && !app->page.projector};
    board.picks =
        board.plays && game->phase == PHASE_READY && game_plan_count(game_plan(game), "teams") > 0;
    Card card = card_begin(ui, say("game.title"), room, 0, 10, CARD_PLATE);
    Box top = cut_top(&card.flow, 2 * board.size);
    ui_line(ui, cut_right(&top, 4.4F * board.size),
            (Style){lettering(&board, 1.6F), true, INK, ALIGN_RIGHT}, game_clock(game).text);
    ui_line(ui, top, NAME_STYLE(lettering(&board, 1.1F)), game_title(game, game->board).text);
    Scroll body = card_scroll_begin(ui, &card, room);
    Style status = game->phase == PHASE_OVER
                       ? (Style){lettering(&board, 1.15F), true, DEEP_GREEN, .foreign = true}
                       : (Style){lettering(&board, 0.9F), false, SOFT_INK};
    Label words = board.picks && !board.player.team && !mirror_is_teacher(mirror)
                      ? SAY("game.pick_team")
                      : game_status(game);
    if (words.text[0])
        ui_text(ui, &body.flow, status, words.text);
    cut_top(&body.flow, 4);
    scores(&board, &body.flow);
    if (board.plays)
        entry(&board, &body.flow);
    if (mirror_may_edit(mirror) && rules_grant(mirror, DOING(ACTION_TIME)))
        round_buttons(&board, &body.flow);
    else if (game->phase == PHASE_READY)
        ui_reason(ui, &body.flow, say("game.waiting"));
    rounds(&board, &body.flow);
    card_scroll_end(ui, &card, &body);
    return card.box.height;
}

void game_countdown(App *app, Box view) {
    int count = (int)message_number(app_session(app)->game.board, "countdown", 0, 9);
    if (count == 0)
        return;
    Box box = box_about((Point){box_middle(view).x, view.y + 90}, 100, 100);
    canvas_plate(&app->ui.canvas, box, (Plate){50, colour_faded(INK, 0.85F)});
    ui_line(&app->ui, box, (Style){60, true, WHITE, ALIGN_MIDDLE}, label_count(count).text);
}
