#include "timeline/restore.h"

#include "common/memory.h"
#include "proto/command_form.h"
#include "proto/frame.h"
#include "sim/clearance.h"
#include "sim/edit.h"
#include "sim/spawn.h"
#include "timeline/repaint.h"
#include "timeline/world_scene.h"

// The kinds of section in an effect. The first two are the ground's layers, and a reversal's
// follow.
enum {
    PART_SETTINGS = LAYER_COUNT,
    PART_FRAME,     // These two are only read: release 1 put things back as a frame shows them,
    PART_FORGOTTEN, // and removed animals with no trace in the tallies.
};

typedef enum {
    SETTING_PARAM,
    SETTING_WAYPOINT,
    SETTING_NO_WAYPOINT,
    SETTING_EDGE,
    SETTING_FORAGING,
    SETTING_HABITAT,
    SETTING_NEWCOMERS,
    SETTING_MODEL,
} SettingKind;

typedef struct {
    uint32_t world_size;
    Bytes all, parts[PART_COUNT];
} Sections;

// ---- Writing

static void start_setting(Buffer *out, SettingKind kind, int subject) {
    buffer_put_varint(out, kind);
    buffer_put_varint(out, (uint64_t)subject);
}

static void write_habitats(const Settings *old, const Settings *now, int species, Buffer *out) {
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++) {
        for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
            float value = now->habitats[species][habitat][biome];
            if (old->habitats[species][habitat][biome] == value)
                continue;
            start_setting(out, SETTING_HABITAT, species);
            buffer_put_varint(out, habitat);
            buffer_put_varint(out, biome);
            buffer_put_float(out, value);
        }
    }
}

static void write_settings(const Settings *first, const Settings *now, Buffer *out) {
    // A change of model moves other settings, so it comes first, and the rest go on from there.
    Settings moved = *first;
    const Settings *old = &moved;
    settings_set_model(&moved, now->model);
    if (first->model != now->model)
        start_setting(out, SETTING_MODEL, now->model);
    if (old->newcomers != now->newcomers)
        start_setting(out, SETTING_NEWCOMERS, now->newcomers);
    for (int species = 0; species < SPECIES_COUNT; species++) {
        write_habitats(old, now, species, out);
        for (int param = 0; param < PARAM_COUNT; param++) {
            if (old->params[species][param] == now->params[species][param])
                continue;
            start_setting(out, SETTING_PARAM, species);
            buffer_put_varint(out, (uint64_t)param);
            buffer_put_float(out, now->params[species][param]);
        }
        Waypoint was = old->waypoints[species], is = now->waypoints[species];
        if (was.placed == is.placed && was.at.x == is.at.x && was.at.y == is.at.y)
            continue;
        start_setting(out, is.placed ? SETTING_WAYPOINT : SETTING_NO_WAYPOINT, species);
        if (is.placed) {
            buffer_put_float(out, is.at.x);
            buffer_put_float(out, is.at.y);
        }
    }
    if (old->edge != now->edge)
        start_setting(out, SETTING_EDGE, (int)now->edge);
    if (old->foraging != now->foraging || old->regrowth != now->regrowth) {
        start_setting(out, SETTING_FORAGING, now->foraging);
        buffer_put_float(out, now->regrowth);
    }
}

void effects_free(Effects *effects) {
    for (int i = 0; i < effects->count; i++)
        buffer_free(&effects->items[i]);
    free(effects->items);
    *effects = (Effects){0};
}

// Every section, in order, with a kind repeated where one would be too large.
static void write_sections(const Restoration *restoration, Buffer *out) {
    const Ground *ground = restoration->new_ground;
    Buffer body = {0};
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (int row = 0; row < ground->size; body.size = 0) {
            row = repaint_write(restoration->old_ground, ground, layer, row, MAX_PART_BYTES, &body);
            if (body.size)
                section_put(out, layer, buffer_bytes(&body));
        }
    }
    write_settings(restoration->old_settings, restoration->new_settings, &body);
    if (body.size)
        section_put(out, PART_SETTINGS, buffer_bytes(&body));
    buffer_free(&body);
    reversal_write(restoration->things, out);
}

static Buffer *start_effect(Effects *effects, int world_size) {
    RESERVE(effects->items, effects->capacity, effects->count + 1);
    Buffer *effect = &effects->items[effects->count++];
    *effect = (Buffer){0};
    buffer_put_varint(effect, (uint64_t)world_size);
    return effect;
}

void restore_write(const Restoration *restoration, Effects *out) {
    enum { HEAD_BYTES = 8 }; // Of a section.
    Buffer sections = {0};
    write_sections(restoration, &sections);
    Reader reader = {buffer_bytes(&sections)};
    Buffer *effect = start_effect(out, restoration->new_ground->size);
    unsigned part, next = 0;
    for (Bytes body; section_next(&reader, &part, &body); next = part + 1) {
        if (part < next || effect->size + HEAD_BYTES + body.size > MAX_EFFECT_BYTES)
            effect = start_effect(out, restoration->new_ground->size);
        section_put(effect, part, body);
    }
    buffer_free(&sections);
}

// ---- Reading

static bool senseless(const char *what, Error *err) {
    return FAIL(err, ERROR_INVALID, "\"effect\" has %s that make no sense.", what);
}

static bool split(Bytes effect, Sections *out) {
    Reader reader = {effect};
    *out = (Sections){reader_below(&reader, MAX_WORLD_SIZE + 1)};
    out->all = reader.left;
    unsigned part, next = 0;
    for (Bytes body; section_next(&reader, &part, &body); next = part + 1) {
        if (part < next || part >= PART_COUNT)
            return false;
        out->parts[part] = body;
    }
    return !reader.failed;
}

void restore_list_gone(Bytes effect, IdSet *animals, IdSet *obstacles) {
    Sections sections;
    split(effect, &sections);
    id_set_read(sections.parts[PART_FORGOTTEN], animals);
    id_set_read(sections.parts[PART_GONE_ANIMALS], animals);
    id_set_read(sections.parts[PART_GONE_OBSTACLES], obstacles);
}

// Each setting is given as the edit that makes it, and so is held to the same rules.
static bool read_setting(Reader *reader, Command *edit) {
    static const CommandKind kinds[] = {CMD_SET,      CMD_WAYPOINT, CMD_CLEAR_WAYPOINT, CMD_EDGE,
                                        CMD_FORAGING, CMD_HABITAT,  CMD_NEWCOMERS,      CMD_MODEL};
    if (!reader_has_more(reader))
        return false;
    *edit = command_new(kinds[reader_below(reader, COUNT_OF(kinds))]);
    if (edit->kind == CMD_EDGE)
        edit->edge = (int)reader_below(reader, EDGE_COUNT);
    else if (edit->kind == CMD_FORAGING || edit->kind == CMD_NEWCOMERS)
        edit->on = reader_below(reader, 2);
    else if (edit->kind == CMD_MODEL)
        edit->model = reader_below(reader, LATEST_MODEL + 1);
    else
        edit->species = (int)reader_below(reader, SPECIES_COUNT);
    if (edit->kind == CMD_SET) {
        edit->param = (int)reader_below(reader, PARAM_COUNT);
        edit->value = reader_float(reader);
    } else if (edit->kind == CMD_FORAGING) {
        edit->regrowth = reader_float(reader);
    } else if (edit->kind == CMD_HABITAT) {
        Habitat habitat = reader_below(reader, HABITAT_COUNT);
        edit->biome = (int)reader_below(reader, BIOME_COUNT);
        edit->habitat[habitat] = reader_float(reader);
    } else if (edit->kind == CMD_WAYPOINT) {
        edit->x = reader_float(reader);
        edit->y = reader_float(reader);
    }
    return !reader->failed;
}

static bool check_settings(const World *world, Bytes settings, Error *err) {
    enum { SETTING_COUNT = SPECIES_COUNT * (PARAM_COUNT + HABITAT_COUNT * BIOME_COUNT + 1) + 4 };
    Reader reader = {settings};
    Command edit;
    for (int i = 0; i < SETTING_COUNT && read_setting(&reader, &edit); i++) {
        if (!edit_check(world, &edit, err)) {
            error_prefix(err, "a setting in \"effect\"");
            return false;
        }
    }
    return (!reader.failed && reader.left.size == 0) || senseless("settings", err);
}

// Only what this world has had, and no longer has, can come back.
static void return_scene(World *world, Scene *scene) {
    for (int i = 0; i < scene->obstacles.count; i++)
        if (scene->obstacles.items[i].id <= world->last_obstacle)
            obstacles_insert(&world->obstacles, scene->obstacles.items[i]);
    scene_sort(scene);
    Animals returns = {0};
    for (int i = 0; i < scene->count; i++) {
        uint32_t id = scene->animals[i].id;
        // Of two with one id, sorting could put either first, so neither is taken.
        bool twin = (i > 0 && scene->animals[i - 1].id == id) ||
                    (i + 1 < scene->count && scene->animals[i + 1].id == id);
        if (id > 0 && id <= world->last_animal && !twin)
            world_scene_append(&returns, &scene->animals[i]);
    }
    animals_merge(&world->animals, &returns);
    animals_free(&returns);
}

static bool return_frame(World *world, Bytes frame) {
    if (frame.size == 0)
        return true;
    FrameDecoder *decoder = frame_decoder_new(world->ground.size);
    bool sound = frame_decode(decoder, frame, true, &(Error){0});
    if (sound)
        return_scene(world, frame_decoder_scene(decoder));
    frame_decoder_free(decoder);
    return sound;
}

static void forget_animals(Animals *animals, Bytes runs) {
    IdSet gone = {0};
    id_set_read(runs, &gone);
    int *indexes = NEW(int, animals->count);
    int count = 0;
    for (int i = 0; i < animals->count; i++)
        if (id_set_has(&gone, animals->id[i]))
            indexes[count++] = i;
    animals_remove(animals, indexes, count);
    free(indexes);
    id_set_free(&gone);
}

static bool change_things(World *world, const Sections *sections) {
    Reversal reversal = {0};
    bool sound =
        reversal_read(sections->all, &reversal) && return_frame(world, sections->parts[PART_FRAME]);
    if (sound) {
        forget_animals(&world->animals, sections->parts[PART_FORGOTTEN]);
        reversal_apply(&reversal, world);
        world_complete(world);
    }
    reversal_free(&reversal);
    return sound;
}

#define NO_ROOM "There is no room to bring back what was erased: "

bool restore_check_count(int world_size, int animals, Error *err) {
    return animals <= animal_limit(world_size) ||
           FAIL(err, ERROR_FULL, NO_ROOM "this world holds %d animals.", animal_limit(world_size));
}

static bool check_outcome(const World *world, Error *err) {
    if (!restore_check_count(world->ground.size, world->animals.count, err))
        return false;
    if (world->obstacles.count > MAX_OBSTACLES)
        return FAIL(err, ERROR_FULL, NO_ROOM "a world holds %d obstacles.", MAX_OBSTACLES);
    if (!world_check(world, err))
        return senseless("animals or obstacles", err);
    return clearance_refuge(world, NULL, &(Point){0}) ||
           FAIL(err, ERROR_FULL, NO_ROOM "it would cover the last open ground.");
}

static bool check_things(const World *world, const Sections *sections, Error *err) {
    IdSet ids = {0};
    bool sound = id_set_read(sections->parts[PART_FORGOTTEN], &ids);
    id_set_free(&ids);
    if (!sound)
        return senseless("ids", err);
    size_t size = 0;
    for (unsigned part = PART_FRAME; part < PART_COUNT; part++)
        size += sections->parts[part].size;
    if (size == 0)
        return true;
    World trial = world_copy(world);
    sound = change_things(&trial, sections) ? check_outcome(&trial, err)
                                            : senseless("animals or obstacles", err);
    world_free(&trial);
    return sound;
}

bool restore_check(const World *world, Bytes effect, Error *err) {
    Sections sections;
    int size = world->ground.size;
    if (!split(effect, &sections))
        return senseless("sections", err);
    if (sections.world_size != (uint32_t)size)
        return FAIL(err, ERROR_INVALID, "\"effect\" is for a world of size %u, not %d.",
                    sections.world_size, size);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        if (!repaint_check(sections.parts[layer], layer, size))
            return senseless("pixels", err);
    return check_settings(world, sections.parts[PART_SETTINGS], err) &&
           check_things(world, &sections, err);
}

void restore_apply(World *world, Bytes effect) {
    Sections sections;
    split(effect, &sections);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        repaint_apply(sections.parts[layer], layer, &world->ground);
    change_things(world, &sections);

    Reader settings = {sections.parts[PART_SETTINGS]};
    for (Command edit; read_setting(&settings, &edit);)
        edit_apply(world, &edit);
    if (sections.parts[PART_FRAME].size)
        spawn_make_way(world, NULL);
    else if (sections.parts[PART_ANIMALS].size || sections.parts[PART_OBSTACLES].size)
        spawn_free_the_trapped(world);
}
