// Finds the language that the user wants, among those that are built in and those that a server
// has been given, and puts it into use.
#pragma once

#include "core/http.h"
#include "proto/catalogue.h"

// Starts as {0}.
typedef struct {
    char wanted[LANGUAGE_BYTES];
    json_t *offered;             // As from GET /languages, or NULL for those that are built in.
    char in_use[LANGUAGE_BYTES]; // The catalogue's tag, or empty for English.
    bool is_own;                 // That catalogue is the server's.
    bool changed;                // For the owner to clear.
    Error trouble;               // Why the one that is wanted is not in use.
    Network *network;
    Link server;
    Request listing, fetching;
} LanguageChoice;

// A built-in one is in use at once.
void language_choice_want(LanguageChoice *choice, const char *tag);

// Asks a server what it has, unless it is the one that was asked last.
void language_choice_visit(LanguageChoice *choice, Network *network, const Link *link);

// Returns whether anything may look different.
bool language_choice_poll(LanguageChoice *choice);

json_t *language_choice_list(const LanguageChoice *choice); // A new list of tags, English first.
void language_choice_free(LanguageChoice *choice);
