// A slider for one of the world's settings, with a button that puts it back.
#include "desktop/page/page.h"

// The duration of a disease has too many values for a track, so its knob moves between round ones.
static bool slide(Ui *ui, Box *flow, Setting setting, Range range, double *value) {
    enum { SPARE = 30 };
    if (setting.kind != CMD_DISEASE || setting.disease != DISEASE_DURATION)
        return ui_slider(ui, flow, range, value, SPARE);
    double stop = stops_find("duration", *value);
    Label text = label_value(*value, range.unit);
    bool moved = ui_slider(
        ui, flow,
        (Range){range.label, "", 0, stops_count("duration") - 1, 1, text.text, range.disabled},
        &stop, SPARE);
    *value = moved ? stops_at("duration", (int)stop) : *value;
    return moved;
}

void setting_slider(App *app, Box *flow, Setting setting, Range range, const char *help) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Label reason = setting.kind == CMD_DISEASE
                       ? rules_against(&session->mirror, DOING(ACTION_PARAMETERS))
                       : rules_against_changing(&session->mirror, setting.species,
                                                editor_action_for(&session->editor, setting));
    int model = mirror_scene(&session->mirror)->settings.model;
    double initial = setting_initial(&session->mirror.tables, model, setting);
    double value = editor_value(&session->editor, setting);
    cut_top(flow, 11);
    Box reset = {flow->x + flow->width - 26, flow->y, 26, 26};
    range.disabled = reason.text[0];
    if (slide(ui, flow, setting, range, &value))
        editor_turn(&session->editor, setting, (float)value);
    if (ui_button(ui, reset,
                  (Button){SAY("behaviour.reset", "param", range.label).text, "reset", LOOK_BARE,
                           .disabled = fabs(value - initial) < range.step / 100,
                           .reason = reason.text}))
        editor_reset(&session->editor, setting, (float)initial);
    ui_text(ui, flow, (Style){12, false, SOFT_INK}, help);
}
