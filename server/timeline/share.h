// A student's share: how many of the living animals they may have placed. The young that those
// have had are theirs too, but do not count. Likewise, the species and zones that they may have and
// change, and their fence, nests and food.
#pragma once

#include "timeline/history.h"
#include "timeline/reversal.h"

int share_count(const Animals *animals, int64_t member);

// Whether what an edit adds fits in its owner's share, and any species or zone that it changes is
// for them to change: their own, or one that is nobody's while they may change behaviour.
bool share_check(const World *world, const Command *edit, const Policy *policy, Error *err);

// Refuses an undo whose settings would take some student past their share of species.
bool share_check_return(const Settings *now, const Settings *then, const Bounds *bounds,
                        Error *err);

// Refuses one that would bring back features whose tool is switched off, or beyond their owner's
// share.
bool share_check_features(const Features *now, const Features *then, const Bounds *bounds,
                          Error *err);

// Drops from a reversal the animals that would take some student past their share, and returns how
// many that is.
int share_withhold(const World *world, const Bounds *bounds, Reversal *reversal);

// Release 1 kept owners beside the world, as ranges of ids. This gives them to the animals of a
// position that have none.
bool share_credit_births(const History *history, HistoryPosition position, Animals *animals,
                         Error *err);
