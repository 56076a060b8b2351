// What stands beside the map in the projector view: one chart and the join code, both large.
#include "core/sentences.h"
#include "desktop/page/page.h"

#define LEAST_INVITATION_WIDTH 240.0F
#define CHART_SIDE 200.0F // In which a chart has the lettering of the Measure tab.

enum { BUTTONS = 4 };

static bool corner_button(Ui *ui, Card *card, const char *text, const char *icon, bool on) {
    return ui_button(ui, cut_top(&card->flow, CONTROL_HEIGHT),
                     (Button){text, icon, LOOK_BARE, .on = on});
}

void projector_cards(App *app, Box room) {
    Ui *ui = &app->ui;
    Page *page = &app->page;
    Box top = cut_top(&room, BUTTONS * CONTROL_HEIGHT + 18);
    Card card = card_begin(ui, "Projector", cut_right(&top, CONTROL_HEIGHT + 8), 0, 4, CARD_PLATE);
    page->inviting ^= corner_button(ui, &card, say("map.show_the_join_code"), "qr", page->inviting);
    page->charting ^= corner_button(ui, &card, say("map.show_a_chart"), "chart", page->charting);
    if (corner_button(ui, &card, say("common.full_screen"), "fit", false))
        window_toggle_full_screen(&app->window);
    if (corner_button(ui, &card, say("map.leave_the_projector_view"), "close", false))
        page_set_projector(app, false);
    card_end(ui, &card);
    if (!page->inviting || room.width < LEAST_INVITATION_WIDTH) // It has yet to be given room.
        return;
    card = card_begin(ui, "Invitation", room, 0, 16, CARD_PLATE);
    invitation(app, &card.flow, fminf(card.flow.width, room.height * 0.4F));
    card_end(ui, &card);
}

// The first of the Measure tab's.
void projector_chart(App *app, Box room) {
    Ui *ui = &app->ui;
    const Charts *charts = &app_session(app)->charts;
    app->page.shows_charts = true;
    if (room.height < CHART_SIDE || charts->count == 0 ||
        !charts_species(charts, &app_session(app)->mirror))
        return;
    Card card = card_begin(ui, "Chart", room, 0, 16, CARD_PLATE);
    float zoom = fmaxf(floorf(4 * fminf(card.flow.width, room.height) / CHART_SIDE) / 4, 1);
    ui_text(ui, &card.flow, BOLD_STYLE(14 * zoom), chart_title(charts, 0).text);
    chart_plot(app, &card.flow, 0, zoom);
    card_end(ui, &card);
}
