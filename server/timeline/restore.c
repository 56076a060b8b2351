#include "timeline/restore.h"

#include "common/memory.h"
#include "common/text.h"
#include "proto/command_form.h"
#include "proto/feature_section.h"
#include "proto/frame.h"
#include "proto/settings_section.h"
#include "sim/clearance.h"
#include "sim/design.h"
#include "sim/edit.h"
#include "sim/inheritance.h"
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

// The settings' section starts with this, or else is release 1's list of edits, of these kinds.
enum { SETTINGS_IN_FULL = 5 };
static const CommandKind listed_kinds[SETTINGS_IN_FULL] = {
    CMD_SET, CMD_WAYPOINT, CMD_CLEAR_WAYPOINT, CMD_EDGE, CMD_FORAGING};

typedef struct {
    uint32_t world_size;
    Bytes all, parts[PART_COUNT];
} Sections;

// ---- Writing

// Both the old settings and the new, so that only what differs between them is changed.
static void write_settings(const Settings *old, const Settings *now, Buffer *out) {
    if (settings_same(old, now))
        return;
    Buffer sections = {0};
    settings_section_write(old, &sections);
    buffer_put_varint(out, SETTINGS_IN_FULL);
    buffer_put_sized(out, buffer_bytes(&sections));
    settings_section_write(now, out);
    buffer_free(&sections);
}

// For each list: those that go, and those that come. Returns whether any do.
static bool write_layout(const Features *old, const Features *now, Buffer *out) {
    bool any = false;
    for (FeatureList list = 0; list < LAYOUT_LISTS; list++) {
        Blob *sides[] = {old->lists[list], now->lists[list]};
        for (int i = 0; i < 2; i++) {
            Blob *only = list_unlike(&feature_types[list], sides[i], sides[1 - i]);
            feature_section_write(list, NULL, only, out);
            any |= only != NULL;
            blob_release(only);
        }
    }
    return any;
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
    reversal_write(restoration->things, out);
    body.size = 0;
    if (write_layout(restoration->old_features, restoration->new_features, &body))
        section_put(out, PART_LAYOUT, buffer_bytes(&body));
    buffer_free(&body);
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

// Each is given as the edit that makes it, and so is held to the same rules.
static bool read_listed(Reader *reader, Command *edit) {
    if (!reader_has_more(reader))
        return false;
    *edit = command_new(listed_kinds[reader_below(reader, COUNT_OF(listed_kinds))]);
    if (edit->kind == CMD_EDGE)
        edit->edge = (int)reader_below(reader, EDGE_COUNT);
    else if (edit->kind == CMD_FORAGING)
        edit->on = reader_below(reader, 2);
    else
        TEXT_COPY(edit->species, builtin_at((int)reader_below(reader, FIRST_SPECIES))->word.name);
    if (edit->kind == CMD_SET) {
        edit->param = (int)reader_below(reader, PARAM_COUNT);
        edit->value = reader_float(reader);
    } else if (edit->kind == CMD_FORAGING) {
        edit->regrowth = reader_float(reader);
    } else if (edit->kind == CMD_WAYPOINT) {
        edit->x = reader_float(reader);
        edit->y = reader_float(reader);
    }
    return !reader->failed;
}

static bool check_listed(const World *world, Reader reader, Error *err) {
    enum { MOST_LISTED = FIRST_SPECIES * (PARAM_COUNT + 1) + 2 };
    Command edit;
    for (int i = 0; i < MOST_LISTED && read_listed(&reader, &edit); i++) {
        if (!edit_check(world, &edit, err)) {
            error_prefix(err, "a setting in \"effect\"");
            return false;
        }
    }
    return (!reader.failed && reader.left.size == 0) || senseless("settings", err);
}

static bool are_in_full(Bytes section) {
    return section.size > 0 && section.data[0] == SETTINGS_IN_FULL;
}

static bool merge_settings(Reader reader, int world_size, Settings *settings) {
    Settings old, now;
    reader_varint(&reader);
    if (!settings_sections_read(reader_sized(&reader), world_size, &old) ||
        !settings_sections_read(reader.left, world_size, &now))
        return false;
    settings_merge(settings, &old, &now);
    return true;
}

// The trial has the world's settings, and is left with the new ones.
static bool check_settings(Bytes section, World *trial, Error *err) {
    if (!are_in_full(section))
        return check_listed(trial, (Reader){section}, err);
    return (merge_settings((Reader){section}, trial->ground.size, &trial->settings) &&
            world_check(trial, err)) ||
           senseless("settings", err);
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

static bool change_layout(World *world, Reader reader) {
    bool sound = true;
    for (FeatureList list = 0; sound && list < LAYOUT_LISTS; list++) {
        Blob **own = &world->features.lists[list], *gone = NULL, *more = NULL;
        sound = feature_section_read(list, &reader, world->ground.size, &gone) &&
                feature_section_read(list, &reader, world->ground.size, &more);
        blob_replace(own, list_without(&feature_types[list], *own, gone));
        blob_replace(own, list_with(&feature_types[list], *own, more));
        blob_release(gone);
        blob_release(more);
    }
    return sound;
}

static bool change_things(World *world, const Sections *sections) {
    Reversal reversal = {0};
    Bytes layout = sections->parts[PART_LAYOUT];
    bool sound = (layout.size == 0 || change_layout(world, (Reader){layout})) &&
                 reversal_read(sections->all, world->ground.size, &reversal) &&
                 return_frame(world, sections->parts[PART_FRAME]);
    if (sound) {
        forget_animals(&world->animals, sections->parts[PART_FORGOTTEN]);
        sound = reversal_apply(&reversal, world);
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
    const Features *features = &world->features;
    int nests = nest_limit(world->ground.size);
    if (features_count_sites(features, SITE_NEST) > nests ||
        features_count_sites(features, SITE_FOOD) > MAX_PILES)
        return FAIL(err, ERROR_FULL, NO_ROOM "this world holds %d nests, and %d piles of food.",
                    nests, MAX_PILES);
    if (!world_check(world, err))
        return senseless("animals or obstacles", err);
    return clearance_refuge(world, NULL, &(Point){0}) ||
           FAIL(err, ERROR_FULL, NO_ROOM "it would cover the last open ground.");
}

static bool check_things(const World *world, const Settings *settings, const Sections *sections,
                         Error *err) {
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
    design_take_species(&trial, settings);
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
    World empty = {.ground = world->ground, .settings = world->settings}; // It only borrows.
    return check_settings(sections.parts[PART_SETTINGS], &empty, err) &&
           check_things(world, &empty.settings, &sections, err);
}

void restore_apply(World *world, Bytes effect) {
    Sections sections;
    split(effect, &sections);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        repaint_apply(sections.parts[layer], layer, &world->ground);
    Reader reader = {sections.parts[PART_SETTINGS]};
    Settings settings = world->settings;
    bool in_full =
        are_in_full(reader.left) && merge_settings(reader, world->ground.size, &settings);
    design_take_species(world, &settings); // First, as animals that come back may need theirs.
    change_things(world, &sections);
    if (in_full)
        edit_take_settings(world, &settings);
    else
        for (Command edit; read_listed(&reader, &edit);)
            edit_apply(world, &edit);
    if (sections.parts[PART_FRAME].size)
        spawn_make_way(world, NULL);
    else if (sections.parts[PART_ANIMALS].size || sections.parts[PART_OBSTACLES].size)
        spawn_free_the_trapped(world);
    inheritance_count(world);
}
