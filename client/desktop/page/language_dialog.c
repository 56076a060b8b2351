// Choosing the language, and the size of the text and the controls.
#include "desktop/page/page.h"

#include "common/memory.h"

static void languages(App *app, Box *flow) {
    const LanguageChoice *choice = &app->lobby.languages;
    json_t *tags = language_choice_list(choice), *each;
    size_t index;
    Box row = {0};
    json_array_foreach (tags, index, each) {
        const char *tag = json_string_value(each);
        bool on = strcmp(tag, choice->in_use[0] ? choice->in_use : "en") == 0;
        if (ui_button(&app->ui, ui_grid_cell(flow, &row, (int)index, 2, CONTROL_HEIGHT),
                      (Button){language_name(tag).text, .on = on}))
            lobby_choose_language(&app->lobby, tag);
    }
    json_decref(tags);
    if (choice->in_use[0])
        ui_text(&app->ui, flow, HELP_STYLE, say("language.credit"));
    ui_message(&app->ui, flow, LEVEL_WARNING, choice->trouble.message);
}

static void text_sizes(App *app, Box *flow) {
    static const int percents[] = {100, 125, 150, LARGEST_TEXT_PERCENT};
    Box row = cut_top(flow, CONTROL_HEIGHT);
    for (int i = 0; i < (int)COUNT_OF(percents); i++) {
        bool on = percents[i] == app->lobby.preferences.text_percent;
        if (ui_button(&app->ui, ui_cell(row, i, COUNT_OF(percents)),
                      (Button){label_value(percents[i], "%").text, .on = on})) {
            lobby_choose_text_size(&app->lobby, percents[i]);
            window_magnify(&app->window, (float)percents[i] / 100);
            app->ui.unsettled = true;
        }
    }
    cut_top(flow, 8);
    ui_text(&app->ui, flow, HELP_STYLE, say("language.size_help"));
}

void language_dialog(App *app) {
    Ui *ui = &app->ui;
    Dialog dialog = dialog_begin(ui, say("language.and_text_size"), NARROW_DIALOG);
    ui_heading(ui, &dialog.flow, say("language.title"));
    languages(app, &dialog.flow);
    cut_top(&dialog.flow, 12);
    ui_heading(ui, &dialog.flow, say("language.text_size"));
    text_sizes(app, &dialog.flow);
    page_end_dialog(app, &dialog);
}
