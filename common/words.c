#include "common/words.h"

#include <stdio.h>
#include <strings.h>

// clang-format off
const BiomeInfo biome_info[BIOME_COUNT] = {
    {{"grass", "Grass", "Easy going for everyone."}, 0x4f8a4b, 0xcfe39a, SLOPE_RESISTS,
     "M-1.3 1.5L-2.6-1M0 1.5V-2.2M1.3 1.5L2.6-1", 0x5524512b, .grazed = true, .shade = 0.5F},
    {{"sand", "Sand", "Heavy going, except for elephants."}, 0xc79a55, 0xf7e8bb, SLOPE_RESISTS,
     "M-4 .8Q-1-2 3 .2M-2 2.6h.1M1 2.9h.1M3.8 2.3h.1", 0x668a5a20, .shade = 0.7F},
    {{"snow", "Snow", "Slows sheep and flamingos most."}, 0xb4c3d8, 0xffffff, SLOPE_RESISTS,
     "M0-2.4V2.4M-2.1-1.2L2.1 1.2M-2.1 1.2L2.1-1.2", 0x666f88b0, .shade = 0.9F},
    {{"rock", "Rock", "Hard on birds' feet."}, 0x6a6562, 0xc9c2b8, SLOPE_RESISTS,
     "M-3.6 1.6L-1.4-1.8L.8 1.6M.2-.2L1.8-1.2L3.6 1.6", 0x552b2233, .shade = 0.15F},
    {{"ice", "Ice", "No grip: animals slide."}, 0x7fc0d8, 0xe2f7fb, SLOPE_IGNORED,
     "M-3.4 2L1-2.6M-.2 2.4L2.8-.8", 0x663485b3, .shade = 0.8F},
    {{"water", "Water", "Flows downhill, and carries swimmers."}, 0x235d9c, 0x6db9e3, SLOPE_FLOWS,
     "M-4 0Q-2 2 0 0Q2 2 4 0", 0x66ffffff, .shade = 0.3F},
};
// clang-format on

const ObstacleInfo obstacle_info[OBSTACLE_KIND_COUNT] = {
    {{"tree", "Tree", "Walkers steer round its trunk."}, 8, "a tree", 32, 54},
    {{"boulder", "Boulder", "Twice as wide as a tree."}, 16, "a boulder", 40, 32},
    {{"bush", "Bush", "Good for hedges."}, 8, "a bush", 22, 32},
};

const Word edge_info[EDGE_COUNT] = {
    {"bounce", "Bounce", "Animals bounce off the edge."},
    {"wrap", "Wrap", "Animals leave on one side and come back on the other."},
    {"follow", "Follow", "Animals slide along the edge."},
    {"void", "Void", "Animals that cross the edge are gone."},
    {"repel", "Repel", "The edge pushes animals back, harder the nearer they come."},
};

const Word role_info[ROLE_COUNT] = {
    {"observer", "Observer", "Watches, and reviews the past."},
    {"student", "Student", "Edits the world."},
    {"teacher", "Teacher", "Runs the lesson."},
};

static const Word shape_info[SHAPE_COUNT] = {
    {"circle", "Circle", "A round brush."},
    {"square", "Square", "A square brush."},
};

static const Word sculpt_info[SCULPT_MODE_COUNT] = {
    {"raise", "Raise", "Builds hills."},
    {"lower", "Lower", "Digs valleys."},
    {"smooth", "Smooth", "Wears steep ground down."},
};

const Vocabulary biome_words = VOCABULARY("Biome", biome_info);
const Vocabulary obstacle_words = VOCABULARY("ObstacleKind", obstacle_info);
const Vocabulary edge_words = VOCABULARY("Edge", edge_info);
const Vocabulary shape_words = VOCABULARY("Shape", shape_info);
const Vocabulary sculpt_words = VOCABULARY("SculptMode", sculpt_info);
const Vocabulary role_words = VOCABULARY("Role", role_info);

const Word *vocabulary_word(const Vocabulary *vocabulary, int index) {
    return (const Word *)((const char *)vocabulary->rows + vocabulary->stride * (size_t)index);
}

int vocabulary_find(const Vocabulary *vocabulary, const char *name) {
    for (int i = 0; i < vocabulary->count; i++)
        if (strcasecmp(name, vocabulary_word(vocabulary, i)->name) == 0)
            return i;
    return -1;
}

const char *vocabulary_list(const Vocabulary *vocabulary, char *out, size_t capacity) {
    size_t used = 0;
    for (int i = 0; i < vocabulary->count && used < capacity; i++) {
        const char *joint = i == 0 ? "" : i == vocabulary->count - 1 ? " or " : ", ";
        used += (size_t)snprintf(out + used, capacity - used, "%s%s", joint,
                                 vocabulary_word(vocabulary, i)->name);
    }
    return out;
}
