#include "terrain/library.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/file.h"
#include "common/maths.h"
#include "common/memory.h"
#include "common/text.h"
#include "terrain/import.h"
#include "terrain/landscape.h"
#include "terrain/picture.h"
#include "terrain/raster.h"

#define SUFFIX ".png"

static bool is_built_in(const char *name) {
    return vocabulary_find(&landscape_words, name) >= 0;
}

// False if no upload can have this name. Every path comes from here, so none leads elsewhere.
static bool upload_path(const char *folder, const char *name, char path[PATH_BYTES]) {
    return folder && text_is_slug(name) && !is_built_in(name) &&
           snprintf(path, PATH_BYTES, "%s/%s" SUFFIX, folder, name) < PATH_BYTES;
}

// The shorter side of a PNG, or 0 if the file is none.
static int stored_size(const char *path) {
    uint8_t start[24];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return 0;
    ssize_t got = read(descriptor, start, sizeof start);
    close(descriptor);
    Bytes header = {start, got < 0 ? 0 : (size_t)got};
    if (!raster_has_text(header, 12, "IHDR"))
        return 0;
    uint32_t width = raster_number(header, 16, 4, true),
             height = raster_number(header, 20, 4, true);
    return (int)CLAMP(MIN(width, height), MIN_WORLD_SIZE, MAX_WORLD_SIZE);
}

// "my-hills" is shown as "My Hills".
static void make_label(const char *name, char *label) {
    bool starts_word = true;
    for (; *name; name++) {
        char letter = starts_word && *name >= 'a' ? (char)(*name - 'a' + 'A') : *name;
        starts_word = letter == '-' || letter == '_';
        *label++ = starts_word ? ' ' : letter;
    }
    *label = '\0';
}

static bool describe_upload(const char *folder, const char *file_name, LibraryEntry *entry) {
    const char *suffix = strrchr(file_name, '.');
    if (!suffix || strcmp(suffix, SUFFIX) != 0 || suffix - file_name > MAX_SLUG_LENGTH)
        return false;
    *entry = (LibraryEntry){.help = "An uploaded heightmap.", .uploaded = true};
    memcpy(entry->name, file_name, (size_t)(suffix - file_name));
    char path[PATH_BYTES];
    if (!upload_path(folder, entry->name, path))
        return false;
    make_label(entry->name, entry->label);
    entry->size = stored_size(path);
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const LibraryEntry *)a)->name, ((const LibraryEntry *)b)->name);
}

static bool fail_on_disk(Error *err) {
    return FAIL(err, ERROR_STORAGE, "Cannot use the terrain library: %s.", strerror(errno));
}

bool library_list(const char *folder, LibraryList *out, Error *err) {
    *out = (LibraryList){0};
    DIR *listing = folder ? opendir(folder) : NULL;
    if (folder && !listing && errno != ENOENT)
        return fail_on_disk(err);
    int built_in = landscape_words.count;
    size_t capacity = (size_t)built_in;
    *out = (LibraryList){NEW(LibraryEntry, capacity), built_in};
    for (int i = 0; i < built_in; i++) {
        const Word *word = vocabulary_word(&landscape_words, i);
        TEXT_COPY(out->entries[i].name, word->name);
        TEXT_COPY(out->entries[i].label, word->label);
        out->entries[i].help = word->help;
    }
    if (!listing)
        return true;
    for (const struct dirent *file; (file = readdir(listing));) {
        RESERVE(out->entries, capacity, out->count + 1);
        out->count += describe_upload(folder, file->d_name, &out->entries[out->count]);
    }
    closedir(listing);
    qsort(out->entries + built_in, (size_t)(out->count - built_in), sizeof *out->entries,
          compare_names);
    return true;
}

void library_list_free(LibraryList *list) {
    free(list->entries);
    *list = (LibraryList){0};
}

static bool fail_not_found(const char *folder, const char *name, Error *err) {
    enum { ROOM_FOR_NAMES = 240 };
    LibraryList list;
    if (!library_list(folder, &list, err))
        return false;
    Buffer names = {0};
    int shown = 0;
    for (; shown < list.count && names.size < ROOM_FOR_NAMES; shown++)
        buffer_printf(&names, "%s%s", shown ? ", " : "", list.entries[shown].name);
    if (shown < list.count)
        buffer_printf(&names, " and %d more", list.count - shown);
    error_set(err, ERROR_NOT_FOUND, "There is no terrain \"%.*s\". There are: %s.", MAX_SLUG_LENGTH,
              name, buffer_text(&names));
    buffer_free(&names);
    library_list_free(&list);
    return false;
}

bool library_load(const char *folder, const char *name, int size, Heightmap *out, Error *err) {
    *out = (Heightmap){0};
    if (size && !heightmap_check_size(size, err))
        return false;
    int landscape = vocabulary_find(&landscape_words, name);
    if (landscape >= 0) {
        *out = landscape_generate(landscape, size ? size : DEFAULT_WORLD_SIZE);
        return true;
    }
    char path[PATH_BYTES];
    ImportNotices notices;
    if (!upload_path(folder, name, path))
        return fail_not_found(folder, name, err);
    if (import_heightmap_file(path, &(ImportOptions){size, .missing = MISSING_KEEP}, out, &notices,
                              err))
        return true;
    return err->code == ERROR_NOT_FOUND && fail_not_found(folder, name, err);
}

// The caller holds the folder's lock.
static bool store_upload(const char *folder, const char *name, const char *path, Bytes png,
                         Error *err) {
    if (file_exists(path))
        return FAIL(err, ERROR_CONFLICT,
                    "There is already a terrain \"%s\". Choose another name, or delete that one.",
                    name);
    LibraryList list;
    if (!library_list(folder, &list, err))
        return false;
    int uploads = list.count - landscape_words.count;
    library_list_free(&list);
    if (uploads >= MAX_UPLOADS)
        return FAIL(err, ERROR_FULL, "The library is full, at %d uploads. Delete one first.",
                    MAX_UPLOADS);
    return file_write(path, png, FILE_ORDINARY, err);
}

bool library_add(const char *folder, const char *name, const Heightmap *map, Error *err) {
    char path[PATH_BYTES];
    if (!text_is_slug(name))
        return FAIL(err, ERROR_INVALID,
                    "A terrain's name must be 1 to %d small letters, digits, '-' and '_', and "
                    "start with a letter or a digit.",
                    MAX_SLUG_LENGTH);
    if (is_built_in(name))
        return FAIL(err, ERROR_CONFLICT, "\"%s\" is a built-in terrain. Choose another name.",
                    name);
    if (!upload_path(folder, name, path))
        return FAIL(err, ERROR_STORAGE, "There is no folder to keep uploaded terrains in.");
    if (!file_make_folder(folder, 0700, err))
        return false;
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return fail_on_disk(err);
    Buffer png = {0};
    picture_heights_png(map, &png);
    bool ok = TEMP_FAILURE_RETRY(flock(lock, LOCK_EX)) == 0
                  ? store_upload(folder, name, path, buffer_bytes(&png), err)
                  : fail_on_disk(err);
    close(lock);
    buffer_free(&png);
    return ok;
}

bool library_remove(const char *folder, const char *name, Error *err) {
    char path[PATH_BYTES];
    if (is_built_in(name))
        return FAIL(err, ERROR_INVALID, "\"%s\" is a built-in terrain, and cannot be deleted.",
                    name);
    if (!upload_path(folder, name, path))
        return fail_not_found(folder, name, err);
    if (unlink(path) != 0)
        return errno == ENOENT ? fail_not_found(folder, name, err) : fail_on_disk(err);
    file_sync_folder_of(path);
    return true;
}

// The small letter or digit for the character at *text, or '-'. Moves past the character.
static char next_plain_letter(const char **text) {
    static const char accented[] = "aaaaaaaceeeeiiiidnooooo-ouuuuyts"  // U+00C0 onwards.
                                   "aaaaaaaceeeeiiiidnooooo-ouuuuyty"; // U+00E0 onwards.
    const uint8_t *bytes = (const uint8_t *)*text;
    uint8_t first = bytes[0], second = bytes[1];
    ++*text;
    if (first == 0xc3 && (second & 0xc0) == 0x80) {
        ++*text;
        return accented[second & 0x3f];
    }
    if (first == 0xcc && second) { // An accent apart from its letter, as macOS writes them.
        ++*text;
        return '\0';
    }
    if (first >= 'A' && first <= 'Z')
        return (char)(first - 'A' + 'a');
    return (first >= 'a' && first <= 'z') || (first >= '0' && first <= '9') ? (char)first : '-';
}

void library_name_from_file(const char *file_name, char name[MAX_SLUG_LENGTH + 1]) {
    for (const char *at = file_name; *at; at++)
        if (*at == '/' || *at == '\\')
            file_name = at + 1;
    const char *end = strrchr(file_name, '.');
    if (!end || end == file_name)
        end = file_name + strlen(file_name);
    int length = 0;
    while (file_name < end && length < MAX_SLUG_LENGTH) {
        char letter = next_plain_letter(&file_name);
        if (letter && (letter != '-' || (length > 0 && name[length - 1] != '-')))
            name[length++] = letter;
    }
    name[length > 0 && name[length - 1] == '-' ? length - 1 : length] = '\0';
    if (length == 0)
        text_copy(name, MAX_SLUG_LENGTH + 1, "terrain");
}
