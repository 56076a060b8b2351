// Imports an untrusted image in a child process, which a bad file may crash or stall at no cost to
// the caller. The child has little priority, limited memory and time, and can open no files.
#pragma once

#include "terrain/import.h"

#define SANDBOX_FLAG "--decode-image"

enum {
    SANDBOX_SECONDS = 60, // By the clock on the wall.
    SANDBOX_CPU_SECONDS = 30,
    SANDBOX_MEGABYTES = 2560, // Of address space. The largest 16-bit RGBA PNG needs most of it.
};

// As import_heightmap(). Blocks, and is safe on any thread. `program` is the path of a program
// that calls sandbox_main() when its one argument is SANDBOX_FLAG, such as "/proc/self/exe".
bool sandbox_import(const char *program, Bytes file, const ImportOptions *options, Heightmap *out,
                    ImportNotices *notices, Error *err);

// The same, with another limit in place of SANDBOX_SECONDS.
bool sandbox_import_within(double seconds, const char *program, Bytes file,
                           const ImportOptions *options, Heightmap *out, ImportNotices *notices,
                           Error *err);

// The child's whole life. Returns its exit status.
int sandbox_main(void);

// What sandbox_main() does first: lowers this process's limits and priority, for good.
bool sandbox_confine(void);
