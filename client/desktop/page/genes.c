// The controls of a world that has genes: which traits are heritable, and their histograms.
#include "common/text.h"
#include "core/coats.h"
#include "desktop/draw/legend.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

#define BARS_HEIGHT 70.0F
#define OUTLINE_WIDTH 2.0F

enum { MOST_HISTOGRAMS = 4, LEAST_BINS = 4 }; // The second is to each side of the species' value.

void gene_choice(App *app, Box *flow, int columns) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const Tables *tables = &session->mirror.tables;
    const Settings *settings = &mirror_scene(&session->mirror)->settings;
    Species species = session->toolbox.species;
    ui_text(ui, flow, HELP_STYLE,
            SAY("genes.which", "species", tables->species[species].word.label).text);
    if (!settings->foraging)
        ui_text(ui, flow, BOLD_STYLE(13), say("genes.needs_foraging"));
    cut_top(flow, 6);
    Label reason = rules_against_changing(&session->mirror, species, ACTION_PARAMETERS);
    Box row = {0};
    for (Gene gene = 0; gene < GENE_COUNT; gene++) {
        bool on = settings->heredity[species][gene].heritable;
        const char *trait = tables->genes[gene].label;
        if (!ui_button(ui, ui_grid_cell(flow, &row, (int)gene, columns, CONTROL_HEIGHT),
                       (Button){trait, .name = SAY("genes.inherit", "gene", trait).text, .on = on,
                                .reason = reason.text}))
            continue;
        Command edit = command_new(CMD_INHERIT);
        TEXT_COPY(edit.species, tables->species[species].info.name);
        edit.gene = (int)gene;
        edit.enabled = !on;
        editor_once(&session->editor, edit);
    }
}

void gene_settings(App *app, Box *flow) {
    Session *session = app_session(app);
    Species species = session->toolbox.species;
    cut_top(flow, 8);
    ui_line(&app->ui, cut_top(flow, 24), BOLD_STYLE(15), say("genes.title"));
    gene_choice(app, flow, 2);
    for (unsigned left = settings_genes(&mirror_scene(&session->mirror)->settings, species); left;
         left &= left - 1) {
        Gene gene = (Gene)__builtin_ctz(left);
        const char *trait = session->mirror.tables.genes[gene].label;
        setting_slider(app, flow, (Setting){CMD_INHERIT, species, .gene = gene},
                       (Range){SAY("genes.spread", "gene", trait).text, "", 0, 1, 0.01},
                       say("genes.spread_help"));
        setting_slider(app, flow, (Setting){CMD_INHERIT, species, .gene = gene, .mutation = true},
                       (Range){SAY("genes.mutation", "gene", trait).text, "", 0, 1, 0.01},
                       say("genes.mutation_help"));
    }
    cut_top(flow, 10);
    canvas_fill(&app->ui.canvas, cut_top(flow, 1), colour_faded(INK, 0.2F));
}

// ---- Histograms

// Those that are drawn, and the bins that take them all in.
typedef struct {
    const Histogram *items[MOST_HISTOGRAMS];
    int count, first, end;
} Shown;

static void show(Shown *shown, const Histogram *histogram) {
    if (!histogram || shown->count == MOST_HISTOGRAMS)
        return;
    shown->items[shown->count++] = histogram;
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        if (histogram->now.counts[bin] == 0 && histogram->start.counts[bin] == 0)
            continue;
        shown->first = MIN(shown->first, bin);
        shown->end = MAX(shown->end, bin + 1);
    }
}

static float share_in(const Bins *bins, int bin) {
    return (float)bins->counts[bin] / (float)MAX(bins_total(bins), 1);
}

static float deviation_at(float bin) {
    return bin / BINS_TO_1 + LEAST_DEVIATION;
}

static Label reading(const Settings *settings, const Histogram *it, float deviation) {
    double value = settings_gene_value(settings, it->species, it->gene, deviation);
    return label_value(strtod(label("%.3g", value).text, NULL),
                       param_info[gene_info[it->gene].param].unit);
}

// Both sets of bins are drawn as shares of their own totals, so that only their shapes differ.
static void draw_bins(Canvas *canvas, Box box, const Settings *settings, const Shown *shown,
                      const Histogram *it) {
    float tallest = 1e-6F, width = box.width / (float)(shown->end - shown->first),
          foot = box.y + box.height;
    for (int bin = shown->first; bin < shown->end; bin++)
        tallest = fmaxf(tallest, fmaxf(share_in(&it->now, bin), share_in(&it->start, bin)));
    for (int bin = shown->first; bin < shown->end; bin++) {
        float height = ceilf(box.height * share_in(&it->now, bin) / tallest);
        Box bar = {box.x + width * (float)(bin - shown->first), foot - height, width, height};
        canvas_fill(canvas, bar, SOFT_INK);
        if (height > 1)
            canvas_fill(canvas, (Box){bar.x + 1, bar.y + 1, width - 1, height - 1},
                        coat_colour(coat_for(settings, it->species, it->gene,
                                             deviation_at((float)bin + 0.5F))));
    }
    Colour ink = legend_colour("histogram", "start");
    float last = foot;
    for (int bin = shown->first; bin <= shown->end; bin++) {
        float top =
            bin < shown->end ? foot - box.height * share_in(&it->start, bin) / tallest : foot;
        float left = box.x + width * (float)(bin - shown->first) - OUTLINE_WIDTH / 2;
        canvas_fill(canvas,
                    (Box){left, fminf(top, last) - OUTLINE_WIDTH / 2, OUTLINE_WIDTH,
                          fabsf(top - last) + OUTLINE_WIDTH},
                    ink);
        if (bin < shown->end)
            canvas_fill(canvas, (Box){left, top - OUTLINE_WIDTH / 2, width + 1, OUTLINE_WIDTH},
                        ink);
        last = top;
    }
}

static void histogram_figure(App *app, Box *flow, const Shown *shown, const Histogram *it) {
    Ui *ui = &app->ui;
    Mirror *mirror = &app_session(app)->mirror;
    const Settings *settings = &mirror_scene(mirror)->settings;
    ui_text(ui, flow, (Style){14, false, INK},
            SAY(bins_total(&it->now) > 0 ? "genes.means" : "genes.none_left", "species",
                mirror->tables.species[it->species].word.label, "now",
                reading(settings, it, it->now.mean).text, "start",
                reading(settings, it, it->start.mean).text)
                .text);
    cut_top(flow, 4);
    draw_bins(&ui->canvas, box_inset(cut_top(flow, BARS_HEIGHT), 1, 0), settings, shown, it);
    Box ends = cut_top(flow, 20);
    typeset_line(&ui->canvas, ends, (Style){12, false, SOFT_INK},
                 reading(settings, it, deviation_at((float)shown->first)).text);
    typeset_line(&ui->canvas, ends, (Style){12, false, SOFT_INK, ALIGN_RIGHT},
                 reading(settings, it, deviation_at((float)shown->end)).text);
}

static void gene_picker(App *app, Box *flow, unsigned genes) {
    Session *session = app_session(app);
    Option options[GENE_COUNT];
    Gene listed[GENE_COUNT];
    int count = 0, place = 0;
    for (; genes; genes &= genes - 1, count++) {
        listed[count] = (Gene)__builtin_ctz(genes);
        options[count] = (Option){session->mirror.tables.genes[listed[count]].label};
        place = listed[count] == session->traces.gene ? count : place;
    }
    if (ui_choice_grid(&app->ui, flow, say("genes.gene"), options, count, 2, 30, &place))
        session->traces.gene = listed[place];
    cut_top(flow, 6);
}

// Of one gene, in the species that have it: the one in hand first.
void histograms(App *app, Box *flow) {
    Session *session = app_session(app);
    Traces *choices = &session->traces;
    const Tables *tables = &session->mirror.tables;
    const Scene *scene = mirror_scene(&session->mirror);
    unsigned genes = settings_all_genes(&scene->settings);
    if (!genes)
        return;
    if (!(genes & 1U << choices->gene))
        choices->gene = (Gene)__builtin_ctz(genes);
    bool several = genes & (genes - 1);
    ui_heading(&app->ui, flow, several ? say("genes.title") : tables->genes[choices->gene].label);
    if (several)
        gene_picker(app, flow, genes);
    Shown shown = {.first = BINS_TO_1 - LEAST_BINS, .end = BINS_TO_1 + LEAST_BINS};
    show(&shown,
         features_find_histogram(&scene->features, session->toolbox.species, choices->gene));
    for (int i = 0; i < tables->listed_count; i++)
        if (tables->listed[i] != session->toolbox.species)
            show(&shown,
                 features_find_histogram(&scene->features, tables->listed[i], choices->gene));
    for (int i = 0; i < shown.count; i++)
        histogram_figure(app, flow, &shown, shown.items[i]);
    ui_text(&app->ui, flow, HELP_STYLE, say("genes.histogram_help"));
    if (choices->gene != GENE_SHADE)
        choices->colours ^= ui_switch(&app->ui, flow, say("genes.colour"),
                                      tables->genes[choices->gene].help, choices->colours);
    cut_top(flow, SECTION_GAP);
}
