#include "net/line.h"

#include <string.h>

#include "net/exchange.h"

enum {
    MAX_TURNS = 8,
    MAX_TURNS_FOR_NAME = 2, // So that a room that is slow to answer holds up no other.
};

static Exchange **find_link(Line *line, const Exchange *exchange) {
    Exchange **link = &line->first;
    while (*link != exchange)
        link = &(*link)->next;
    return link;
}

void line_join(Line *line, Exchange *exchange) {
    *find_link(line, NULL) = exchange;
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

void line_leave(Line *line, Exchange *exchange) {
    if (!exchange->has_turn)
        return;
    *find_link(line, exchange) = exchange->next;
    exchange->has_turn = false;
    exchange->unread_bytes = exchange->response.body.size + exchange->response.text.size;
    line->unread_bytes += exchange->unread_bytes;
}
