// One chart of the Measure tab: a line for each species, the playhead, and the edits.
#include "core/activity_text.h"
#include "core/scale.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

#define PLOT_HEIGHT 84.0F
#define VALUE_AXIS_WIDTH 32.0F
#define EDIT_LANE_HEIGHT 9.0F
#define EDIT_WIDTH 7.0F
#define LINE_WIDTH 2.0F
#define AXIS_STYLE(zoom, align) ((Style){11 * (zoom), true, SOFT_INK, align})

enum { MOST_EDITS_NAMED = 4 }; // In one tip.

typedef struct {
    const Series *series;
    int measure;
    SpeciesSet species;
    Box box;
    Scale time, values;
    const Tables *tables;
    float zoom; // Of its height, lines and lettering.
} Plot;

static float plot_x(const Plot *plot, int64_t tick) {
    return plot->box.x + scale_share(plot->time, (double)tick) * plot->box.width;
}

static float plot_y(const Plot *plot, double value) {
    return plot->box.y + (1 - scale_share(plot->values, value)) * plot->box.height;
}

static void draw_axes(Canvas *canvas, const Plot *plot) {
    Box box = plot->box;
    float zoom = plot->zoom, width = VALUE_AXIS_WIDTH * zoom;
    for (int i = 0; i <= (int)lround(plot->values.high / plot->values.step); i++) {
        float y = roundf(plot_y(plot, i * plot->values.step));
        canvas_fill(canvas, (Box){box.x, y, box.width, 1}, i == 0 ? SOFT_INK : PARCHMENT);
        typeset_line(canvas, (Box){box.x - width - 8, y - 7 * zoom, width + 4, 14 * zoom},
                     AXIS_STYLE(zoom, ALIGN_RIGHT), label_brief(i * plot->values.step).text);
    }
    int64_t step = (int64_t)plot->time.step, first = (int64_t)plot->time.low;
    for (int64_t tick = (first + step - 1) / step * step; tick <= (int64_t)plot->time.high;
         tick += step) {
        float x = roundf(plot_x(plot, tick)), foot = box.y + box.height;
        canvas_fill(canvas, (Box){x, box.y, 1, box.height}, PARCHMENT);
        typeset_line(canvas, (Box){x - 30 * zoom, foot + EDIT_LANE_HEIGHT, 60 * zoom, 14 * zoom},
                     AXIS_STYLE(zoom, ALIGN_MIDDLE), label_clock(tick).text);
    }
}

// A reading with none before it is a dot.
static void paint_line(SDL_Surface *overlay, SDL_Rect area, float density, const Plot *plot,
                       Species species) {
    Ink ink = {.fill = plot->tables->species[species].colour};
    Point from = {NAN, NAN};
    for (int i = 0; i < plot->series->count; i++) {
        const Reading *reading = &plot->series->readings[i];
        double value = series_value(plot->series, reading, species, plot->measure);
        if (isnan(value)) {
            from.x = NAN;
            continue;
        }
        Point to = {plot_x(plot, reading->tick) * density, plot_y(plot, value) * density};
        Form stride =
            form_stroke(isnan(from.x) ? to : from, to, LINE_WIDTH * plot->zoom * density, false);
        form_paint(&stride, &ink, overlay, (SDL_Point){area.x, area.y});
        from = to;
    }
}

static void draw_lines(Canvas *canvas, OverlayTexture *overlay, const Plot *plot) {
    float overhang = LINE_WIDTH * plot->zoom;
    SDL_Rect area = canvas_pixels(canvas, box_inset(plot->box, -overhang, -overhang));
    SDL_Surface *surface =
        OVERLAY_TEXTURE_REPAINT(overlay, canvas, area, plot->series->changes, plot->measure,
                                plot->species, plot->time.low, plot->time.high);
    for (Species species = 0; surface && species < plot->series->species_count; species++)
        if (plot->species >> species & 1)
            paint_line(surface, area, canvas->density, plot, species);
    overlay_texture_draw(overlay, canvas, area);
}

static void draw_playhead(Canvas *canvas, const Plot *plot, const Session *session) {
    const Playhead *at = &session->mirror.playhead;
    Box future = box_inset(plot->box, 0, -1);
    float x = roundf(plot_x(plot, playback_tick(&session->playback)));
    cut_left(&future, x - future.x);
    if (playback_tick(&session->playback) < at->head)
        canvas_fill(canvas, future, colour_faded(PAPER, 0.62F));
    canvas_fill(canvas, (Box){x - 1, future.y, 2, future.height},
                at->review ? VIOLET
                : at->past ? DEEP_AMBER
                           : INK);
}

// Edits that would overlap share a mark. Returns the first of the next.
static int edit_mark(Ui *ui, const Plot *plot, int first) {
    const EditMark *edits = plot->series->edits;
    float x = roundf(plot_x(plot, edits[first].tick));
    int end = first + 1;
    while (end < plot->series->edit_count && plot_x(plot, edits[end].tick) < x + EDIT_WIDTH)
        end++;
    Box box = box_about((Point){x, plot->box.y + plot->box.height + 5}, EDIT_WIDTH + 2, 12);
    Label name = SAY("chart.edits_at_time", "time", label_clock(edits[first].tick).text);
    Label tip = activity_edits(edits + first, end - first, MOST_EDITS_NAMED);
    ui_control(ui, box,
               (Control){name.text,
                         label("%s %s", label_clock(edits[first].tick).text, tip.text).text,
                         tip.text, .disabled = true, .passive = true});
    canvas_wedge(&ui->canvas, box, -0.25F, DEEP_AMBER);
    return end;
}

// Returns the tick whose figures are wanted: the one under the pointer, or else the playhead's.
static int64_t seek(Ui *ui, Session *session, const Plot *plot, const char *name) {
    Touch touch =
        ui_control(ui, plot->box,
                   (Control){name, .value = label_clock(playback_tick(&session->playback)).text});
    ui_focus_ring(ui, touch, plot->box, 2);
    int step = touch.focused ? ui_take_key(ui, SDLK_RIGHT) - ui_take_key(ui, SDLK_LEFT) : 0;
    float share = (ui->pointer.x - plot->box.x) / plot->box.width;
    int64_t pointed = llround(scale_value(plot->time, CLAMP(share, 0, 1)));
    if (touch.pressed || (touch.held && ui->input.kind == INPUT_MOVE))
        playback_scrub(&session->playback, pointed);
    else if (step)
        playback_scrub(&session->playback,
                       playback_tick(&session->playback) + step * plot->series->every);
    if (!touch.hovered)
        return playback_tick(&session->playback);
    canvas_fill(&ui->canvas, (Box){roundf(plot_x(plot, pointed)), plot->box.y, 1, plot->box.height},
                SOFT_INK);
    return pointed;
}

// Takes room off the row, or off a new one.
static Box figure_place(Box *flow, Box *row, float width, float zoom) {
    if (row->width < width)
        *row = cut_top(flow, 19 * zoom);
    return cut_left(row, width + 12);
}

static void figures(Ui *ui, Box *flow, const Session *session, const Plot *plot,
                    const Reading *reading) {
    Canvas *canvas = &ui->canvas;
    const json_t *measure = json_array_get(plot->series->measures, plot->measure);
    Box row = {0};
    float zoom = plot->zoom;
    Style soft = {13 * zoom, false, SOFT_INK}, plain = {13 * zoom, false, INK},
          bold = BOLD_STYLE(13 * zoom);
    Label when = SAY("chart.at", "time",
                     label_clock(reading ? reading->tick : playback_tick(&session->playback)).text);
    ui_line(ui, figure_place(flow, &row, typeset_width(canvas, soft, when.text), zoom), soft,
            when.text);
    for (Species species = 0; species < plot->series->species_count; species++) {
        if (!(plot->species >> species & 1))
            continue;
        const char *name = session->mirror.tables.species[species].word.label;
        Label value = label_measured(
            reading ? series_value(plot->series, reading, species, plot->measure) : NAN, measure);
        float name_width = typeset_width(canvas, plain, name) + 4 * zoom;
        Box cell = figure_place(
            flow, &row, 18 * zoom + name_width + typeset_width(canvas, bold, value.text), zoom);
        ui_control(ui, cell,
                   (Control){SAY("chart.measure_of_name", "measure", message_text(measure, "label"),
                                 "name", name)
                                 .text,
                             .value = value.text, .disabled = true, .passive = true});
        canvas_fill(canvas, box_about(box_middle(cut_left(&cell, 14 * zoom)), 14 * zoom, 3 * zoom),
                    plot->tables->species[species].colour);
        cut_left(&cell, 4 * zoom);
        typeset_line(canvas, cut_left(&cell, name_width), plain, name);
        typeset_line(canvas, cell, bold, value.text);
    }
}

Label chart_title(const Charts *charts, int chart) {
    const json_t *measure = json_array_get(charts->series.measures, charts_measure(charts, chart));
    const char *unit = message_text(measure, "unit");
    return label("%s (%s)", message_text(measure, "label"), unit[0] ? unit : say("measure.0_to_1"));
}

void chart_plot(App *app, Box *flow, int chart, float zoom) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const Charts *charts = &session->charts;
    Plot plot = {&charts->series, charts_measure(charts, chart),
                 charts_species(charts, &session->mirror), .zoom = zoom};
    const json_t *measure = json_array_get(plot.series->measures, plot.measure);
    double peak = series_peak(plot.series, plot.measure, plot.species);
    // A measure with no unit is a share, and is best seen against the whole.
    plot.values = scale_of_values(message_text(measure, "unit")[0] ? peak : fmax(peak, 1),
                                  message_flag(measure, "whole"));
    plot.time = scale_of_time(plot.series->first,
                              MAX(session->mirror.playhead.head, series_last_tick(plot.series)));
    cut_top(flow, 10 * zoom);
    plot.tables = &session->mirror.tables;
    plot.box = cut_top(flow, PLOT_HEIGHT * zoom);
    cut_left(&plot.box, VALUE_AXIS_WIDTH * zoom);
    cut_right(&plot.box, 14 * zoom);
    cut_top(flow, EDIT_LANE_HEIGHT + 16 * zoom);

    if (canvas_shows(&ui->canvas, box_inset(plot.box, 0, -30))) {
        draw_axes(&ui->canvas, &plot);
        draw_lines(&ui->canvas, &app->chart_lines[chart], &plot);
        draw_playhead(&ui->canvas, &plot, session);
    }
    int64_t tick = seek(ui, session, &plot,
                        SAY("chart.time_in", "measure", message_text(measure, "label")).text);
    for (int edit = 0; edit < plot.series->edit_count;)
        edit = edit_mark(ui, &plot, edit);
    figures(ui, flow, session, &plot, series_reading_at(plot.series, tick));
}
