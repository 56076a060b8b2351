#include "core/fading.h"

#include "common/memory.h"

#define FADE_SECONDS 0.3
#define LONGEST_STEP 0.1     // Seconds. An idle window is polled seldom.
#define EXPECTED_SECONDS 1.5 // Longer than a frame can wait to be shown, and then fade.

void fading_free(Fading *fading) {
    free(fading->all);
    free(fading->spare);
    *fading = (Fading){0};
}

void fading_expect(Fading *fading, double now) {
    fading->gradual_until = now + EXPECTED_SECONDS;
}

void fading_follow(Fading *fading, const Motion *motion, double now) {
    double passed = fmin(now - fading->followed_at, LONGEST_STEP);
    float step = now < fading->gradual_until ? (float)(passed / FADE_SECONDS) : 1;
    fading->followed_at = now;
    fading->unfinished = false;
    RESERVE(fading->spare, fading->spare_capacity, fading->count + motion->count);
    int count = 0;
    for (int old = 0, i = 0; old < fading->count || i < motion->count;) {
        uint64_t old_id = old < fading->count ? fading->all[old].pose.id : UINT64_MAX;
        uint64_t id = i < motion->count ? motion->poses[i].id : UINT64_MAX;
        FadingAnimal it = old_id <= id ? fading->all[old++] : (FadingAnimal){0};
        bool present = id <= old_id;
        if (present)
            it.pose = motion->poses[i++];
        it.opacity = MIN(it.opacity + (present ? step : -step), 1);
        if (!present && it.opacity <= 0)
            continue;
        fading->spare[count++] = it;
        fading->unfinished |= !present || it.opacity < 1;
    }
    SWAP(fading->all, fading->spare);
    SWAP(fading->capacity, fading->spare_capacity);
    fading->count = count;
}
