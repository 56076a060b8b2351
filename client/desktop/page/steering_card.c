// The card of one who is an animal, or has just lost one.
#include "desktop/page/page.h"
#include "proto/command_form.h"
#include "proto/game_plan.h"

static void loss(Ui *ui, Box *flow, Session *session) {
    Steering *steering = &session->steering;
    ui_paragraphs(ui, flow, BOLD_STYLE(14), steering->loss.text);
    Box row = cut_top(flow, CONTROL_HEIGHT), close = cut_right(&row, 30);
    cut_right(&row, 4);
    if (ui_button(ui, row, (Button){say("steering.another"), .look = LOOK_MAIN, .size = 13})) {
        if (game_plan_steers(game_plan(&session->game)))
            editor_once(&session->editor, command_new(CMD_ENTER));
        else
            steering_take_any(steering, steering->species);
    }
    if (ui_button(ui, close, (Button){say("common.close"), "close", LOOK_BARE}))
        steering->loss = (Label){""};
}

// How it is getting on, in as many short sentences as apply.
static void condition(Ui *ui, Box *flow, Session *session, const Inspection *found) {
    const Settings *settings = &mirror_scene(&session->mirror)->settings;
    const float *params = settings->params[found->species];
    const Pose *pose = steering_pose(&session->steering);
    if (settings->disease.on && pose && pose->health != HEALTH_WELL)
        ui_text(ui, flow, BOLD_STYLE(14),
                say(pose->health == HEALTH_SICK ? "steering.sick" : "steering.immune"));
    if (settings->foraging)
        ui_text(ui, flow, BOLD_STYLE(14),
                SAY("steering.energy", "percent", label("%.0f", found->energy).text).text);
    if (!species_is(&settings->species[found->species], TRAIT_HUNTS))
        return;
    bool is_hungry = found->hunger > params[PARAM_HUNGER_THRESHOLD] &&
                     !(settings->foraging && found->energy >= params[PARAM_APPETITE]);
    ui_text(ui, flow, BOLD_STYLE(14), say(is_hungry ? "steering.hungry" : "steering.full"));
    ui_text(
        ui, flow, BOLD_STYLE(14),
        SAY_COUNT("steering.catches", (int)MIN(mirror_player(&session->mirror).catches, INT32_MAX))
            .text);
}

static void own_animal(Ui *ui, Box *flow, Session *session) {
    Steering *steering = &session->steering;
    const SpeciesRow *species = &session->mirror.tables.species[steering->species];
    Box row = cut_top(flow, 30);
    if (species_exists(&species->info)) {
        canvas_art(&ui->canvas, animal_art(&species->info, 0).text, cut_left(&row, 30), 30);
        cut_left(&row, 4);
        ui_line(ui, row, BOLD_STYLE(14),
                label("%s %u", species->word.label, steering->animal).text);
    }
    ui_text(ui, flow, HELP_STYLE, say("steering.help"));
    cut_top(flow, 6);
    if (!game_hides(&session->game)) {
        steering->sees_as_it_sees ^= ui_button(
            ui, cut_top(flow, 30),
            (Button){say("steering.senses"), "eye", .on = steering->sees_as_it_sees, .size = 13});
        cut_top(flow, 4);
    }
    if (ui_button(ui, cut_top(flow, 30), (Button){say("steering.let_go")}))
        steering_toggle(steering);
    cut_top(flow, 4);
    const Inspection *found = inspector_of(&session->inspector, steering->animal);
    if (found)
        condition(ui, flow, session, found);
}

float steering_card(App *app, Box room) {
    Session *session = app_session(app);
    Card card = card_begin(&app->ui, say("steering.title"), room, 0, 10, CARD_PLATE);
    Scroll body = card_scroll_begin(&app->ui, &card, room);
    (session->steering.loss.text[0] ? loss : own_animal)(&app->ui, &body.flow, session);
    card_scroll_end(&app->ui, &card, &body);
    return card.box.height;
}
