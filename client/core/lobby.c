#include "core/lobby.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/log.h"
#include "common/text.h"

// A home folder that cannot be written is no reason to keep anyone out of a lesson.
static void commit(Lobby *lobby) {
    Error err;
    if (!preferences_commit(&lobby->preferences, &err))
        log_line("%s", err.message);
}

void lobby_load(Lobby *lobby, const char *folder) {
    preferences_load(&lobby->preferences, folder);
    TEXT_COPY(lobby->nickname, lobby->preferences.nickname);
}

bool lobby_choose_exports(Lobby *lobby, const char *folder, Error *err) {
    char whole[PATH_BYTES];
    struct stat status;
    if (!realpath(folder, whole) || stat(whole, &status) != 0 || access(whole, W_OK) != 0)
        return file_fail(err, "save in", folder);
    if (!S_ISDIR(status.st_mode))
        return FAIL(err, ERROR_INVALID, "%s is a file. Choose a folder.", folder);
    preferences_begin(&lobby->preferences);
    TEXT_COPY(lobby->preferences.exports, whole);
    commit(lobby);
    return true;
}

void lobby_choose_language(Lobby *lobby, const char *tag) {
    preferences_begin(&lobby->preferences);
    TEXT_COPY(lobby->preferences.language, tag);
    commit(lobby);
    language_choice_want(&lobby->languages, tag);
}

void lobby_choose_text_size(Lobby *lobby, int percent) {
    preferences_begin(&lobby->preferences);
    lobby->preferences.text_percent = percent;
    commit(lobby);
}

static void end_session(Lobby *lobby) {
    session_free(lobby->session);
    lobby->session = NULL;
    lobby->trouble = (Error){0};
    lobby->was_known = lobby->code_lapsed = false;
    lobby->check_at = 0;
    request_free(&lobby->finding);
    request_free(&lobby->checking);
}

void lobby_forget(Lobby *lobby) {
    preferences_begin(&lobby->preferences);
    preferences_forget(&lobby->preferences, &lobby->wanted);
    lobby->nickname[0] = lobby->preferences.nickname[0] = '\0';
    lobby->preferences.tour_place = TOUR_OFFERED;
    commit(lobby);
    end_session(lobby);
}

void lobby_leave(Lobby *lobby, bool forget) {
    if (forget && lobby->session)
        lobby_forget(lobby);
    end_session(lobby);
    child_free(&lobby->server);
    if (lobby->server_lock)
        fclose(lobby->server_lock);
    lobby->server_lock = NULL;
    lobby->server_starting = lobby->fresh_start = false;
}

void lobby_free(Lobby *lobby) {
    lobby_leave(lobby, false);
    language_choice_free(&lobby->languages);
}

static void fail(Lobby *lobby, Error why) {
    lobby_leave(lobby, false);
    lobby->trouble = why;
}

void lobby_open(Lobby *lobby, const Link *link) {
    const Preferences *preferences = &lobby->preferences;
    Link target = *link; // It may be the old session's.
    preferences_refresh(&lobby->preferences);
    // A token is known only to the class that gave it, and other rooms ignore it.
    const char *token =
        lobby_is_alone(lobby) ? preferences->own.token : preferences_token(preferences, &target);
    end_session(lobby);
    if (target.language[0])
        language_choice_want(&lobby->languages, target.language);
    target.language[0] = '\0';
    language_choice_visit(&lobby->languages, lobby->network, &target);
    lobby->languages.changed = false;
    lobby->session = session_new(socket_api_of(lobby->network), &target, lobby->nickname, token);
    Label others = preferences_other_tokens(preferences, &target);
    if (others.text[0])
        connection_add_to_hello(lobby->session->sender.connection,
                                json_pack("{so*}", "tokens", json_string(others.text)));
    lobby->wanted = target;
    lobby->brought_token = token[0] || others.text[0];
    if (lobby->pixels > 0)
        connection_view_whole(lobby->session->sender.connection, lobby->pixels);
    lobby->session->tour.place = lobby->tour_place = preferences->tour_place;
    lobby->remembered = false;
    lobby->visits++;
}

void lobby_move(Lobby *lobby, const char *room) {
    Link link = lobby->session->sender.link;
    Error err;
    if (link_set_room(&link, room, &err))
        lobby_open(lobby, &link);
    else
        fail(lobby, err);
}

void lobby_rename(Lobby *lobby, const char *nickname) {
    const Session *session = lobby->session;
    TEXT_COPY(lobby->nickname, nickname);
    if (!session)
        return;
    connection_rename(session->sender.connection, nickname, session->sender.now);
    preferences_begin(&lobby->preferences);
    preferences_rename(&lobby->preferences, nickname,
                       message_text(session->mirror.welcome, "token"));
    commit(lobby);
}

// Asks which room the link's key is the code of.
static void ask_about_code(Lobby *lobby, Request *request, const Link *link) {
    Link server = *link;
    server.key[0] = '\0';
    request_post(request, lobby->network, &server, "/join", json_pack("{ss}", "code", link->key));
}

static void find_room(Lobby *lobby) {
    ask_about_code(lobby, &lobby->finding, &lobby->wanted);
}

void lobby_check_code(Lobby *lobby) {
    enum { GAP_SECONDS = 5 };
    const Session *session = lobby->session;
    if (lobby->code_lapsed || session->sender.now < lobby->check_at ||
        request_is_waiting(&lobby->checking))
        return;
    lobby->check_at = session->sender.now + GAP_SECONDS;
    ask_about_code(lobby, &lobby->checking, &session->sender.link);
}

static bool poll_checking(Lobby *lobby) {
    json_t *found;
    Error err;
    RequestState state = request_poll_map(&lobby->checking, &found, &err);
    if (state == REQUEST_DONE)
        lobby->code_lapsed =
            strcmp(message_text(found, "room"), lobby->session->sender.link.room) != 0;
    else if (state == REQUEST_FAILED)
        lobby->code_lapsed = err.code == ERROR_NOT_FOUND;
    json_decref(found);
    return state >= REQUEST_DONE;
}

static void fail_to_find(Lobby *lobby, Error why) {
    if (lobby->session)
        notices_show(&lobby->session->sender.notices, LEVEL_WARNING, why.message, "",
                     lobby->session->sender.now);
    else
        fail(lobby, why);
}

void lobby_move_by_code(Lobby *lobby, const char *code) {
    Error err;
    lobby->wanted = lobby->session->sender.link;
    if (link_set_key(&lobby->wanted, code, &err))
        find_room(lobby);
    else
        fail_to_find(lobby, err);
}

// Such a key opens only its holder's rooms, so the server must say where it leads.
static bool is_colleagues(const Link *link) {
    return preferences_role(link) == ROLE_TEACHER &&
           strstr(link->key, COLLEAGUE_KEY_PREFIX) == link->key;
}

void lobby_join(Lobby *lobby, const char *address, const char *code) {
    Link *link = &lobby->wanted;
    lobby_leave(lobby, false);
    if (!link_parse(address, link, &lobby->trouble) ||
        (code[0] && !link_set_key(link, code, &lobby->trouble)))
        return;
    bool seeks_home = is_colleagues(link) && strcmp(link->room, MAIN_ROOM) == 0;
    if (!seeks_home && (!code[0] || preferences_role(link) != ROLE_STUDENT))
        lobby_open(lobby, link);
    else
        find_room(lobby);
}

static bool poll_finding(Lobby *lobby) {
    Error err;
    RequestState state = request_poll(&lobby->finding, &err);
    json_t *found = state == REQUEST_DONE ? request_json(&lobby->finding) : NULL;
    if (state == REQUEST_FAILED)
        fail_to_find(lobby, err);
    else if (state == REQUEST_DONE &&
             link_set_room(&lobby->wanted, message_text(found, "room"), &err))
        lobby_open(lobby, &lobby->wanted);
    else if (state == REQUEST_DONE)
        fail_to_find(lobby,
                     (Error){ERROR_DAMAGED, "That is not a HerdSim server. Check the address."});
    json_decref(found);
    return state >= REQUEST_DONE;
}

static bool lock_own_server(Lobby *lobby) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/own.lock", lobby->preferences.folder);
    lobby->server_lock = file_lock(path, false, &lobby->trouble);
    if (!lobby->server_lock && lobby->trouble.code == ERROR_CONFLICT)
        error_set(&lobby->trouble, ERROR_CONFLICT,
                  "Already open in another window. Use that one, or close it first.");
    return lobby->server_lock;
}

void lobby_play_alone(Lobby *lobby) {
    lobby_leave(lobby, false);
    char program[PATH_BYTES], data[PATH_BYTES];
    snprintf(data, sizeof data, "%s/own", lobby->preferences.folder);
    const char *argv[] = {program, "--listen", "127.0.0.1", "--port", "0", "--data", data, NULL};
    if (!child_find("herdd", program, sizeof program))
        error_set(&lobby->trouble, ERROR_NOT_FOUND,
                  "Playing on your own needs the program herdd, beside this one or on the PATH.");
    else
        lobby->server_starting = file_make_folder(data, 0700, &lobby->trouble) &&
                                 lock_own_server(lobby) &&
                                 child_start(&lobby->server, argv, &lobby->trouble);
}

static bool enter_own_server(Lobby *lobby, Error *err) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/own/server.json", lobby->preferences.folder);
    preferences_refresh(&lobby->preferences);
    json_t *info = json_load_file(path, 0, NULL);
    const char *last_room = lobby->preferences.own.link.room;
    Link link;
    bool found = link_parse(message_text(info, "url"), &link, err) &&
                 link_set_key(&link, message_text(info, "teacher_key"), err) &&
                 (!last_room[0] || link_set_room(&link, last_room, err));
    json_decref(info);
    if (found)
        lobby_open(lobby, &link);
    lobby->fresh_start = !last_room[0];
    return found;
}

static bool poll_server(Lobby *lobby) {
    Child *server = &lobby->server;
    Error err;
    if (!server->pid)
        return false;
    if (!child_poll(server)) {
        const char *said = buffer_text(&server->messages);
        error_set(&err, ERROR_NETWORK, "Your own server has stopped. %.*s",
                  (int)strcspn(said, "\n"), said);
        fail(lobby, err);
        return true;
    }
    // It prints its links once server.json is written.
    if (!lobby->server_starting || !strstr(buffer_text(&server->output), "http://"))
        return false;
    lobby->server_starting = false;
    if (!enter_own_server(lobby, &err))
        fail(lobby, err);
    return true;
}

static void note_visit(Lobby *lobby, const Link *link) {
    Preferences *preferences = &lobby->preferences;
    const char *token = message_text(lobby->session->mirror.welcome, "token");
    TEXT_COPY(preferences->nickname, lobby->nickname);
    if (lobby_is_alone(lobby)) {
        preferences->own.link = *link;
        preferences->own.link.key[0] = '\0';
        TEXT_COPY(preferences->own.token, token);
    } else {
        preferences_visit(preferences, link, token);
    }
}

// Each thing is written once, as it changes, so that another window's forgetting is not undone.
static void remember(Lobby *lobby) {
    const Session *session = lobby->session;
    if (lobby->remembered && lobby->tour_place == session->tour.place)
        return;
    preferences_begin(&lobby->preferences);
    if (!lobby->remembered)
        note_visit(lobby, &session->sender.link);
    if (lobby->tour_place != session->tour.place)
        lobby->preferences.tour_place = lobby->tour_place = session->tour.place;
    lobby->remembered = true;
    commit(lobby);
}

// It is another world, so this is a new session, but as the same member.
static void go_back(Lobby *lobby, Link link) {
    const char *code = preferences_code(&lobby->preferences, &link);
    if (code[0])
        TEXT_COPY(link.key, code);
    preferences_begin(&lobby->preferences);
    note_visit(lobby, &link);
    commit(lobby);
    lobby_open(lobby, &link);
}

static void drop_room(Lobby *lobby, const Link *link) {
    preferences_begin(&lobby->preferences);
    if (lobby_is_alone(lobby))
        lobby->preferences.own.link.room[0] = '\0';
    else
        preferences_drop(&lobby->preferences, link);
    commit(lobby);
}

// A renamed room is followed, as is a call back from a group, and a teacher whose room has closed
// still has the main one. Anyone else is left with the reason, and keeps their token: it is how a
// removed member is let back in.
static void heed_bye(Lobby *lobby, double now) {
    Session *session = lobby->session;
    const Bye *bye = connection_bye(session->sender.connection);
    Error why = *connection_trouble(session->sender.connection), err;
    Link old = session->sender.link;
    bool moves = bye->room[0] && link_set_room(&session->sender.link, bye->room, &err);
    if (moves && strcmp(bye->code, "renamed") != 0) {
        go_back(lobby, session->sender.link);
    } else if (moves) {
        drop_room(lobby, &old);
        lobby->remembered = false;
        connection_follow(session->sender.connection, &session->sender.link, now);
    } else if (mirror_holds_key(&session->mirror) && !is_colleagues(&old) &&
               strcmp(old.room, MAIN_ROOM) != 0) {
        drop_room(lobby, &old);
        if (strcmp(bye->code, "deleted") == 0)
            error_set(&why, why.code, "The room %s has been deleted. This is the main room.",
                      old.room);
        else if (strcmp(bye->code, "archived") == 0)
            error_set(&why, why.code, "The room %s has been archived. This is the main room.",
                      old.room);
        lobby_move(lobby, MAIN_ROOM);
    } else {
        return;
    }
    notices_show(&lobby->session->sender.notices, LEVEL_INFO, why.message, "", now);
}

bool lobby_poll(Lobby *lobby, double now) {
    bool changed = poll_finding(lobby);
    changed |= poll_server(lobby);
    changed |= poll_checking(lobby);
    changed |= language_choice_poll(&lobby->languages);
    if (lobby->languages.changed && lobby->session && lobby->remembered) // So as the same member.
        lobby_open(lobby, &lobby->session->sender.link);
    Session *session = lobby->session;
    if (!session && now >= lobby->refresh_at) {
        lobby->refresh_at = now + 1;
        changed |= preferences_refresh(&lobby->preferences);
    }
    if (!session)
        return changed;
    changed |= session_poll(session, now);
    if (connection_bye(session->sender.connection)->code[0])
        heed_bye(lobby, now);
    session = lobby->session;
    ConnectionState state = connection_state(session->sender.connection);
    if (state == CONNECTION_REFUSED || (state == CONNECTION_MENDING && !session->ready)) {
        if (lobby_is_alone(lobby)) // Else a room that is gone would be tried for ever.
            drop_room(lobby, &session->sender.link);
        bool was_known = lobby->brought_token || session->ready;
        fail(lobby, *connection_trouble(session->sender.connection));
        lobby->was_known = was_known && lobby->trouble.code == ERROR_FORBIDDEN;
    } else if (session->ready) {
        remember(lobby);
        changed |= worksheet_poll(&session->worksheet, &session->mirror, &session->sender,
                                  lobby->network, lobby->preferences.folder);
        if (session->worksheet.copy.room[0])
            lobby_open(lobby, &session->worksheet.copy);
    }
    return changed;
}
