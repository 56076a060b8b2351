#include "core/recall.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/text.h"
#include "core/message.h"
#include "core/tour.h"
#include "proto/field.h"

enum { MAX_FILE_BYTES = 1 << 20 };

static const char *file_path(const Recall *recall, char out[PATH_BYTES]) {
    snprintf(out, PATH_BYTES, "%s/desktop.json", recall->folder);
    return out;
}

static bool read_recent(const json_t *map, Recent *out) {
    Error err;
    TEXT_COPY(out->token, message_text(map, "token"));
    return link_parse(message_text(map, "link"), &out->link, &err);
}

void recall_load(Recall *recall, const char *folder) {
    *recall = (Recall){.tour_place = TOUR_OFFERED};
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (folder)
        TEXT_COPY(recall->folder, folder);
    else if (data && data[0] == '/')
        snprintf(recall->folder, PATH_BYTES, "%s/herdsim", data);
    else
        snprintf(recall->folder, PATH_BYTES, "%s/.local/share/herdsim", home ? home : ".");

    char path[PATH_BYTES];
    Buffer text = {0};
    Error err;
    json_t *map = file_read(file_path(recall, path), MAX_FILE_BYTES, &text, &err)
                      ? json_loads(buffer_text(&text), 0, NULL)
                      : NULL;
    buffer_free(&text);
    field_text(json_object_get(map, "nickname"), "nickname", 0, MAX_NAME_LENGTH, recall->nickname,
               &err);
    if (json_object_get(map, "tour"))
        recall->tour_place = (int)message_number(map, "tour", TOUR_OFFERED, TOUR_OVER);
    read_recent(json_object_get(map, "own"), &recall->own);
    const json_t *list = json_object_get(map, "recent");
    for (size_t i = 0; i < json_array_size(list) && recall->recent_count < MAX_RECENT; i++)
        recall->recent_count +=
            read_recent(json_array_get(list, i), &recall->recent[recall->recent_count]);
    json_decref(map);
}

static json_t *write_recent(const Recent *recent) {
    char text[LINK_BYTES];
    return json_pack("{ss ss}", "link", link_text(&recent->link, text), "token", recent->token);
}

bool recall_save(const Recall *recall, Error *err) {
    json_t *list = json_array(),
           *map = json_pack("{si so}", "tour", recall->tour_place, "recent", list);
    json_object_set_new(map, "nickname", json_string(recall->nickname));
    for (int i = 0; i < recall->recent_count; i++)
        json_array_append_new(list, write_recent(&recall->recent[i]));
    if (recall->own.link.room[0])
        json_object_set_new(map, "own", write_recent(&recall->own));
    char path[PATH_BYTES], *text = json_dumps(map, JSON_INDENT(2));
    bool saved =
        file_make_folder(recall->folder, 0700, err) &&
        file_write(file_path(recall, path), (Bytes){(uint8_t *)text, strlen(text)}, 0600, err);
    free(text);
    json_decref(map);
    return saved;
}

static bool same_server(const Link *a, const Link *b) {
    char one[LINK_BYTES], other[LINK_BYTES];
    return strcmp(link_root(a, one), link_root(b, other)) == 0;
}

static bool same_room(const Link *a, const Link *b) {
    return same_server(a, b) && strcmp(a->room, b->room) == 0;
}

static bool has_join_code(const Link *link) {
    return link->key[0] && strlen(link->key) <= LONGEST_JOIN_CODE;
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

void recall_visit(Recall *recall, const Link *link, const char *token) {
    for (const Recent *it = recall->recent; it < recall->recent + recall->recent_count; it++)
        if (!link->key[0] && it->link.key[0] && same_room(&it->link, link))
            return;
    Recent latest = {*link};
    TEXT_COPY(latest.token, token);
    drop_where(recall, same_room, &latest.link);
    recall->recent_count = MIN(recall->recent_count + 1, MAX_RECENT);
    memmove(recall->recent + 1, recall->recent, (size_t)(recall->recent_count - 1) * sizeof latest);
    recall->recent[0] = latest;
}

void recall_drop(Recall *recall, const Link *link) {
    drop_where(recall, same_room, link);
}

void recall_forget(Recall *recall, const Link *link) {
    Link server = *link; // It may be one of those that move.
    drop_where(recall, same_server, &server);
}
