// A room's file, saved as it arrives. It has its name only once it is whole.
#pragma once

#include <stdio.h>

#include "common/file.h"

// Owns its draft. Starts as {0}.
typedef struct {
    FILE *file;
    char path[PATH_BYTES], draft[PATH_BYTES];
} Download;

// As ROOM.herd in the folder, or ROOM-2.herd and so on: it replaces nothing.
bool download_begin(Download *download, const char *folder, const char *room, Error *err);

bool download_write(Download *download, Bytes part, Error *err);
bool download_finish(Download *download, Error *err);

// Removes the draft, unless it was finished.
void download_free(Download *download);
