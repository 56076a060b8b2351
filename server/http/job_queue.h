// Costly requests that anyone may make take turns, so that however many there are, they hold little
// memory, and other requests wait behind only a few. The queue borrows its exchanges.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_TURNS = 8 }; // At once.

struct Exchange;

// Starts as {0}.
typedef struct JobQueue {
    struct Exchange *first;  // In order of arrival, both those that wait and those under way.
    struct Exchange *unread; // Those whose responses are still going out.
} JobQueue;

void job_queue_add(JobQueue *queue, struct Exchange *exchange);

// Gives a turn to the next that may have one, or returns NULL.
struct Exchange *job_queue_next(JobQueue *queue);

// Whether so little is waiting to be read, for this room and for all, that more may be made.
// `limit` may lower what one room can have.
bool job_queue_has_room(const JobQueue *queue, const char *name, size_t limit);

// Once it has a response, and once it is freed. Each does nothing if the exchange was not in the
// queue.
void job_queue_end_turn(JobQueue *queue, struct Exchange *exchange);
void job_queue_remove(JobQueue *queue, struct Exchange *exchange);
