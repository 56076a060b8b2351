// Whole files, read and written with errors that name the path.
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "common/bytes.h"

enum { PATH_BYTES = 4096 };

// Appends the file's contents to `out`, unless it is longer than `limit` bytes.
bool file_read(const char *path, size_t limit, Buffer *out, Error *err);

// Who may read a new file: only its owner, or whomever the umask allows.
enum { FILE_PRIVATE = 0600, FILE_ORDINARY = 0666 };

// Replaces the file in one move, once the new contents are safely on disk.
bool file_write(const char *path, Bytes contents, mode_t mode, Error *err);

// A file that is written in parts under a name of its own, and takes its real one only once it is
// whole and on disk. Starts as {0}.
typedef struct {
    FILE *file; // NULL unless it has been begun, and not finished.
    char path[PATH_BYTES], own_path[PATH_BYTES];
} Draft;

bool draft_begin(Draft *draft, const char *path, mode_t mode, Error *err);
bool draft_write(Draft *draft, Bytes part, Error *err);
bool draft_finish(Draft *draft, bool replace, Error *err); // Else ERROR_CONFLICT, if it exists.
void draft_free(Draft *draft);                             // Removes it, unless it was finished.

// Keeps other processes from locking this path, until the result is closed. If one has it already,
// this waits, or else returns NULL with ERROR_CONFLICT.
FILE *file_lock(const char *path, bool wait, Error *err);

// Makes the folder, and those above it, if they are not there.
bool file_make_folder(const char *path, mode_t mode, Error *err);

// Makes a new or renamed file's name survive a power cut.
void file_sync_folder_of(const char *path);

bool file_exists(const char *path);

// What is left for this program on the disk that holds an open file: 0 if that cannot be told.
int64_t file_free_bytes(int descriptor);

// Puts `errno` into words, as "Cannot ACTION PATH: ...", and returns false.
bool file_fail(Error *err, const char *action, const char *path);
