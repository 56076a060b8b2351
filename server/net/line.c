#include "net/line.h"

#include <string.h>

#include "net/exchange.h"

enum {
    MAX_TURNS_FOR_NAME = 2, // So that a room that is slow to answer holds up no other.
    MAX_UNREAD_BYTES_FOR_NAME = 256 << 20, // And likewise one that is slow to read.
    MAX_UNREAD_BYTES = 1 << 30,
};

static Exchange **find_link(Exchange **link, const Exchange *exchange) {
    while (*link != exchange)
        link = &(*link)->next;
    return link;
}

void line_join(Line *line, Exchange *exchange) {
    *find_link(&line->first, NULL) = exchange;
}

// Of those with this name, or with NULL of all.
static int count_turns(const Line *line, const char *name) {
    int count = 0;
    for (const Exchange *it = line->first; it; it = it->next)
        count += it->has_turn && (!name || strcmp(it->name, name) == 0);
    return count;
}

Exchange *line_next(Line *line) {
    if (count_turns(line, NULL) >= MAX_TURNS)
        return NULL;
    Exchange *next = line->first;
    while (next && (next->has_turn || count_turns(line, next->name) >= MAX_TURNS_FOR_NAME))
        next = next->next;
    if (next)
        next->has_turn = true;
    return next;
}

bool line_has_room(const Line *line, const char *name, size_t limit) {
    size_t own = 0, all = 0;
    for (const Exchange *it = line->unread; it; it = it->next) {
        all += it->unread_bytes;
        own += strcmp(it->name, name) == 0 ? it->unread_bytes : 0;
    }
    return own <= MIN(limit, MAX_UNREAD_BYTES_FOR_NAME) && all <= MAX_UNREAD_BYTES;
}

void line_end_turn(Line *line, Exchange *exchange) {
    if (!exchange->has_turn)
        return;
    *find_link(&line->first, exchange) = exchange->next;
    exchange->has_turn = false;
    exchange->unread_bytes = exchange->response.body.size + exchange->response.text.size;
    if (exchange->unread_bytes == 0)
        return;
    exchange->next = line->unread;
    line->unread = exchange;
}

void line_leave(Line *line, Exchange *exchange) {
    if (exchange->unread_bytes > 0)
        *find_link(&line->unread, exchange) = exchange->next;
}
