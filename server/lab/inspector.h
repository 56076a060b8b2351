// Why one animal is about to move as it will, as JSON: see docs/http.md.
#pragma once

#include "timeline/archive.h"

// Appends the JSON. ERROR_NOT_FOUND if the world has no such animal.
bool inspector_write(const ArchivedWorld *archived, uint32_t id, Buffer *out, Error *err);
