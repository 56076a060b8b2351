#include "core/preferences.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/text.h"
#include "core/message.h"
#include "core/tour.h"
#include "proto/field.h"

#define FILE_NAME "desktop.json"

enum { MAX_FILE_BYTES = 1 << 20 };

static const char *path_of(const Preferences *preferences, const char *name, char out[PATH_BYTES]) {
    snprintf(out, PATH_BYTES, "%s/%s", preferences->folder, name);
    return out;
}

static void read_nickname(const json_t *map, char out[NAME_BYTES]) {
    Error err;
    field_text(json_object_get(map, "nickname"), "nickname", 0, MAX_NAME_LENGTH, out, &err);
}

static bool read_recent(const json_t *map, Recent *out) {
    Error err;
    TEXT_COPY(out->token, message_text(map, "token"));
    read_nickname(map, out->nickname);
    return link_parse(message_text(map, "link"), &out->link, &err);
}

static json_t *write_recent(const Recent *recent) {
    char text[LINK_BYTES];
    return json_pack("{ss ss so*}", "link", link_text(&recent->link, text), "token", recent->token,
                     "nickname", json_string(recent->nickname));
}

static json_t *write_rooms(const Preferences *preferences) {
    json_t *list = json_array();
    for (int i = 0; i < preferences->recent_count; i++)
        json_array_append_new(list, write_recent(&preferences->recent[i]));
    return list;
}

static void read_file(Preferences *preferences) {
    char path[PATH_BYTES];
    Buffer text = {0};
    Error err;
    json_t *map = file_read(path_of(preferences, FILE_NAME, path), MAX_FILE_BYTES, &text, &err)
                      ? json_loads(buffer_text(&text), 0, NULL)
                      : NULL;
    buffer_free(&text);
    Preferences fresh = {.tour_place = TOUR_OFFERED, .lock = preferences->lock};
    TEXT_COPY(fresh.folder, preferences->folder);
    TEXT_COPY(fresh.exports, message_text(map, "exports"));
    read_nickname(map, fresh.nickname);
    TEXT_COPY(fresh.language, message_text(map, "language"));
    fresh.text_percent = (int)message_number(map, "text_percent", 100, LARGEST_TEXT_PERCENT);
    if (json_object_get(map, "tour"))
        fresh.tour_place = (int)message_number(map, "tour", TOUR_OFFERED, TOUR_OVER);
    read_recent(json_object_get(map, "own"), &fresh.own);
    const json_t *list = json_object_get(map, "recent");
    for (size_t i = 0; i < json_array_size(list) && fresh.recent_count < MAX_RECENT; i++)
        fresh.recent_count +=
            read_recent(json_array_get(list, i), &fresh.recent[fresh.recent_count]);
    json_decref(map);
    *preferences = fresh;
}

static bool write_file(const Preferences *preferences, Error *err) {
    json_t *map =
        json_pack("{si so so* so* so* si}", "tour", preferences->tour_place, "recent",
                  write_rooms(preferences), "nickname", json_string(preferences->nickname),
                  "exports", json_string(preferences->exports), "language",
                  json_string(preferences->language), "text_percent", preferences->text_percent);
    if (preferences->own.link.room[0])
        json_object_set_new(map, "own", write_recent(&preferences->own));
    char path[PATH_BYTES], *text = json_dumps(map, JSON_INDENT(2));
    bool saved = file_write(path_of(preferences, FILE_NAME, path),
                            (Bytes){(uint8_t *)text, strlen(text)}, FILE_PRIVATE, err);
    free(text);
    json_decref(map);
    return saved;
}

void preferences_load(Preferences *preferences, const char *folder) {
    *preferences = (Preferences){0};
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (folder)
        TEXT_COPY(preferences->folder, folder);
    else if (data && data[0] == '/')
        snprintf(preferences->folder, PATH_BYTES, "%s/herdsim", data);
    else
        snprintf(preferences->folder, PATH_BYTES, "%s/.local/share/herdsim", home ? home : ".");
    read_file(preferences);
}

bool preferences_refresh(Preferences *preferences) {
    if (preferences->unsaved)
        return false;
    json_t *before = write_rooms(preferences);
    read_file(preferences);
    json_t *after = write_rooms(preferences);
    bool different = !json_equal(before, after);
    json_decref(before);
    json_decref(after);
    return different;
}

// Whatever stops the lock stops the commit too, which says so.
void preferences_begin(Preferences *preferences) {
    char path[PATH_BYTES];
    Error err;
    if (file_make_folder(preferences->folder, 0700, &err))
        preferences->lock = file_lock(path_of(preferences, "desktop.lock", path), true, &err);
    preferences_refresh(preferences);
}

bool preferences_commit(Preferences *preferences, Error *err) {
    preferences->unsaved = !write_file(preferences, err);
    if (preferences->lock)
        fclose(preferences->lock);
    preferences->lock = NULL;
    return !preferences->unsaved;
}

Role preferences_role(const Link *link) {
    return !link->key[0]                            ? ROLE_OBSERVER
           : strlen(link->key) <= LONGEST_JOIN_CODE ? ROLE_STUDENT
                                                    : ROLE_TEACHER;
}

static bool same_server(const Link *a, const Link *b) {
    char one[LINK_BYTES], other[LINK_BYTES];
    return strcmp(link_root(a, one), link_root(b, other)) == 0;
}

static bool same_room(const Link *a, const Link *b) {
    return same_server(a, b) && strcmp(a->room, b->room) == 0;
}

static bool has_join_code(const Link *link) {
    return preferences_role(link) == ROLE_STUDENT;
}

const char *preferences_token(const Preferences *preferences, const Link *link) {
    const char *likely = "";
    for (const Recent *it = preferences->recent;
         it < preferences->recent + preferences->recent_count; it++) {
        bool room = same_room(&it->link, link), key = strcasecmp(it->link.key, link->key) == 0;
        if (room && key)
            return it->token;
        if (has_join_code(link) && has_join_code(&it->link) && same_server(&it->link, link) &&
            (key || (room && !likely[0])))
            likely = it->token;
    }
    return likely;
}

Label preferences_other_tokens(const Preferences *preferences, const Link *link) {
    Label tokens = {""};
    int count = 0;
    for (const Recent *it = preferences->recent;
         it < preferences->recent + preferences->recent_count; it++)
        if (has_join_code(link) && has_join_code(&it->link) && same_server(&it->link, link) &&
            !strstr(tokens.text, it->token) && count < MAX_OTHER_TOKENS)
            tokens = label("%s%s%.55s", tokens.text, count++ ? " " : "", it->token);
    return tokens;
}

const char *preferences_code(const Preferences *preferences, const Link *link) {
    for (const Recent *it = preferences->recent;
         it < preferences->recent + preferences->recent_count; it++)
        if (same_room(&it->link, link) && has_join_code(&it->link))
            return it->link.key;
    return "";
}

static void drop_where(Preferences *preferences, bool (*same)(const Link *, const Link *),
                       const Link *link) {
    int kept = 0;
    for (int i = 0; i < preferences->recent_count; i++)
        if (!same(&preferences->recent[i].link, link))
            preferences->recent[kept++] = preferences->recent[i];
    preferences->recent_count = kept;
}

static bool is_replaced_by(const Link *old, const Link *latest) {
    return same_room(old, latest) &&
           (!old->key[0] || preferences_role(old) == preferences_role(latest));
}

void preferences_visit(Preferences *preferences, const Link *link, const char *token) {
    for (const Recent *it = preferences->recent;
         it < preferences->recent + preferences->recent_count; it++)
        if (!link->key[0] && it->link.key[0] && same_room(&it->link, link))
            return;
    Recent latest = {*link};
    TEXT_COPY(latest.token, token);
    TEXT_COPY(latest.nickname, preferences->nickname);
    drop_where(preferences, is_replaced_by, &latest.link);
    preferences->recent_count = MIN(preferences->recent_count + 1, MAX_RECENT);
    memmove(preferences->recent + 1, preferences->recent,
            (size_t)(preferences->recent_count - 1) * sizeof latest);
    preferences->recent[0] = latest;
}

void preferences_rename(Preferences *preferences, const char *nickname, const char *token) {
    TEXT_COPY(preferences->nickname, nickname);
    for (Recent *it = preferences->recent; it < preferences->recent + preferences->recent_count;
         it++)
        if (token[0] && strcmp(it->token, token) == 0)
            TEXT_COPY(it->nickname, nickname);
}

void preferences_drop(Preferences *preferences, const Link *link) {
    drop_where(preferences, same_room, link);
}

void preferences_forget(Preferences *preferences, const Link *link) {
    Link server = *link; // It may be one of those that move.
    drop_where(preferences, same_server, &server);
}
