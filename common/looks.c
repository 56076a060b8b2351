#include "common/looks.h"

const LookInfo look_info[LOOK_COUNT] = {
    {{"sheep", "Sheep", ""}, 1.7F},
    {{"elephant", "Elephant", ""}, 1.7F},
    {{"fox", "Fox", ""}, 2},
    {{"penguin", "Penguin", ""}, 2.25F},
    {{"flamingo", "Flamingo", ""}, 1.7F},
    {{"swallow", "Swallow", ""}, 1.7F, .above = true, .winged = true},
    {{"wolf", "Wolf", ""}, 2},
    {{"cat", "Cat", ""}, 2},
    {{"bear", "Bear", ""}, 1.8F},
    {{"deer", "Deer", ""}, 2},
    {{"horse", "Horse", ""}, 2},
    {{"giraffe", "Giraffe", ""}, 2.2F},
    {{"pig", "Pig", ""}, 1.8F},
    {{"rabbit", "Rabbit", ""}, 1.9F},
    {{"tortoise", "Tortoise", ""}, 1.8F},
    {{"dinosaur", "Dinosaur", ""}, 2.1F},
    {{"beetle", "Beetle", ""}, 1.7F, .above = true},
    {{"fish", "Fish", ""}, 1.8F, .above = true},
    {{"bat", "Bat", ""}, 1.9F, .above = true, .winged = true},
    {{"butterfly", "Butterfly", ""}, 1.7F, .above = true, .winged = true},
    {{"eagle", "Eagle", ""}, 2, .above = true, .winged = true},
    {{"dragon", "Dragon", ""}, 2.1F, .above = true, .winged = true},
    {{"ant", "Ant", ""}, 2.4F, .above = true},
    {{"dog", "Dog", ""}, 2},
};

const Word marking_info[MARKING_COUNT] = {
    {"plain", "Plain", ""}, {"spots", "Spots", ""},   {"stripes", "Stripes", ""},
    {"band", "Band", ""},   {"zigzag", "Zigzag", ""}, {"ring", "Ring", ""},
};

const ColourInfo colour_info[COLOUR_COUNT] = {
    {{"red", "Red", ""}, 0xe23b3b},       {{"orange", "Orange", ""}, 0xff9a2e},
    {{"yellow", "Yellow", ""}, 0xffdd3c}, {{"lime", "Lime", ""}, 0xa9e03a},
    {{"teal", "Teal", ""}, 0x14a89a},     {{"sky", "Sky blue", ""}, 0x6fd0ff},
    {{"blue", "Blue", ""}, 0x3d5fe0},     {{"purple", "Purple", ""}, 0x9a4fe0},
    {{"pink", "Pink", ""}, 0xff7ac8},     {{"brown", "Brown", ""}, 0x9a6238},
    {{"grey", "Grey", ""}, 0x6d7080},     {{"white", "White", ""}, 0xf4f1ea},
};

const Vocabulary look_words = VOCABULARY("Look", look_info);
const Vocabulary marking_words = VOCABULARY("Marking", marking_info);
const Vocabulary colour_words = VOCABULARY("ColourName", colour_info);
