#include "lab/reseed.h"

#include "common/memory.h"
#include "timeline/change.h"
#include "timeline/excerpt.h"

typedef struct {
    World world;
    int64_t last_seq;
    bool only_cues;
} Rerun;

// An edit that no longer fits, now that the animals are elsewhere, is left out.
static bool make_again(void *context, const LoggedEdit *logged, Error *err) {
    Rerun *rerun = context;
    Command edit = *logged->command;
    edit.owner = logged->member;
    if ((rerun->last_seq == ABSENT || logged->at.seq <= rerun->last_seq) &&
        (!rerun->only_cues || logged->member == NO_MEMBER) &&
        change_check(&rerun->world, &edit, err))
        change_apply(&rerun->world, &edit);
    return true;
}

bool reseed(const char *path, Moment moment, uint64_t seed, World *world, bool *afresh,
            Error *err) {
    world->seed = seed;
    *afresh = false;
    if (world->tick > 0)
        return true;
    Excerpt *excerpt = excerpt_open(path, (Span){moment.branch, 0, 0}, err);
    Rerun rerun = {.last_seq = moment.seq};
    bool ok = excerpt && excerpt_start(excerpt, &rerun.world, err);
    *afresh = ok && rerun.world.last_animal == 0;
    rerun.world.seed = seed;
    if (*afresh && (ok = excerpt_edits(excerpt, true, make_again, &rerun, err)))
        SWAP(*world, rerun.world);
    world_free(&rerun.world);
    excerpt_close(excerpt);
    return ok;
}

bool reseed_start(const char *path, uint64_t offset, World *world, bool *afresh, Error *err) {
    Excerpt *excerpt = excerpt_open(path, (Span){ABSENT, ABSENT, ABSENT}, err);
    int64_t first = excerpt ? excerpt_span(excerpt).first : 0;
    excerpt_close(excerpt);
    excerpt = excerpt_open(path, (Span){ABSENT, first, first}, err);
    Rerun rerun = {.last_seq = ABSENT, .only_cues = true};
    bool ok = excerpt && excerpt_start(excerpt, &rerun.world, err);
    *afresh = rerun.world.last_animal == 0;
    rerun.world.seed = reseed_add(rerun.world.seed, offset);
    ok = ok && excerpt_edits(excerpt, true, make_again, &rerun, err);
    *world = rerun.world;
    excerpt_close(excerpt);
    return ok;
}
