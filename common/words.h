// The small vocabularies that commands choose from. The numbers are stored and sent, so a list
// may only ever be added to, at its end.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Every row of a vocabulary starts with one of these.
typedef struct {
    const char *name;  // As in commands and JSON.
    const char *label; // As shown to people.
    const char *help;
} Word;

typedef struct {
    const char *title; // The name of its TypeScript type.
    const void *rows;
    size_t stride;
    int count;
} Vocabulary;

#define VOCABULARY(title, rows) {title, rows, sizeof *(rows), sizeof(rows) / sizeof *(rows)}

const Word *vocabulary_word(const Vocabulary *vocabulary, int index);

// The index of the name, in any letter case, or -1.
int vocabulary_find(const Vocabulary *vocabulary, const char *name);

// Writes "a, b or c" into `out`, and returns it.
const char *vocabulary_list(const Vocabulary *vocabulary, char *out, size_t capacity);

typedef enum {
    BIOME_GRASS,
    BIOME_SAND,
    BIOME_SNOW,
    BIOME_ROCK,
    BIOME_ICE,
    BIOME_WATER,
    BIOME_COUNT,
} Biome;

typedef struct {
    Word word;
    uint32_t dark, light; // 0xRRGGBB of the lowest contour band and of the highest.
    enum {
        SLOPE_RESISTS, // Climbing is hard work.
        SLOPE_IGNORED,
        SLOPE_FLOWS, // There is a current downhill.
    } slope;
    const char *mark; // An SVG path that is scattered over it, so that colour is not its only sign.
    uint32_t mark_colour; // 0xAARRGGBB.
    bool grazed;          // Grazing shows on it.
    float shade;          // Of the coat that it hides best, from dark at 0 to pale at 1.
} BiomeInfo;

typedef enum { OBSTACLE_TREE, OBSTACLE_BOULDER, OBSTACLE_BUSH, OBSTACLE_KIND_COUNT } ObstacleKind;

typedef struct {
    Word word;
    float radius;
    const char *one;     // "a tree".
    float picture_width; // In terrain pixels.
    float picture_foot;  // How far down its picture, of 64, it stands.
} ObstacleInfo;

typedef enum { EDGE_BOUNCE, EDGE_WRAP, EDGE_FOLLOW, EDGE_VOID, EDGE_REPEL, EDGE_COUNT } Edge;
typedef enum { SHAPE_CIRCLE, SHAPE_SQUARE, SHAPE_COUNT } Shape;
typedef enum { SCULPT_RAISE, SCULPT_LOWER, SCULPT_SMOOTH, SCULPT_MODE_COUNT } SculptMode;
typedef enum { ROLE_OBSERVER, ROLE_STUDENT, ROLE_TEACHER, ROLE_COUNT } Role;

// The ground's two pictures: a 16-bit height, and a Biome, for each pixel.
typedef enum { LAYER_HEIGHT, LAYER_BIOME, LAYER_COUNT } Layer;

extern const BiomeInfo biome_info[BIOME_COUNT];
extern const ObstacleInfo obstacle_info[OBSTACLE_KIND_COUNT];
extern const Word edge_info[EDGE_COUNT];
extern const Word role_info[ROLE_COUNT];

extern const Vocabulary biome_words, obstacle_words, edge_words, shape_words, sculpt_words,
    role_words;
