// The terrains that a teacher can choose from: the built-in landscapes, and uploads, which are
// kept as NAME.png in a folder. With a NULL folder there are no uploads.
// The functions block, and are safe on several threads at once.
#pragma once

#include "common/limits.h"
#include "terrain/heightmap.h"

enum { MAX_UPLOADS = 200 };

typedef struct {
    char name[MAX_SLUG_LENGTH + 1], label[MAX_SLUG_LENGTH + 1];
    const char *help; // Lasts for ever.
    bool uploaded;
    int size; // As an upload is stored. 0 for a built-in landscape, which has none of its own.
} LibraryEntry;

// Owns its entries.
typedef struct {
    LibraryEntry *entries;
    int count;
} LibraryList;

// The built-in landscapes, then the uploads in order of name. A folder that is not there is empty.
bool library_list(const char *folder, LibraryList *out, Error *err);
void library_list_free(LibraryList *list);

// With a size of 0, an upload comes as it is stored, and a landscape at the default world size.
// The caller frees the heightmap.
bool library_load(const char *folder, const char *name, int size, Heightmap *out, Error *err);

// Makes the folder if need be. Never replaces a terrain.
bool library_add(const char *folder, const char *name, const Heightmap *map, Error *err);
bool library_remove(const char *folder, const char *name, Error *err);

// Makes a valid name of any file's: "My Hills (2).PNG" gives "my-hills-2". It may be taken.
void library_name_from_file(const char *file_name, char name[MAX_SLUG_LENGTH + 1]);
