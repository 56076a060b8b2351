// A branch's measures as JSON for charts: see docs/http.md.
#pragma once

#include "timeline/excerpt.h"

enum { MAX_CHART_POINTS = 1000 };

// Appends the JSON. `every`, a multiple of SAMPLE_TICKS, is doubled until the points fit.
// Unless `owner` is ABSENT, it has that member's own measures too.
bool chart_write(Excerpt *excerpt, int64_t every, int64_t owner, Buffer *out, Error *err);
