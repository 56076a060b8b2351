// Defences at the door: against guessing join codes, and against other sites' pages.
#pragma once

#include <stdint.h>

#include "common/bucket.h"
#include "common/error.h"

// Wrong codes are counted for the whole server, so no address is kept, and a class that shares one
// is treated like any other. While there are too many, every try at a code waits, right or wrong:
// if only the wrong ones did, a guesser would know from the wait. Nobody is ever turned away.
// Starts as {0}. Times are in seconds.
typedef struct {
    Bucket misses;
    double last_turn;
} Guesses;

void guard_count_miss(Guesses *guesses, double now);

// How long the next try at a code must wait before it is looked at.
double guard_delay(Guesses *guesses, double now);

// Checks a request's Host, which a page can aim at this server through its own DNS, and its Origin,
// which is the page that sent it. Either may be "". `names` are the server's public ones, with
// commas between.
bool guard_check_site(const char *host, const char *origin, const char *names, Error *err);
