// The entries of the activity feed, and the edits that charts mark, in words.
#pragma once

#include "core/labels.h"
#include "core/mirror.h"
#include "core/series.h"

// What follows the name of whoever did it, such as "added 10 sheep". Safe on any value.
Label activity_text(const Mirror *mirror, const json_t *entry);

// Whether the entry changed the world, and so could be taken back.
bool activity_is_edit(const json_t *entry);

// The moment of its first edit, and the one at which all of it has been done.
Moment activity_moment(const json_t *entry);
Moment activity_end(const json_t *entry);

// Such as "Animals added, Ground painted ×3". It names at most so many kinds.
Label activity_edits(const EditMark *edits, int count, int most);
