// Raw heights, as an SRTM tile or from a game engine.
#include "importing.h"

void fuzz(Bytes input) {
    fuzz_import(input.size % 3 ? "heights.r16" : "S12W077.hgt", input);
}
