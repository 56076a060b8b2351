// The files of assets/ that both clients are built with.
#pragma once

#include <jansson.h>

json_t *shared_load(const char *name); // The caller owns it.
