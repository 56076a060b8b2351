#include "desktop/map/figures.h"

#include "common/memory.h"

#define MARGIN 60.0F       // Terrain pixels beyond the view from which a figure may reach in.
#define WALKING_SPEED 1.0F // Pixels a second.
#define STRIDE 0.075F      // Of an animal's width, for each frame of its walk.
#define WING_BEAT 3.2F     // Pixels flown for each frame.
#define SHADOW_SLANT ((Point){0.16F, 0.3F}) // For each pixel of altitude.

// With more animals in view than this, pictures would hide each other, and dots are drawn.
enum { MOST_PICTURES = 12000 };
enum { ON_GROUND, SHADOWS, WAYPOINTS, IN_AIR };

void figures_free(Figures *figures) {
    atlas_free(&figures->atlas);
    free(figures->all);
    free(figures->dots);
    *figures = (Figures){0};
}

static void add(Figures *figures, Standing standing) {
    RESERVE(figures->all, figures->capacity, figures->count + 1);
    figures->all[figures->count++] = standing;
}

static int gait_frame(const Pose *pose, float pixels_per_frame) {
    return wrap_index((int)floorf(pose->travelled / pixels_per_frame), GAIT_FRAMES);
}

static void add_walker(Figures *figures, const View *view, const Pose *pose) {
    int tilt = (int)lroundf((sinf(pose->heading) * 0.9F + 1) * (TILTS - 1) / 2);
    bool walking = length_of(pose->velocity.x, pose->velocity.y) > WALKING_SPEED;
    int stance = ((pose->faces_left ? TILTS : 0) + tilt) * GAIT_FRAMES +
                 (walking ? gait_frame(pose, STRIDE * animal_width(pose->species)) : 0);
    add(figures, (Standing){ON_GROUND,
                            pose->at.y,
                            pose->id,
                            view_pixel(view, pose->at),
                            {FIGURE_ANIMAL, pose->species, stance}});
}

static void add_flier(Figures *figures, const View *view, const Pose *pose) {
    int direction = wrap_index((int)lroundf(pose->heading / TURN * DIRECTIONS), DIRECTIONS);
    int stance = direction * GAIT_FRAMES + gait_frame(pose, WING_BEAT);
    Point below = {pose->at.x + pose->z * SHADOW_SLANT.x, pose->at.y + pose->z * SHADOW_SLANT.y};
    add(figures,
        (Standing){
            SHADOWS, 0, pose->id, view_pixel(view, below), {FIGURE_SHADOW, pose->species, stance}});
    add(figures, (Standing){IN_AIR,
                            pose->z,
                            pose->id,
                            view_pixel(view, pose->at),
                            {FIGURE_ANIMAL, pose->species, stance}});
}

static void draw_dots(Figures *figures, Canvas *canvas, const View *view, const Motion *motion) {
    static const Colour colours[SPECIES_COUNT] = {
        [SPECIES_SHEEP] = WHITE, [SPECIES_ELEPHANT] = 0xff7d86a8, [SPECIES_FOX] = 0xfff07c22,
        [SPECIES_PENGUIN] = INK, [SPECIES_FLAMINGO] = 0xffff8fb1, [SPECIES_SWALLOW] = 0xff3f66d0};
    int side = (int)lroundf(fmaxf(2 * view->density, 3 * view->scale));
    RESERVE(figures->dots, figures->dot_capacity, motion->count);
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        int count = 0;
        for (const Pose *pose = motion->poses; pose < motion->poses + motion->count; pose++) {
            if (pose->species != species || !box_holds(view->visible, pose->at))
                continue;
            SDL_Point at = view_pixel(view, pose->at);
            figures->dots[count++] = (SDL_Rect){at.x - side / 2, at.y - side / 2, side, side};
        }
        canvas_fill_pixels(canvas, figures->dots, count, colours[species]);
    }
}

static void add_animals(Figures *figures, Canvas *canvas, const View *view, const Motion *motion) {
    Box reach = box_inset(view->visible, -MARGIN, -MARGIN);
    int in_view = 0;
    for (int i = 0; i < motion->count; i++)
        in_view += box_holds(reach, motion->poses[i].at);
    if (in_view > MOST_PICTURES) {
        draw_dots(figures, canvas, view, motion);
        return;
    }
    for (int i = 0; i < motion->count; i++) {
        const Pose *pose = &motion->poses[i];
        if (box_holds(reach, pose->at))
            (species_is(pose->species, TRAIT_FLIES) ? add_flier : add_walker)(figures, view, pose);
    }
}

static int compare_depth(const void *one, const void *other) {
    const Standing *a = one, *b = other;
    if (a->layer != b->layer)
        return a->layer - b->layer;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

void figures_draw(Figures *figures, Canvas *canvas, const View *view, Session *session) {
    const Scene *scene = mirror_scene(&session->mirror);
    atlas_fit(&figures->atlas, canvas, view);
    figures->count = 0;
    add_animals(figures, canvas, view, &session->motion);
    for (int i = 0; i < scene->obstacles.count; i++) {
        const Obstacle *it = &scene->obstacles.items[i];
        if (box_holds(box_inset(view->visible, -MARGIN, -MARGIN), it->at))
            add(figures,
                (Standing){ON_GROUND,
                           it->at.y,
                           it->id,
                           view_pixel(view, it->at),
                           {FIGURE_OBSTACLE, it->kind, land_biome(&session->mirror.land, it->at)}});
    }
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const Waypoint *it = &scene->settings.waypoints[species];
        if (it->placed)
            add(figures, (Standing){WAYPOINTS,
                                    it->at.y,
                                    species,
                                    view_pixel(view, it->at),
                                    {FIGURE_WAYPOINT, species}});
    }
    if (figures->count > 0)
        qsort(figures->all, (size_t)figures->count, sizeof *figures->all, compare_depth);
    for (int i = 0; i < figures->count; i++)
        atlas_draw(&figures->atlas, canvas, figures->all[i].figure, figures->all[i].at);
}

void figures_draw_ghost(Figures *figures, Canvas *canvas, const View *view, const Session *session,
                        Point at) {
    Tool tool = session->toolbox.tool;
    Figure figure = {FIGURE_WAYPOINT, tool.word};
    if (tool.kind == TOOL_OBSTACLE)
        figure = (Figure){FIGURE_OBSTACLE, tool.word, land_biome(&session->mirror.land, at)};
    SDL_SetTextureAlphaMod(figures->atlas.texture, 150);
    atlas_draw(&figures->atlas, canvas, figure, view_pixel(view, at));
    SDL_SetTextureAlphaMod(figures->atlas.texture, SDL_ALPHA_OPAQUE);
}
