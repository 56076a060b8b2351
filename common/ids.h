// Lists whose items start with a uint32_t id, as animals and obstacles do, or are just that.
#pragma once

#include <stddef.h>
#include <stdint.h>

// For qsort() and bsearch(): in rising order of id.
static inline int ids_compare(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

// How many of the items, which are in that order, have an id below this one.
static inline size_t ids_count_below(const void *items, size_t count, size_t size, uint64_t id) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (*(const uint32_t *)((const char *)items + middle * size) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
