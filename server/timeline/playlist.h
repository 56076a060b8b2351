// A branch's recording as pieces that never change, each named by the hash of its content, so that
// any cache can keep them: see docs/http.md. It is all read from a room's file as last committed.
#pragma once

#include <jansson.h>

#include "timeline/excerpt.h"

enum { MAX_PLAYLIST_CHUNKS = 100 };

// A new map of the first finished chunks in the excerpt, and the tiles that they name; or NULL.
json_t *playlist_make(const Excerpt *excerpt, Error *err);

typedef enum { PIECE_CHUNK, PIECE_TILE } PieceKind;

// Into an empty buffer. `name` is any text. ERROR_NOT_FOUND if the room has no such piece.
bool playlist_get_piece(const char *path, PieceKind kind, const char *name, Buffer *out,
                        Error *err);
