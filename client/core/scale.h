// The axes of a chart, with marks at round numbers.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Its marks are at the multiples of `step`.
typedef struct {
    double low, high, step; // `high` is above `low`.
} Scale;

// From 0 to a round number that is at least `peak`, in at most four steps.
Scale scale_of_values(double peak, bool whole);

// In ticks, with at most five steps. It ends at a round time, so that it seldom changes as the
// head moves on.
Scale scale_of_time(int64_t first, int64_t head);

// From 0 at the low end to 1 at the high, and no further.
float scale_share(Scale scale, double value);

static inline double scale_value(Scale scale, float share) {
    return scale.low + share * (scale.high - scale.low);
}
