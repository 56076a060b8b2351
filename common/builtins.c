#include "common/builtins.h"

#include <jansson.h>
#include <pthread.h>
#include <stdlib.h>

#include "common/embedded.h"
#include "common/log.h"
#include "common/memory.h"
#include "common/text.h"

extern const Embedded species_files[];

static Builtin builtins[MAX_SPECIES];
static json_t *sources[MAX_SPECIES]; // They own the text.
static Vocabulary words = {"BuiltinSpecies", builtins, sizeof *builtins};

// The files are compiled in, so a mistake in one is a mistake in the program.
static void require(bool sound, int index, const char *what) {
    if (sound)
        return;
    log_line("assets/species/%s: this is not understood: %s", species_files[index].name, what);
    abort();
}

static int find_word(int index, const Vocabulary *vocabulary, const char *name) {
    int found = vocabulary_find(vocabulary, name ? name : "");
    require(found >= 0, index, name);
    return found;
}

// What the map leaves out stays as it is.
static void read_values(int index, json_t *map, const Vocabulary *names, float *values) {
    const char *name;
    json_t *value;
    json_object_foreach (map, name, value) {
        require(json_is_number(value), index, name);
        values[find_word(index, names, name)] = (float)json_number_value(value);
    }
}

static uint64_t read_set(int index, const char *key, const Vocabulary *names) {
    uint64_t set = 0;
    size_t i;
    json_t *name;
    json_array_foreach (json_object_get(sources[index], key), i, name)
        set |= 1ULL << find_word(index, names, json_string_value(name));
    return set;
}

static void read_description(int index) {
    Builtin *it = &builtins[index];
    const char *colour, *dot;
    double width, mass, size;
    json_error_t fault;
    sources[index] =
        json_loadb((const char *)species_files[index].start,
                   (size_t)(species_files[index].end - species_files[index].start), 0, &fault);
    require(sources[index], index, fault.text);
    require(json_unpack_ex(sources[index], &fault, 0, "{ss ss ss ss ss ss ss sF sF sF}", "name",
                           &it->word.name, "label", &it->word.label, "help", &it->word.help, "one",
                           &it->one, "many", &it->many, "colour", &colour, "dot", &dot,
                           "picture_width", &width, "mass", &mass, "size", &size) == 0,
            index, fault.text);
    it->colour = (uint32_t)strtoul(colour + 1, NULL, 16);
    it->dot = (uint32_t)strtoul(dot + 1, NULL, 16);
    it->picture_width = (float)width;
    it->info = (SpeciesInfo){.traits = (unsigned)read_set(index, "traits", &trait_words),
                             .mass = (float)mass,
                             .size = (float)size,
                             .origin = index,
                             .look = find_word(index, &look_words, it->word.name)};
    TEXT_COPY(it->info.name, it->word.name);
    read_values(index, json_object_get(sources[index], "haste"), &biome_words, it->info.haste);
}

// Each model lists only what it changes.
static void read_defaults(int index) {
    SpeciesDefaults defaults = {0};
    for (size_t model = 0; model < LATEST_MODEL; model++) {
        json_t *changes = json_array_get(json_object_get(sources[index], "models"), model);
        read_values(index, json_object_get(changes, "params"), &param_words, defaults.params);
        for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
            read_values(index, json_object_get(changes, habitat_info[habitat].word.name),
                        &biome_words, defaults.habitats[habitat]);
        builtins[index].defaults[model] = defaults;
    }
}

// A file may also say what others do about its species, so that theirs need not change.
static void read_relations(int index) {
    static const char *const keys[RELATION_COUNT][2] = {
        {"eats", "eaten_by"}, {"flees", "fled_by"}, {"follows", "followed_by"}};
    SpeciesInfo *info = &builtins[index].info;
    for (Relation relation = 0; relation < RELATION_COUNT; relation++) {
        info->relations[relation] |= read_set(index, keys[relation][0], &words);
        for (SpeciesSet left = read_set(index, keys[relation][1], &words); left; left &= left - 1)
            builtins[species_first(left)].info.relations[relation] |= species_bit(index);
    }
    const char *stand_in = json_string_value(json_object_get(sources[index], "stand_in"));
    info->stand_in = stand_in ? find_word(index, &words, stand_in) : index;
    require(info->stand_in < FIRST_SPECIES, index, "stand_in");
}

static void read_all(void) {
    for (; words.count < MAX_SPECIES && species_files[words.count].name; words.count++) {
        read_description(words.count);
        read_defaults(words.count);
    }
    for (int index = 0; index < words.count; index++)
        read_relations(index);
}

const Vocabulary *builtin_words(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_all);
    return &words;
}

const Builtin *builtin_at(int index) {
    return (const Builtin *)builtin_words()->rows + index;
}

const Builtin *builtin_named(const char *name) {
    int index = vocabulary_find(builtin_words(), name);
    return index < 0 ? NULL : builtin_at(index);
}
