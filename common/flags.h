// Command lines, read the same way by every program.
#pragma once

#include "common/error.h"

enum { EXIT_USAGE = 2, MAX_FLAGS = 24, MAX_OPERANDS = 4 };

typedef struct {
    const char *name;  // Without its dashes.
    const char *value; // What the help calls its value, or NULL if it takes none.
    const char *help;
    const char **out; // Set, if the flag is given, to its value, or to "" if it takes none.
    int repeats;      // If not 0, `out` is a list of so many NULLs, and each use fills the next.
} Flag;

typedef struct {
    const char *command;   // Such as "herdctl run".
    const char *synopsis;  // What follows the command in the usage line.
    const char *about;     // One or more lines.
    Flag flags[MAX_FLAGS]; // Ended by one with no name.
    int least, most;       // Operands.
    const char *operands[MAX_OPERANDS];
} Usage;

// Fills in the flags and the operands, which point into `argv`. Returns false if the program should
// now end with `*status`: after --help or --version, or after reporting a mistake.
bool flags_read(Usage *usage, int argc, char **argv, int *status);

// Reads a flag's value, unless it was not given, and reports one that is out of range.
bool flags_integer(const Usage *usage, const char *name, const char *text, long long low,
                   long long high, long long *out);

// Reports a mistake in the command line, and returns EXIT_USAGE.
PRINTF_LIKE(2) int flags_mistake(const Usage *usage, const char *format, ...);
