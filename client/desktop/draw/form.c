#include "desktop/draw/form.h"

#include "common/log.h"
#include "common/memory.h"

SDL_Surface *surface_new(int width, int height) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, MAX(width, 1), MAX(height, 1), 32,
                                                          SDL_PIXELFORMAT_ARGB8888);
    if (!surface) {
        log_line("Cannot make a picture: %s", SDL_GetError());
        abort();
    }
    return surface;
}

static float rounded_distance(const Form *form, Point from) {
    float x = fabsf(from.x - form->a.x) - form->bounds.width / 2 + form->radius;
    float y = fabsf(from.y - form->a.y) - form->bounds.height / 2 + form->radius;
    return length_of(MAX(x, 0), MAX(y, 0)) + MIN(MAX(x, y), 0) - form->radius;
}

Form form_rounded(Box box, float radius) {
    return (Form){rounded_distance, box, box_middle(box),
                  .radius = fminf(radius, fminf(box.width, box.height) / 2)};
}

// Exact at the edge, which is where it matters.
static float ellipse_distance(const Form *form, Point from) {
    float across = form->bounds.width / 2, down = form->bounds.height / 2;
    float x = (from.x - form->a.x) / across, y = (from.y - form->a.y) / down;
    float out = length_of(x, y), slope = length_of(x / across, y / down);
    return out < 0.5F ? (out - 1) * MIN(across, down) : out * (out - 1) / slope;
}

Form form_ellipse(Box box) {
    return (Form){ellipse_distance, box, box_middle(box)};
}

// `b` is the heading, and `side` the direction of one straight edge, as seen along the heading.
static float fan_distance(const Form *form, Point from) {
    float x = from.x - form->a.x, y = from.y - form->a.y;
    float along = x * form->b.x + y * form->b.y, aside = fabsf(y * form->b.x - x * form->b.y);
    float onto = CLAMP(along * form->side.x + aside * form->side.y, 0, form->radius);
    float to_edge = length_of(along - onto * form->side.x, aside - onto * form->side.y);
    float to_arc = length_of(x, y) - form->radius;
    return aside * form->side.x > along * form->side.y ? to_edge : MAX(to_arc, -to_edge);
}

Form form_fan(Point tip, float radius, float heading, float spread) {
    Box bounds = box_about(tip, 2 * radius, 2 * radius);
    if (spread >= 0.499F * TURN)
        return form_rounded(bounds, radius);
    return (Form){fan_distance, bounds,
                  tip,          {cosf(heading), sinf(heading)},
                  radius,       {cosf(spread), sinf(spread)}};
}

// How far along the line from `a` to `b` the nearest point is, from 0 to 1, and how near it is.
static float line_distance(const Form *form, Point from, float *share) {
    float along = share_along_line(form->a, form->b, from);
    *share = CLAMP(along, 0, 1);
    return distance_between(from, point_between(form->a, form->b, *share));
}

static float round_stroke_distance(const Form *form, Point from) {
    float share;
    return line_distance(form, from, &share) - form->radius;
}

// A square sweeps out its bounds, less two corners. `side` is at right angles to its path.
static float square_stroke_distance(const Form *form, Point from) {
    float aside = fabsf((from.x - form->a.x) * form->side.x + (from.y - form->a.y) * form->side.y);
    float reach = form->radius * (fabsf(form->side.x) + fabsf(form->side.y));
    Form bounds = form_rounded(form->bounds, 0);
    float outside = rounded_distance(&bounds, from);
    return MAX(outside, aside - reach);
}

Form form_stroke(Point from, Point to, float width, bool square) {
    float dx = to.x - from.x, dy = to.y - from.y, length = length_of(dx, dy);
    Box bounds =
        box_about((Point){from.x + dx / 2, from.y + dy / 2}, fabsf(dx) + width, fabsf(dy) + width);
    return (Form){
        square ? square_stroke_distance : round_stroke_distance,        bounds, from, to, width / 2,
        length > 0 ? (Point){-dy / length, dx / length} : (Point){1, 0}};
}

static float drop_distance(const Form *form, Point from) {
    float share, away = line_distance(form, from, &share);
    return away - form->radius * mix(1, -0.2F, share);
}

Form form_drop(Point head, Point tail, float radius) {
    Form form = form_stroke(head, tail, 2 * radius, false);
    form.distance = drop_distance;
    return form;
}

// How far from the edge the colour still changes.
static float reach_of(const Ink *ink) {
    return 1 + fmaxf(ink->shadow_width, fmaxf(ink->rim_width, ink->line_width) / 2);
}

SDL_Rect form_extent(const Form *form, const Ink *ink) {
    Box box = box_inset(form->bounds, -reach_of(ink), -reach_of(ink));
    return (SDL_Rect){(int)floorf(box.x), (int)floorf(box.y), (int)box.width + 2,
                      (int)box.height + 2};
}

static Colour layer(Colour colour, float inside, Colour under) {
    if (!colour || inside <= -0.5F)
        return under;
    return colour_over(colour_faded(colour, MIN(inside + 0.5F, 1)), under);
}

static Colour colour_at(const Ink *ink, float distance) {
    Colour colour = 0;
    if (ink->shadow) {
        float inside = CLAMP(0.5F - distance / (2 * ink->shadow_width), 0, 1);
        colour = colour_faded(ink->shadow, inside * inside * (3 - 2 * inside));
    }
    colour = layer(ink->fill, -distance, colour);
    colour = layer(ink->rim, ink->rim_width / 2 - fabsf(distance), colour);
    return layer(ink->line, ink->line_width / 2 - fabsf(distance), colour);
}

void form_paint(const Form *form, const Ink *ink, SDL_Surface *surface, SDL_Point origin) {
    SDL_Rect extent = form_extent(form, ink), area;
    if (!SDL_IntersectRect(&extent, &(SDL_Rect){origin.x, origin.y, surface->w, surface->h}, &area))
        return;
    float reach = reach_of(ink);
    for (int y = area.y; y < area.y + area.h; y++) {
        Colour *row = surface_row(surface, y - origin.y);
        for (int x = area.x; x < area.x + area.w;) {
            float distance = form->distance(form, (Point){(float)x + 0.5F, (float)y + 0.5F});
            Colour colour = colour_at(ink, distance);
            // Far from the edge, the next pixels must be the same.
            int run = (int)CLAMP(fabsf(distance) - reach, 1, (float)(area.x + area.w - x));
            for (int i = x - origin.x; colour >> 24 && i < x - origin.x + run; i++)
                row[i] = row[i] >> 24 > colour >> 24 ? row[i] : colour;
            x += run;
        }
    }
}

// It goes along its longer axis, covering a few pixels across at each step.
void surface_line(SDL_Surface *surface, Point from, Point to, float width, Colour colour) {
    bool steep = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    if (steep) {
        SWAP(from.x, from.y);
        SWAP(to.x, to.y);
    }
    if (from.x > to.x)
        SWAP(from, to);
    float slope = (to.y - from.y) / fmaxf(to.x - from.x, 1e-3F);
    float half = width / 2 * length_of(1, slope);
    int length = steep ? surface->h : surface->w, breadth = steep ? surface->w : surface->h;
    for (int along = MAX((int)(from.x + 0.5F), 0); along < MIN((int)(to.x + 0.5F), length);
         along++) {
        float middle = from.y + slope * ((float)along + 0.5F - from.x);
        for (int across = MAX((int)(middle - half), 0);
             across <= MIN((int)(middle + half), breadth - 1); across++) {
            float cover = half + 0.5F - fabsf((float)across + 0.5F - middle);
            Colour *pixel =
                steep ? surface_row(surface, along) + across : surface_row(surface, across) + along;
            *pixel = colour_over(colour_faded(colour, CLAMP(cover, 0, 1)), *pixel);
        }
    }
}
