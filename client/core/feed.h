// The entries of the activity feed, in words.
#pragma once

#include "core/labels.h"
#include "core/playback.h"

// What follows the name of whoever did it, such as "added 10 sheep". Safe on any value.
Label feed_deed(const Session *session, const json_t *entry);

// Whether the entry changed the world, and so could be taken back.
bool feed_is_edit(const json_t *entry);

Spot feed_spot(const json_t *entry);
