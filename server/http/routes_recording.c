// Routes that give out a room's recording, in pieces that a cache can keep.
#include "http/routes.h"
#include "timeline/playlist.h"

static bool write_playlist(Exchange *exchange, const char *path, Error *err) {
    Span span;
    Excerpt *excerpt =
        routes_query_span(exchange, &span, err) ? excerpt_open(path, span, err) : NULL;
    json_t *playlist = excerpt ? playlist_make(excerpt, err) : NULL;
    excerpt_close(excerpt);
    if (playlist)
        exchange_give_json(exchange, 200, playlist);
    return playlist;
}

bool routes_write_playlist(Exchange *exchange, Error *err) {
    return routes_read_file(exchange, write_playlist, err);
}

#define FOR_GOOD "max-age=31536000, immutable"

static bool write_piece(Exchange *exchange, const char *path, PieceKind kind, Error *err) {
    Response *response = &exchange->response;
    if (!playlist_get_piece(path, kind, exchange->leaf, &response->text, err))
        return false;
    response->status = 200;
    response->type = "application/octet-stream";
    response->caching =
        exchange->state.config.policy.observers ? "public, " FOR_GOOD : "private, " FOR_GOOD;
    return true;
}

static bool write_chunk(Exchange *exchange, const char *path, Error *err) {
    return write_piece(exchange, path, PIECE_CHUNK, err);
}

static bool write_tile(Exchange *exchange, const char *path, Error *err) {
    return write_piece(exchange, path, PIECE_TILE, err);
}

bool routes_write_chunk(Exchange *exchange, Error *err) {
    return routes_read_file(exchange, write_chunk, err);
}

bool routes_write_tile(Exchange *exchange, Error *err) {
    return routes_read_file(exchange, write_tile, err);
}
