#include "http/job_queue.h"

#include <string.h>

#include "http/route.h"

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

void job_queue_add(JobQueue *queue, Exchange *exchange) {
    *find_link(&queue->first, NULL) = exchange;
}

// Of those with this name, or with NULL of all.
static int count_turns(const JobQueue *queue, const char *name) {
    int count = 0;
    for (const Exchange *it = queue->first; it; it = it->next)
        count += it->has_turn && (!name || strcmp(it->name, name) == 0);
    return count;
}

Exchange *job_queue_next(JobQueue *queue) {
    if (count_turns(queue, NULL) >= MAX_TURNS)
        return NULL;
    Exchange *next = queue->first;
    while (next && (next->has_turn || count_turns(queue, next->name) >= MAX_TURNS_FOR_NAME))
        next = next->next;
    if (next)
        next->has_turn = true;
    return next;
}

bool job_queue_has_room(const JobQueue *queue, const char *name, size_t limit) {
    size_t own = 0, all = 0;
    for (const Exchange *it = queue->unread; it; it = it->next) {
        all += it->unread_bytes;
        own += strcmp(it->name, name) == 0 ? it->unread_bytes : 0;
    }
    return own <= MIN(limit, MAX_UNREAD_BYTES_FOR_NAME) && all <= MAX_UNREAD_BYTES;
}

void job_queue_end_turn(JobQueue *queue, Exchange *exchange) {
    if (!exchange->has_turn)
        return;
    *find_link(&queue->first, exchange) = exchange->next;
    exchange->has_turn = false;
    exchange->unread_bytes = exchange->response.body.size + exchange->response.text.size;
    if (exchange->unread_bytes == 0)
        return;
    exchange->next = queue->unread;
    queue->unread = exchange;
}

void job_queue_remove(JobQueue *queue, Exchange *exchange) {
    if (exchange->unread_bytes > 0)
        *find_link(&queue->unread, exchange) = exchange->next;
}
