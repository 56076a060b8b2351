// The parts of the window, each of which is described afresh in every pass: see ui/ui.h. They have
// the layout and the words of the parts in client/web/src/ui.
#pragma once

#include "core/controls.h"
#include "core/sentences.h"
#include "core/translation.h"
#include "desktop/app.h"

#define SECTION_GAP 14.0F
#define FREEZE_WIDTH 144.0F
#define LONE_HEADER_WIDTH 316.0F // An observer's, with no panel under it.

void start_page(App *app);
void room_page(App *app);

// The parts of a room's page.
void animals_tab(App *app, Box *flow);
void terrain_tab(App *app, Box *flow);
void behaviour_tab(App *app, Box *flow);
void measure_tab(App *app, Box *flow);
Label chart_title(const Charts *charts, int chart);
void chart_plot(App *app, Box *flow, int chart, float zoom);
void disease_tools(App *app, Box *flow);
void disease_settings(App *app, Box *flow);
void case_note(App *app, Box *flow); // Of the selected animal.
void gene_choice(App *app, Box *flow,
                 int columns); // A button for each trait of the species in hand.
void gene_settings(App *app, Box *flow);
void histograms(App *app, Box *flow);
void setting_slider(App *app, Box *flow, Setting setting, Range range, const char *help);
void exports_section(App *app, Box *flow);
void class_tab(App *app, Box *flow);
void teacher_actions(App *app, Box *flow);
void rules_view(App *app, Box *flow);
void tool_tray(App *app, Box *flow);
void species_choice(App *app, Box *flow);
bool species_picker(App *app, Box *flow, const char *name, Species *chosen); // Of those listed.
void stage(App *app, Box box);
void projector_cards(App *app, Box room);
void projector_chart(App *app, Box room);
void animal_card(App *app, Box room);
float lesson_card(App *app, Box room);   // Returns its height.
float steering_card(App *app, Box room); // Likewise, these two.
float game_card(App *app, Box room);
void game_countdown(App *app, Box view);
void map_input(App *app, Box box);
void map_steer_by_keys(App *app); // After every control that might want the arrows.
void cursors(App *app);
void freeze_button(App *app, Box box);
float banners(App *app, Box strip); // Returns their height.
void veil_and_notices(App *app, Box stage, Box view);
void media_bar(App *app, Box box);

static inline Colour person_colour(const Person *person) {
    return 0xff000000U | person->colour;
}

// A small button with a species' picture, or the plants', and its label. Returns whether it was
// clicked.
bool species_button(Ui *ui, Box box, const char *art, const char *text, const char *name, bool on);

enum { TILE_COLUMNS = 3 };

// Each row takes its room off the flow as its first tile is asked for.
Box tile_place(Box *flow, int index, int columns, float height);

// Picks the tool when it is clicked. The look's `on` and `reason` are filled in.
void tool_tile(App *app, Box box, Tool tool, TileLook look);

// The controls for the question of a step, and the answers that the teacher is showing.
void answer_field(App *app, Box *flow, int step);
void shown_answers(App *app, Box *flow, int step);

// A lesson's question, steps and note. Safe on any value.
void lesson_words(App *app, Box *flow, const json_t *lesson, bool *note_open);

void exports_take_picture(App *app); // If one is wanted, of the map that has just been drawn.
void exports_save_species(App *app, const char *species);
bool exports_poll(App *app); // Returns whether one has just ended.

// The join code, and its QR code.
void invitation(App *app, Box *flow, float code_side);

// For Page's `dialog`.

void help_dialog(App *app);
void invite_dialog(App *app);
void history_dialog(App *app);
void member_dialog(App *app);
void more_dialog(App *app);

void designer_dialog(App *app); // Start the session's designer first.
void designer_dialog_drop(App *app, const char *path);
void food_web_dialog_open(App *app);

void menu_dialog_open(App *app);
void language_dialog(App *app);
void lesson_finder(App *app, Box *flow);
void rooms_dialog_open(App *app);
bool rooms_dialog_is_open(const App *app); // Then a file that is dropped is taken for a room's.
void groups_dialog_open(App *app);
void loader_dialog_open(App *app);
void loader_dialog_drop(App *app, const char *path); // A file was dropped on the window.

// Ends the page's dialog, and closes it if the user asked for that.
void page_end_dialog(App *app, Dialog *dialog);

// For a dialog, which hides the notices on the map.
void page_repeat_notices(App *app, Box *flow);

void page_set_projector(App *app, bool on);
void page_complain(App *app, const Error *err);

// Whichever question is being asked.
void question_dialog(App *app);
void ask_bookmark_name(App *app);
void ask_to_destroy(App *app, Label title, Label text, const char *action, Command command);

// `when` ends the sentence "This takes back all that they did…".
void ask_to_revert(App *app, Command revert, const char *when);

// Lets the user pick a file, or a folder, and later calls `chosen` with its path.
void chooser_open(App *app, const char *title, bool folder, void (*chosen)(App *, const char *));
bool chooser_poll(App *app); // Returns whether it has just closed.

// The keys that work anywhere on a room's page.
void shortcuts_run(App *app);
