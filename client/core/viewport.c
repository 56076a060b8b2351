#include "core/viewport.h"

#define REPORT_SECONDS 0.1
#define MARGIN 48.0F // Points round the view, which give ground and animals time to arrive.
#define GRID 8.0F    // Terrain pixels. A camera that only creeps is not worth a message each time.
#define ARRIVAL_SECONDS 0.5 // For which a sample may stand in before that is worth saying.

static Box wanted_box(const Camera *camera) {
    float margin = MARGIN / camera_scale(camera);
    Box box = box_inset(camera_visible(camera), -margin, -margin);
    return (Box){GRID * roundf(box.x / GRID), GRID * roundf(box.y / GRID), ceilf(box.width),
                 ceilf(box.height)};
}

static int pixels_across(const Viewport *viewport, Box box) {
    return (int)ceilf(box.width * camera_scale(viewport->camera) * viewport->density);
}

static bool has_news(const Viewport *viewport) {
    Box box = wanted_box(viewport->camera), told = viewport->told;
    return viewport->density > 0 &&
           (box.x != told.x || box.y != told.y || box.width != told.width ||
            box.height != told.height || pixels_across(viewport, box) != viewport->told_pixels);
}

bool viewport_poll(Viewport *viewport) {
    if (viewport->sender->now >= viewport->next_at && has_news(viewport)) {
        Box box = viewport->told = wanted_box(viewport->camera);
        viewport->told_pixels = pixels_across(viewport, box);
        viewport->next_at = viewport->sender->now + REPORT_SECONDS;
        connection_view(viewport->sender->connection, (Point){box.x, box.y}, box.width, box.height,
                        viewport->told_pixels);
    }
    Headcount count = motion_count(viewport->motion, camera_visible(viewport->camera));
    bool was_sampled = viewport->sampled;
    if (count.stood_for == count.shown)
        viewport->exact_at = viewport->sender->now;
    viewport->sampled = viewport->sender->now - viewport->exact_at > ARRIVAL_SECONDS;
    return viewport->sampled != was_sampled;
}

bool viewport_is_busy(const Viewport *viewport) {
    return has_news(viewport);
}
