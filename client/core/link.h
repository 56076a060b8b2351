// Where a room is, read from a link as people paste or type it.
#pragma once

#include "common/command.h"
#include "common/error.h"
#include "proto/catalogue.h"

#define MAIN_ROOM "main" // Every server has it.

enum { HOST_BYTES = 256, PREFIX_BYTES = 256, LINK_BYTES = 2048 };

typedef struct {
    bool secure;
    char host[HOST_BYTES]; // With no brackets round an IPv6 address.
    int port;
    char prefix[PREFIX_BYTES]; // A proxy's, such as "/biology", or empty.
    char room[MAX_SLUG_LENGTH + 1];
    char key[KEY_BYTES];           // Empty if there is none.
    char language[LANGUAGE_BYTES]; // From "?lang=", or empty.
    bool as_page; // Its requests have an Origin, as those of a page at this address would.
} Link;

// Takes [http|https|ws|wss://]HOST[:PORT][/PREFIX][/r/ROOM/][?lang=TAG][#key=KEY]. With no room it
// means the main one. An error never repeats the key.
bool link_parse(const char *text, Link *out, Error *err);

bool link_set_room(Link *link, const char *room, Error *err);
bool link_set_key(Link *link, const char *key, Error *err);

// Each writes into `out`, and returns it.
const char *link_authority(const Link *link, char out[LINK_BYTES]); // As in a Host header.
const char *link_root(const Link *link, char out[LINK_BYTES]);      // The server's top level.
const char *link_text(const Link *link, char out[LINK_BYTES]);      // The room, and any key.

// Makes text safe as a value in a URL, cutting it to fit.
const char *link_escape(const char *text, char *out, size_t capacity);

// Whether the host means "this computer", and so is of no use to anyone else.
bool link_is_local(const Link *link);
