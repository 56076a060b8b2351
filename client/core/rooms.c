#include "core/rooms.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "common/text.h"
#include "core/sentences.h"

static void ask(Rooms *rooms, Request *request, const char *method, Label route, Bytes body) {
    request_start(request, rooms->network, &rooms->link, method, route.text, body);
}

static void list_rooms(Rooms *rooms) {
    ask(rooms, &rooms->listing, "GET", label("/rooms"), (Bytes){0});
}

static void clear_news(Rooms *rooms) {
    rooms->news = (Label){""};
    rooms->trouble = (Error){0};
}

void rooms_open(Rooms *rooms, Network *network, const Link *link) {
    rooms->network = network;
    rooms->link = *link;
    clear_news(rooms);
    list_rooms(rooms);
}

void rooms_free(Rooms *rooms) {
    json_decref(rooms->list);
    request_free(&rooms->listing);
    request_free(&rooms->work);
    download_free(&rooms->download);
    *rooms = (Rooms){0};
}

Label rooms_free_name(const json_t *list, const char *stem) {
    Label name = label("%s", stem);
    for (int number = 2; message_find_named(list, name.text) >= 0; number++)
        name = label("%.*s-%d", MAX_SLUG_LENGTH - 4, stem, number);
    return name;
}

const char *rooms_parent(const Rooms *rooms, const char *room) {
    const json_t *row = json_array_get(rooms->list, (size_t)message_find_named(rooms->list, room));
    return message_text(row, "parent")[0] ? message_text(row, "parent") : room;
}

int rooms_count_groups(const Rooms *rooms, const char *room) {
    int count = 0;
    for (size_t i = 0; i < json_array_size(rooms->list); i++)
        count += strcmp(message_text(json_array_get(rooms->list, i), "parent"), room) == 0;
    return count;
}

// The room's name becomes part of a route and of a path, whatever the server called it.
static bool begin_task(Rooms *rooms, const char *room) {
    if (rooms_are_busy(rooms))
        return false;
    clear_news(rooms);
    rooms->outcome = (Label){""};
    return text_is_slug(room) || FAIL(&rooms->trouble, ERROR_INVALID, "No room has such a name.");
}

static void post(Rooms *rooms, const char *room, const char *verb, json_t *map) {
    if (begin_task(rooms, room))
        request_post(&rooms->work, rooms->network, &rooms->link,
                     label("/rooms/%s/%s", room, verb).text, json_incref(map));
    json_decref(map);
}

// A title with no letters to make a name of is sent as it is, for the server to say what is wrong.
void rooms_rename(Rooms *rooms, const char *room, const char *title) {
    Label name = label_slug(title);
    if (strcmp(name.text, room) != 0)
        post(rooms, room, "rename", json_pack("{ss}", "name", name.text[0] ? name.text : title));
}

void rooms_archive(Rooms *rooms, const char *room) {
    post(rooms, room, "archive?groups=true", json_object());
}

void rooms_restore(Rooms *rooms, const char *room) {
    post(rooms, room, "restore?groups=true", json_object());
}

void rooms_make_groups(Rooms *rooms, const char *room, int count, bool vary_seed) {
    if (rooms_are_busy(rooms))
        return;
    post(rooms, room, "groups", json_pack("{si sb}", "count", count, "vary_seed", vary_seed));
    rooms->outcome = SAY("groups.made", "groups", SAY_COUNT("count.group", count).text);
}

void rooms_delete(Rooms *rooms, const char *room) {
    if (begin_task(rooms, room))
        ask(rooms, &rooms->work, "DELETE", label("/rooms/%s?groups=true", room), (Bytes){0});
}

void rooms_delete_groups(Rooms *rooms, const char *room) {
    if (begin_task(rooms, room))
        ask(rooms, &rooms->work, "DELETE", label("/rooms/%s/groups", room), (Bytes){0});
}

void rooms_download(Rooms *rooms, const char *room, const char *folder) {
    if (!begin_task(rooms, room) ||
        !download_begin(&rooms->download, folder, room, "herd", FILE_PRIVATE, &rooms->trouble))
        return;
    rooms->outcome = SAY("common.saved_as", "path", rooms->download.draft.path);
    download_fetch(&rooms->download, rooms->network, &rooms->link,
                   label("/r/%s/backup", room).text);
}

static Label name_after_file(const Rooms *rooms, const char *path) {
    const char *slash = strrchr(path, '/');
    Label title = label("%s", slash ? slash + 1 : path);
    char *dot = strrchr(title.text, '.');
    if (dot && strcasecmp(dot, ".herd") == 0)
        *dot = '\0';
    Label stem = label_slug(title.text);
    return rooms_free_name(rooms->list, stem.text[0] ? stem.text : "room");
}

// A pipe or a device could keep the window waiting for ever.
static bool check_room_file(const char *path, Error *err) {
    struct stat status;
    if (stat(path, &status) != 0)
        return true; // Reading it will say why.
    if (!S_ISREG(status.st_mode))
        return FAIL(err, ERROR_INVALID, "%s is not a file. Choose a room's .herd file.", path);
    return status.st_size <= MAX_ROOM_FILE_BYTES ||
           FAIL(err, ERROR_LIMIT,
                "An uploaded room has at most %d MB. Copy this one into the server's rooms folder.",
                MAX_ROOM_FILE_BYTES >> 20);
}

void rooms_upload(Rooms *rooms, const char *path) {
    Label name = name_after_file(rooms, path);
    Buffer file = {0};
    if (begin_task(rooms, name.text) && check_room_file(path, &rooms->trouble) &&
        file_read(path, MAX_ROOM_FILE_BYTES, &file, &rooms->trouble)) {
        rooms->outcome = SAY("rooms.uploaded", "name", name.text);
        ask(rooms, &rooms->work, "PUT", label("/rooms/%s", name.text), buffer_bytes(&file));
    }
    buffer_free(&file);
}

bool rooms_poll(Rooms *rooms) {
    json_t *response = NULL;
    RequestState work = download_is_busy(&rooms->download)
                            ? download_poll(&rooms->download, &rooms->trouble)
                            : request_poll_map(&rooms->work, &response, &rooms->trouble);
    json_decref(response);
    if (work == REQUEST_DONE)
        rooms->news = rooms->outcome;
    if (work >= REQUEST_DONE) {
        request_free(&rooms->work);
        list_rooms(rooms);
    }
    RequestState listing =
        request_poll_list(&rooms->listing, "rooms", &rooms->list, &rooms->trouble);
    return work >= REQUEST_DONE || listing >= REQUEST_DONE;
}
