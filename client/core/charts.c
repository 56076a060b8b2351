#include "core/charts.h"

#include <inttypes.h>
#include <string.h>

#include "common/text.h"
#include "core/controls.h"
#include "core/rules.h"
#include "core/translation.h"

#define FOLLOW_SECONDS 1.0 // Between questions, while the branch grows.
#define HASTY_SECONDS 0.25 // The same, after an edit or a change of branch.
#define RETRY_SECONDS 3.0

void charts_free(Charts *charts) {
    series_free(&charts->series);
    request_free(&charts->request);
    *charts = (Charts){0};
}

// How long to leave after the last question. INFINITY if there is nothing to ask.
static double patience(const Charts *charts, const Mirror *mirror) {
    const Series *series = &charts->series;
    const Playhead *at = &mirror->playhead;
    if (at->branch != charts->branch)
        return HASTY_SECONDS;
    if (charts->trouble.message[0])
        return RETRY_SECONDS;
    if (charts->whole || at->seq > charts->seq)
        return at->paused || charts->whole ? HASTY_SECONDS : FOLLOW_SECONDS;
    bool grown = at->head / series->every > series_last_tick(series) / series->every;
    return grown || charts->unsure || mirror_start(mirror).tick != series->first ? FOLLOW_SECONDS
                                                                                 : INFINITY;
}

Label charts_next_query(Charts *charts, const Mirror *mirror, const Sender *sender) {
    const Series *series = &charts->series;
    const Playhead *at = &mirror->playhead;
    charts->whole |= !series->measures;
    if (sender->now - charts->asked_at < patience(charts, mirror))
        return (Label){""};
    bool same_branch = at->branch == charts->branch;
    charts->whole |= !same_branch || series->count == 0;
    charts->unsure = !same_branch || at->seq > charts->seq;
    charts->seq = same_branch ? MAX(charts->seq, at->seq) : at->seq;
    charts->branch = at->branch;
    charts->asked_at = sender->now;
    if (charts->whole)
        return label("branch=%" PRId64, at->branch);
    return label("branch=%" PRId64 "&from=%" PRId64 "&every=%" PRId64, at->branch,
                 series_last_tick(series), series->every);
}

static void add_named(Charts *charts, const char *name) {
    bool is_of_zone = name && strchr(name, ':'); // That may be drawn later.
    if ((is_of_zone || (name && series_find(&charts->series, name) >= 0)) &&
        charts->count < MAX_CHARTS)
        text_copy(charts->names[charts->count++], sizeof *charts->names, name);
}

static void add_listed(Charts *charts, const json_t *names) {
    for (size_t i = 0; i < json_array_size(names); i++)
        add_named(charts, json_string_value(json_array_get(names, i)));
}

static void choose_first_charts(Charts *charts, const Mirror *mirror) {
    add_listed(charts, json_object_get(mirror_lesson(mirror), "measures"));
    charts->are_usual = charts->count == 0;
    if (charts->are_usual)
        add_listed(charts, controls("charts"));
}

void charts_take(Charts *charts, const Mirror *mirror, const json_t *answer) {
    bool first = !charts->series.measures;
    charts->trouble = (Error){0};
    if (!charts->whole)
        charts->whole = !series_extend(&charts->series, answer, &mirror->tables);
    else if (series_replace(&charts->series, answer, &mirror->tables))
        charts->whole = false;
    else
        error_set(&charts->trouble, ERROR_DAMAGED, "The server's measures make no sense.");
    if (first && charts->series.measures)
        choose_first_charts(charts, mirror);
    const json_t *of_disease = controls("disease_charts");
    if (charts->are_usual &&
        series_find(&charts->series, json_string_value(json_array_get(of_disease, 0))) >= 0) {
        charts->are_usual = false;
        charts->count = 0;
        add_listed(charts, of_disease);
    }
}

bool charts_poll(Charts *charts, const Mirror *mirror, const Sender *sender, Network *network,
                 bool on_show) {
    Request *request = &charts->request;
    RequestState state = request_poll(request, &charts->trouble);
    if (state == REQUEST_DONE) {
        json_t *answer = request_json(request);
        translate_prose(json_object_get(answer, "measures"));
        charts_take(charts, mirror, answer);
        json_decref(answer);
    }
    if (on_show && state != REQUEST_WAITING && sender_is_online(sender)) {
        Label query = charts_next_query(charts, mirror, sender);
        Link link = mirror_room_link(mirror, &sender->link);
        if (query.text[0])
            request_start(
                request, network, &link, "GET",
                label("/r/%s/measures?%s%s", sender->link.room, query.text,
                      mirror_may_edit(mirror) ? label("&owner=%" PRId64, mirror->member).text : "")
                    .text,
                (Bytes){0});
    }
    return state >= REQUEST_DONE;
}

int charts_measure(const Charts *charts, int chart) {
    int measure = series_find(&charts->series, charts->names[chart]);
    return MAX(measure, 0);
}

void charts_choose(Charts *charts, int chart, int measure) {
    charts->are_usual = false;
    TEXT_COPY(charts->names[chart],
              message_text(json_array_get(charts->series.measures, measure), "name"));
}

bool charts_offer(const Charts *charts, const Tables *tables, int measure) {
    const char *needs = message_text(json_array_get(charts->series.measures, measure), "needs");
    int trait = vocabulary_find(&trait_words, needs);
    bool offered = trait < 0;
    for (int i = 0; !offered && i < tables->listed_count; i++)
        offered = species_is(&tables->species[tables->listed[i]].info, 1U << trait);
    return offered;
}

void charts_add(Charts *charts) {
    uint64_t taken = 0;
    for (int chart = 0; chart < charts->count; chart++)
        taken |= 1ULL << MIN(charts_measure(charts, chart), MAX_CHARTS);
    int measure = 0;
    while (taken >> measure & 1)
        measure++;
    if (charts->count < MAX_CHARTS)
        charts_choose(charts, charts->count++, measure);
}

void charts_remove(Charts *charts, int chart) {
    charts->are_usual = false;
    charts->count--;
    memmove(charts->names + chart, charts->names + chart + 1,
            (size_t)(charts->count - chart) * sizeof *charts->names);
}

SpeciesSet charts_on_offer(const Charts *charts, const Mirror *mirror) {
    SpeciesSet species = 0;
    for (Species one = 0; one < MAX_SPECIES; one++)
        species_set_put(&species, one,
                        charts->series.has_species[one] && tables_list(&mirror->tables, one));
    return species;
}

SpeciesSet charts_species(const Charts *charts, const Mirror *mirror) {
    SpeciesSet offered = charts_on_offer(charts, mirror), usual = 0;
    for (int own = 1; own >= 0; own--)
        for (SpeciesSet left = offered; left; left &= left - 1)
            if (rules_own(mirror, species_first(left)) == own &&
                __builtin_popcountll(usual) < USUAL_LINES)
                usual |= species_bit(species_first(left));
    return offered & (usual | charts->shown) & ~charts->hidden;
}

void charts_show(Charts *charts, SpeciesSet species, bool shown) {
    charts->shown = shown ? charts->shown | species : charts->shown & ~species;
    charts->hidden = shown ? charts->hidden & ~species : charts->hidden | species;
}
