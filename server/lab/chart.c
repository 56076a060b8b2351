#include "lab/chart.h"

#include <inttypes.h>

#include "common/memory.h"
#include "lab/readable.h"
#include "proto/command_table.h"

typedef struct {
    int64_t tick;
    Sample sample;
} Reading;

// The edits of one kind between two points.
typedef struct {
    int64_t tick, count; // The first one's tick.
    CommandKind kind;
} Marker;

typedef struct {
    int64_t every;
    Reading *readings;
    int count;
    const char *names[MAX_SPECIES]; // Of those that are in any reading, or else NULL.
    Marker *markers;
    int marker_count, marker_capacity;
} Chart;

static bool add_reading(void *context, int64_t tick, const Sample *sample, Error *err) {
    (void)err;
    Chart *chart = context;
    Reading *reading = &chart->readings[chart->count++];
    *reading = (Reading){tick, *sample};
    for (Species species = 0; species < MAX_SPECIES; species++)
        if (sample->present[species])
            chart->names[species] = reading->sample.names[species];
    return true;
}

static bool add_edit(void *context, const LoggedEdit *edit, Error *err) {
    (void)err;
    Chart *chart = context;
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

static json_t *describe_measures(void) {
    json_t *list = json_array();
    for (const MeasureInfo *it = measure_info; it < measure_info + MEASURE_COUNT; it++) {
        json_t *map = readable_word(&it->word);
        json_object_update_new(map, json_pack("{ss sb sb}", "unit", it->unit, "whole", it->whole,
                                              "running", it->running));
        json_array_append_new(list, map);
    }
    return list;
}

static const char *comma(int index) {
    return index ? "," : "";
}

static void put_series(const Chart *chart, Species species, Buffer *out) {
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        buffer_printf(out, "%s\"%s\":[", comma(measure), measure_info[measure].word.name);
        for (int i = 0; i < chart->count; i++) {
            double value = chart->readings[i].sample.measures.values[species][measure];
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
    readable_put(describe_measures(), out);
    buffer_put_text(out, ",\"ticks\":[");
    for (int i = 0; i < chart->count; i++)
        buffer_printf(out, "%s%" PRId64, comma(i), chart->readings[i].tick);
    buffer_put_text(out, "],\"series\":{");
    for (int species = 0, count = 0; species < MAX_SPECIES; species++) {
        if (!chart->names[species])
            continue;
        buffer_printf(out, "%s\"%s\":{", comma(count++), chart->names[species]);
        put_series(chart, species, out);
        buffer_put_byte(out, '}');
    }
    buffer_put_text(out, "},\"edits\":[");
    for (int i = 0; i < chart->marker_count; i++) {
        const Marker *marker = &chart->markers[i];
        buffer_printf(out, "%s{\"tick\":%" PRId64 ",\"kind\":\"%s\",\"count\":%" PRId64 "}",
                      comma(i), marker->tick, command_info[marker->kind].word.name, marker->count);
    }
    buffer_put_text(out, "]}\n");
}

bool chart_write(Excerpt *excerpt, int64_t every, Buffer *out, Error *err) {
    Span span = excerpt_span(excerpt);
    while (span_count(span, every) > MAX_CHART_POINTS)
        every *= 2;
    Chart chart = {every, NEW(Reading, span_count(span, every))};
    bool ok = excerpt_samples(excerpt, every, add_reading, &chart, err) &&
              excerpt_edits(excerpt, false, add_edit, &chart, err);
    if (ok)
        put_chart(&chart, span, out);
    free(chart.readings);
    free(chart.markers);
    return ok;
}
