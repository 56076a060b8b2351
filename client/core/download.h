// Where a room's file is saved.
#pragma once

#include "common/file.h"

// Begins a draft of ROOM.herd in the folder, or of ROOM-2.herd and so on: it replaces nothing.
bool download_begin(Draft *draft, const char *folder, const char *room, Error *err);
