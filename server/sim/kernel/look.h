// Lists whom the animal in the first lane sees, where the rules only sum them up.
#pragma once

#include "sim/kernel/rules.h"

typedef struct {
    Seen *own_herd, *others;
    const Search *search; // Or NULL, if all are as near as they seem.
} SeenList;

INLINE void visit_seen(void *findings, const Block *block, const SpeciesContext *context,
                       const Sight *sight, bool in_depth) {
    (void)in_depth;
    const SeenList *lists = findings;
    const Animals *animals = &context->step->world->animals;
    int own = block->index[0], other = sight->entry->index;
    if (!sight->in_view[0] || other == own ||
        (lists->search && !as_it_seems(block, lists->search, sight).in_view[0]))
        return;
    Seen *seen = animals->herd[other] == animals->herd[own] ? lists->own_herd : lists->others;
    if (seen->count < MAX_SEEN)
        seen->ids[seen->count] = animals->id[other];
    seen->count++;
}

static void look_at(const Block *block, const SpeciesContext *context, const Grid *grid,
                    Floats range, SeenList seen) {
    seen.own_herd->range = seen.others->range = space_sight(context->space, range[0]);
    scan(block, context, grid, range, false, visit_seen, &seen);
}

static void look_for(const Block *block, const SpeciesContext *context, Relation relation,
                     Floats range, Seen *seen) {
    for (SpeciesSet left = context->info->relations[relation]; left; left &= left - 1) {
        seen->range = space_sight(context->space, range[0]);
        Search search = search_for(context, relation, species_first(left), floats(seen->range));
        scan_level(block, context, &context->step->populations[species_first(left)].grid, range,
                   visit_seen, &(SeenList){seen, seen, &search});
    }
}

static void look_round(const Block *block, const SpeciesContext *context, Seen seen[SEEN_KINDS]) {
    const StepContext *step = context->step;
    Floats range = block->range;
    look_at(block, context, &context->population->grid, range,
            (SeenList){&seen[SEEN_FLOCKMATES], &seen[SEEN_STRANGERS]});
    look_at(block, context, context->flies ? &context->population->grid : &step->walkers,
            floats(context->params[PARAM_COMFORT_ZONE]),
            (SeenList){&seen[SEEN_CROWD], &seen[SEEN_CROWD]});
    look_for(block, context, RELATION_FLEES, alarm_range(block, context), &seen[SEEN_HUNTERS]);
    look_for(block, context, RELATION_EATS, range, &seen[SEEN_PREY]);
}
