#include "lab/inspector.h"

#include <inttypes.h>

#include "common/ids.h"
#include "common/memory.h"
#include "lab/readable.h"
#include "sim/insight.h"

static json_t *describe_vector(Vector vector) {
    return json_pack("[ooo]", readable_number(vector.x + 0.0F), readable_number(vector.y + 0.0F),
                     readable_number(vector.z + 0.0F));
}

static json_t *describe_count(uint32_t count) {
    return json_integer(count);
}

// Every field, so that the inspector never lags behind the model.
static json_t *describe_animal(const World *world, int i) {
    const Animals *animals = &world->animals;
    json_t *map = json_object();
#define DESCRIBE(type, name)                                                                       \
    json_object_set_new(map, #name,                                                                \
                        _Generic(*animals->name, float                                             \
                                 : readable_number, default                                        \
                                 : describe_count)(animals->name[i]));
    ANIMAL_FIELDS(DESCRIBE)
#undef DESCRIBE
    json_object_set_new(map, "species", json_string(species_info[animals->species[i]].word.name));
    json_object_set_new(map, "informed", json_boolean(world_is_informed(world, i)));
    static const char *const bookkeeping[] = {"luck", "ordinal", "patch"};
    for (size_t n = 0; n < COUNT_OF(bookkeeping); n++)
        json_object_del(map, bookkeeping[n]);
    return map;
}

static json_t *describe_neighbours(Stepper *stepper, const World *world, int index) {
    Seen seen[SEEN_KINDS];
    stepper_look(stepper, world, index, seen);
    json_t *list = json_array();
    for (SeenKind kind = 0; kind < SEEN_KINDS; kind++) {
        Seen *it = &seen[kind];
        if (it->range == 0)
            continue;
        size_t listed = (size_t)MIN(it->count, MAX_SEEN);
        qsort(it->ids, listed, sizeof *it->ids, ids_compare);
        json_t *map = readable_word(&seen_info[kind]), *ids = json_array();
        for (size_t i = 0; i < listed; i++)
            json_array_append_new(ids, json_integer(it->ids[i]));
        json_object_update_new(map, json_pack("{so si so}", "range", readable_number(it->range),
                                              "count", it->count, "ids", ids));
        json_array_append_new(list, map);
    }
    return list;
}

static json_t *describe_rules(const Insight *insight) {
    json_t *list = json_array();
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        json_t *map = readable_word(&rule_info[rule]);
        json_object_update_new(map,
                               json_pack("{so so}", "asked", describe_vector(insight->asked[rule]),
                                         "used", describe_vector(insight->used[rule])));
        json_array_append_new(list, map);
    }
    return list;
}

static json_t *describe_ground(const World *world, int index) {
    const Ground *ground = &world->ground;
    int x = (int)world->animals.x[index], y = (int)world->animals.y[index];
    Biome biome = ground_biome(ground, x, y);
    Point slope = ground_gradient(ground, x, y);
    float height = (float)ground_height(ground, x, y) * ground->relief / MAX_HEIGHT;
    Species species = world->animals.species[index];
    json_t *map = json_pack("{ss so s[oo]}", "biome", biome_info[biome].word.name, "height",
                            readable_number(height), "slope", readable_number(slope.x),
                            readable_number(slope.y));
    const Footing *footing = &species_info[species].footing[biome];
    if (species_is(species, TRAIT_WALKS))
        json_object_update_new(map, json_pack("{so so so}", "drag", readable_number(footing->drag),
                                              "grip", readable_number(footing->grip), "haste",
                                              readable_number(footing->haste)));
    return map;
}

static json_t *describe_insight(const World *world, int index) {
    Stepper *stepper = stepper_new(1, PATH_SCALAR);
    Insight insight = stepper_inspect(stepper, world, index);
    json_t *neighbours = describe_neighbours(stepper, world, index);
    stepper_free(stepper);
    Species species = world->animals.species[index];
    const float *params = world->settings.params[species];
    float strength = params[PARAM_MAX_ACCELERATION] * species_info[species].mass;
    return json_pack("{so s{so so} so so so so so so sI}", "animal", describe_animal(world, index),
                     "view", "angle", readable_number(params[PARAM_VIEW_ANGLE]), "range",
                     readable_number(params[PARAM_FLOCKMATE_RANGE]), "neighbours", neighbours,
                     "rules", describe_rules(&insight), "strength", readable_number(strength),
                     "terrain", describe_vector(insight.terrain), "acceleration",
                     describe_vector(insight.acceleration), "ground", describe_ground(world, index),
                     "target", (json_int_t)insight.target);
}

bool inspector_write(const Glimpse *glimpse, uint32_t id, Buffer *out, Error *err) {
    int index = animals_find(&glimpse->world.animals, id);
    Moment at = glimpse->at;
    if (index < 0)
        return FAIL(err, ERROR_NOT_FOUND, "There is no animal %" PRIu32 " at tick %" PRId64 ".", id,
                    at.tick);
    json_t *map =
        json_pack("{sI sI sI sb}", "branch", (json_int_t)at.branch, "tick", (json_int_t)at.tick,
                  "seq", (json_int_t)at.seq, "exact", glimpse->exact);
    json_object_update_new(map, describe_insight(&glimpse->world, index));
    readable_put(map, out);
    buffer_put_byte(out, '\n');
    return true;
}
