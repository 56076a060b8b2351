// A branch's measures as JSON for charts: see docs/http.md.
#pragma once

#include "timeline/excerpt.h"

enum { MAX_CHART_POINTS = 1000 };

// Appends the JSON. `every`, a multiple of SAMPLE_TICKS, is doubled until the points fit.
bool chart_write(Excerpt *excerpt, int64_t every, Buffer *out, Error *err);
