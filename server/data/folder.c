#include "data/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/log.h"
#include "common/maths.h"
#include "common/memory.h"
#include "common/text.h"

#define EXTENSION ".herd"
#define SLUG_RULE                                                                                  \
    "a room's name is 1 to 40 small letters, digits, - and _, starting with a letter or a digit"

enum { DOWNLOAD_IN_MEMORY_BYTES = 32 << 20 };

// What SQLite leaves beside a file that was not closed cleanly. The first may hold committed work.
static const char *const companions[] = {"-wal", "-shm"};

static bool take_lock(Folder *folder, Error *err) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/lock", folder->root);
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (folder->lock < 0)
        return FAIL(err, ERROR_STORAGE, "Cannot write in the data folder %s: %s.", folder->root,
                    strerror(errno));
    if (flock(folder->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    int cause = errno;
    folder_close(folder);
    if (cause != EWOULDBLOCK)
        return FAIL(err, ERROR_STORAGE, "Cannot lock the data folder %s: %s.", folder->root,
                    strerror(cause));
    return FAIL(err, ERROR_CONFLICT,
                "Another server is using the data folder %s: stop it, or give another --data.",
                folder->root);
}

static void empty_scratch(const Folder *folder) {
    DIR *scratch = opendir(folder->scratch);
    if (!scratch)
        return;
    int descriptor = dirfd(scratch);
    for (const struct dirent *entry; descriptor >= 0 && (entry = readdir(scratch));)
        unlinkat(descriptor, entry->d_name, 0);
    closedir(scratch);
}

// As when a backup has been put back by root.
static bool check_writable(const Folder *folder, Error *err) {
    const char *const paths[] = {folder->root, folder->room_folders[ROOMS_OPEN],
                                 folder->room_folders[ROOMS_ARCHIVED], folder->terrains,
                                 folder->scratch};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (access(paths[i], R_OK | W_OK | X_OK) != 0 && errno != ENOENT)
            return FAIL(err, ERROR_STORAGE,
                        "Cannot write in %s: %s. The data folder must be the server's own.",
                        paths[i], strerror(errno));
    return true;
}

bool folder_open(Folder *folder, const char *root, Error *err) {
    *folder = (Folder){.names = PTHREAD_MUTEX_INITIALIZER,
                       .released = PTHREAD_COND_INITIALIZER,
                       .grouping = PTHREAD_MUTEX_INITIALIZER,
                       .shelf_lock = PTHREAD_MUTEX_INITIALIZER};
    TEXT_COPY(folder->root, root);
    snprintf(folder->room_folders[ROOMS_OPEN], PATH_BYTES, "%s/rooms", root);
    snprintf(folder->room_folders[ROOMS_ARCHIVED], PATH_BYTES, "%s/archive", root);
    snprintf(folder->terrains, PATH_BYTES, "%s/terrains", root);
    snprintf(folder->scratch, PATH_BYTES, "%s/scratch", root);
    if (!file_make_folder(root, 0700, err) || !check_writable(folder, err) ||
        !take_lock(folder, err))
        return false;
    empty_scratch(folder);
    if (file_make_folder(folder->room_folders[ROOMS_OPEN], 0700, err) &&
        file_make_folder(folder->scratch, 0700, err))
        return true;
    folder_close(folder);
    return false;
}

void folder_close(Folder *folder) {
    close(folder->lock);
    json_decref(folder->shelf_entries);
}

void folder_name_replay(char room[MAX_SLUG_LENGTH + 1]) {
    uint8_t secret[16];
    randombytes_buf(secret, sizeof secret);
    room[0] = '_';
    sodium_bin2hex(room + 1, MAX_SLUG_LENGTH, secret, sizeof secret);
}

bool folder_is_replay(const char *room) {
    return room[0] == '_' && text_is_slug(room + 1);
}

bool folder_find_room(const Folder *folder, RoomFolder place, const char *room,
                      char path[PATH_BYTES], Error *err) {
    bool is_replay = place == ROOMS_OPEN && folder_is_replay(room);
    snprintf(path, PATH_BYTES, "%s/%s" EXTENSION,
             is_replay ? folder->scratch : folder->room_folders[place], room);
    return ((is_replay || text_is_slug(room)) && file_exists(path)) ||
           FAIL(err, ERROR_NOT_FOUND,
                place == ROOMS_ARCHIVED ? "There is no archived room called \"%s\"."
                                        : "There is no room called \"%s\".",
                room);
}

bool folder_find_anywhere(const Folder *folder, const char *room, char path[PATH_BYTES],
                          Error *err) {
    return folder_find_room(folder, ROOMS_ARCHIVED, room, path, err) ||
           folder_find_room(folder, ROOMS_OPEN, room, path, err);
}

int folder_each_room(const Folder *folder, RoomFolder place, bool complain,
                     void (*each)(void *context, const char *room), void *context) {
    struct dirent **entries = NULL;
    int count = scandir(folder->room_folders[place], &entries, NULL, versionsort), rooms = 0;
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name, *dot = strrchr(name, '.');
        if (dot && strcmp(dot, EXTENSION) == 0) {
            *dot = '\0';
            rooms += text_is_slug(name);
            if (text_is_slug(name) && each)
                each(context, name);
            else if (!text_is_slug(name) && complain)
                log_line("%s/%s" EXTENSION " is left out: rename it, as " SLUG_RULE,
                         folder->room_folders[place], name);
        }
        free(entries[i]);
    }
    free(entries);
    return rooms;
}

// `own`, unless NULL, is the file that is to take the name, and may have it already.
static bool check_free(const Folder *folder, const char *room, const char *own, Error *err) {
    if (!text_is_slug(room))
        return FAIL(err, ERROR_INVALID, "A room cannot be called \"%s\": " SLUG_RULE ".", room);
    char path[PATH_BYTES];
    for (RoomFolder place = 0; place < ROOM_FOLDER_COUNT; place++)
        if (folder_find_room(folder, place, room, path, err) && (!own || strcmp(own, path) != 0))
            return FAIL(err, ERROR_CONFLICT,
                        place == ROOMS_ARCHIVED ? "There is an archived room called \"%s\" already."
                                                : "There is a room called \"%s\" already.",
                        room);
    return true;
}

static bool check_place(const Folder *folder, RoomFolder to, const char *room, const char *own,
                        Error *err) {
    if (!check_free(folder, room, own, err))
        return false;
    bool is_there =
        own && strncmp(own, folder->room_folders[to], strlen(folder->room_folders[to])) == 0;
    return is_there || folder_each_room(folder, to, false, NULL, NULL) < MAX_ROOMS ||
           FAIL(err, ERROR_FULL, "A server holds %d rooms, and as many archived ones.", MAX_ROOMS);
}

bool folder_check_name(const Folder *folder, const char *room, Error *err) {
    return check_place(folder, ROOMS_OPEN, room, NULL, err);
}

bool folder_check_new_name(const Folder *folder, const char *room, Error *err) {
    return check_free(folder, room, NULL, err);
}

void folder_scratch_path(const Folder *folder, char path[PATH_BYTES]) {
    snprintf(path, PATH_BYTES, "%s/%08x%08x", folder->scratch, randombytes_random(),
             randombytes_random());
}

bool folder_check_space(const Folder *folder, int64_t bytes, Error *err) {
    int64_t spare = file_free_bytes(folder->lock);
    return bytes <= spare / 2 ||
           FAIL(err, ERROR_STORAGE,
                "The server's disk has no room for that: it takes %.0f MB, and would leave too "
                "little of the %.0f MB that are free.",
                ceil((double)bytes / (1 << 20)), floor((double)spare / (1 << 20)));
}

size_t folder_download_limit(int64_t quota) {
    return (size_t)MAX(quota / 2, DOWNLOAD_IN_MEMORY_BYTES);
}

FILE *folder_open_download(const Folder *folder, int64_t quota, size_t *limit, Error *err) {
    *limit = folder_download_limit(MIN(quota, file_free_bytes(folder->lock)));
    char path[PATH_BYTES];
    folder_scratch_path(folder, path);
    FILE *file = *limit == DOWNLOAD_IN_MEMORY_BYTES
                     ? fdopen(memfd_create("download", MFD_CLOEXEC), "w+b")
                     : fopen(path, "w+bxe");
    if (!file)
        error_set(err, ERROR_STORAGE, "The download cannot be started: %s.", strerror(errno));
    unlink(path);
    return file;
}

// With no `to`, it is deleted. A companion is linked under both names while the file itself moves,
// so that a crash cannot part them.
static bool move_file(const char *from, const char *to, Error *err) {
    char old[PATH_BYTES + 8], new[PATH_BYTES + 8];
    for (size_t i = 0; to && i < COUNT_OF(companions); i++) {
        snprintf(old, sizeof old, "%s%s", from, companions[i]);
        snprintf(new, sizeof new, "%s%s", to, companions[i]);
        unlink(new);
        if (link(old, new) != 0 && errno != ENOENT)
            return FAIL(err, ERROR_STORAGE, "Cannot move %s: %s.", old, strerror(errno));
    }
    if ((to ? rename(from, to) : unlink(from)) != 0)
        return FAIL(err, ERROR_STORAGE, "Cannot %s %s: %s.", to ? "move" : "delete", from,
                    strerror(errno));
    file_sync_folder_of(to ? to : from);
    for (size_t i = 0; i < COUNT_OF(companions); i++) {
        snprintf(old, sizeof old, "%s%s", from, companions[i]);
        unlink(old);
    }
    return true;
}

bool folder_hold_room(Folder *folder, RoomFolder place, const char *room, FileHold *hold,
                      Error *err) {
    pthread_mutex_lock(&folder->names);
    bool found = folder_find_room(folder, place, room, hold->path, err);
    if (found) {
        hold->next = folder->holds;
        folder->holds = hold;
    }
    pthread_mutex_unlock(&folder->names);
    return found;
}

void folder_release(Folder *folder, FileHold *hold) {
    pthread_mutex_lock(&folder->names);
    FileHold **link = &folder->holds;
    while (*link != hold)
        link = &(*link)->next;
    *link = hold->next;
    pthread_cond_broadcast(&folder->released);
    pthread_mutex_unlock(&folder->names);
}

static bool is_held(const Folder *folder, const char *path) {
    const FileHold *hold = folder->holds;
    while (hold && strcmp(hold->path, path) != 0)
        hold = hold->next;
    return hold;
}

// Returns with the lock.
static void begin_move(Folder *folder, const char *path) {
    pthread_mutex_lock(&folder->names);
    while (is_held(folder, path))
        pthread_cond_wait(&folder->released, &folder->names);
}

bool folder_place(Folder *folder, const char *path, RoomFolder place, const char *room,
                  Error *err) {
    char to[PATH_BYTES];
    begin_move(folder, path);
    bool moved = check_place(folder, place, room, path, err) &&
                 file_make_folder(folder->room_folders[place], 0700, err) &&
                 (folder_find_room(folder, place, room, to, err) || move_file(path, to, err));
    pthread_mutex_unlock(&folder->names);
    return moved;
}

bool folder_discard(Folder *folder, const char *path, Error *err) {
    begin_move(folder, path);
    bool gone = move_file(path, NULL, err);
    pthread_mutex_unlock(&folder->names);
    return gone;
}
