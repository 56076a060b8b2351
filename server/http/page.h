// What a browser is given: the page's files, and a way on from an address that is not quite right.
#pragma once

#include "http/route.h"

// Both are routes' starts.
bool page_give_file(Exchange *exchange, Error *err);
bool page_add_slash(Exchange *exchange, Error *err);

// Mail filters turn the # of a link into %23, so that its key arrives as part of the path. For such
// a path, this makes the response lead back to the link, and returns true.
bool page_mend_link(Exchange *exchange, const char *path);

// Turns a refusal into a page that a person can read.
void page_say_missing(Exchange *exchange, const Error *err);
