// The colours, which are those of client/web/src/style/base.css.
#pragma once

#include <stdint.h>

typedef uint32_t Colour; // 0xAARRGGBB, not premultiplied. 0 is no colour at all.

#define INK 0xff2b2233U
#define SOFT_INK 0xff645767U
#define PURE_WHITE 0xffffffffU
#define WHITE 0xfffffdf7U
#define PAPER 0xfffbf6e9U
#define WELL 0xfff0e7d1U
#define PARCHMENT 0xffebdfc2U
#define LINE 0xffdbcdabU
#define SEPIA 0xff63532fU
#define PALE_GREEN 0xffdcedcfU
#define GREEN 0xff2b7040U
#define DEEP_GREEN 0xff205731U
#define SUN 0xffffd84dU
#define PALE_SUN 0xfffff1b8U
#define AMBER 0xfff2a522U
#define DEEP_AMBER 0xffcf8408U
#define BROWN 0xff7a4a00U
#define FROST 0xff1f64a8U
#define PALE_VIOLET 0xffebe2fbU
#define VIOLET 0xff6a48b8U
#define PALE_RED 0xfffde3ddU
#define RED 0xffb5322aU
#define DEEP_RED 0xff8f251fU
#define FOCUS_BLUE 0xff1d5fd1U

static inline float colour_opacity(Colour colour) {
    return (float)(colour >> 24) / 255;
}

// The colour with this share of its opacity.
static inline Colour colour_faded(Colour colour, float share) {
    return (Colour)((float)(colour >> 24) * share) << 24 | (colour & 0xffffff);
}

// `top`, laid over `under`.
static inline Colour colour_over(Colour top, Colour under) {
    uint32_t upper = top >> 24, lower = (under >> 24) * (255 - upper) / 255, both = upper + lower;
    if (lower == 0 || upper == 0)
        return upper ? top : under;
    Colour result = both << 24;
    for (int shift = 0; shift < 24; shift += 8)
        result |= ((top >> shift & 255) * upper + (under >> shift & 255) * lower) / both << shift;
    return result;
}
