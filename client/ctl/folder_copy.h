// A copy of a server's data folder, made while the server may be running. See docs/server.md for
// what the folder holds.
#pragma once

#include "common/error.h"

typedef enum {
    COPIED_ROOMS,
    COPIED_TERRAINS,
    COPIED_LESSONS,
    COPIED_LANGUAGES,
    COPIED_KINDS
} CopiedKind;

// Only borrows.
typedef struct {
    const char *data;
    const char *to;      // An empty folder.
    const char *earlier; // A copy on the same disk, whose files may be shared; or NULL.

    int counts[COPIED_KINDS];
    int unreadable; // Files that were left out, each of which has been logged.
} FolderCopy;

// Fails with ERROR_INTERRUPTED if rooms were moved or keys changed meanwhile: then try again.
bool folder_copy_make(FolderCopy *copy, Error *err);
