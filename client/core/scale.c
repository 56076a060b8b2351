#include "core/scale.h"

#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"

enum { VALUE_STEPS = 4, TIME_STEPS = 5, LEAST_SECONDS = 10 };

// The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least this.
static double round_up(double value) {
    double power = pow(10, floor(log10(value))), lead = value / power;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

Scale scale_of_values(double peak, bool whole) {
    peak = peak > 0 ? fmax(peak, 0.04) : 1;
    double step = fmax(round_up(peak / VALUE_STEPS), whole);
    return (Scale){0, step * ceil(peak / step), step};
}

Scale scale_of_time(int64_t first, int64_t head) {
    static const int seconds[] = {2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600};
    double span = fmax((double)(head - first) / TICKS_PER_SECOND, LEAST_SECONDS);
    size_t i = 0;
    while (i + 1 < COUNT_OF(seconds) && seconds[i] * TIME_STEPS < span)
        i++;
    double step = TICKS_PER_SECOND * seconds[i] * round_up(fmax(span / TIME_STEPS / seconds[i], 1));
    double end = fmax((double)head, (double)first + LEAST_SECONDS * TICKS_PER_SECOND);
    return (Scale){(double)first, ceil(end / step) * step, step};
}

float scale_share(Scale scale, double value) {
    return (float)CLAMP((value - scale.low) / (scale.high - scale.low), 0, 1);
}
