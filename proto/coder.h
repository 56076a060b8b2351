// An adaptive range coder, for whole numbers that are mostly small. docs/frames.md has the format.
//
// A whole message is written as one fraction between 0 and 1. The coder keeps the interval in which
// that fraction must lie, as `low` and `range`. To code a symbol, it divides the interval among all
// the symbols by how likely each is, and keeps that symbol's share. A likely symbol hardly narrows
// it, and so costs much less than a bit. Once the leading byte of the fraction is settled, it is
// written out and the interval is scaled up by 256. The decoder makes the same divisions, and sees
// which share the fraction falls in.
//
// A Model holds the likelihoods. Both ends nudge it towards each symbol that passes, so no table is
// ever sent. The method is G. N. N. Martin's "Range encoding" (1979).
#pragma once

#include "common/bytes.h"

enum {
    MODEL_SYMBOLS = 16,
    MODEL_BITS = 15,
    MODEL_TOTAL = 1 << MODEL_BITS,
    MODEL_INERTIA = 6,  // A model forgets over about 2^6 symbols.
    DIRECT_SYMBOLS = 8, // Stand for themselves. The others stand for ranges, and bits follow.
    CODER_FLOOR = 1 << 24,
};

// How likely each symbol is: below[s] of MODEL_TOTAL are symbols before s.
typedef struct {
    int16_t below[MODEL_SYMBOLS];
} Model;

void models_reset(Model *models, int count);
bool model_is_fresh(const Model *model);

// Borrows `out`, which nothing else may add to until coder_finish().
typedef struct {
    Buffer *out;
    uint64_t low; // 32 bits, and above them `held` bits that are yet to be written, and a carry.
    uint32_t range;
    int held;
} Coder;

Coder coder_start(Buffer *out);
void coder_put(Coder *coder, Model *model, uint32_t number); // At most UINT16_MAX.

// The same for many numbers, at less cost for each. `which` gives the model of each.
void coder_put_all(Coder *coder, Model *models, const uint16_t *which, const uint16_t *numbers,
                   int count);
void coder_finish(Coder *coder);

// Borrows its bytes. Nonsense decodes to nonsense, but never out of bounds.
typedef struct {
    Bytes left;
    uint64_t code; // Its upper 32 bits, and below them `held` bits that have been read ahead.
    uint32_t range;
    int held;
} Decoder;

Decoder decoder_start(Bytes data);
uint32_t decoder_take(Decoder *decoder, Model *model);
void decoder_take_all(Decoder *decoder, Model *models, const uint16_t *which, uint16_t *numbers,
                      int count);
