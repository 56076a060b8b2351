// How an invented species is drawn: a body, a colour and a marking. See assets/art/README.md. The
// numbers of bodies and markings are stored and sent, so these lists may only be added to.
#pragma once

#include "common/words.h"

typedef struct {
    Word word;
    float width; // Of its picture, for each pixel of the animal's size.
    bool above;  // It is seen from above, and so is turned. The others are mirrored and tilted.
    bool winged;
} LookInfo;

typedef struct {
    Word word;
    uint32_t rgb;
} ColourInfo;

enum { LOOK_COUNT = 24, MARKING_COUNT = 6, COLOUR_COUNT = 12, MAX_COLOUR = 0xffffff };

// Of a coat, 0xRRGGBB: whether dark shows better on it than light does, and its shaded parts.
static inline bool colour_is_pale(uint32_t rgb) {
    return 30 * (rgb >> 16) + 59 * (rgb >> 8 & 255) + 11 * (rgb & 255) > 13500;
}

static inline uint32_t colour_shaded(uint32_t rgb) {
    uint32_t shade = 0;
    for (int at = 0; at < 24; at += 8)
        shade |= ((rgb >> at & 255) * 72 + 50) / 100 << at;
    return shade;
}

extern const LookInfo look_info[LOOK_COUNT];
extern const Word marking_info[MARKING_COUNT];
extern const ColourInfo colour_info[COLOUR_COUNT]; // Those that have names. Any other will do too.
extern const Vocabulary look_words, marking_words, colour_words;
