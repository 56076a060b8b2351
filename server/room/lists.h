// The "people" and "timeline" messages as changes: see docs/protocol.md. Private to this folder.
#pragma once

#include <jansson.h>

// What leads from one such message to the next, which the caller owns. In each list, the rows that
// stay must keep their order, and new ones come last.
json_t *list_changes(const json_t *old, json_t *now);
