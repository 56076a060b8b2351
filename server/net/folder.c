#include "net/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/log.h"
#include "common/text.h"

#define EXTENSION ".herd"
#define SLUG_RULE "a room's name is 1 to 40 small letters, digits, - and _"

static bool take_lock(Folder *folder, Error *err) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/lock", folder->root);
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (folder->lock < 0)
        return FAIL(err, ERROR_STORAGE, "Cannot write in the data folder %s: %s.", folder->root,
                    strerror(errno));
    if (flock(folder->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    folder_close(folder);
    return FAIL(err, ERROR_CONFLICT,
                "Another server is using the data folder %s: stop it, or give another --data.",
                folder->root);
}

static void empty_scratch(const Folder *folder) {
    DIR *scratch = opendir(folder->scratch);
    if (!scratch)
        return;
    for (const struct dirent *entry; (entry = readdir(scratch));)
        unlinkat(dirfd(scratch), entry->d_name, 0);
    closedir(scratch);
}

bool folder_open(Folder *folder, const char *root, Error *err) {
    TEXT_COPY(folder->root, root);
    snprintf(folder->rooms, sizeof folder->rooms, "%s/rooms", root);
    snprintf(folder->terrains, sizeof folder->terrains, "%s/terrains", root);
    snprintf(folder->scratch, sizeof folder->scratch, "%s/scratch", root);
    if (!file_make_folder(root, 0700, err) || !take_lock(folder, err))
        return false;
    empty_scratch(folder);
    if (file_make_folder(folder->rooms, 0700, err) && file_make_folder(folder->scratch, 0700, err))
        return true;
    folder_close(folder);
    return false;
}

void folder_close(Folder *folder) {
    close(folder->lock);
}

void folder_room_path(const Folder *folder, const char *room, char path[PATH_BYTES]) {
    snprintf(path, PATH_BYTES, "%s/%s" EXTENSION, folder->rooms, room);
}

bool folder_find_room(const Folder *folder, const char *room, char path[PATH_BYTES], Error *err) {
    folder_room_path(folder, room, path);
    return (text_is_slug(room) && file_exists(path)) ||
           FAIL(err, ERROR_NOT_FOUND, "There is no room called \"%s\".", room);
}

int folder_each_room(const Folder *folder, bool complain,
                     void (*each)(void *context, const char *room), void *context) {
    struct dirent **entries = NULL;
    int count = scandir(folder->rooms, &entries, NULL, alphasort), rooms = 0;
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name, *dot = strrchr(name, '.');
        if (dot && strcmp(dot, EXTENSION) == 0) {
            *dot = '\0';
            rooms += text_is_slug(name);
            if (text_is_slug(name) && each)
                each(context, name);
            else if (!text_is_slug(name) && complain)
                log_line("%s/%s" EXTENSION " is left out: rename it, as " SLUG_RULE, folder->rooms,
                         name);
        }
        free(entries[i]);
    }
    free(entries);
    return rooms;
}

bool folder_create_room(const Folder *folder, const char *room, const Scenario *scenario,
                        Error *err) {
    if (!text_is_slug(room))
        return FAIL(err, ERROR_INVALID, "A room cannot be called \"%s\": " SLUG_RULE ".", room);
    char path[PATH_BYTES];
    folder_room_path(folder, room, path);
    if (file_exists(path))
        return FAIL(err, ERROR_CONFLICT, "There is a room called \"%s\" already.", room);
    if (folder_each_room(folder, false, NULL, NULL) >= MAX_ROOMS)
        return FAIL(err, ERROR_LIMIT, "A server holds %d rooms.", MAX_ROOMS);

    World world;
    if (!scenario_world(scenario, folder->terrains, &world, err))
        return false;
    bool made = timeline_create(path, &world, scenario->cues, scenario->cue_count, err);
    world_free(&world);
    return made;
}
