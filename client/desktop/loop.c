#include "desktop/loop.h"

#include "common/clock.h"
#include "desktop/page/page.h"

#define BUSY_SECONDS 0.05 // Between looks at whatever cannot wake the window.
#define IDLE_SECONDS 0.5

enum { MAX_PASSES = 5, EVENTS_PER_TURN = 512 };

bool app_open(App *app, const WindowOptions *options, Error *err) {
    if (!window_open(&app->window, options, err))
        return false;
    app->lobby.network = app->network = network_new(window_wake, &app->window);
    float density;
    Box window = window_measure(&app->window, &density);
    app->lobby.pixels = (int)(window.height * density);
    lobby_load(&app->lobby, NULL);
    const Preferences *preferences = &app->lobby.preferences;
    window_magnify(&app->window, (float)preferences->text_percent / 100);
    language_choice_want(&app->lobby.languages, preferences->language[0]
                                                    ? preferences->language
                                                    : language_of_system().text);
    download_usual_folder(app->downloads);
    app->ui.pointer = (Point){-1, -1};
    app->stale = true;
    return true;
}

static void drop_room_textures(App *app) {
    map_free(&app->map);
    for (int chart = 0; chart < MAX_CHARTS; chart++)
        overlay_texture_free(&app->chart_lines[chart]);
}

static void drop_textures(App *app) {
    drop_room_textures(app);
    canvas_free(&app->ui.canvas);
}

void app_close(App *app) {
    if (app->window.sdl) // A look-up of a name, or a server that is saving, may take a moment.
        SDL_HideWindow(app->window.sdl);
    sound_free(&app->sound);
    child_free(&app->chooser);
    loader_free(&app->loader);
    rooms_free(&app->rooms);
    download_free(&app->download);
    lobby_free(&app->lobby);
    if (app->network)
        network_free(app->network);
    drop_textures(app);
    ui_free(&app->ui);
    free(app->described);
    language_forget();
    window_close(&app->window);
}

static void follow_lobby(App *app) {
    Lobby *lobby = &app->lobby;
    if (app->page.departure == MOVE)
        lobby_move(lobby, app->page.room.text);
    else if (app->page.departure != STAY)
        lobby_leave(lobby, app->page.departure == LEAVE_AND_FORGET);
    int visit = lobby_is_inside(lobby) ? lobby->visits : 0;
    Label title =
        visit ? label("%s · HerdSim", lobby->session->sender.link.room) : label("HerdSim");
    if (strcmp(title.text, SDL_GetWindowTitle(app->window.sdl)) != 0)
        SDL_SetWindowTitle(app->window.sdl, title.text);
    if (!lobby->session && app->rooms.network) // From room to room, a download goes on.
        rooms_free(&app->rooms);
    if (visit == app->visit)
        return;
    app->visit = visit;
    app->page = (Page){0};
    app->ui.focus[0] = 0;
    app->code[0] = '\0';
    drop_room_textures(app);
    loader_free(&app->loader);
    child_free(&app->chooser);
    if (visit && lobby->fresh_start)
        loader_dialog_open(app);
    lobby->fresh_start &= !visit;
}

static void pass(App *app, const Input *input, bool draw) {
    float density;
    app->ui.window = window_measure(&app->window, &density);
    if (density != app->ui.canvas.density)
        canvas_reset(&app->ui.canvas, app->window.renderer, density);
    ui_begin(&app->ui, input, draw);
    if (lobby_is_inside(&app->lobby))
        room_page(app);
    else
        start_page(app);
    if (ui_take_key(&app->ui, SDLK_F11))
        window_toggle_full_screen(&app->window);
    ui_end(&app->ui);
    follow_lobby(app);
}

// Until all that depends on the pass before has stopped moving.
static void settle(App *app) {
    int passes = 0;
    do
        pass(app, &(Input){0}, false);
    while (app->ui.unsettled && ++passes < MAX_PASSES);
}

static void print_description(App *app) {
    json_t *description = app->ui.description;
    json_object_del(description, "map");
    if (lobby_is_inside(&app->lobby)) {
        View view = view_of(&app_session(app)->camera, &app_session(app)->mirror.tables,
                            app->ui.canvas.density);
        json_object_set_new(description, "map",
                            json_pack("{si si sf}", "left", view.world.x, "top", view.world.y,
                                      "scale", view.scale));
    }
    char *text = json_dumps(description, JSON_COMPACT | JSON_SORT_KEYS);
    if (!app->described || strcmp(text, app->described) != 0) {
        puts(text);
        fflush(stdout);
    }
    free(app->described);
    app->described = text;
}

void app_draw(App *app) {
    settle(app);
    pass(app, &(Input){0}, true);
    SDL_RenderPresent(app->window.renderer);
    window_set_cursor(&app->window, app->ui.cursor);
    if (app->ui.description)
        print_description(app);
    app->stale = app->map.unfinished || app->page.animates;
}

static void take_event(App *app, const SDL_Event *event) {
    Input input = window_translate(&app->window, event);
    if (input.kind != INPUT_NONE) {
        if (app_session(app))
            session_note_use(app_session(app));
        pass(app, &input, false);
        if (input.kind != INPUT_MOVE)
            settle(app);
    } else if (event->type == SDL_QUIT) {
        app->quitting = true;
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        drop_textures(app);
    } else if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        if (event->type == SDL_DROPFILE && lobby_is_inside(&app->lobby))
            (app->page.dialog == designer_dialog ? designer_dialog_drop
                                                 : loader_dialog_drop)(app, event->drop.file);
        SDL_free(event->drop.file);
    }
    app->stale |= event->type != SDL_USEREVENT;
}

static bool is_visible(const App *app) {
    return !(SDL_GetWindowFlags(app->window.sdl) & SDL_WINDOW_MINIMIZED);
}

static void poll_all(App *app) {
    Error err;
    atomic_store(&app->window.woken, false);
    double before = app->ui.now;
    app->ui.now = clock_seconds();
    app->stale |= app->ui.tip[0] && app->ui.tip_due > before && app->ui.tip_due <= app->ui.now;
    app->stale |= lobby_poll(&app->lobby, app->ui.now);
    app->stale |= loader_poll(&app->loader);
    app->stale |= rooms_poll(&app->rooms);
    follow_lobby(app);
    if (lobby_is_inside(&app->lobby)) {
        Session *session = app_session(app);
        app->stale |= charts_poll(&session->charts, &session->mirror, &session->sender,
                                  app->network, app->page.shows_charts && is_visible(app));
        app->stale |=
            is_visible(app) && inspector_poll(&session->inspector, session->selection.id,
                                              &session->mirror, &session->sender, app->network);
        app->stale |= app->page.shows_totals && totals_poll(&session->totals, &session->mirror,
                                                            &session->sender, app->network);
    }
    app->stale |= exports_poll(app);
    app->stale |= chooser_poll(app);
    if (!sound_poll(&app->sound, &err) && lobby_is_inside(&app->lobby))
        page_complain(app, &err);
}

// With nothing moving, the loop sleeps until the user or the network wakes it.
static double seconds_to_wait(const App *app) {
    const Session *session = app_session(app);
    if (is_visible(app) && (app->stale || (session && session->animated)))
        return app->next_frame_at - clock_seconds();
    bool busy = lobby_is_busy(&app->lobby) || app->chooser.pid || rooms_are_busy(&app->rooms) ||
                download_is_busy(&app->download) ||
                (session && (session->animated || !sender_is_online(&session->sender) ||
                             viewport_is_busy(&session->viewport))) ||
                (app->ui.tip[0] && app->ui.tip_due > app->ui.now && isfinite(app->ui.tip_due));
    return busy ? BUSY_SECONDS : IDLE_SECONDS;
}

void app_turn(App *app) {
    SDL_Event event;
    bool any = SDL_WaitEventTimeout(&event, (int)fmax(ceil(1000 * seconds_to_wait(app)), 0));
    poll_all(app);
    for (int taken = 1; any; taken++) {
        take_event(app, &event);
        any = taken < EVENTS_PER_TURN && SDL_PollEvent(&event);
    }
    poll_all(app);
    double now = app->ui.now, frame = window_frame_seconds(&app->window);
    if (!app->stale || now < app->next_frame_at || !is_visible(app))
        return;
    app->next_frame_at = fmax(app->next_frame_at + frame, now); // A late frame is made up for.
    app_draw(app);
}
