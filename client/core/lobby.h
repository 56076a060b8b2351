// The way into a room: by a link, by an address and a code, or through a private server of the
// user's own. Nothing here waits, but for that server to stop.
#pragma once

#include "core/child.h"
#include "core/language_choice.h"
#include "core/preferences.h"
#include "core/session.h"

// Owns everything in it but the network. Starts with that set, and then lobby_load().
typedef struct {
    Network *network;
    Preferences preferences;
    LanguageChoice languages;
    char nickname[NAME_BYTES]; // In this window.
    int pixels;       // About how large a whole world is first shown, or 0 if that is not known.
    Session *session; // NULL while the user is in no room, and is not on the way into one.
    int visits;       // Rises with each new session.
    Error trouble;    // Why the last try failed. Its message is empty if it did not.
    bool fresh_start; // Set when the user first gets into a server of their own.
    bool was_known;   // The last try was as someone who had been there, and was forbidden.
    bool code_lapsed; // The session's key is no longer its room's join code.

    bool remembered, brought_token;
    int tour_place;    // As this window last read or wrote it.
    double refresh_at; // Of the recent rooms, while they are on show.
    Request checking;  // Whether it has.
    double check_at;
    Link wanted;
    Request finding; // The room that a code belongs to.
    Child server;
    FILE *server_lock;
    bool server_starting;
} Lobby;

void lobby_load(Lobby *lobby, const char *folder); // As preferences_load().
void lobby_free(Lobby *lobby);

void lobby_open(Lobby *lobby, const Link *link);

// `code` is a join code, the teacher key, or empty for whatever the address itself has.
void lobby_join(Lobby *lobby, const char *address, const char *code);

void lobby_play_alone(Lobby *lobby);

// To another room of the same server, with the same key.
void lobby_move(Lobby *lobby, const char *room);

// To the room of the same server that has this join code. If none has, the user stays, and is told.
void lobby_move_by_code(Lobby *lobby, const char *code);

// Call this while a student's own code is on show. They are not told when it changes.
void lobby_check_code(Lobby *lobby);

// After `was_known`, lets the computer's next user join that server as themselves.
void lobby_forget(Lobby *lobby);

// Takes effect at once in the room that the user is in.
void lobby_rename(Lobby *lobby, const char *nickname);

// Fails unless files can be saved there. The choice is remembered.
bool lobby_choose_exports(Lobby *lobby, const char *folder, Error *err);

// Each choice is remembered. Whoever is in a room then enters it again, in the new language.
void lobby_choose_language(Lobby *lobby, const char *tag);
void lobby_choose_text_size(Lobby *lobby, int percent);

// Also gives up on any way in. With `forget`, the server is struck from the recent ones.
void lobby_leave(Lobby *lobby, bool forget);

static inline bool lobby_is_alone(const Lobby *lobby) {
    return lobby->server.pid;
}

static inline bool lobby_is_inside(const Lobby *lobby) {
    return lobby->session && lobby->session->ready;
}

static inline bool lobby_is_busy(const Lobby *lobby) {
    return lobby->server_starting || request_is_waiting(&lobby->finding) ||
           (lobby->session && !lobby->session->ready);
}

// Polls the session too. Returns whether anything may look different.
bool lobby_poll(Lobby *lobby, double now);
