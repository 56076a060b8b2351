#include "core/recall.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/text.h"
#include "core/message.h"
#include "core/tour.h"
#include "proto/field.h"

#define FILE_NAME "desktop.json"

enum { MAX_FILE_BYTES = 1 << 20 };

static const char *path_of(const Recall *recall, const char *name, char out[PATH_BYTES]) {
    snprintf(out, PATH_BYTES, "%s/%s", recall->folder, name);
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

static json_t *write_rooms(const Recall *recall) {
    json_t *list = json_array();
    for (int i = 0; i < recall->recent_count; i++)
        json_array_append_new(list, write_recent(&recall->recent[i]));
    return list;
}

static void read_file(Recall *recall) {
    char path[PATH_BYTES];
    Buffer text = {0};
    Error err;
    json_t *map = file_read(path_of(recall, FILE_NAME, path), MAX_FILE_BYTES, &text, &err)
                      ? json_loads(buffer_text(&text), 0, NULL)
                      : NULL;
    buffer_free(&text);
    Recall fresh = {.tour_place = TOUR_OFFERED, .lock = recall->lock};
    TEXT_COPY(fresh.folder, recall->folder);
    TEXT_COPY(fresh.exports, message_text(map, "exports"));
    read_nickname(map, fresh.nickname);
    if (json_object_get(map, "tour"))
        fresh.tour_place = (int)message_number(map, "tour", TOUR_OFFERED, TOUR_OVER);
    read_recent(json_object_get(map, "own"), &fresh.own);
    const json_t *list = json_object_get(map, "recent");
    for (size_t i = 0; i < json_array_size(list) && fresh.recent_count < MAX_RECENT; i++)
        fresh.recent_count +=
            read_recent(json_array_get(list, i), &fresh.recent[fresh.recent_count]);
    json_decref(map);
    *recall = fresh;
}

static bool write_file(const Recall *recall, Error *err) {
    json_t *map = json_pack("{si so so* so*}", "tour", recall->tour_place, "recent",
                            write_rooms(recall), "nickname", json_string(recall->nickname),
                            "exports", json_string(recall->exports));
    if (recall->own.link.room[0])
        json_object_set_new(map, "own", write_recent(&recall->own));
    char path[PATH_BYTES], *text = json_dumps(map, JSON_INDENT(2));
    bool saved = file_write(path_of(recall, FILE_NAME, path),
                            (Bytes){(uint8_t *)text, strlen(text)}, FILE_PRIVATE, err);
    free(text);
    json_decref(map);
    return saved;
}

void recall_load(Recall *recall, const char *folder) {
    *recall = (Recall){0};
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (folder)
        TEXT_COPY(recall->folder, folder);
    else if (data && data[0] == '/')
        snprintf(recall->folder, PATH_BYTES, "%s/herdsim", data);
    else
        snprintf(recall->folder, PATH_BYTES, "%s/.local/share/herdsim", home ? home : ".");
    read_file(recall);
}

bool recall_refresh(Recall *recall) {
    if (recall->unsaved)
        return false;
    json_t *before = write_rooms(recall);
    read_file(recall);
    json_t *after = write_rooms(recall);
    bool different = !json_equal(before, after);
    json_decref(before);
    json_decref(after);
    return different;
}

// Whatever stops the lock stops the commit too, which says so.
void recall_begin(Recall *recall) {
    char path[PATH_BYTES];
    Error err;
    if (file_make_folder(recall->folder, 0700, &err))
        recall->lock = file_lock(path_of(recall, "desktop.lock", path), true, &err);
    recall_refresh(recall);
}

bool recall_commit(Recall *recall, Error *err) {
    recall->unsaved = !write_file(recall, err);
    if (recall->lock)
        fclose(recall->lock);
    recall->lock = NULL;
    return !recall->unsaved;
}

Role recall_role(const Link *link) {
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
    return recall_role(link) == ROLE_STUDENT;
}

const char *recall_token(const Recall *recall, const Link *link) {
    const char *likely = "";
    for (const Recent *it = recall->recent; it < recall->recent + recall->recent_count; it++) {
        bool room = same_room(&it->link, link), key = strcasecmp(it->link.key, link->key) == 0;
        if (room && key)
            return it->token;
        if (has_join_code(link) && has_join_code(&it->link) && same_server(&it->link, link) &&
            (key || (room && !likely[0])))
            likely = it->token;
    }
    return likely;
}

Label recall_other_tokens(const Recall *recall, const Link *link) {
    Label tokens = {""};
    int count = 0;
    for (const Recent *it = recall->recent; it < recall->recent + recall->recent_count; it++)
        if (has_join_code(link) && has_join_code(&it->link) && same_server(&it->link, link) &&
            !strstr(tokens.text, it->token) && count < MAX_OTHER_TOKENS)
            tokens = label("%s%s%.55s", tokens.text, count++ ? " " : "", it->token);
    return tokens;
}

const char *recall_code(const Recall *recall, const Link *link) {
    for (const Recent *it = recall->recent; it < recall->recent + recall->recent_count; it++)
        if (same_room(&it->link, link) && has_join_code(&it->link))
            return it->link.key;
    return "";
}

static void drop_where(Recall *recall, bool (*same)(const Link *, const Link *), const Link *link) {
    int kept = 0;
    for (int i = 0; i < recall->recent_count; i++)
        if (!same(&recall->recent[i].link, link))
            recall->recent[kept++] = recall->recent[i];
    recall->recent_count = kept;
}

static bool is_replaced_by(const Link *old, const Link *latest) {
    return same_room(old, latest) && (!old->key[0] || recall_role(old) == recall_role(latest));
}

void recall_visit(Recall *recall, const Link *link, const char *token) {
    for (const Recent *it = recall->recent; it < recall->recent + recall->recent_count; it++)
        if (!link->key[0] && it->link.key[0] && same_room(&it->link, link))
            return;
    Recent latest = {*link};
    TEXT_COPY(latest.token, token);
    TEXT_COPY(latest.nickname, recall->nickname);
    drop_where(recall, is_replaced_by, &latest.link);
    recall->recent_count = MIN(recall->recent_count + 1, MAX_RECENT);
    memmove(recall->recent + 1, recall->recent, (size_t)(recall->recent_count - 1) * sizeof latest);
    recall->recent[0] = latest;
}

void recall_rename(Recall *recall, const char *nickname, const char *token) {
    TEXT_COPY(recall->nickname, nickname);
    for (Recent *it = recall->recent; it < recall->recent + recall->recent_count; it++)
        if (token[0] && strcmp(it->token, token) == 0)
            TEXT_COPY(it->nickname, nickname);
}

void recall_drop(Recall *recall, const Link *link) {
    drop_where(recall, same_room, link);
}

void recall_forget(Recall *recall, const Link *link) {
    Link server = *link; // It may be one of those that move.
    drop_where(recall, same_server, &server);
}
