#include "desktop/draw/legend.h"

#include <string.h>

typedef struct {
    const char *name;
    Colour colour;
} Key;

// The list ends with a key that has no name.
static Colour find(const Key *key, const char *name) {
    while (key->name && strcmp(key->name, name) != 0)
        key++;
    return key->colour;
}

Colour legend_species(Species species) {
    static const Colour colours[SPECIES_COUNT] = {
        [SPECIES_SHEEP] = 0xff2b7040,    [SPECIES_ELEPHANT] = 0xff7d6a9e,
        [SPECIES_FOX] = 0xffd95f0e,      [SPECIES_PENGUIN] = INK,
        [SPECIES_FLAMINGO] = 0xffd6407f, [SPECIES_SWALLOW] = 0xff2f66d0};
    return colours[species];
}

Colour legend_dot(Species species) {
    static const Colour colours[SPECIES_COUNT] = {
        [SPECIES_SHEEP] = PURE_WHITE,    [SPECIES_ELEPHANT] = 0xff7d86a8,
        [SPECIES_FOX] = 0xfff07c22,      [SPECIES_PENGUIN] = INK,
        [SPECIES_FLAMINGO] = 0xffff8fb1, [SPECIES_SWALLOW] = 0xff3f66d0};
    return colours[species];
}

Colour legend_rule(const char *name) {
    static const Key keys[] = {{"avoid", 0xffc9a27a},  {"flee", 0xffff5a4d},
                               {"hunt", 0xffff5a4d},   {"separate", 0xffff9f2e},
                               {"noise", 0xffd0d0d8},  {"forage", 0xffb6e84a},
                               {"align", 0xff4db8ff},  {"cohere", 0xffc98bff},
                               {"seek", 0xffff8fc7},   {"cruise", 0xff4fe0c0},
                               {"detour", PURE_WHITE}, {"habitat", 0xffffe14d},
                               {NULL, WHITE}};
    return find(keys, name);
}

Colour legend_neighbours(const char *name) {
    static const Key keys[] = {{"flockmates", SUN},     {"strangers", WHITE}, {"crowd", 0xffff8a3d},
                               {"hunters", 0xffff5a4d}, {"prey", 0xff6fe0ff}, {NULL, WHITE}};
    return find(keys, name);
}
