// One field of every animal, as a checkpoint stores it: compressed, unless that is no shorter.
#pragma once

#include "common/animals.h"

// Appends it, sized.
void column_write(Column column, int length, Buffer *out);

// Fills the field of this name, if there is one. Safe on any bytes.
bool column_read(Animals *animals, Bytes name, Bytes stored);
