// The join code and its QR code, in a dialog and in the projector view.
#include <ctype.h>
#include <qrencode.h>

#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

enum { QUIET_SQUARES = 3 };

static void draw_qr_code(Canvas *canvas, Box box, const char *text) {
    if (!canvas_shows(canvas, box))
        return;
    canvas_plate(canvas, box, (Plate){12, PURE_WHITE});
    SDL_Rect pixels = canvas_pixels(canvas, box);
    CachedTexture *cached = CACHED(canvas, text, pixels.w);
    QRcode *code = cached->texture ? NULL : QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    if (code) {
        int square = MAX(pixels.w / (code->width + 2 * QUIET_SQUARES), 1);
        SDL_Surface *surface = surface_new(square * code->width, square * code->width);
        for (int i = 0; i < code->width * code->width; i++)
            if (code->data[i] & 1)
                SDL_FillRect(
                    surface,
                    &(SDL_Rect){i % code->width * square, i / code->width * square, square, square},
                    INK);
        cached_texture_set(canvas, cached, surface);
        QRcode_free(code);
    }
    cached_texture_draw(canvas, cached,
                        (SDL_Point){pixels.x + (pixels.w - cached->width) / 2,
                                    pixels.y + (pixels.h - cached->height) / 2},
                        1);
}

// A student passes on the code that they came with. The teacher key is never shown.
static Link link_to_share(Lobby *lobby) {
    const Session *session = lobby->session;
    Link link = session->sender.link;
    if (session->mirror.role != ROLE_STUDENT)
        TEXT_COPY(link.key, session->mirror.classroom.join_code);
    else if (lobby->code_lapsed)
        link.key[0] = '\0';
    else
        lobby_check_code(lobby);
    for (char *letter = link.key; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return link;
}

void invitation(App *app, Box *flow, float code_side) {
    Ui *ui = &app->ui;
    Link link = link_to_share(&app->lobby);
    char whole[LINK_BYTES], root[LINK_BYTES];
    link_text(&link, whole);
    draw_qr_code(&ui->canvas, box_about(box_middle(cut_top(flow, code_side)), code_side, code_side),
                 whole);
    cut_top(flow, 12);

    const char *typed = link.key[0] ? link_root(&link, root) : whole;
    ui_text(ui, flow, centred(BODY_STYLE),
            link.key[0] ? say("invite.scan_to_join") : say("invite.scan_to_watch"));
    ui_link(ui, flow, centred(BOLD_STYLE(17)), link.secure ? typed : typed + strlen("http://"),
            whole);
    if (link.key[0]) {
        ui_text(ui, flow, centred(BODY_STYLE), say("invite.and_type"));
        ui_line(ui, cut_top(flow, 60), (Style){44, true, INK, ALIGN_MIDDLE, 0.06F}, link.key);
    }
    if (app->lobby.code_lapsed && !link.key[0]) {
        cut_top(flow, 8);
        ui_message(ui, flow, LEVEL_INFO, say("invite.code_changed"));
        flow->y -= 12;
    }
    if (link_is_local(&link)) {
        cut_top(flow, 8);
        ui_message(ui, flow, LEVEL_WARNING, say("invite.local_only"));
        flow->y -= 12;
    }
}

void invite_dialog(App *app) {
    Dialog dialog = dialog_begin(&app->ui, say("common.invite"), NARROW_DIALOG);
    invitation(app, &dialog.flow, 260);
    page_end_dialog(app, &dialog);
}
