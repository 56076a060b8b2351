// A ZIP archive of a heightmap.
#include "importing.h"

void fuzz(Bytes input) {
    fuzz_import("tile.zip", input);
}
