#include "core/callout.h"

#define GAP 3.0F
#define TIP_SIZE 10.0F
#define STRIDE 9.0F

enum { RINGS = 40, TURNS = 16, ARROW_PARTS = 5 };

static bool boxes_touch(Box a, Box b) {
    Box both = box_overlap(box_inset(a, -GAP, -GAP), b);
    return both.width > 0 && both.height > 0;
}

static bool covers_arrow(Box box, Point from, Point tip) {
    for (int part = 1; part <= ARROW_PARTS; part++) {
        float share = (float)part / ARROW_PARTS;
        Point on = {mix(from.x, tip.x, share), mix(from.y, tip.y, share)};
        if (boxes_touch(box, box_about(on, TIP_SIZE, TIP_SIZE)))
            return true;
    }
    return false;
}

static bool is_clear(const Callout *callouts, int count, int index, Box subject) {
    Box box = callouts[index].box;
    for (int i = 0; i < count; i++)
        if ((i < index && boxes_touch(box, callouts[i].box)) ||
            covers_arrow(box, box_middle(subject), callouts[i].tip))
            return false;
    return !boxes_touch(box, subject);
}

// Straight on first, and then more and more to each side.
static void try_place(Callout *it, int attempt, Box room) {
    int ring = attempt / TURNS, turn = attempt % TURNS, aside = (turn + 1) / 2;
    float angle = atan2f(it->direction.y, it->direction.x) +
                  (float)(turn % 2 ? aside : -aside) * TURN / TURNS;
    Point way = {cosf(angle), sinf(angle)};
    Box *box = &it->box;
    float margin = GAP + TIP_SIZE / 2 + 1;
    float reach = fminf((box->width / 2 + margin) / fmaxf(fabsf(way.x), 0.01F),
                        (box->height / 2 + margin) / fmaxf(fabsf(way.y), 0.01F)) +
                  (float)ring * STRIDE;
    box->x = roundf(CLAMP(it->tip.x + way.x * reach - box->width / 2, room.x,
                          room.x + room.width - box->width));
    box->y = roundf(CLAMP(it->tip.y + way.y * reach - box->height / 2, room.y,
                          room.y + room.height - box->height));
}

void callouts_place(Callout *callouts, int count, Box subject, Box room) {
    for (int i = 0; i < count; i++) {
        int attempt = 0;
        do
            try_place(&callouts[i], attempt, room);
        while (!is_clear(callouts, count, i, subject) && ++attempt < RINGS * TURNS);
    }
}
