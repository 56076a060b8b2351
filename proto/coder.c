#include "proto/coder.h"

#include <string.h>

#include "common/assert.h"
#include "common/maths.h"

enum { MOST_HELD = 24 }; // Bits.

static const uint32_t extra_bits[] = {1, 2, 3, 4, 5, 7, 10, 16};
static const uint32_t extra_base[] = {8, 10, 14, 22, 38, 70, 198, 1222, UINT32_MAX};

static const Model fresh = {{0, 16384, 24576, 28672, 30720, 31744, 32256, 32512, 32640, 32704,
                             32736, 32752, 32760, 32764, 32766, 32767}};

void models_reset(Model *models, int count) {
    for (int i = 0; i < count; i++)
        models[i] = fresh;
}

bool model_is_fresh(const Model *model) {
    return memcmp(model, &fresh, sizeof fresh) == 0;
}

static inline uint32_t model_width(const Model *model, int symbol) {
    int above = symbol + 1 < MODEL_SYMBOLS ? model->below[symbol + 1] : MODEL_TOTAL;
    return (uint32_t)(above - model->below[symbol]);
}

// Moves towards a model in which every other symbol has the least width, 1. The floor of a blend of
// two strictly rising lists rises strictly too, so no width ever reaches 0.
static inline void model_learn(Model *model, int symbol) {
    ASSERT(symbol >= 0 && symbol < MODEL_SYMBOLS && model_width(model, symbol) > 0);
    typedef int16_t Half __attribute__((vector_size(16)));
    Half index = {0, 1, 2, 3, 4, 5, 6, 7};
    for (int half = 0; half < 2; half++, index += 8) {
        Half below;
        memcpy(&below, model->below + 8 * half, sizeof below);
        Half target = index + ((index > (int16_t)symbol) & (MODEL_TOTAL - MODEL_SYMBOLS));
        below += (target - below) >> MODEL_INERTIA;
        memcpy(model->below + 8 * half, &below, sizeof below);
    }
}

// How many bytes must be shifted to bring a range back up to the floor.
static inline int bytes_settled(uint32_t range) {
    return (range < CODER_FLOOR) + (range < CODER_FLOOR >> 8);
}

Coder coder_start(Buffer *out) {
    return (Coder){.out = out, .range = UINT32_MAX};
}

// The whole code is below 1, so a carry always stops within the coder's own bytes.
static inline void coder_write_held(Coder *coder) {
    ASSERT(coder->held % 8 == 0 && coder->held <= MOST_HELD);
    if (coder->low >> (32 + coder->held))
        for (size_t i = coder->out->size - 1; ++coder->out->data[i] == 0;)
            i--;
    uint8_t *bytes = buffer_extend(coder->out, (size_t)coder->held / 8);
    for (; coder->held > 0; coder->held -= 8)
        *bytes++ = (uint8_t)(coder->low >> (24 + coder->held));
    coder->low &= UINT32_MAX;
}

// No branch could guess when a byte is due, so bytes are shifted out by arithmetic, and held.
static inline void coder_narrow(Coder *coder, uint32_t unit, uint32_t from, uint32_t width) {
    ASSERT(unit > 0 && width > 0 && (uint64_t)unit * (from + width) <= coder->range);
    uint32_t range = unit * width;
    int shift = 8 * bytes_settled(range);
    if (coder->held + shift > MOST_HELD)
        coder_write_held(coder);
    coder->low = (coder->low + (uint64_t)unit * from) << shift;
    coder->range = range << shift;
    coder->held += shift;
}

static inline void put_one(Coder *coder, Model *model, uint32_t number) {
    ASSERT(number <= UINT16_MAX && coder->range >= CODER_FLOOR);
    int symbol = (int)MIN(number, DIRECT_SYMBOLS);
    while (symbol >= DIRECT_SYMBOLS && number >= extra_base[symbol - DIRECT_SYMBOLS + 1])
        symbol++;
    coder_narrow(coder, coder->range >> MODEL_BITS, (uint32_t)model->below[symbol],
                 model_width(model, symbol));
    model_learn(model, symbol);
    if (symbol >= DIRECT_SYMBOLS)
        coder_narrow(coder, coder->range >> extra_bits[symbol - DIRECT_SYMBOLS],
                     number - extra_base[symbol - DIRECT_SYMBOLS], 1);
}

void coder_put_all(Coder *coder, const Code *codes, int count) {
    Coder copy = *coder; // Which can stay in registers.
    for (int i = 0; i < count; i++)
        put_one(&copy, codes[i].model, codes[i].number);
    *coder = copy;
}

void coder_put(Coder *coder, Model *model, uint32_t number) {
    coder_put_all(coder, &(Code){model, number}, 1);
}

// The range is at least CODER_FLOOR wide, so it holds a code whose last three bytes are zeros.
void coder_finish(Coder *coder) {
    coder->low += CODER_FLOOR - 1;
    coder_write_held(coder);
    if (coder->low >> 24)
        buffer_put_byte(coder->out, (uint8_t)(coder->low >> 24));
}

// Shifts in so many bytes, which are two at most. There is no branch on how many.
static inline void decoder_shift(Decoder *decoder, size_t count) {
    Bytes *left = &decoder->left;
    uint32_t next = left->size >= 2   ? (uint32_t)left->data[0] << 8 | left->data[1]
                    : left->size == 1 ? (uint32_t)left->data[0] << 8
                                      : 0;
    decoder->code = decoder->code << 8 * count | next >> (16 - 8 * count);
    if (left->size > 0)
        *left = (Bytes){left->data + MIN(count, left->size), left->size - MIN(count, left->size)};
}

Decoder decoder_start(Bytes data) {
    Decoder decoder = {.left = data, .range = UINT32_MAX};
    decoder_shift(&decoder, 2);
    decoder_shift(&decoder, 2);
    return decoder;
}

static inline void decoder_narrow(Decoder *decoder, uint32_t unit, uint32_t from, uint32_t width) {
    uint32_t range = unit * width;
    int count = bytes_settled(range);
    decoder->code -= unit * from;
    decoder->range = range << 8 * count;
    decoder_shift(decoder, (size_t)count);
}

static inline uint32_t take_one(Decoder *decoder, Model *model) {
    enum { COMMON = 5 }; // Symbols. No branch could guess which of them is next.
    uint32_t unit = decoder->range >> MODEL_BITS;
    int symbol = 0;
    for (int next = 1; next <= COMMON; next++)
        symbol += unit * (uint32_t)model->below[next] <= decoder->code;
    while (symbol >= COMMON && symbol + 1 < MODEL_SYMBOLS &&
           unit * (uint32_t)model->below[symbol + 1] <= decoder->code)
        symbol++;
    decoder_narrow(decoder, unit, (uint32_t)model->below[symbol], model_width(model, symbol));
    model_learn(model, symbol);
    if (symbol < DIRECT_SYMBOLS)
        return (uint32_t)symbol;

    uint32_t bits = extra_bits[symbol - DIRECT_SYMBOLS];
    unit = decoder->range >> bits;
    uint32_t extra = MIN(decoder->code / unit, (1U << bits) - 1);
    decoder_narrow(decoder, unit, extra, 1);
    return extra_base[symbol - DIRECT_SYMBOLS] + extra;
}

void decoder_take_all(Decoder *decoder, Code *codes, int count) {
    Decoder copy = *decoder;
    for (int i = 0; i < count; i++)
        codes[i].number = take_one(&copy, codes[i].model);
    *decoder = copy;
}

uint32_t decoder_take(Decoder *decoder, Model *model) {
    Code code = {model};
    decoder_take_all(decoder, &code, 1);
    return code.number;
}
