// "Take it home": the room's tables and scenario, and a picture of the map, saved as files.
#include <SDL_image.h>
#include <inttypes.h>

#include "common/memory.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

static const struct {
    const char *sentence, *name, *extension;
} exports[] = {{"export.measures_csv", "measures", "csv"},
               {"export.tracks_csv", "tracks", "csv"},
               {"export.edit_log_csv", "edits", "csv"},
               {"export.scenario", "scenario", "json"},
               {"export.cases_csv", "cases", "csv"}}; // The last only if there are any.

// Tracks that are too long are offered again with this many times fewer rows.
enum { TRACKS = 1, THINNING = 10, MOST_THINNINGS = 4 };

static int seconds_between_tracks(const App *app) {
    return (int)pow(THINNING, app->page.thinnings);
}

static const char *folder_of(const App *app) {
    const char *chosen = app->lobby.preferences.exports;
    return chosen[0] && file_exists(chosen) ? chosen : app->downloads;
}

static Label branch_stem(App *app, const char *ending) {
    const Session *session = app_session(app);
    return label("%s-branch-%" PRId64 "%s", session->sender.link.room,
                 session->mirror.playhead.branch, ending);
}

static bool begin_file(App *app, Label stem, const char *extension) {
    Error err;
    bool begun =
        download_begin(&app->download, folder_of(app), stem.text, extension, FILE_ORDINARY, &err);
    if (!begun)
        page_complain(app, &err);
    return begun;
}

static void fetch(App *app, int export) {
    const Session *session = app_session(app);
    const char *room = session->sender.link.room, *name = exports[export].name;
    Label route = label("/r/%s/export/%s?branch=%" PRId64 "&every=%d", room, name,
                        session->mirror.playhead.branch,
                        TICKS_PER_SECOND * (export == TRACKS ? seconds_between_tracks(app) : 1));
    app->page.exporting_tracks = export == TRACKS;
    Link link = mirror_room_link(&session->mirror, &session->sender.link);
    if (begin_file(app, branch_stem(app, label("-%s", name).text), exports[export].extension))
        download_fetch(&app->download, app->network, &link, route.text);
}

void exports_save_species(App *app, const char *species) {
    const Session *session = app_session(app);
    Link link = mirror_room_link(&session->mirror, &session->sender.link);
    app->page.exporting_tracks = false;
    if (begin_file(app, label("%s-%s", link.room, species), "json"))
        download_fetch(&app->download, app->network, &link,
                       label("/r/%s/species/%s", link.room, species).text);
}

static bool make_png(void *picture, Buffer *out, Error *err) {
    const SDL_Surface *surface = picture;
    for (int y = 0; y < surface->h; y++) // A graphics card may give any opacity.
        for (int x = 0; x < surface->w; x++)
            surface_row(surface, y)[x] |= 0xff000000U;
    char *data = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&data, &size);
    bool made = memory && IMG_SavePNG_RW(picture, SDL_RWFromFP(memory, SDL_TRUE), true) == 0;
    buffer_put(out, data, size);
    free(data);
    SDL_FreeSurface(picture);
    return made || FAIL(err, ERROR_STORAGE, "Cannot make the picture: %s.", SDL_GetError());
}

void exports_take_picture(App *app) {
    Canvas *canvas = &app->ui.canvas;
    const Session *session = app_session(app);
    // Just after a seek, the new moment's ground may still be on its way.
    bool arriving = sender_is_online(&session->sender) &&
                    (!session->mirror.ground_whole || playback_is_seeking(&session->playback));
    if (!app->page.wants_picture || app->map.unfinished || arriving)
        return;
    app->page.wants_picture = false;
    SDL_Rect world = view_of(&session->camera, &session->mirror.tables, canvas->density).world,
             stage = canvas_pixels(canvas, canvas->clip), area;
    if (!SDL_IntersectRect(&world, &stage, &area) || !begin_file(app, branch_stem(app, ""), "png"))
        return;
    SDL_Surface *picture = surface_new(area.w, area.h);
    SDL_RenderReadPixels(canvas->renderer, &area, picture->format->format, picture->pixels,
                         picture->pitch);
    download_make(&app->download, make_png, picture);
}

static void take_folder(App *app, const char *folder) {
    Error err;
    if (!lobby_choose_exports(&app->lobby, folder, &err))
        page_complain(app, &err);
}

void exports_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    bool busy = download_is_busy(&app->download) || app->page.wants_picture;
    ui_heading(ui, flow, say("export.take_it_home"));
    Box row = {0};
    int count = (int)COUNT_OF(exports) -
                !mirror_scene(&app_session(app)->mirror)->features.lists[FEATURE_CASES];
    for (int i = 0; i <= count; i++) {
        bool picture = i == count;
        if (!ui_button(ui, ui_grid_cell(flow, &row, i, 2, CONTROL_HEIGHT),
                       (Button){picture ? say("export.picture_png") : say(exports[i].sentence),
                                "download", .disabled = busy, .size = 13}))
            continue;
        if (picture)
            app->page.wants_picture = true;
        else
            fetch(app, i);
    }
    if (ui_button(ui, ui_grid_cell(flow, &row, count + 1, 2, CONTROL_HEIGHT),
                  (Button){say("export.change_folder"), .size = 13}))
        chooser_open(app, say("export.choose_folder_save"), true, take_folder);
    int seconds = seconds_between_tracks(app);
    Label help = label("%s %s", SAY("export.go_to", "folder", folder_of(app)).text,
                       SAY_COUNT("export.tracks_every", seconds).text);
    ui_text(ui, flow, HELP_STYLE, help.text);
    ui_line(ui, cut_top(flow, 18), BOLD_STYLE(13), busy ? say("common.working") : "");
}

bool exports_poll(App *app) {
    Error err;
    RequestState state = download_poll(&app->download, &err);
    if (state < REQUEST_DONE || !lobby_is_inside(&app->lobby))
        return false;
    if (app->page.exporting_tracks && app->download.too_large &&
        app->page.thinnings < MOST_THINNINGS) {
        app->page.thinnings++;
        error_set(&err, ERROR_LIMIT, "%s", say("export.tracks_too_long"));
    }
    if (state == REQUEST_DONE)
        sender_inform(&app_session(app)->sender,
                      SAY("export.saved_as", "path", app->download.draft.path).text);
    else
        page_complain(app, &err);
    return true;
}
