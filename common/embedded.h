// Files that are compiled into a program: see cmake/Embed.cmake.
#pragma once

#include <string.h>

#include "common/bytes.h"

// A list of these is ended by one with no name.
typedef struct {
    const char *name;
    const uint8_t *start, *end;
} Embedded;

#define EMBED(label, path)                                                                         \
    __asm__(".pushsection .rodata\n" #label ": .incbin \"" path "\"\n" #label "_end:\n"            \
            ".popsection");                                                                        \
    __attribute__((visibility("hidden"))) extern const uint8_t(label)[], label##_end[]

// The contents, whose `data` is NULL if there is no such file.
static inline Bytes embedded_find(const Embedded *files, const char *name) {
    for (; files->name; files++)
        if (strcmp(files->name, name) == 0)
            return (Bytes){files->start, (size_t)(files->end - files->start)};
    return (Bytes){0};
}
