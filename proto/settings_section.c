#include "proto/settings_section.h"

#include "common/limits.h"
#include "common/memory.h"
#include "common/text.h"
#include "proto/section.h"

enum { MOST_VALUES = 64 }; // In one list of changes.

// A bit for each value says whether it differs from its base. Those that do follow.
static void write_changes(const float *values, const float *base, int count, Buffer *out) {
    uint64_t given = 0;
    for (int i = 0; i < count; i++)
        given |= (uint64_t)(values[i] != base[i]) << i;
    buffer_put_varint(out, given);
    for (int i = 0; i < count; i++)
        if (given >> i & 1)
            buffer_put_float(out, values[i]);
}

// A later release may have more values than `count`.
static void read_changes(Reader *reader, const float *base, int count, float *values) {
    uint64_t given = reader_varint(reader);
    for (int i = 0; i < MOST_VALUES && (i < count || given >> i); i++) {
        float value = given >> i & 1 ? reader_float(reader) : i < count ? base[i] : 0;
        if (i < count)
            values[i] = value;
    }
}

static const float zeros[BIOME_COUNT];

static void write_waypoint(Waypoint waypoint, Buffer *out) {
    buffer_put_byte(out, waypoint.placed);
    buffer_put_float(out, waypoint.at.x);
    buffer_put_float(out, waypoint.at.y);
}

static Waypoint read_waypoint(Reader *reader, int world_size) {
    Waypoint waypoint = {reader_byte(reader)};
    waypoint.at = section_read_point(reader, world_size);
    return waypoint;
}

static void write_set(SpeciesSet set, Buffer *out) {
    buffer_put_varint(out, (uint64_t)__builtin_popcountll(set));
    for (; set; set &= set - 1)
        buffer_put_byte(out, (uint8_t)species_first(set));
}

static SpeciesSet read_set(Reader *reader) {
    SpeciesSet set = 0;
    for (uint32_t left = reader_below(reader, MAX_SPECIES + 1); left > 0; left--)
        set |= species_bit((Species)reader_below(reader, MAX_SPECIES));
    return set;
}

// The settings of a later species are given as changes to those of its stand-in. An empty place has
// an empty record.
static void write_species(const Settings *settings, Species species, Buffer *out) {
    const SpeciesInfo *info = &settings->species[species];
    Species base = info->stand_in;
    if (!species_exists(info))
        return;
    buffer_put_sized(out, bytes_of_text(info->name));
    buffer_put_varint(out, (uint64_t)base);
    buffer_put_varint(out, info->traits);
    buffer_put_float(out, info->mass);
    buffer_put_float(out, info->size);
    write_changes(info->haste, zeros, BIOME_COUNT, out);
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        write_set(info->relations[relation], out);
    if (species < FIRST_SPECIES)
        return;
    const uint64_t numbers[] = {(uint64_t)info->origin, (uint64_t)info->look,
                                (uint64_t)info->marking, info->colour, (uint64_t)info->owner};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_put_varint(out, numbers[i]);
    write_waypoint(settings->waypoints[species], out);
    write_changes(settings->params[species], settings->params[base], PARAM_COUNT, out);
    buffer_put_varint(out, HABITAT_COUNT);
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
        write_changes(settings->habitats[species][habitat], settings->habitats[base][habitat],
                      BIOME_COUNT, out);
}

// A later release may have more words than this one.
static int read_word(Reader *reader, const Vocabulary *words, int otherwise) {
    uint64_t word = reader_varint(reader);
    return word < (uint64_t)words->count ? (int)word : otherwise;
}

static void read_appearance(Reader *reader, SpeciesInfo *info) {
    info->origin = read_word(reader, builtin_words(), info->origin);
    info->look = read_word(reader, &look_words, info->look);
    info->marking = read_word(reader, &marking_words, 0);
    info->colour = reader_below(reader, MAX_COLOUR + 1);
    uint64_t owner = reader_varint(reader);
    reader->failed |= owner > MAX_MEMBER;
    info->owner = (int64_t)owner;
}

static bool read_species(Reader *reader, int world_size, Species species, Settings *settings) {
    SpeciesInfo *info = &settings->species[species];
    *info = (SpeciesInfo){0};
    if (species >= FIRST_SPECIES && !reader_has_more(reader))
        return true;
    Bytes name = reader_sized(reader);
    if (name.size == 0 || name.size >= sizeof info->name)
        return false;
    memcpy(info->name, name.data, name.size);
    Species base = info->stand_in = (Species)reader_below(reader, FIRST_SPECIES);
    info->origin = base;
    info->look = builtin_at(base)->info.look;
    info->traits = reader_below(reader, UINT32_MAX);
    info->mass = reader_float(reader);
    info->size = reader_float(reader);
    read_changes(reader, zeros, BIOME_COUNT, info->haste);
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        info->relations[relation] = read_set(reader);
    if (species >= FIRST_SPECIES) {
        read_appearance(reader, info);
        settings->waypoints[species] = read_waypoint(reader, world_size);
        read_changes(reader, settings->params[base], PARAM_COUNT, settings->params[species]);
        for (uint32_t habitat = 0, count = reader_below(reader, UINT8_MAX); habitat < count;
             habitat++)
            if (habitat < HABITAT_COUNT)
                read_changes(reader, settings->habitats[base][habitat], BIOME_COUNT,
                             settings->habitats[species][habitat]);
            else
                read_changes(reader, NULL, 0, NULL);
    }
    return !reader->failed && text_is_slug(info->name) && info->size >= MIN_SIZE &&
           info->size <= MAX_SIZE;
}

// A world that has never had either is spared even this.
static void write_disease_and_genes(const Settings *settings, Buffer *out) {
    if (disease_same(&settings->disease, &usual_disease) && !settings_all_genes(settings))
        return;
    buffer_put_byte(out, (uint8_t)settings->disease.on);
    write_changes(settings->disease.params, zeros, DISEASE_PARAMS, out);
    buffer_put_varint(out, (uint64_t)settings->species_count);
    for (Species species = 0; species < settings->species_count; species++) {
        unsigned genes = settings_genes(settings, species);
        for (buffer_put_varint(out, genes); genes; genes &= genes - 1) {
            buffer_put_float(out, settings->heredity[species][__builtin_ctz(genes)].spread);
            buffer_put_float(out, settings->heredity[species][__builtin_ctz(genes)].mutation);
        }
    }
}

static void read_disease_and_genes(Reader *reader, Settings *settings) {
    settings->disease.on = (int)reader_below(reader, 2);
    read_changes(reader, zeros, DISEASE_PARAMS, settings->disease.params);
    for (uint32_t species = 0, count = reader_below(reader, MAX_SPECIES + 1); species < count;
         species++) {
        for (uint64_t genes = reader_varint(reader); genes; genes &= genes - 1) {
            Heredity heredity = {1, reader_float(reader)};
            heredity.mutation = reader_float(reader);
            if (__builtin_ctzll(genes) < GENE_COUNT) // A later release may have more.
                settings->heredity[species][__builtin_ctzll(genes)] = heredity;
        }
    }
}

void settings_section_write(const Settings *settings, Buffer *out) {
    Buffer body = {0}, record = {0};
    buffer_put_byte(&body, (uint8_t)settings->edge);
    buffer_put_varint(&body, FIRST_SPECIES);
    buffer_put_varint(&body, PARAM_COUNT);
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        write_waypoint(settings->waypoints[species], &body);
        for (Param param = 0; param < PARAM_COUNT; param++)
            buffer_put_float(&body, settings->params[species][param]);
    }
    buffer_put_byte(&body, settings->foraging);
    buffer_put_float(&body, settings->regrowth);
    buffer_put_varint(&body, (uint64_t)settings->model);
    buffer_put_byte(&body, settings->newcomers);
    buffer_put_varint(&body, HABITAT_COUNT);
    buffer_put_varint(&body, BIOME_COUNT);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
            write_changes(settings->habitats[species][habitat], zeros, BIOME_COUNT, &body);
    write_disease_and_genes(settings, &body);
    section_end(out, SECTION_SETTINGS, &body);
    if (settings_have_usual_species(settings))
        return;
    for (Species species = 0; species < settings->species_count; species++, record.size = 0) {
        write_species(settings, species, &record);
        buffer_put_sized(&body, buffer_bytes(&record));
    }
    buffer_free(&record);
    section_end(out, SECTION_SPECIES, &body);
}

static void read_habitats(Reader *reader, uint32_t species_count, Settings *settings) {
    uint32_t habitat_count = reader_below(reader, UINT8_MAX);
    reader_below(reader, 32); // Biomes.
    for (uint32_t species = 0; species < species_count; species++)
        for (uint32_t habitat = 0; habitat < habitat_count && !reader->failed; habitat++)
            if (species < FIRST_SPECIES && habitat < HABITAT_COUNT)
                read_changes(reader, zeros, BIOME_COUNT, settings->habitats[species][habitat]);
            else
                read_changes(reader, NULL, 0, NULL);
}

// An older stream has fewer settings, and the rest keep their defaults. A newer one has more.
bool settings_section_read(Reader *body, int world_size, Settings *out) {
    *out = settings_initial(FIRST_MODEL);
    out->edge = reader_below(body, EDGE_COUNT);
    uint32_t species_count = reader_below(body, UINT8_MAX);
    uint32_t param_count = reader_below(body, UINT8_MAX);
    for (uint32_t species = 0; species < MIN(species_count, FIRST_SPECIES); species++) {
        out->waypoints[species] = read_waypoint(body, world_size);
        for (uint32_t param = 0; param < param_count; param++) {
            float value = reader_float(body);
            if (param < PARAM_COUNT)
                out->params[species][param] = value;
        }
    }
    for (uint32_t species = FIRST_SPECIES; species < species_count; species++)
        reader_take(body, 1 + (2 + param_count) * sizeof(float));
    if (reader_has_more(body)) {
        out->foraging = reader_byte(body);
        out->regrowth = reader_float(body);
    }
    if (reader_has_more(body)) {
        out->model = (int)reader_below(body, UINT8_MAX);
        out->newcomers = reader_byte(body);
        read_habitats(body, species_count, out);
    }
    if (reader_has_more(body))
        read_disease_and_genes(body, out);
    return !body->failed;
}

bool species_section_read(Reader *body, int world_size, Settings *settings) {
    Species species = 0;
    for (; reader_has_more(body); species++)
        if (species == MAX_SPECIES ||
            !read_species(&(Reader){reader_sized(body)}, world_size, species, settings))
            return false;
    settings->species_count = MAX(species, settings->species_count);
    return !body->failed;
}

bool settings_sections_read(Bytes sections, int world_size, Settings *out) {
    Reader reader = {sections};
    unsigned kind;
    Bytes body;
    return section_next(&reader, &kind, &body) &&
           settings_section_read(&(Reader){body}, world_size, out) &&
           (!section_next(&reader, &kind, &body) ||
            species_section_read(&(Reader){body}, world_size, out)) &&
           !reader.failed;
}
