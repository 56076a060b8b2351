// A child process for work that may crash or stall, which talks on its standard input and output.
#pragma once

#include <stdbool.h>
#include <sys/resource.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    int channel; // A socket, not a pipe: writing to a dead child must raise no SIGPIPE.
} Child;

// Runs `program` with one argument. It gets nothing else of this process's: no other descriptor, no
// blocked signal, no Ctrl-C, and of the environment only the path to its libraries. Returns 0, or
// the number of the error.
int child_start(const char *program, const char *argument, Child *out);

// Kills it, if it still runs, and waits for it. The caller closes the channel. Returns the signal
// that had ended it, or 0. A SIGKILL from the limit on processor time cannot be told from this one,
// so the time that it used is given too.
int child_end(const Child *child, double *cpu_seconds);

// For the child itself. The first lowers its priority, limits its memory, and has it end with the
// thread that started it. Neither can be undone.
bool child_confine(int megabytes);
bool child_limit(int resource, rlim_t value);
