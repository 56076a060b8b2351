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

enum { LOOK_COUNT = 22, MARKING_COUNT = 6, COLOUR_COUNT = 12, MAX_COLOUR = 0xffffff };

extern const LookInfo look_info[LOOK_COUNT];
extern const Word marking_info[MARKING_COUNT];
extern const ColourInfo colour_info[COLOUR_COUNT]; // Those that have names. Any other will do too.
extern const Vocabulary look_words, marking_words, colour_words;
