#include "stream/viewer.h"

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
    if (wholly || viewer->interest.held)
        viewer->run = 0;
    viewer->interest.held = 0;
}

// Of the regions on offer, those nearest the middle of the view that the budget covers.
static RegionSet afford(const Viewer *viewer, const EncodedFrame *encoded, RegionSet offered,
                        SendBudget budget) {
    if (!offered)
        return 0;
    Bytes keys[MAX_REGIONS];
    section_index(buffer_bytes(&encoded->keys.animals), keys);
    int size = encoded->census.world_size, order[MAX_REGIONS];
    int count =
        regions_by_distance(offered, view_extent(&viewer->interest.view, size).middle, size, order);
    RegionSet chosen = 0;
    size_t bytes = 0;
    for (int i = 0; i < count; i++) {
        bytes += keys[order[i]].size;
        if (bytes <= budget.keys || (i == 0 && bytes <= budget.first_key))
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

static Choice choose(const Viewer *viewer, const EncodedFrame *encoded, SendBudget budget) {
    Choice choice = {view_plan(&viewer->interest, &encoded->census),
                     .key = viewer->run != encoded->run};
    choice.again = !choice.key && viewer->serial == encoded->serial;
    RegionSet exact = choice.plan.exact, peopled = encoded->census.peopled;
    // The room may not yet know that the view has widened. Until it does, animals beat bare ground.
    RegionSet unsampled = choice.plan.seen & ~encoded->herds[choice.plan.level].regions;
    if (choice.again || (!choice.key && viewer->serial + 1 == encoded->serial))
        choice.kept = (exact | unsampled) & viewer->interest.held & (encoded->encoded | ~peopled);
    RegionSet offered = exact & ~choice.kept & peopled & encoded->keyed;
    choice.fresh = choice.plan.whole ? offered : afford(viewer, encoded, offered, budget);
    choice.keys_wait = choice.fresh != offered;
    choice.fresh |= exact & ~choice.kept & ~peopled;
    choice.lacking = choice.plan.seen & peopled & ~(choice.kept | choice.fresh);
    return choice;
}

static bool can_share(const Viewer *viewer, const EncodedFrame *encoded, const Choice *choice) {
    return encoded->whole.size > 0 && !choice->again && choice->kept == encoded->encoded &&
           !choice->fresh && scenery_same(&viewer->scenery, &encoded->whole_follows);
}

// Herds that it no longer needs are replaced by none, or they would be stale when next in view.
static void write_herds(Viewer *viewer, const EncodedFrame *encoded, const Choice *choice,
                        SendBudget budget, SendResult *result, Buffer *data) {
    const Sampling *herds = &encoded->herds[choice->plan.level], *had = &viewer->herds;
    RegionSet exact = choice->kept | choice->fresh, regions = choice->lacking & herds->regions;
    bool news = regions ? herds->body != had->body || regions & ~had->regions
                        : !choice->lacking && had->regions & ~exact;
    bool waits = regions && !budget.herds && !choice->key && !(regions & viewer->interest.held);
    result->wanting |= news && waits;
    if (!news || waits) {
        viewer->herds.regions &= ~exact;
        return;
    }
    Buffer body = {0};
    overview_select_herds(blob_bytes(regions ? herds->body : had->body), regions, &body);
    result->herd_bytes = body.size;
    section_end(data, SECTION_HERDS, &body);
    forget_herds(viewer);
    viewer->herds = (Sampling){regions ? blob_retain(herds->body) : NULL, regions};
}

static void write_frame(Viewer *viewer, const EncodedFrame *encoded, const Choice *choice,
                        SendBudget budget, SendResult *result, Buffer *out) {
    if (choice->key)
        viewer_free(viewer);
    Buffer data = {0};
    if (!choice->again || budget.scenery > 0)
        scenery_approach(&viewer->scenery, &encoded->scenery, budget.scenery, &viewer->turn, &data);
    result->written = !choice->again || choice->fresh || data.size > 0;
    encoded_frame_write_animals(encoded, choice->kept, choice->fresh, choice->again, &data);
    write_herds(viewer, encoded, choice, budget, result, &data);
    result->written |= result->herd_bytes > 0;
    if (result->written)
        encoded_frame_write_message(encoded, choice->key, buffer_bytes(&data), out);
    buffer_free(&data);
}

SendResult viewer_take(Viewer *viewer, const EncodedFrame *encoded, SendBudget budget,
                       Buffer *out) {
    Choice choice = choose(viewer, encoded, budget);
    SendResult result = {.wanting = choice.keys_wait};
    if (choice.key &&
        choice.lacking & ~(choice.plan.whole ? 0 : encoded->herds[choice.plan.level].regions))
        return result;
    if (choice.again && choice.plan.whole && !choice.fresh &&
        scenery_same(&viewer->scenery, &encoded->scenery))
        return result;

    if (can_share(viewer, encoded, &choice)) {
        buffer_put(out, encoded->whole.data, encoded->whole.size);
        if (!scenery_same(&viewer->scenery, &encoded->scenery)) {
            scenery_free(&viewer->scenery);
            viewer->scenery = scenery_share(&encoded->scenery);
        }
        result.written = true;
    } else {
        write_frame(viewer, encoded, &choice, budget, &result, out);
    }
    result.wanting |= !scenery_same(&viewer->scenery, &encoded->scenery);
    if (result.written) {
        viewer->interest.held = choice.kept | choice.fresh;
        viewer->interest.level = choice.plan.level;
        viewer->run = encoded->run;
        viewer->serial = encoded->serial;
        viewer->started = true;
    }
    return result;
}
