// All that the desktop client holds.
#pragma once

#include "core/loader.h"
#include "core/lobby.h"
#include "core/rooms.h"
#include "desktop/map/map.h"
#include "desktop/sound.h"
#include "desktop/ui/frames.h"
#include "desktop/window.h"

typedef struct App App;

// Something that the user is asked, over whatever else is open.
typedef struct {
    Label title, text;  // There is no question if the title is empty.
    const char *action; // The label of the button that agrees.
    bool danger;        // Whether agreeing destroys something.
    const char *field;  // The label of a line to type in, or NULL.
    int most;           // Characters in it.
    bool required;
    char typed[PATH_BYTES];
    Word option; // A switch, if it has a label.
    bool opted;
    // If the user agrees, this is called. With none, the command is sent, named by what was typed.
    void (*agreed)(App *app, const char *typed);
    Command command;
} Question;

// What the pointer and the keyboard are doing on the map.
typedef struct {
    // An unsure grip may become a click or a pan.
    enum { GRIP_NONE, GRIP_UNSURE, GRIP_TOOL, GRIP_STEER, GRIP_PAN } grip;
    Point from;
    Pick target; // What was there at the press.
    Point crosshair;
    Aim aim;
    bool space_held;
    bool arrows[4]; // That are held, to steer: right, left, down and up.
    float wheeled;  // A touchpad's small steps add up to a notch.
} MapInput;

// A room's page. Each visit starts with {0}.
typedef struct {
    int tab, class_view;
    bool shows_panel;                          // For an observer, who starts without it.
    bool shows_charts, shows_totals, animates; // As of the last pass.
    bool wants_picture;                        // Of the map, once the next frame has drawn it.
    bool inspector_folded, lesson_folded, note_open, loader_note_open, habitat_open;
    bool uses_waypoints;           // Its buttons stay once they have come.
    bool rounds_open, was_playing; // Of a game.
    int entry;                     // The count that its slider is being dragged to, or 0.
    int habitat_biome;
    int share_over_half; // To vaccinate, in per cent.
    struct {
        int view, relation;
        char chosen[SPECIES_NAME_BYTES];
    } web;
    struct {
        int topic, age, length;
    } finder;
    char answer[4 * MAX_ANSWER_LENGTH + 1]; // As it is being typed,
    int answer_step;                        // for this step, or 0.
    bool exporting_tracks;
    int thinnings;            // How often the tracks have been too long to export.
    int chart;                // The one whose measure is being chosen.
    int64_t managed;          // The member whom the dialog is about.
    double groups;            // How many to make.
    int luck;                 // Theirs: 0 for different, and 1 for the same.
    void (*dialog)(App *app); // The one that is open, or NULL.
    Question question;
    char code[KEY_BYTES]; // Another room's, as typed.
    bool projector, inviting, charting, upload_options;
    MapInput input;
    int64_t closing_ticket; // The dialog closes once this is answered.
    // The session is in use all through a pass, so it is left only afterwards.
    enum { STAY, LEAVE, LEAVE_AND_FORGET, MOVE } departure;
    Label room; // The one to move to, or that a question is about.
} Page;

// Owns everything in it, and must stay where it is. Starts as {0}.
struct App {
    Window window;
    Ui ui;
    Network *network;
    Lobby lobby;
    Loader loader;
    Rooms rooms;
    Map map;
    OverlayTexture chart_lines[MAX_CHARTS];
    Sound sound;

    Download download;          // An export, which goes on from room to room.
    char downloads[PATH_BYTES]; // Where they are saved, unless the user has chosen.

    char address[LINK_BYTES], code[KEY_BYTES]; // As typed in the start window.
    Page page;
    int visit; // The lobby's count when the page was started.

    Child chooser; // The system's own dialog for picking a file or a folder.
    void (*chosen)(App *app, const char *path);

    bool stale, quitting;
    double next_frame_at;
    char *described; // The description that was printed last.
};

static inline Session *app_session(const App *app) {
    return app->lobby.session;
}
