// What the Measure tab shows: the user's choice of charts, and the measures of the branch in view.
// Nothing is asked of the server unless the charts are on show and the branch has changed.
#pragma once

#include "common/features.h"
#include "core/http.h"
#include "core/labels.h"
#include "core/mirror.h"
#include "core/sender.h"
#include "core/series.h"

enum { MAX_CHARTS = 4, USUAL_LINES = 8 };

// Owns everything in it. Starts as {0}.
typedef struct {
    char names[MAX_CHARTS][MEASURE_NAME_BYTES]; // Of each chart's measure.
    int count;
    bool are_usual; // Neither the lesson nor the user has chosen them, so a disease brings its own.
    SpeciesSet shown, hidden; // Those whose chips the user has turned on, and off.

    Series series;
    Error trouble; // Its message is empty if there is none.

    Request request;
    bool whole;          // Whether the next question, or the one under way, is about all of it.
    bool unsure;         // An edit shows before it is on disk, so the last answer may lack it.
    int64_t branch, seq; // The latest that have been asked about.
    double asked_at;
} Charts;

void charts_free(Charts *charts);

// If a question is due, notes that it is being asked, and returns its query. Else that is empty.
Label charts_next_query(Charts *charts, const Mirror *mirror, const Sender *sender);

// Takes the answer to it, which is safe on any value. The first brings the starting charts: those
// of the room's lesson, if it names any.
void charts_take(Charts *charts, const Mirror *mirror, const json_t *answer);

// Does both, over the network. Returns whether anything may look different.
bool charts_poll(Charts *charts, const Mirror *mirror, const Sender *sender, Network *network,
                 bool on_show);

// The measure of a chart, by its number in the series.
int charts_measure(const Charts *charts, int chart);
void charts_choose(Charts *charts, int chart, int measure);

// Whether any species here has a value for it.
bool charts_offer(const Charts *charts, const Tables *tables, int measure);

void charts_add(Charts *charts); // Of a measure that has no chart yet.
void charts_remove(Charts *charts, int chart);

// The species that could be drawn, and those that are. Of many, until the user has chosen, those
// are their own and then the first.
SpeciesSet charts_on_offer(const Charts *charts, const Mirror *mirror);
SpeciesSet charts_species(const Charts *charts, const Mirror *mirror);
void charts_show(Charts *charts, SpeciesSet species, bool shown);
