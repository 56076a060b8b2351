// Spoils a sound answer, as a broken server might.
#pragma once

#include <jansson.h>

#include "common/maths.h"

// Takes the value, and returns it with a few of its parts replaced. The caller owns that.
json_t *nonsense_from(json_t *value, Random *random);
