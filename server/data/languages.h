// The languages that a server offers: those that are built in, and the catalogues that its
// administrator has put in the data folder, which go before them.
#pragma once

#include "data/folder.h"

enum { MAX_LANGUAGES = 200 };

json_t *languages_list(const Folder *folder); // A new list: see docs/http.md.

// A new map, as from catalogue_read(), or NULL.
json_t *languages_get(const Folder *folder, const char *wanted, Error *err);

// Logs each file in the folder of languages that is misnamed or has a fault.
void languages_check(const Folder *folder);
