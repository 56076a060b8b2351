#include "proto/coder.h"

#include <string.h>

#include "common/assert.h"
#include "common/maths.h"

enum { MOST_HELD = 24 }; // Bits.

static const uint32_t extra_bits[] = {1, 2, 3, 4, 5, 7, 10, 16};
static const uint32_t extra_base[] = {8, 10, 14, 22, 38, 70, 198, 1222, UINT32_MAX};

static const Model fresh = {{0, 16384, 24576, 28672, 30720, 31744, 32256, 32512, 32640, 32704,
                             32736, 32752, 32760, 32764, 32766, 32767}};

// Any 16 of these in a row give all that is spare to one symbol.
enum { ALL = MODEL_TOTAL - MODEL_SYMBOLS };
static const int16_t certainty[2 * MODEL_SYMBOLS - 1] = {
    [MODEL_SYMBOLS] = ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL};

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
        Half below, rise;
        memcpy(&below, model->below + 8 * half, sizeof below);
        memcpy(&rise, certainty + MODEL_SYMBOLS - 1 - symbol + 8 * half, sizeof rise);
        below += (index + rise - below) >> MODEL_INERTIA;
        memcpy(model->below + 8 * half, &below, sizeof below);
    }
}

// How many bits must be shifted to bring a range back up to the floor. No branch could guess when
// one byte is due, but two hardly ever are.
static inline int bits_settled(uint32_t range) {
    return __builtin_expect(range < CODER_FLOOR >> 8, 0) ? 16 : 8 * (range < CODER_FLOOR);
}

Coder coder_start(Buffer *out) {
    return (Coder){.out = out, .range = UINT32_MAX};
}

// The whole code is below 1, so a carry always stops within the coder's own bytes.
static void write_held(Buffer *out, uint64_t low, int held) {
    ASSERT(held % 8 == 0 && held <= MOST_HELD);
    if (low >> (32 + held))
        for (size_t i = out->size - 1; ++out->data[i] == 0;)
            i--;
    uint8_t *bytes = buffer_extend(out, (size_t)held / 8);
    for (; held > 0; held -= 8)
        *bytes++ = (uint8_t)(low >> (24 + held));
}

static inline void coder_write_held(Coder *coder) {
    write_held(coder->out, coder->low, coder->held);
    coder->low &= UINT32_MAX;
    coder->held = 0;
}

// Bytes are shifted out by arithmetic, and held. There must be room for two more.
static inline void coder_narrow(Coder *coder, uint32_t unit, uint32_t from, uint32_t width) {
    ASSERT(unit > 0 && width > 0 && (uint64_t)unit * (from + width) <= coder->range);
    uint32_t range = unit * width;
    int shift = bits_settled(range);
    coder->low = (coder->low + unit * from) << shift;
    coder->range = range << shift;
    coder->held += shift;
}

static inline void put_symbol(Coder *coder, Model *model, int symbol) {
    coder_narrow(coder, coder->range >> MODEL_BITS, (uint32_t)model->below[symbol],
                 model_width(model, symbol));
    model_learn(model, symbol);
}

void coder_put(Coder *coder, Model *model, uint32_t number) {
    ASSERT(number <= UINT16_MAX && coder->range >= CODER_FLOOR);
    int symbol = (int)MIN(number, DIRECT_SYMBOLS);
    while (symbol >= DIRECT_SYMBOLS && number >= extra_base[symbol - DIRECT_SYMBOLS + 1])
        symbol++;
    coder_write_held(coder);
    put_symbol(coder, model, symbol);
    if (symbol < DIRECT_SYMBOLS)
        return;
    coder_write_held(coder);
    coder_narrow(coder, coder->range >> extra_bits[symbol - DIRECT_SYMBOLS],
                 number - extra_base[symbol - DIRECT_SYMBOLS], 1);
}

// The inner loop calls nothing, so that all of it stays in registers.
void coder_put_all(Coder *coder, Model *models, const uint16_t *which, const uint16_t *numbers,
                   int count) {
    for (int i = 0; i < count;) {
        coder_write_held(coder);
        Coder copy = *coder;
        for (; i < count && numbers[i] < DIRECT_SYMBOLS && copy.held + 16 <= MOST_HELD; i++)
            put_symbol(&copy, &models[which[i]], numbers[i]);
        *coder = copy;
        if (i < count && numbers[i] >= DIRECT_SYMBOLS) {
            coder_put(coder, &models[which[i]], numbers[i]);
            i++;
        }
    }
}

// The range is at least CODER_FLOOR wide, so it holds a code whose last three bytes are zeros.
void coder_finish(Coder *coder) {
    coder->low += CODER_FLOOR - 1;
    coder_write_held(coder);
    if (coder->low >> 24)
        buffer_put_byte(coder->out, (uint8_t)(coder->low >> 24));
}

// Past the end, the bytes are zeros.
static void decoder_refill(Decoder *decoder) {
    for (; decoder->held <= MOST_HELD; decoder->held += 8) {
        if (decoder->left.size == 0)
            continue;
        decoder->code |= (uint64_t)*decoder->left.data << (MOST_HELD - decoder->held);
        decoder->left = (Bytes){decoder->left.data + 1, decoder->left.size - 1};
    }
}

Decoder decoder_start(Bytes data) {
    Decoder decoder = {.left = data, .range = UINT32_MAX, .held = -32};
    decoder_refill(&decoder);
    return decoder;
}

// Bytes are shifted in by arithmetic, from those that are held. There must be two.
static inline void decoder_narrow(Decoder *decoder, uint32_t unit, uint32_t from, uint32_t width) {
    uint32_t range = unit * width;
    int shift = bits_settled(range);
    decoder->code = (decoder->code - ((uint64_t)(unit * from) << 32)) << shift;
    decoder->range = range << shift;
    decoder->held -= shift;
}

static inline int take_symbol(Decoder *decoder, Model *model) {
    enum { COMMON = 4 }; // Symbols. No branch could guess which of them is next.
    uint32_t unit = decoder->range >> MODEL_BITS, code = (uint32_t)(decoder->code >> 32);
    int symbol = 0;
    for (int next = 1; next <= COMMON; next++)
        symbol += unit * (uint32_t)model->below[next] <= code;
    while (symbol >= COMMON && symbol + 1 < MODEL_SYMBOLS &&
           unit * (uint32_t)model->below[symbol + 1] <= code)
        symbol++;
    decoder_narrow(decoder, unit, (uint32_t)model->below[symbol], model_width(model, symbol));
    model_learn(model, symbol);
    return symbol;
}

// The number that a symbol, and any bits after it, stand for.
static uint32_t take_rest(Decoder *decoder, int symbol) {
    decoder_refill(decoder);
    if (symbol < DIRECT_SYMBOLS)
        return (uint32_t)symbol;
    uint32_t bits = extra_bits[symbol - DIRECT_SYMBOLS], unit = decoder->range >> bits;
    uint32_t extra = MIN((uint32_t)(decoder->code >> 32) / unit, (1U << bits) - 1);
    decoder_narrow(decoder, unit, extra, 1);
    return extra_base[symbol - DIRECT_SYMBOLS] + extra;
}

uint32_t decoder_take(Decoder *decoder, Model *model) {
    return take_rest(decoder, take_symbol(decoder, model));
}

// As in coder_put_all(), the inner loop calls nothing.
void decoder_take_all(Decoder *decoder, Model *models, const uint16_t *which, uint16_t *numbers,
                      int count) {
    for (int i = 0; i < count;) {
        Decoder copy = *decoder;
        int symbol;
        do {
            symbol = take_symbol(&copy, &models[which[i]]);
            numbers[i++] = (uint16_t)symbol;
        } while (i < count && symbol < DIRECT_SYMBOLS && copy.held >= 16);
        *decoder = copy;
        numbers[i - 1] = (uint16_t)take_rest(decoder, symbol);
    }
}
