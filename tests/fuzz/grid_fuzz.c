// An ESRI ASCII grid.
#include "importing.h"

void fuzz(Bytes input) {
    fuzz_import("grid.asc", input);
}
