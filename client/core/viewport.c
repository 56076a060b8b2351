#include "core/viewport.h"

#include "core/session.h"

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

static int pixels_across(const Session *session, Box box) {
    return (int)ceilf(box.width * camera_scale(&session->camera) * session->viewport.density);
}

static bool has_news(const Session *session) {
    const Viewport *viewport = &session->viewport;
    Box box = wanted_box(&session->camera), told = viewport->told;
    return viewport->density > 0 &&
           (box.x != told.x || box.y != told.y || box.width != told.width ||
            box.height != told.height || pixels_across(session, box) != viewport->told_pixels);
}

bool viewport_poll(Session *session) {
    Viewport *viewport = &session->viewport;
    if (session->now >= viewport->next_at && has_news(session)) {
        Box box = viewport->told = wanted_box(&session->camera);
        viewport->told_pixels = pixels_across(session, box);
        viewport->next_at = session->now + REPORT_SECONDS;
        connection_view(session->connection, (Point){box.x, box.y}, box.width, box.height,
                        viewport->told_pixels);
    }
    Headcount count = motion_count(&session->motion, camera_visible(&session->camera));
    bool was_sampled = viewport->sampled;
    if (count.stood_for == count.shown)
        viewport->exact_at = session->now;
    viewport->sampled = session->now - viewport->exact_at > ARRIVAL_SECONDS;
    return viewport->sampled != was_sampled;
}

bool viewport_is_busy(const Session *session) {
    return session->ready && has_news(session);
}
