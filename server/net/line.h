// Costly requests that anyone may make take turns, so that however many there are, they hold little
// memory, and other requests wait behind only a few. The line borrows its exchanges.
#pragma once

#include <stddef.h>

struct Exchange;

// Starts as {0}.
typedef struct {
    struct Exchange *first; // In order of arrival, both those that wait and those under way.
    size_t unread_bytes;    // Of the responses to those that have left.
} Line;

void line_join(Line *line, struct Exchange *exchange);

// Gives a turn to the next that may have one, or returns NULL.
struct Exchange *line_next(Line *line);

// Ends its turn, once it has a response. Does nothing if it has no turn.
void line_leave(Line *line, struct Exchange *exchange);
