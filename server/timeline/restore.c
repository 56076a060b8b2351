#include "timeline/restore.h"

#include "common/memory.h"
#include "proto/command_form.h"
#include "proto/frame.h"
#include "sim/clearance.h"
#include "sim/edit.h"
#include "sim/spawn.h"
#include "timeline/repaint.h"
#include "timeline/world_scene.h"

// The kinds of section in an effect. The first two are the ground's layers.
enum {
    PART_SETTINGS = LAYER_COUNT,
    PART_RETURNS,
    PART_GONE_ANIMALS,
    PART_GONE_OBSTACLES,
    PART_COUNT,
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
    Bytes parts[PART_COUNT];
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

static void write_returns(const Scene *returns, int world_size, Buffer *out) {
    if (returns->count == 0 && returns->obstacles.count == 0)
        return;
    FrameEncoder *encoder = frame_encoder_new(world_size);
    frame_encode(encoder, returns, 0, false, out);
    frame_encoder_free(encoder);
}

static void write_ids(const Ids *ids, Buffer *out) {
    uint64_t done = 0;
    for (int start = 0, end = 1; start < ids->count; start = end++) {
        while (end < ids->count && ids->items[end] - ids->items[end - 1] <= 1)
            end++;
        buffer_put_varint(out, ids->items[start] - done);
        done = (uint64_t)ids->items[end - 1] + 1;
        buffer_put_varint(out, done - ids->items[start]);
    }
}

bool restore_write(const Restoration *restoration, Buffer *effect, Error *err) {
    const Ground *ground = restoration->new_ground;
    Buffer parts[PART_COUNT] = {0};
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        repaint_write(restoration->old_ground, ground, layer, MAX_EFFECT_BYTES, &parts[layer]);
    write_settings(restoration->old_settings, restoration->new_settings, &parts[PART_SETTINGS]);
    write_returns(restoration->returns, ground->size, &parts[PART_RETURNS]);
    write_ids(restoration->gone_animals, &parts[PART_GONE_ANIMALS]);
    write_ids(restoration->gone_obstacles, &parts[PART_GONE_OBSTACLES]);

    buffer_put_varint(effect, (uint64_t)ground->size);
    for (unsigned part = 0; part < PART_COUNT; part++) {
        if (parts[part].size)
            section_put(effect, part, buffer_bytes(&parts[part]));
        buffer_free(&parts[part]);
    }
    return effect->size <= MAX_EFFECT_BYTES ||
           FAIL(err, ERROR_LIMIT,
                "That is too much to take back at once: the change would be over %d MB. Take back "
                "less, or rewind.",
                MAX_EFFECT_BYTES >> 20);
}

// ---- Reading

static bool senseless(const char *what, Error *err) {
    return FAIL(err, ERROR_INVALID, "\"effect\" has %s that make no sense.", what);
}

static bool split(Bytes effect, Sections *out) {
    Reader reader = {effect};
    *out = (Sections){reader_below(&reader, MAX_WORLD_SIZE + 1)};
    unsigned part, next = 0;
    for (Bytes body; section_next(&reader, &part, &body); next = part + 1) {
        if (part < next || part >= PART_COUNT)
            return false;
        out->parts[part] = body;
    }
    return !reader.failed;
}

// Runs of ids, to be asked about in rising order.
typedef struct {
    Reader runs;
    uint64_t start, end;
} IdList;

static bool list_has(IdList *list, uint64_t id) {
    while (list->end <= id && reader_has_more(&list->runs)) {
        list->start = list->end + reader_below(&list->runs, 1ULL << 32);
        list->end = list->start + reader_below(&list->runs, 1ULL << 32);
    }
    return id >= list->start && id < list->end;
}

static bool list_is_sound(Bytes runs) {
    IdList list = {{runs}};
    list_has(&list, UINT64_MAX);
    return !list.runs.failed;
}

static void remove_obstacles(Obstacles *obstacles, const Sections *sections) {
    IdList gone = {{sections->parts[PART_GONE_OBSTACLES]}};
    int kept = 0;
    for (int i = 0; i < obstacles->count; i++)
        if (!list_has(&gone, obstacles->items[i].id))
            obstacles->items[kept++] = obstacles->items[i];
    obstacles->count = kept;
}

void restore_withhold(Bytes effect, Scene *scene) {
    Sections sections;
    split(effect, &sections);
    IdList gone = {{sections.parts[PART_GONE_ANIMALS]}};
    int kept = 0;
    for (int i = 0; i < scene->count; i++)
        if (!list_has(&gone, scene->animals[i].id))
            scene->animals[kept++] = scene->animals[i];
    scene->count = kept;
    remove_obstacles(&scene->obstacles, &sections);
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
static void return_obstacles(World *world, const Obstacles *returns) {
    Obstacles old = world->obstacles, *all = &world->obstacles;
    *all = (Obstacles){0};
    int next = 0;
    for (int i = 0; i < returns->count && returns->items[i].id <= world->last_obstacle; i++) {
        while (next < old.count && old.items[next].id <= returns->items[i].id)
            obstacles_append(all, old.items[next++]);
        if (all->count == 0 || all->items[all->count - 1].id != returns->items[i].id)
            obstacles_append(all, returns->items[i]);
    }
    while (next < old.count)
        obstacles_append(all, old.items[next++]);
    obstacles_free(&old);
}

static void return_animals(World *world, Scene *returns) {
    scene_sort(returns);
    int kept = 0;
    for (int i = 0; i < returns->count; i++) {
        uint32_t id = returns->animals[i].id;
        // Of two with one id, sorting could put either first, so neither is taken.
        bool twin = (i > 0 && returns->animals[i - 1].id == id) ||
                    (i + 1 < returns->count && returns->animals[i + 1].id == id);
        if (id > 0 && id <= world->last_animal && !twin && animals_find(&world->animals, id) < 0)
            returns->animals[kept++] = returns->animals[i];
    }
    world_scene_insert(world, returns->animals, kept);
}

static bool put_back(World *world, Bytes frame, Error *err) {
    if (frame.size == 0)
        return true;
    FrameDecoder *decoder = frame_decoder_new(world->ground.size);
    bool ok = frame_decode(decoder, frame, true, err) || senseless("animals or obstacles", err);
    if (ok) {
        return_obstacles(world, &frame_decoder_scene(decoder)->obstacles);
        return_animals(world, frame_decoder_scene(decoder));
    }
    frame_decoder_free(decoder);
    return ok;
}

static void take_away(World *world, const Sections *sections) {
    IdList gone = {{sections->parts[PART_GONE_ANIMALS]}};
    int *indexes = NEW(int, world->animals.count);
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        if (list_has(&gone, world->animals.id[i]))
            indexes[count++] = i;
    animals_remove(&world->animals, indexes, count);
    free(indexes);
    remove_obstacles(&world->obstacles, sections);
}

static bool check_fit(const World *world, Error *err) {
    const char *refusal = "There is no room to bring back what was erased";
    if (world->animals.count > animal_limit(world->ground.size))
        return FAIL(err, ERROR_FULL, "%s: this world holds %d animals.", refusal,
                    animal_limit(world->ground.size));
    if (world->obstacles.count > MAX_OBSTACLES)
        return FAIL(err, ERROR_FULL, "%s: a world holds %d obstacles.", refusal, MAX_OBSTACLES);
    return clearance_refuge(world, NULL, &(Point){0}) ||
           FAIL(err, ERROR_FULL, "%s: it would cover the last open ground.", refusal);
}

static bool check_returns(const World *world, const Sections *sections, Error *err) {
    if (sections->parts[PART_RETURNS].size == 0)
        return true;
    World trial = world_copy(world);
    bool ok = put_back(&trial, sections->parts[PART_RETURNS], err);
    take_away(&trial, sections);
    ok = ok && check_fit(&trial, err);
    world_free(&trial);
    return ok;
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
    if (!list_is_sound(sections.parts[PART_GONE_ANIMALS]) ||
        !list_is_sound(sections.parts[PART_GONE_OBSTACLES]))
        return senseless("ids", err);
    return check_settings(world, sections.parts[PART_SETTINGS], err) &&
           check_returns(world, &sections, err);
}

void restore_apply(World *world, Bytes effect) {
    Sections sections;
    split(effect, &sections);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        repaint_apply(sections.parts[layer], layer, &world->ground);
    put_back(world, sections.parts[PART_RETURNS], &(Error){0});
    take_away(world, &sections);
    world_complete(world);

    Reader settings = {sections.parts[PART_SETTINGS]};
    for (Command edit; read_setting(&settings, &edit);)
        edit_apply(world, &edit);
    if (sections.parts[PART_RETURNS].size)
        spawn_make_way(world, NULL);
}
