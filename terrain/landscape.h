// The built-in landscapes, generated at any world size.
#pragma once

#include "common/words.h"
#include "terrain/heightmap.h"

// Their names, labels and descriptions. The first is "flat".
extern const Vocabulary landscape_words;

// The same landscape and size always give the same heights, on every machine.
Heightmap landscape_generate(int landscape, int size);
