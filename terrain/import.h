// Turns an image file, of any of the formats that heightmaps come in, into a Heightmap.
#pragma once

#include "common/bytes.h"
#include "common/words.h"
#include "terrain/decode.h"
#include "terrain/heightmap.h"

// What becomes of the pixels that have no data.
typedef enum { MISSING_FILL, MISSING_SEA, MISSING_KEEP, MISSING_COUNT } Missing;

extern const Vocabulary encoding_words, missing_words;

typedef struct {
    int size; // Of the result. With 0, the image's shorter side, brought within the world sizes.
    Encoding encoding;
    bool invert; // Dark is high.
    Missing missing;
    const char *name; // The file's, which tells what raw heights are. May be NULL.
} ImportOptions;

enum { MAX_IMPORT_NOTICES = 8 };

// What the user should know about an import that worked, as whole sentences.
typedef struct {
    char lines[MAX_IMPORT_NOTICES][240];
    int count;
    bool could_be_sea; // Gaps were filled, which MISSING_SEA would have made level.
} ImportNotices;

// The caller frees the heightmap.
bool import_heightmap(Bytes file, const ImportOptions *options, Heightmap *out,
                      ImportNotices *notices, Error *err);

// The same for a file on disk, which errors name. Some formats can be far larger there.
bool import_heightmap_file(const char *path, const ImportOptions *options, Heightmap *out,
                           ImportNotices *notices, Error *err);
