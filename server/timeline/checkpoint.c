#include "timeline/checkpoint.h"

#include <inttypes.h>
#include <string.h>

#include "common/memory.h"
#include "proto/field.h"
#include "proto/frame.h"
#include "proto/pack.h"
#include "sim/players.h"
#include "sim/scent.h"
#include "timeline/column.h"
#include "timeline/share.h"

// A frame holds settings, obstacles and features exactly, so a key frame with no animals stores
// them.
static void write_surroundings(const World *world, const Tiling *tiling, Buffer *out) {
    FrameEncoder *encoder = frame_encoder_new(world->ground.size);
    Scene scene = {
        .obstacles = world->obstacles, .features = world->features, .settings = world->settings};
    Buffer frame = {0};
    frame_encode(encoder, &scene, 0, false, &frame);
    tiling_write_ids(tiling, NULL, &frame);
    buffer_put_sized(out, buffer_bytes(&frame));
    buffer_free(&frame);
    frame_encoder_free(encoder);
}

static json_t *write_counts(const uint32_t *counts, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_integer(counts[i]));
    return list;
}

static json_t *write_tallies(const World *world) {
    json_t *list = json_array();
    for (const Tally *it = world->tallies; it < world->tallies + world->settings.species_count;
         it++) {
        json_t *deaths = write_counts(it->deaths, DEATH_COUNT);
        json_t *map = json_pack("{sI so sf}", "births", (json_int_t)it->births, "deaths", deaths,
                                "work", it->work_of_the_dead);
        int prey = world->settings.species_count;
        while (prey > 0 && it->kills[prey - 1] == 0)
            prey--;
        if (prey > 0)
            json_object_set_new(map, "kills", write_counts(it->kills, prey));
        if (it->ticks_alive)
            json_object_set_new(map, "alive", json_integer(it->ticks_alive));
        if (it->deliveries)
            json_object_set_new(map, "deliveries", json_integer(it->deliveries));
        if (it->cases || it->cases_ended)
            json_object_set_new(
                map, "cases",
                write_counts((uint32_t[]){it->cases, it->cases_ended, it->passed_on}, 3));
        json_array_append_new(list, map);
    }
    return list;
}

// NULL if there are none.
static json_t *write_zone_tallies(const World *world) {
    size_t count = world->zone_tallies.size / sizeof(ZoneTally);
    json_t *map = count > 0 ? json_object() : NULL;
    for (size_t i = 0; i < count; i++) {
        const ZoneTally *tally = (const ZoneTally *)world->zone_tallies.data + i;
        json_object_set_new(map, tally->zone,
                            write_counts(tally->entries, world->settings.species_count));
    }
    return map;
}

// Likewise.
static json_t *write_aims(const World *world) {
    Buffer data = {0};
    players_write_aims(world->aims, &data);
    json_t *text = world->aims ? field_from_bytes(buffer_bytes(&data)) : NULL;
    buffer_free(&data);
    return text;
}

void checkpoint_pack(const World *world, const Tiling *tiling, Buffer *out) {
    Buffer data = {0};
    write_surroundings(world, tiling, &data);
    json_t *names = json_array(),
           *spawned = write_counts(world->spawned, world->settings.species_count);
    Column columns[ANIMAL_COLUMNS];
    for (int i = 0, stored = animals_columns(&world->animals, STORED, columns); i < stored; i++) {
        if (column_is_blank(columns[i], world->animals.count))
            continue;
        json_array_append_new(names, json_string(columns[i].name));
        column_write(columns[i], world->animals.count, &data);
    }
    buffer_put_sized(&data, buffer_bytes(&world->pasture));
    scents_write(&world->scents, &(Scents){0}, world->ground.size, &data);
    json_t *map =
        json_pack("{sI sI sI so si so so* so*}", "seed", (json_int_t)world->seed, "last_animal",
                  (json_int_t)world->last_animal, "last_obstacle", (json_int_t)world->last_obstacle,
                  "spawned", spawned, "animals", world->animals.count, "columns", names, "entries",
                  write_zone_tallies(world), "aims", write_aims(world));
    json_object_set_new(map, "tallies", write_tallies(world));
    Bytes bytes = buffer_bytes(&data);
    pack_message(map, &bytes, out);
    json_decref(map);
    buffer_free(&data);
}

bool checkpoint_save(Store *store, int64_t branch, const CheckpointRow *row, const World *world,
                     const Tiling *tiling, Error *err) {
    Buffer packed = {0};
    checkpoint_pack(world, tiling, &packed);
    bool ok = rows_put_checkpoint(store, branch, row, buffer_bytes(&packed), err);
    buffer_free(&packed);
    return ok;
}

static bool read_count(const json_t *value, int64_t limit, uint32_t *out) {
    *out = (uint32_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= 0 &&
           json_integer_value(value) <= limit;
}

static bool read_optional_count(const json_t *value, uint32_t *out) {
    return !value || read_count(value, UINT32_MAX, out);
}

// A list may be short, or missing.
static bool read_counts(const json_t *list, size_t most, uint32_t *counts) {
    for (size_t i = 0; i < MIN(json_array_size(list), most); i++)
        if (!read_count(json_array_get(list, i), UINT32_MAX, &counts[i]))
            return false;
    return true;
}

static bool read_counters(const json_t *map, World *world) {
    const json_t *seed = json_object_get(map, "seed"), *spawned = json_object_get(map, "spawned");
    world->seed = (uint64_t)json_integer_value(seed);
    return json_is_integer(seed) && read_counts(spawned, MAX_SPECIES, world->spawned) &&
           read_count(json_object_get(map, "last_animal"), UINT32_MAX, &world->last_animal) &&
           read_count(json_object_get(map, "last_obstacle"), UINT32_MAX, &world->last_obstacle);
}

static bool read_tallies(const json_t *list, World *world) {
    for (size_t species = 0; species < MIN(json_array_size(list), MAX_SPECIES); species++) {
        const json_t *map = json_array_get(list, species);
        Tally *tally = &world->tallies[species];
        tally->work_of_the_dead = json_number_value(json_object_get(map, "work"));
        uint32_t cases[3] = {0};
        if (tally->work_of_the_dead < 0 || !read_counts(json_object_get(map, "cases"), 3, cases) ||
            !read_counts(json_object_get(map, "deaths"), DEATH_COUNT, tally->deaths) ||
            !read_counts(json_object_get(map, "kills"), MAX_SPECIES, tally->kills) ||
            !read_optional_count(json_object_get(map, "alive"), &tally->ticks_alive) ||
            !read_optional_count(json_object_get(map, "deliveries"), &tally->deliveries) ||
            !read_count(json_object_get(map, "births"), UINT32_MAX, &tally->births))
            return false;
        tally->cases = cases[0];
        tally->cases_ended = cases[1];
        tally->passed_on = cases[2];
    }
    return true;
}

static bool read_zone_tallies(json_t *map, World *world) {
    const char *zone;
    json_t *entries;
    json_object_foreach (map, zone, entries)
        if (strlen(zone) >= NAME_BYTES || json_object_size(map) > 2 * (size_t)MAX_ZONES ||
            !read_counts(entries, MAX_SPECIES, world_zone_tally(world, zone)->entries))
            return false;
    return true;
}

static bool read_aims(const json_t *text, World *world) {
    Buffer data = {0};
    bool ok = !text || (field_bytes(text, "aims", MAX_MESSAGE_BYTES, &data, &(Error){0}) &&
                        players_read_aims(buffer_bytes(&data), &world->aims));
    buffer_free(&data);
    return ok;
}

static bool read_surroundings(Bytes frame, World *world, Tiling *tiling, uint32_t *ids) {
    FrameDecoder *decoder = frame_decoder_new(tiling->ground.size);
    Error ignored;
    bool ok = frame_decode(decoder, frame, true, &ignored) &&
              tiling_read_ids(frame, ids, ground_slot_count(&tiling->ground));
    const Scene *scene = frame_decoder_scene(decoder);
    world->settings = scene->settings;
    obstacles_copy(&world->obstacles, &scene->obstacles);
    features_set(&world->features, &scene->features);
    frame_decoder_free(decoder);
    return ok;
}

// A column that these rules do not know is skipped, and one that is not there stays zero.
static bool read_animals(const json_t *map, Reader *data, Animals *animals) {
    uint32_t count;
    if (!read_count(json_object_get(map, "animals"), MAX_ANIMALS, &count))
        return false;
    animals_resize(animals, (int)count);
    const json_t *names = json_object_get(map, "columns");
    for (size_t stored = 0; stored < json_array_size(names); stored++) {
        const char *name = json_string_value(json_array_get(names, stored));
        Bytes items = reader_sized(data);
        if (name && !column_read(animals, bytes_of_text(name), items))
            return false;
    }
    return !data->failed;
}

static bool read_pasture(Reader *data, Buffer *pasture) {
    if (reader_has_more(data))
        buffer_set(pasture, reader_sized(data));
    return !data->failed;
}

static bool read_scent(Bytes sections, int world_size, World *world) {
    scents_follow_nests(&world->scents, &world->features, world_size);
    return scents_read(sections, &world->scents, world_size);
}

bool checkpoint_unpack(Bytes packed, Tiling *tiling, uint32_t *ids, World *world) {
    Reader data = {0};
    json_t *map = unpack_message(packed, &data.left, &(Error){0});
    bool ok = map && read_counters(map, world) &&
              read_tallies(json_object_get(map, "tallies"), world) &&
              read_surroundings(reader_sized(&data), world, tiling, ids) &&
              read_animals(map, &data, &world->animals) && read_pasture(&data, &world->pasture) &&
              read_zone_tallies(json_object_get(map, "entries"), world) &&
              read_aims(json_object_get(map, "aims"), world) &&
              read_scent(data.left, tiling->ground.size, world);
    json_decref(map);
    return ok;
}

static bool read_world(const History *history, Bytes packed, const Ground *like, World *world,
                       Error *err) {
    Tiling tiling = tiling_new(&history->room);
    uint32_t *ids = NEW(uint32_t, ground_slot_count(&tiling.ground));
    bool ok = checkpoint_unpack(packed, &tiling, ids, world) ||
              DAMAGED(err, "the checkpoint at tick %" PRId64 " makes no sense", world->tick);
    ok = ok && tiling_load(&tiling, history->store, ids, like, err);
    world->ground = ground_share(&tiling.ground);
    free(ids);
    tiling_free(&tiling);
    return ok;
}

bool checkpoint_check(const World *world, int64_t branch, Error *err) {
    if (world_check(world, err))
        return true;
    error_prefix(err, "The room's file is damaged at tick %" PRId64 " of branch %" PRId64,
                 world->tick, branch);
    return false;
}

bool checkpoint_load(const History *history, HistoryPosition until, const Ground *like,
                     CheckpointRow *row, World *out, Error *err) {
    Buffer packed = {0};
    bool ok = rows_get_checkpoint(history->store, until.owner, until.mark, row, &packed, err);
    *out = (World){.tick = row->at.tick};
    ok = ok && read_world(history, buffer_bytes(&packed), like, out, err);
    buffer_free(&packed);
    if (ok && row->rules != RULES_VERSION)
        world_complete(out);
    if (ok && checkpoint_check(out, until.owner, err) &&
        share_credit_births(history, (HistoryPosition){until.owner, row->at}, &out->animals, err))
        return true;
    world_free(out);
    return false;
}
