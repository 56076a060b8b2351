#include "net/viewer.h"

#include "proto/frame.h"

// Of regions in the first frame: with more, the herds come first, as they are quicker.
enum { FIRST_KEY_BYTES = 48 << 10 };

static void forget_herds(Viewer *viewer) {
    blob_release(viewer->herds.body);
    viewer->herds = (Sampling){0};
}

void viewer_free(Viewer *viewer) {
    scenery_free(&viewer->scenery);
    forget_herds(viewer);
}

// Samples and scenery stand alone, so a gap breaks only exact regions.
void viewer_lose(Viewer *viewer, bool wholly) {
    if (wholly || viewer->wish.held)
        viewer->run = 0;
    viewer->wish.held = 0;
}

// Of the regions on offer, those nearest the middle of the view that the ration covers.
static RegionSet afford(const Viewer *viewer, const Edition *edition, RegionSet offered,
                        Ration ration) {
    if (!offered)
        return 0;
    Bytes keys[MAX_REGIONS];
    section_index(buffer_bytes(&edition->keys), keys);
    int size = edition->census.world_size, order[MAX_REGIONS];
    int count =
        regions_by_distance(offered, view_extent(&viewer->wish.view, size).middle, size, order);
    RegionSet chosen = 0;
    size_t bytes = 0;
    for (int i = 0; i < count; i++) {
        bytes += keys[order[i]].size;
        if (bytes <= ration.keys || (i == 0 && bytes <= ration.first_key))
            chosen |= region_bit(order[i]);
    }
    return viewer->started ? chosen : bytes <= FIRST_KEY_BYTES ? offered : 0;
}

// One frame, while it is being decided.
typedef struct {
    Plan plan;
    bool key, again;
    RegionSet kept, fresh;
    RegionSet lacking; // In view, with animals, and not in the frame.
    bool keys_wait;
} Choice;

static Choice choose(const Viewer *viewer, const Edition *edition, Ration ration) {
    Choice choice = {view_plan(&viewer->wish, &edition->census),
                     .key = viewer->run != edition->run};
    choice.again = !choice.key && viewer->serial == edition->serial;
    RegionSet exact = choice.plan.exact, peopled = edition->census.peopled;
    // The room may not yet know that the view has widened. Until it does, animals beat bare ground.
    RegionSet unsampled = choice.plan.seen & ~edition->herds[choice.plan.level].regions;
    if (choice.again || (!choice.key && viewer->serial + 1 == edition->serial))
        choice.kept = (exact | unsampled) & viewer->wish.held & (edition->encoded | ~peopled);
    RegionSet offered = exact & ~choice.kept & peopled & edition->keyed;
    choice.fresh = choice.plan.whole ? offered : afford(viewer, edition, offered, ration);
    choice.keys_wait = choice.fresh != offered;
    choice.fresh |= exact & ~choice.kept & ~peopled;
    choice.lacking = choice.plan.seen & peopled & ~(choice.kept | choice.fresh);
    return choice;
}

static bool can_share(const Viewer *viewer, const Edition *edition, const Choice *choice) {
    return edition->whole.size > 0 && !choice->again && choice->kept == edition->encoded &&
           !choice->fresh && scenery_same(&viewer->scenery, &edition->whole_follows);
}

// Herds that it no longer needs are replaced by none, or they would be stale when next in view.
static void write_herds(Viewer *viewer, const Edition *edition, const Choice *choice, Ration ration,
                        Helping *helping, Buffer *data) {
    const Sampling *herds = &edition->herds[choice->plan.level], *had = &viewer->herds;
    RegionSet exact = choice->kept | choice->fresh, regions = choice->lacking & herds->regions;
    bool news = regions ? herds->body != had->body || regions & ~had->regions
                        : !choice->lacking && had->regions & ~exact;
    bool waits = regions && !ration.herds && !choice->key && !(regions & viewer->wish.held);
    helping->wanting |= news && waits;
    if (!news || waits) {
        viewer->herds.regions &= ~exact;
        return;
    }
    Buffer body = {0};
    overview_select_herds(blob_bytes(regions ? herds->body : had->body), regions, &body);
    helping->herd_bytes = body.size;
    section_end(data, SECTION_HERDS, &body);
    forget_herds(viewer);
    viewer->herds = (Sampling){regions ? blob_retain(herds->body) : NULL, regions};
}

static void write_frame(Viewer *viewer, const Edition *edition, const Choice *choice, Ration ration,
                        Helping *helping, Buffer *out) {
    if (choice->key)
        viewer_free(viewer);
    Buffer data = {0};
    if (!choice->again || ration.scenery > 0)
        scenery_approach(&viewer->scenery, &edition->scenery, ration.scenery, &viewer->grass_turn,
                         &data);
    helping->written = !choice->again || choice->fresh || data.size > 0;
    edition_write_animals(edition, choice->kept, choice->fresh, choice->again, &data);
    write_herds(viewer, edition, choice, ration, helping, &data);
    helping->written |= helping->herd_bytes > 0;
    if (helping->written)
        edition_write_message(edition, choice->key, buffer_bytes(&data), out);
    buffer_free(&data);
}

Helping viewer_take(Viewer *viewer, const Edition *edition, Ration ration, Buffer *out) {
    Choice choice = choose(viewer, edition, ration);
    Helping helping = {.wanting = choice.keys_wait};
    if (choice.key &&
        choice.lacking & ~(choice.plan.whole ? 0 : edition->herds[choice.plan.level].regions))
        return helping;
    if (choice.again && choice.plan.whole && !choice.fresh &&
        scenery_same(&viewer->scenery, &edition->scenery))
        return helping;

    if (can_share(viewer, edition, &choice)) {
        buffer_put(out, edition->whole.data, edition->whole.size);
        if (!scenery_same(&viewer->scenery, &edition->scenery)) {
            scenery_free(&viewer->scenery);
            viewer->scenery = scenery_share(&edition->scenery);
        }
        helping.written = true;
    } else {
        write_frame(viewer, edition, &choice, ration, &helping, out);
    }
    helping.wanting |= !scenery_same(&viewer->scenery, &edition->scenery);
    if (helping.written) {
        viewer->wish.held = choice.kept | choice.fresh;
        viewer->wish.level = choice.plan.level;
        viewer->run = edition->run;
        viewer->serial = edition->serial;
        viewer->started = true;
    }
    return helping;
}
