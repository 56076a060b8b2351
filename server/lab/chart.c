#include "lab/chart.h"

#include <inttypes.h>

#include "common/memory.h"
#include "common/text.h"
#include "lab/readable.h"
#include "proto/command_table.h"

// One species' values. It goes by name, as a place in the list may pass from one to another.
typedef struct {
    char name[SPECIES_NAME_BYTES];
    double *own[OWN_MEASURES];
    double *values[MAX_MEASURES]; // For each point. NULL while they are all as for no animals.
} Line;

enum { MAX_LINES = 4 * MAX_SPECIES }; // Beyond these, the latest species are left out.

// The edits of one kind between two points.
typedef struct {
    int64_t tick, count; // The first one's tick.
    CommandKind kind;
} Marker;

typedef struct {
    int64_t every, owner;
    int64_t *ticks;
    int count, capacity;
    MeasureSet set; // With every optional one, so that each keeps its place as more turn up.
    uint64_t used;  // The optional ones that any point has.
    Line *lines;
    int line_count;
    Sample last;
    Marker *markers;
    int marker_count, marker_capacity;
} Chart;

static Line *line_named(Chart *chart, const char *name) {
    Line *line = chart->lines;
    while (line < chart->lines + chart->line_count && strcmp(line->name, name) != 0)
        line++;
    if (line < chart->lines + chart->line_count)
        return line;
    if (chart->line_count == MAX_LINES)
        return NULL;
    chart->line_count++;
    TEXT_COPY(line->name, name);
    return line;
}

static double usual_value(int measure) {
    return measure < MEASURE_COUNT ? measure_of_none((Measure)measure) : NAN;
}

static bool is_optional(int measure) {
    return measure >= USUAL_MEASURES && measure < MEASURE_COUNT;
}

static bool is_listed(const Chart *chart, int measure) {
    return !is_optional(measure) || chart->used >> measure & 1;
}

static void add_values(const Chart *chart, Line *line, const double *values) {
    for (int measure = 0; measure < measures_count(&chart->set); measure++) {
        if (!is_listed(chart, measure))
            continue;
        if (!line->values[measure]) {
            line->values[measure] = NEW(double, chart->capacity);
            for (int i = 0; i < chart->capacity; i++)
                line->values[measure][i] = usual_value(measure);
        }
        line->values[measure][chart->count] = values[measure];
    }
}

// Release 1 did not measure them.
static void add_own_values(const Chart *chart, Line *line, const Sample *sample, Species species) {
    const uint32_t *values = own_measures_find(&sample->holdings, chart->owner, species);
    for (OwnMeasure measure = 0; measure < OWN_MEASURES; measure++) {
        if (!line->own[measure])
            line->own[measure] = NEW(double, chart->capacity);
        line->own[measure][chart->count] =
            sample->known > MEASURE_SURVIVAL ? (double)values[measure] : NAN;
    }
}

static bool add_reading(void *context, int64_t tick, const Sample *sample, Error *err) {
    (void)err;
    Chart *chart = context;
    measure_set_add_all(&chart->set, &sample->measures.set);
    chart->used |= sample->measures.set.optional;
    for (Species species = 0; species < MAX_SPECIES; species++) {
        Line *line = sample->present[species] ? line_named(chart, sample->names[species]) : NULL;
        if (!line)
            continue;
        double values[MAX_MEASURES];
        measures_list(&sample->measures, species, &chart->set, values);
        add_values(chart, line, values);
        if (chart->owner != ABSENT)
            add_own_values(chart, line, sample, species);
    }
    chart->ticks[chart->count++] = tick;
    if (chart->count == chart->capacity)
        chart->last = *sample;
    return true;
}

static bool add_edit(void *context, const LoggedEdit *edit, Error *err) {
    (void)err;
    Chart *chart = context;
    if (!command_info[edit->kind].mark)
        return true;
    int64_t since = edit->at.tick / chart->every * chart->every;
    for (int i = chart->marker_count - 1; i >= 0 && chart->markers[i].tick >= since; i--) {
        if (chart->markers[i].kind == edit->kind) {
            chart->markers[i].count++;
            return true;
        }
    }
    RESERVE(chart->markers, chart->marker_capacity, chart->marker_count + 1);
    chart->markers[chart->marker_count++] = (Marker){edit->at.tick, 1, edit->kind};
    return true;
}

// The owner's follow the others.
static int count_measures(const Chart *chart) {
    return measures_count(&chart->set) + (chart->owner == ABSENT ? 0 : OWN_MEASURES);
}

static MeasureInfo describe_measure(const Chart *chart, int measure, MeasureText *text) {
    int own = measure - measures_count(&chart->set);
    if (own < 0)
        return measures_describe(&chart->set, measure, text);
    const OwnMeasureInfo *info = &own_measure_info[own];
    return (MeasureInfo){info->word, info->unit, true, own == OWN_CATCHES, info->needs};
}

static double value_at(const Chart *chart, const Line *line, int measure, int point) {
    int own = measure - measures_count(&chart->set);
    const double *values = own < 0 ? line->values[measure] : line->own[own];
    return values ? values[point] : usual_value(measure);
}

static json_t *describe_measures(const Chart *chart) {
    json_t *list = json_array();
    for (int measure = 0; measure < count_measures(chart); measure++) {
        if (!is_listed(chart, measure))
            continue;
        MeasureText text;
        MeasureInfo it = describe_measure(chart, measure, &text);
        const char *needs =
            it.needs ? vocabulary_word(&trait_words, __builtin_ctz(it.needs))->name : NULL;
        json_t *map = readable_word(&it.word);
        json_object_update_new(
            map, json_pack("{ss sb sb ss* ss*}", "unit", it.unit, "whole", it.whole, "running",
                           it.running, "needs", needs, "uses",
                           is_optional(measure) ? measures_use((Measure)measure) : NULL));
        json_array_append_new(list, map);
    }
    return list;
}

static json_t *describe_kills(const Sample *sample) {
    json_t *list = json_array();
    for (Species hunter = 0; hunter < MAX_SPECIES; hunter++)
        for (Species prey = 0; prey < MAX_SPECIES; prey++)
            if (sample->kills[hunter][prey] && sample->present[hunter] && sample->present[prey])
                json_array_append_new(list, json_pack("{ss ss sI}", "hunter", sample->names[hunter],
                                                      "prey", sample->names[prey], "count",
                                                      (json_int_t)sample->kills[hunter][prey]));
    return list;
}

static const char *comma(int index) {
    return index ? "," : "";
}

static void put_series(const Chart *chart, const Line *line, Buffer *out) {
    for (int measure = 0; measure < count_measures(chart); measure++) {
        if (!is_listed(chart, measure))
            continue;
        MeasureText text;
        buffer_put_text(out, comma(measure));
        readable_put(json_string(describe_measure(chart, measure, &text).word.name), out);
        buffer_put_text(out, ":[");
        for (int i = 0; i < chart->count; i++) {
            double value = value_at(chart, line, measure, i);
            if (isnan(value))
                buffer_printf(out, "%snull", comma(i));
            else
                buffer_printf(out, "%s%.15g", comma(i), value);
        }
        buffer_put_byte(out, ']');
    }
}

static void put_chart(const Chart *chart, Span span, Buffer *out) {
    buffer_printf(out,
                  "{\"branch\":%" PRId64 ",\"first\":%" PRId64 ",\"head\":%" PRId64
                  ",\"every\":%" PRId64 ",\"measures\":",
                  span.branch, span.first, span.head, chart->every);
    readable_put(describe_measures(chart), out);
    buffer_put_text(out, ",\"ticks\":[");
    for (int i = 0; i < chart->count; i++)
        buffer_printf(out, "%s%" PRId64, comma(i), chart->ticks[i]);
    buffer_put_text(out, "],\"series\":{");
    for (int i = 0; i < chart->line_count; i++) {
        buffer_printf(out, "%s\"%s\":{", comma(i), chart->lines[i].name);
        put_series(chart, &chart->lines[i], out);
        buffer_put_byte(out, '}');
    }
    buffer_put_text(out, "},\"edits\":[");
    for (int i = 0; i < chart->marker_count; i++) {
        const Marker *marker = &chart->markers[i];
        buffer_printf(out, "%s{\"tick\":%" PRId64 ",\"kind\":\"%s\",\"count\":%" PRId64 "}",
                      comma(i), marker->tick, command_info[marker->kind].word.name, marker->count);
    }
    buffer_put_text(out, "],\"kills\":");
    readable_put(describe_kills(&chart->last), out);
    buffer_put_text(out, "}\n");
}

bool chart_write(Excerpt *excerpt, int64_t every, int64_t owner, bool all, Buffer *out,
                 Error *err) {
    Span span = excerpt_span(excerpt);
    while (span_count(span, every) > MAX_CHART_POINTS)
        every *= 2;
    int points = (int)span_count(span, every);
    uint64_t optional = measures_optional(true, (1U << GENE_COUNT) - 1);
    Chart chart = {every,
                   owner,
                   NEW(int64_t, points),
                   .capacity = points,
                   .set.optional = optional,
                   .used = all ? optional : 0,
                   .lines = NEW(Line, MAX_LINES)};
    bool ok = excerpt_samples(excerpt, every, add_reading, &chart, err) &&
              excerpt_edits(excerpt, false, add_edit, &chart, err);
    if (ok)
        put_chart(&chart, span, out);
    for (int i = 0; i < chart.line_count; i++) {
        for (int measure = 0; measure < MAX_MEASURES; measure++)
            free(chart.lines[i].values[measure]);
        for (OwnMeasure measure = 0; measure < OWN_MEASURES; measure++)
            free(chart.lines[i].own[measure]);
    }
    free(chart.lines);
    free(chart.ticks);
    free(chart.markers);
    return ok;
}
