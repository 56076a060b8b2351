// What an excerpt is made of, for the timeline's own files.
#pragma once

#include "timeline/excerpt.h"
#include "timeline/history.h"

// The part of a lineage that lies in one branch's own recording.
typedef struct {
    int64_t owner;
    Mark first, last;
} Segment;

struct Excerpt {
    History history;
    const Branch *branch;
    Span span;
    Mark after, until; // The edits between these are visited.
    Segment *segments; // The latest first.
    int segment_count;
};
