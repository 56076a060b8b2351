// Another program, run without waiting for it. It does not outlive this one.
#pragma once

#include <sys/types.h>

#include "common/bytes.h"

// Owns its output. Starts as {0}.
typedef struct {
    pid_t pid; // 0 unless it is running.
    int pipes[2];
    Buffer output, messages; // The first 64 KB of its standard output, and of its standard error.
    bool succeeded;          // Once it has ended.
} Child;

// Finds a program beside this one, or else on the PATH.
bool child_find(const char *name, char *path, size_t capacity);

// `argv` starts with the program's path, and is ended by NULL.
bool child_start(Child *child, const char *const *argv, Error *err);

// Gathers its output. Returns whether it is still running.
bool child_poll(Child *child);

// Asks it to end if need be, waits until it has, and leaves the child as {0}.
void child_free(Child *child);
