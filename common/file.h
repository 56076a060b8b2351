// Whole files, read and written with errors that name the path.
#pragma once

#include <sys/types.h>

#include "common/bytes.h"

enum { PATH_BYTES = 4096 };

// Appends the file's contents to `out`, unless it is longer than `limit` bytes.
bool file_read(const char *path, size_t limit, Buffer *out, Error *err);

// Replaces the file in one move, once the new contents are safely on disk.
bool file_write(const char *path, Bytes contents, mode_t mode, Error *err);

// Makes the folder, and those above it, if they are not there.
bool file_make_folder(const char *path, mode_t mode, Error *err);

// Makes a new or renamed file's name survive a power cut.
void file_sync_folder_of(const char *path);

bool file_exists(const char *path);
