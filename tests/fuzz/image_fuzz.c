// An uploaded image: its format, its metadata and its pixels.
#include "importing.h"

void fuzz(Bytes input) {
    fuzz_import("image", input);
}
