// What the targets for each kind of heightmap share.
#pragma once

#include "fuzz.h"

void fuzz_import(const char *name, Bytes input);
