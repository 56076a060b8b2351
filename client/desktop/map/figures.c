#include "desktop/map/figures.h"

#include "common/memory.h"
#include "desktop/map/veil.h"

#define MARGIN 80.0F       // Terrain pixels beyond the view from which a figure may reach in.
#define WALKING_SPEED 1.0F // Pixels a second.
#define STRIDE 0.075F      // Of an animal's width, for each frame of its walk.
#define JAWS 0.45F         // Of its width, ahead of its middle.
#define BADGE_RISE 0.6F    // Of its width, above its feet,
#define BADGE_LIFT 0.2F    // or above its middle.
#define WING_BEAT 3.2F     // Pixels flown for each frame.
#define SHADOW_SLANT ((Point){0.16F, 0.3F}) // For each pixel of altitude.

#define FADE_SHARE 0.1F
#define PICK_SLACK 6.0F // Points.
#define PREVIEW_OPACITY 0.6F

// With more animals in view than this, pictures would hide each other, and dots are drawn.
// Pictures come back only at a lower number, so that the two do not take turns.
enum { MOST_PICTURES = 12000, FEWEST_DOTS = 11000 };
enum { SITES, ON_GROUND, LOADS, DOTS, SHADOWS, WAYPOINTS, IN_AIR, BADGES };

void figures_free(Figures *figures) {
    atlas_free(&figures->atlas);
    free(figures->all);
    *figures = (Figures){0};
}

static void add(Figures *figures, PlacedFigure placed) {
    RESERVE(figures->all, figures->capacity, figures->count + 1);
    figures->all[figures->count++] = placed;
}

static int gait_frame(const Pose *pose, float pixels_per_frame) {
    return wrap_index((int)floorf(pose->travelled / pixels_per_frame), GAIT_FRAMES);
}

static int stance_of(const View *view, const Pose *pose, int frame) {
    int direction = wrap_index((int)lroundf(pose->heading / TURN * DIRECTIONS), DIRECTIONS);
    int tilt = (int)lroundf((sinf(pose->heading) * 0.9F + 1) * (TILTS - 1) / 2);
    bool above = look_info[view->tables->species[pose->species].info.look].above;
    return (above ? direction : (pose->faces_left ? TILTS : 0) + tilt) * GAIT_FRAMES + frame;
}

static void add_walker(Figures *figures, const View *view, const Pose *pose, int coat,
                       float opacity) {
    bool walking = length_of(pose->velocity.x, pose->velocity.y) > WALKING_SPEED;
    float stride = STRIDE * view->tables->species[pose->species].picture_width;
    int stance = stance_of(view, pose, walking ? gait_frame(pose, stride) : 0);
    Figure body = {FIGURE_ANIMAL, pose->species, stance, coat};
    add(figures,
        (PlacedFigure){ON_GROUND, pose->at.y, pose->id, view_pixel(view, pose->at), body, opacity});
}

static void add_load(Figures *figures, const View *view, const Pose *pose, float opacity) {
    float ahead = JAWS * view->tables->species[pose->species].picture_width *
                  symbol_growth(view->scale, view->density);
    Point at = {pose->at.x + ahead * cosf(pose->heading), pose->at.y + ahead * sinf(pose->heading)};
    add(figures, (PlacedFigure){LOADS, 0, pose->id, view_pixel(view, at), {FIGURE_LOAD}, opacity});
}

static void add_flier(Figures *figures, const View *view, const Pose *pose, int coat,
                      float opacity) {
    int stance = stance_of(view, pose, gait_frame(pose, WING_BEAT));
    Point below = {pose->at.x + pose->z * SHADOW_SLANT.x, pose->at.y + pose->z * SHADOW_SLANT.y};
    Figure shadow = {FIGURE_SHADOW, pose->species, stance};
    Figure body = {FIGURE_ANIMAL, pose->species, stance, coat};
    add(figures, (PlacedFigure){SHADOWS, 0, pose->id, view_pixel(view, below), shadow, opacity});
    add(figures,
        (PlacedFigure){IN_AIR, pose->z, pose->id, view_pixel(view, pose->at), body, opacity});
}

// Their order is mixed but steady, so that no species hides the others.
static void add_dot(Figures *figures, const View *view, const Pose *pose, int coat, float opacity) {
    Figure dot = {FIGURE_DOT, pose->species, MIN(ilogb(pose->weight), DOT_SIZES - 1), coat};
    float depth = scatter((int)pose->id, 0, 0);
    add(figures, (PlacedFigure){DOTS, depth, pose->id, view_pixel(view, pose->at), dot, opacity});
}

// Among dots, only the sick have one.
static void add_badge(Figures *figures, const View *view, const Pose *pose, float opacity) {
    if (pose->health == HEALTH_WELL || (figures->dotted && pose->health != HEALTH_SICK))
        return;
    const SpeciesRow *row = &view->tables->species[pose->species];
    float rise = look_info[row->info.look].above || species_is(&row->info, TRAIT_FLIES)
                     ? BADGE_LIFT
                     : BADGE_RISE;
    float growth = figures->dotted ? 0 : symbol_growth(view->scale, view->density);
    Point at = {pose->at.x, pose->at.y - rise * row->picture_width * growth};
    add(figures,
        (PlacedFigure){
            BADGES, at.y, pose->id, view_pixel(view, at), {FIGURE_BADGE, pose->health}, opacity});
}

// It shows the gene that the user has chosen, or else shade, or else nothing.
static int coat_of(const Settings *settings, const Traces *choices, const Pose *pose) {
    const Heredity *heredity = settings->heredity[pose->species];
    Gene gene = choices->colours && heredity[choices->gene].heritable ? choices->gene : GENE_SHADE;
    return heredity[gene].heritable
               ? coat_for(settings, pose->species, gene, pose_deviation(pose, gene))
               : 0;
}

// Each takes its own turn within a fade, since the software renderer is ten times slower at a
// figure that can be seen through.
static float opacity_of(const FadingAnimal *it) {
    float start = scatter((int)it->pose.id, 0, 1) * (1 - FADE_SHARE);
    return it->opacity == 1 ? 1 : CLAMP((it->opacity - start) / FADE_SHARE, 0, 1);
}

static void add_animals(Figures *figures, const View *view, Session *session, const Veil *veil) {
    const Fading *animals = &session->fading;
    const Settings *settings = &mirror_scene(&session->mirror)->settings;
    Box reach = box_inset(view->visible, -MARGIN, -MARGIN);
    for (int i = 0; i < animals->count; i++) {
        const FadingAnimal *it = &animals->all[i];
        float opacity = box_holds(reach, it->pose.at)
                            ? opacity_of(it) * veil_opacity(veil, it->pose.at, &it->pose)
                            : 0;
        if (opacity == 0)
            continue;
        int coat = coat_of(settings, &session->traces, &it->pose);
        if (figures->dotted)
            add_dot(figures, view, &it->pose, coat, opacity);
        else if (species_is(&view->tables->species[it->pose.species].info, TRAIT_FLIES))
            add_flier(figures, view, &it->pose, coat, opacity);
        else
            add_walker(figures, view, &it->pose, coat, opacity);
        if (settings->disease.on)
            add_badge(figures, view, &it->pose, opacity);
        if (it->pose.carrying && !figures->dotted)
            add_load(figures, view, &it->pose, opacity);
    }
}

static void add_scenery(Figures *figures, const View *view, Mirror *mirror, const Veil *veil) {
    const Scene *scene = mirror_scene(mirror);
    for (int i = 0; i < scene->obstacles.count; i++) {
        const Obstacle *it = &scene->obstacles.items[i];
        if (!box_holds(box_inset(view->visible, -MARGIN, -MARGIN), it->at))
            continue;
        Figure figure = {FIGURE_OBSTACLE, it->kind, ground_copy_biome(&mirror->ground, it->at)};
        add(figures, (PlacedFigure){ON_GROUND, it->at.y, it->id, view_pixel(view, it->at), figure,
                                    veil_opacity(veil, it->at, NULL)});
    }
    for (int i = 0; i < features_count(&scene->features, FEATURE_SITES); i++) {
        const Site *it = features_site(&scene->features, i);
        Figure figure = {FIGURE_SITE, it->kind, site_width(it->kind, it->loads)};
        add(figures, (PlacedFigure){SITES, 0, it->id, view_pixel(view, it->at), figure, 1});
    }
    for (int i = 0; i < features_count(&scene->features, FEATURE_WAYPOINTS); i++) {
        const OwnWaypoint *it = features_waypoint(&scene->features, i);
        Species species = tables_find_species(view->tables, it->species);
        if (species >= 0)
            add(figures, (PlacedFigure){WAYPOINTS,
                                        it->at.y,
                                        species,
                                        view_pixel(view, it->at),
                                        {FIGURE_WAYPOINT, species},
                                        it->owner == mirror->member ? 1 : PREVIEW_OPACITY});
    }
    for (Species species = 0; species < view->tables->world_species_count; species++) {
        const Waypoint *it = &scene->settings.waypoints[species];
        Figure pin = {FIGURE_WAYPOINT, species};
        if (it->placed)
            add(figures,
                (PlacedFigure){WAYPOINTS, it->at.y, species, view_pixel(view, it->at), pin, 1});
    }
}

static int compare_depth(const void *one, const void *other) {
    const PlacedFigure *a = one, *b = other;
    if (a->layer != b->layer)
        return a->layer - b->layer;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

void figures_draw(Figures *figures, Canvas *canvas, const View *view, Session *session) {
    atlas_fit(&figures->atlas, canvas, view);
    figures->count = 0;
    // It goes by the true number, so the look is the same whether or not that is a sample.
    figures->dotted = motion_count(&session->motion, view->visible).stood_for >
                      (figures->dotted ? FEWEST_DOTS : MOST_PICTURES);
    Veil veil = veil_of(session);
    add_animals(figures, view, session, &veil);
    add_scenery(figures, view, &session->mirror, &veil);
    if (figures->count > 0)
        qsort(figures->all, (size_t)figures->count, sizeof *figures->all, compare_depth);
    for (int i = 0; i < figures->count; i++) {
        PlacedFigure *it = &figures->all[i];
        it->sprite = atlas_draw(&figures->atlas, canvas, it->figure, it->at, it->opacity);
    }
}

Pick figures_pick(const PlacedFigure *placed) {
    FigureKind kind = placed ? placed->figure.kind : FIGURE_KINDS;
    return (Pick){kind == FIGURE_ANIMAL || kind == FIGURE_DOT ? placed->id : 0,
                  kind == FIGURE_OBSTACLE || kind == FIGURE_SITE ? placed->id : 0};
}

// An animal that is fading away has gone already.
static bool can_be_picked(const Session *session, Pick target) {
    return target.obstacle ? session->toolbox.tool.kind == TOOL_ERASER
                           : target.animal && motion_find(&session->motion, target.animal);
}

const PlacedFigure *figures_at(const Figures *figures, const View *view, const Session *session,
                               Point at) {
    Point place = view_place(view, at);
    const PlacedFigure *nearest = NULL;
    float least = INFINITY;
    for (int i = figures->count - 1; i >= 0 && least > 0 && toolbox_picks(&session->toolbox); i--) {
        const PlacedFigure *it = &figures->all[i];
        SDL_Point pixel = {(int)floorf(place.x) - it->at.x, (int)floorf(place.y) - it->at.y};
        float gap =
            atlas_gap(&figures->atlas, it->sprite, pixel, (int)(PICK_SLACK * view->density));
        if (gap < least && can_be_picked(session, figures_pick(it))) {
            nearest = it;
            least = gap;
        }
    }
    return nearest;
}

void figures_draw_preview(Figures *figures, Canvas *canvas, const View *view,
                          const Session *session, Point at) {
    Tool tool = session->toolbox.tool;
    Figure figure = {FIGURE_WAYPOINT, tool.word};
    if (tool.kind == TOOL_OBSTACLE)
        figure =
            (Figure){FIGURE_OBSTACLE, tool.word, ground_copy_biome(&session->mirror.ground, at)};
    SiteKind site = tool.kind == TOOL_NEST ? SITE_NEST : SITE_FOOD;
    if (tool.kind == TOOL_NEST || tool.kind == TOOL_FOOD)
        figure =
            (Figure){FIGURE_SITE, site, site_width(site, toolbox_brush(&session->toolbox).amount)};
    atlas_draw(&figures->atlas, canvas, figure, view_pixel(view, at), PREVIEW_OPACITY);
}
