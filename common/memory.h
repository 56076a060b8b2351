// Allocation that cannot fail. Every size is bounded by limits.h before it gets here, so running
// out of memory ends the program. Release with free().
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Zeroed memory for `count` items.
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);

// Keeps the contents; what is added is not zeroed.
__attribute__((returns_nonnull)) void *memory_resize(void *items, size_t count, size_t size);

__attribute__((returns_nonnull)) void *memory_copy(const void *items, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);

// Returns freed pages to the system. The allocator would keep most of them for ever.
void memory_trim(void);

// A capacity that holds `needed` items, with room to grow.
static inline size_t memory_headroom(size_t needed) {
    return needed + needed / 2 + 16;
}

#define NEW(Type, count) ((Type *)memory_new(count, sizeof(Type)))
#define RESIZE(items, count) ((items) = memory_resize(items, count, sizeof(__typeof__(*(items)))))

// Makes sure that `items`, which has room for `capacity`, has room for `needed`.
#define RESERVE(items, capacity, needed)                                                           \
    do {                                                                                           \
        if (!(items) || (size_t)(needed) > (size_t)(capacity)) {                                   \
            (capacity) = memory_headroom(needed);                                                  \
            RESIZE(items, capacity);                                                               \
        }                                                                                          \
    } while (0)

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        __typeof__(a) swapped = (a);                                                               \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)
