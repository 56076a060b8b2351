// A branch's measures as JSON for charts: see docs/http.md.
#pragma once

#include "timeline/excerpt.h"

enum { MAX_CHART_POINTS = 1000 };

// Appends the JSON. `every`, a multiple of SAMPLE_TICKS, is doubled until the points fit.
// Unless `owner` is ABSENT, it has that member's own measures too.
// With `all`, it lists the measures of genes and disease though the world has not used them.
bool chart_write(Excerpt *excerpt, int64_t every, int64_t owner, bool all, Buffer *out, Error *err);
