#include "proto/state.h"

#include <inttypes.h>

#include "common/text.h"

// Jansson is not used here: it would print floats with a double's digits, and would need some
// hundreds of bytes of memory for each animal. No text in a state comes from a user.

static void put_number(Buffer *out, const char *before, float value) {
    char text[FLOAT_TEXT_BYTES];
    buffer_put_text(out, before);
    buffer_put_text(out, text_from_float(value, text));
}

static void put_animals(const State *state, Buffer *out) {
    buffer_put_text(out, ",\"animals\":[");
    for (int i = 0; i < state->animal_count; i++) {
        StateAnimal animal = state->animal(state->animals, i);
        buffer_printf(out, "%s{\"id\":%" PRIu32 ",\"species\":\"%s\"", i ? "," : "", animal.id,
                      species_info[animal.species].word.name);
        put_number(out, ",\"x\":", animal.x);
        put_number(out, ",\"y\":", animal.y);
        put_number(out, ",\"z\":", animal.z);
        put_number(out, ",\"vx\":", animal.vx);
        put_number(out, ",\"vy\":", animal.vy);
        buffer_printf(out, ",\"herd\":%" PRIu32, animal.herd);
        if (animal.owner)
            buffer_printf(out, ",\"owner\":%" PRId64, animal.owner);
        buffer_put_text(out, "}");
    }
    buffer_put_text(out, "]");
}

static void put_obstacles(const Obstacles *obstacles, Buffer *out) {
    buffer_put_text(out, ",\"obstacles\":[");
    for (int i = 0; i < obstacles->count; i++) {
        const Obstacle *obstacle = &obstacles->items[i];
        buffer_printf(out, "%s{\"id\":%" PRIu32 ",\"kind\":\"%s\"", i ? "," : "", obstacle->id,
                      obstacle_info[obstacle->kind].word.name);
        put_number(out, ",\"x\":", obstacle->at.x);
        put_number(out, ",\"y\":", obstacle->at.y);
        buffer_put_text(out, "}");
    }
    buffer_put_text(out, "]");
}

static void put_waypoints(const Settings *settings, Buffer *out) {
    buffer_put_text(out, ",\"waypoints\":{");
    for (int species = 0, count = 0; species < SPECIES_COUNT; species++) {
        const Waypoint *waypoint = &settings->waypoints[species];
        if (!waypoint->placed)
            continue;
        buffer_printf(out, "%s\"%s\":", count++ ? "," : "", species_info[species].word.name);
        put_number(out, "[", waypoint->at.x);
        put_number(out, ",", waypoint->at.y);
        buffer_put_text(out, "]");
    }
    buffer_put_text(out, "}");
}

static void put_params(const Settings *settings, Buffer *out) {
    buffer_put_text(out, ",\"params\":{");
    for (int species = 0; species < SPECIES_COUNT; species++) {
        buffer_printf(out, "%s\"%s\":{", species ? "," : "", species_info[species].word.name);
        for (int param = 0, count = 0; param < PARAM_COUNT; param++)
            if (species_has_param(species, param)) {
                buffer_printf(out, "%s\"%s\"", count++ ? "," : "", param_info[param].word.name);
                put_number(out, ":", settings->params[species][param]);
            }
        buffer_put_text(out, "}");
    }
    buffer_put_text(out, "}");
}

static void put_habitat(const Settings *settings, Species species, Biome biome, Buffer *out) {
    buffer_printf(out, "%s\"%s\":{", biome ? "," : "", biome_info[biome].word.name);
    for (int habitat = 0, count = 0; habitat < HABITAT_COUNT; habitat++)
        if (species_has_habitat(species, habitat)) {
            buffer_printf(out, "%s\"%s\"", count++ ? "," : "", habitat_info[habitat].word.name);
            put_number(out, ":", settings->habitats[species][habitat][biome]);
        }
    buffer_put_text(out, "}");
}

static void put_habitats(const Settings *settings, Buffer *out) {
    buffer_put_text(out, ",\"habitats\":{");
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        buffer_printf(out, "%s\"%s\":{", species ? "," : "", species_info[species].word.name);
        for (Biome biome = 0; biome < BIOME_COUNT; biome++)
            put_habitat(settings, species, biome, out);
        buffer_put_text(out, "}");
    }
    buffer_put_text(out, "}");
}

void state_write(const State *state, Buffer *out) {
    const StatePlace *place = &state->place;
    buffer_printf(out,
                  "{\"tick\":%" PRId64 ",\"head\":%" PRId64 ",\"branch\":%" PRId64
                  ",\"paused\":%s,\"size\":%d,\"edge\":\"%s\"",
                  place->tick, place->head, place->branch, place->paused ? "true" : "false",
                  state->size, edge_info[state->settings->edge].name);
    buffer_printf(out, ",\"foraging\":%s", state->settings->foraging ? "true" : "false");
    put_number(out, ",\"regrowth\":", state->settings->regrowth);
    if (state->hash)
        buffer_printf(out, ",\"hash\":\"%016" PRIx64 "\"", *state->hash);
    put_animals(state, out);
    put_obstacles(state->obstacles, out);
    put_waypoints(state->settings, out);
    for (int biome = 0; biome < BIOME_COUNT; biome++)
        buffer_printf(out, "%s\"%s\":%d", biome ? "," : ",\"biomes\":{",
                      biome_info[biome].word.name, state->biome_counts[biome]);
    buffer_put_text(out, "}");
    put_params(state->settings, out);
    buffer_printf(out, ",\"model\":%d,\"newcomers\":%s", state->settings->model,
                  state->settings->newcomers ? "true" : "false");
    put_habitats(state->settings, out);
    buffer_put_text(out, "}\n");
}

static StateAnimal sighted_animal(const void *animals, int index) {
    const AnimalState *animal = (const AnimalState *)animals + index;
    return (StateAnimal){animal->id,
                         animal->herd,
                         animal->species,
                         scene_pixels(animal->at[0]),
                         scene_pixels(animal->at[1]),
                         scene_pixels(animal->at[2]),
                         animal->velocity[0],
                         animal->velocity[1]};
}

void state_write_scene(StatePlace place, int size, Scene *scene, const int *biome_counts,
                       Buffer *out) {
    scene_sort(scene);
    state_write(&(State){.place = place,
                         .size = size,
                         .settings = &scene->settings,
                         .obstacles = &scene->obstacles,
                         .biome_counts = biome_counts,
                         .animal_count = scene->count,
                         .animal = sighted_animal,
                         .animals = scene->animals},
                out);
}
