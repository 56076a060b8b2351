// A long response, taken in parts so that little of it is in memory at once.
#pragma once

#include <stdio.h>

#include "common/file.h"
#include "core/http.h"

// Only borrows.
typedef struct {
    const Link *link;
    const char *route;
    const char *what; // For messages: "backup".
    mode_t mode;
    bool (*check)(FILE *file, Error *err); // Of a whole file, before it takes its name; or NULL.
} Download;

// Each returns the exit status. A file appears whole or not at all, and replaces another only with
// `force`.
int download_to_file(const Download *download, const char *path, bool force);
int download_to_output(const Download *download);
