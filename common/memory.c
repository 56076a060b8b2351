#include "common/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static void *or_die(void *memory) {
    if (!memory) {
        fputs("Out of memory.\n", stderr);
        abort();
    }
    return memory;
}

void *memory_new(size_t count, size_t size) {
    return or_die(calloc(count ? count : 1, size));
}

void *memory_resize(void *items, size_t count, size_t size) {
    return or_die(count > SIZE_MAX / size ? NULL : realloc(items, count ? count * size : size));
}

void *memory_copy(const void *items, size_t count, size_t size) {
    void *copy = memory_resize(NULL, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *memory_copy_text(const char *text) {
    return memory_copy(text, strlen(text) + 1, 1);
}

void memory_trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
