#include "common/maths.h"

Point maths_direction(double turns) {
    double angle = (turns - floor(turns + 0.5)) * (2 * M_PI); // From -pi to pi.
    double cosine = 1;
    double sine = 1;
    for (int n = 20; n > 0; n -= 2) { // Taylor's series, by Horner's rule.
        cosine = 1 - cosine * angle * angle / (n * (n - 1));
        sine = 1 - sine * angle * angle / (n * (n + 1));
    }
    return (Point){(float)cosine, (float)(sine * angle)};
}
