#include "lab/inspector.h"

#include <inttypes.h>

#include "common/ids.h"
#include "common/memory.h"
#include "lab/readable.h"
#include "sim/inspection.h"

static json_t *describe_vector(Vector vector) {
    return json_pack("[ooo]", readable_number(vector.x + 0.0F), readable_number(vector.y + 0.0F),
                     readable_number(vector.z + 0.0F));
}

// Every field, so that the inspector never lags behind the model.
static json_t *describe_animal(const World *world, int i) {
    const Animals *animals = &world->animals;
    json_t *map = json_object();
    Column columns[ANIMAL_COLUMNS];
    animals_columns(animals, 0, columns);
    for (const Column *it = columns; it < columns + ANIMAL_COLUMNS; it++) {
        double value = column_value(*it, i);
        if (it->field->words)
            json_object_set_new(map, it->field->name,
                                json_string(animal_field_word(it->field, (int)value)));
        else if (!(it->field->uses & INTERNAL))
            json_object_set_new(map, it->field->name,
                                it->field->type == ITEM_FLOAT ? readable_number((float)value)
                                                              : json_integer((json_int_t)value));
    }
    json_object_set_new(map, "species",
                        json_string(world_species(world, animals->species[i])->name));
    json_object_set_new(map, "informed", json_boolean(world_is_informed(world, i)));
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

static json_t *describe_rules(const Inspection *inspection, bool nests) {
    // Programs rely on this order, so a new rule goes at its end, however urgent it is.
    static const Rule listed[] = {
        RULE_AVOID,  RULE_FLEE, RULE_HUNT,   RULE_SEPARATE, RULE_NOISE,  RULE_FORAGE, RULE_ALIGN,
        RULE_COHERE, RULE_SEEK, RULE_CRUISE, RULE_HABITAT,  RULE_DETOUR, RULE_TRAIL,  RULE_STEER};
    _Static_assert(COUNT_OF(listed) == RULE_COUNT, "Every rule is listed");
    json_t *list = json_array();
    for (int i = 0; i < RULE_COUNT; i++) {
        Rule rule = listed[i];
        if ((rule == RULE_TRAIL && !nests) || (rule == RULE_STEER && !inspection->is_steered))
            continue;
        json_t *map = readable_word(&rule_info[rule]);
        json_object_set_new(map, "priority", json_integer(rule));
        json_object_update_new(map, json_pack("{so so}", "asked",
                                              describe_vector(inspection->asked[rule]), "used",
                                              describe_vector(inspection->used[rule])));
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
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
        if (species_has_habitat(world_species(world, species), habitat))
            json_object_set_new(map, habitat_info[habitat].word.name,
                                readable_number(world->settings.habitats[species][habitat][biome]));
    if (species_is(world_species(world, species), TRAIT_WALKS))
        json_object_set_new(map, "haste",
                            readable_number(world_species(world, species)->haste[biome]));
    return map;
}

static json_t *describe_smell(const Smell *smell) {
    json_t *probes = json_array();
    for (int i = 0; i < SCENT_PROBES; i++)
        json_array_append_new(probes,
                              json_pack("{so so so}", "x", readable_number(smell->probes[i].x), "y",
                                        readable_number(smell->probes[i].y), "strength",
                                        readable_number(smell->strengths[i])));
    const char *sees = !smell->goal ? NULL : smell->goal->kind == SITE_NEST ? "nest" : "food";
    return json_pack("{ss so ss*}", "follows", smell->kind == SCENT_HOME ? "home" : "food",
                     "probes", probes, "sees", sees);
}

// Its own value of each, beside the means of its herd and of its species.
static json_t *describe_genes(const World *world, int index) {
    const Animals *animals = &world->animals;
    json_t *list = json_array();
    for (unsigned left = settings_genes(&world->settings, animals->species[index]); left;
         left &= left - 1) {
        Gene gene = (Gene)__builtin_ctz(left);
        double sums[2] = {0}, counts[2] = {0}; // Of the rest of its species, and of its herd.
        for (int i = 0; i < animals->count; i++) {
            if (animals->species[i] != animals->species[index])
                continue;
            sums[animals->herd[i] == animals->herd[index]] += world_gene(world, i, gene);
            counts[animals->herd[i] == animals->herd[index]]++;
        }
        json_t *map = readable_word(&gene_info[gene].word);
        json_object_update_new(
            map,
            json_pack("{ss so so so}", "unit", param_info[gene_info[gene].param].unit, "own",
                      readable_number(world_gene(world, index, gene)), "herd",
                      readable_number((float)(sums[1] / counts[1])), "all",
                      readable_number((float)((sums[0] + sums[1]) / (counts[0] + counts[1])))));
        json_array_append_new(list, map);
    }
    return list;
}

static json_t *describe_inspection(const World *world, int index) {
    Stepper *stepper = stepper_new(1, PATH_SCALAR);
    Inspection inspection = stepper_inspect(stepper, world, index);
    json_t *neighbours = describe_neighbours(stepper, world, index);
    stepper_free(stepper);
    Species species = world->animals.species[index];
    const float *params = world->settings.params[species];
    bool nests = species_is(world_species(world, species), TRAIT_NESTS);
    float strength = params[PARAM_MAX_ACCELERATION] * world_species(world, species)->mass;
    return json_pack(
        "{so s{so so} so so so so so so sI so* so}", "animal", describe_animal(world, index),
        "view", "angle", readable_number(world_senses(world, index).angle), "range",
        readable_number(world_senses(world, index).range), "neighbours", neighbours, "rules",
        describe_rules(&inspection, nests), "strength", readable_number(strength), "terrain",
        describe_vector(inspection.terrain), "acceleration",
        describe_vector(inspection.acceleration), "ground", describe_ground(world, index), "target",
        (json_int_t)inspection.target, "smell", nests ? describe_smell(&inspection.smell) : NULL,
        "genes", describe_genes(world, index));
}

bool inspector_write(const ArchivedWorld *archived, uint32_t id, Buffer *out, Error *err) {
    int index = animals_find(&archived->world.animals, id);
    Moment at = archived->at;
    if (index < 0)
        return FAIL(err, ERROR_NOT_FOUND, "There is no animal %" PRIu32 " at tick %" PRId64 ".", id,
                    at.tick);
    json_t *map =
        json_pack("{sI sI sI sb}", "branch", (json_int_t)at.branch, "tick", (json_int_t)at.tick,
                  "seq", (json_int_t)at.seq, "exact", archived->exact);
    json_object_update_new(map, describe_inspection(&archived->world, index));
    readable_put(map, out);
    buffer_put_byte(out, '\n');
    return true;
}
