// herdsim: the desktop client.
#include "common/flags.h"
#include "common/log.h"
#include "common/memory.h"
#include "common/text.h"
#include "desktop/loop.h"

typedef struct {
    const char *link, *name, *alone, *music, *full_screen, *describe;
    WindowOptions window;
} Options;

static bool read_options(int argc, char **argv, Options *options, int *status) {
    const char *scale = NULL, *software = NULL;
    Usage usage = {
        "herdsim",
        "[LINK] [FLAGS]",
        "Joins the room that a link leads to. With no link, it asks where to go.",
        {{"name", "NICKNAME", "By default, the one that was used last.", &options->name},
         {"alone", NULL, "Play on your own, with a private server.", &options->alone},
         {"music", "FOLDER", "Play the music in this folder.", &options->music},
         {"full-screen", NULL, "Fill the screen, as F11 does.", &options->full_screen},
         {"scale", "N", "Make everything N times as large: 0.5 to 4, if that fits.", &scale},
         {"software", NULL, "Draw without the graphics card.", &software},
         {"describe", NULL, "Print what is on show as a line of JSON, whenever it changes.",
          &options->describe}},
        .most = 1,
    };
    if (!flags_read(&usage, argc, argv, status))
        return false;
    options->link = usage.operands[0];
    double times = 0;
    int length = options->name ? text_printable_length(options->name) : 0;
    if (scale && !text_to_number(scale, 0.5, 4, &times))
        *status = flags_mistake(&usage, "--scale must be from 0.5 to 4, not \"%s\"", scale);
    else if (length < 0 || length > MAX_NAME_LENGTH)
        *status = flags_mistake(&usage, "--name must be one line of at most %d characters",
                                MAX_NAME_LENGTH);
    else if (options->link && options->alone)
        *status = flags_mistake(&usage, "give a link or --alone, but not both");
    options->window = (WindowOptions){1366, 768, (float)times, software != NULL};
    return *status == EXIT_SUCCESS;
}

static bool start(App *app, const Options *options, Error *err) {
    if (!app_open(app, &options->window, err) ||
        (options->music &&
         !(sound_use_folder(&app->sound, options->music, err) && sound_start(&app->sound, err))))
        return false;
    if (options->describe)
        app->ui.description = json_object();
    if (options->full_screen)
        window_toggle_full_screen(&app->window);
    if (options->name)
        lobby_rename(&app->lobby, options->name);
    if (options->alone)
        lobby_play_alone(&app->lobby);
    if (options->link) {
        // For another try, if this one fails. The key must not be put on show.
        TEXT_COPY(app->address,
                  label("%.*s", (int)strcspn(options->link, "#"), options->link).text);
        lobby_join(&app->lobby, options->link, "");
    }
    return true;
}

int main(int argc, char **argv) {
    Options options = {0};
    int status;
    if (!read_options(argc, argv, &options, &status))
        return status;
    App *app = NEW(App, 1);
    Error err;
    bool started = start(app, &options, &err);
    if (!started)
        log_line("%s", err.message);
    while (started && !app->quitting)
        app_turn(app);
    app_close(app);
    free(app);
    return started ? EXIT_SUCCESS : EXIT_FAILURE;
}
