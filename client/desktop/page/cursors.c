// The others' pointers on the map, each with its name.
#include "desktop/page/page.h"

#define ARROW_LENGTH 17.0F
#define WIDEST_NAME 114.0F

static void draw_cursor(Ui *ui, Point at, const Person *person) {
    Canvas *canvas = &ui->canvas;
    Colour colour = person_colour(person);
    at = (Point){roundf(at.x), roundf(at.y)};
    float width = fminf(ceilf(typeset_width(canvas, NAME_STYLE(12), person->name)), WIDEST_NAME);
    Box tag = {at.x + 10, at.y + 13, width + 16, 20};
    if (!canvas_shows(canvas, (Box){at.x, at.y, tag.width + 10, tag.height + 13}))
        return;
    SDL_Rect tip = canvas_pixels(canvas, (Box){at.x, at.y});
    canvas_cached_form(
        canvas, form_fan((Point){0}, ARROW_LENGTH * canvas->density, 0.95F, 0.42F),
        (Ink){.fill = colour, .line = PURE_WHITE, .line_width = 1.5F * canvas->density},
        (SDL_Point){tip.x, tip.y}, 1);
    canvas_plate(canvas, tag, (Plate){8, WHITE, colour, 2});
    ui_line(ui, box_inset(tag, 8, 0), NAME_STYLE(12), person->name);
}

void cursors(App *app) {
    Session *session = app_session(app);
    const Presence *presence = &session->presence;
    for (int i = 0; i < presence->count && !presence->cursors_hidden; i++) {
        const PeerView *it = &presence->others[i];
        const Person *person = classroom_person(&session->mirror.classroom, it->member);
        const Player *player =
            features_find_player(&mirror_scene(&session->mirror)->features, it->member);
        bool steers = player && player->animal; // Then their animal has their name.
        if (it->pointing && person && person->here && !steers)
            draw_cursor(&app->ui, camera_to_view(&session->camera, it->drawn), person);
    }
}
