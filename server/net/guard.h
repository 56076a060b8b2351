// Defences at the door: against guessing join codes, and against other sites' pages.
#pragma once

#include <stdint.h>

#include "common/bucket.h"
#include "common/error.h"
#include "common/limits.h"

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

enum { HOST_BYTES = 256 };

// Takes the next from a list of names with commas between, and moves the list on.
bool guard_next_name(const char **names, char name[HOST_BYTES]);

// The name alone, from a Host header or a URL.
void guard_name_of(const char *site, char name[HOST_BYTES]);

// Whether a browser can safely be told to use only HTTPS with this Host from now on. That holds for
// every port of the name, so it must be a public one, whose own HTTPS port is the server's.
bool guard_may_pin(const char *host, const char *names);

// Checks a request's Host, which a page can aim at this server through its own DNS, and its Origin,
// which is the page that sent it. Either may be "". `names` are the server's public ones, with
// commas between.
bool guard_check_site(const char *host, const char *origin, const char *names, Error *err);

// What stands for the first * in a pattern, and for the second. One that is too long is cut to one
// letter more than any name can have.
typedef struct {
    char name[MAX_SLUG_LENGTH + 2], leaf[MAX_SLUG_LENGTH + 2];
} PathNames;

bool path_match(const char *pattern, const char *path, PathNames *names);
