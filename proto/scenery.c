#include "proto/scenery.h"

#include "proto/feature_section.h"
#include "proto/frame.h"
#include "proto/grass_section.h"
#include "proto/settings_section.h"

enum { OBSTACLE_BYTES = 10, GRASS_BYTES = 2 }; // About what one that has changed takes.

void scenery_write_grass(Bytes old, Bytes now, Buffer *out) {
    Buffer body = {0};
    grass_section_write(old, now, &body);
    if (body.size > 0)
        section_end(out, SECTION_GRASS, &body);
}

// Ask in rising order of id, with the same `place`, which starts at 0.
static bool has_obstacle(const Obstacles *list, int *place, const Obstacle *obstacle) {
    while (*place < list->count && list->items[*place].id < obstacle->id)
        ++*place;
    return *place < list->count && obstacle_same(obstacle, &list->items[*place]);
}

// Writes the list of obstacles that `these` has and `those` lacks, and returns its length.
static int write_missing(const Obstacles *these, const Obstacles *those, bool in_full,
                         Buffer *out) {
    Buffer list = {0};
    int count = 0;
    uint32_t last = 0;
    for (int i = 0, place = 0; i < these->count; i++) {
        const Obstacle *obstacle = &these->items[i];
        if (has_obstacle(those, &place, obstacle))
            continue;
        buffer_put_varint(&list, obstacle->id - last);
        last = obstacle->id;
        count++;
        if (in_full) {
            buffer_put_byte(&list, (uint8_t)obstacle->kind);
            buffer_put_float(&list, obstacle->at.x);
            buffer_put_float(&list, obstacle->at.y);
        }
    }
    buffer_put_varint(out, (uint64_t)count);
    buffer_put(out, list.data, list.size);
    buffer_free(&list);
    return count;
}

static Bytes obstacles_bytes(const Obstacles *obstacles) {
    return (Bytes){(const uint8_t *)obstacles->items, (size_t)obstacles->count * sizeof(Obstacle)};
}

bool scenery_write_obstacles(const Obstacles *old, const Obstacles *now, Buffer *out) {
    if (bytes_same(obstacles_bytes(old), obstacles_bytes(now)))
        return false;
    Buffer body = {0};
    int changes = write_missing(old, now, false, &body);
    changes += write_missing(now, old, true, &body);
    if (changes > 0)
        section_put(out, SECTION_OBSTACLES, buffer_bytes(&body));
    buffer_free(&body);
    return changes > 0;
}

static Bytes bytes_of(const Blob *blob) {
    return blob ? blob_bytes(blob) : (Bytes){0};
}

static Blob *keep(Bytes bytes, Blob *known) {
    return known && bytes_same(blob_bytes(known), bytes) ? blob_retain(known) : blob_new(bytes);
}

// It borrows the blob's bytes.
static Obstacles obstacles_in(Blob *blob) {
    return blob ? (Obstacles){(Obstacle *)blob->data, (int)(blob->size / sizeof(Obstacle))}
                : (Obstacles){0};
}

Scenery scenery_of(const Scene *scene, const Scenery *last) {
    Buffer settings = {0};
    settings_section_write(&scene->settings, &settings);
    Scenery scenery = {keep(buffer_bytes(&settings), last->settings),
                       keep(obstacles_bytes(&scene->obstacles), last->obstacles),
                       keep(buffer_bytes(&scene->grass), last->grass),
                       features_share(&scene->features)};
    for (FeatureList list = 0; list < FEATURE_LISTS; list++)
        if (list_same(scenery.features.lists[list], last->features.lists[list]))
            blob_replace(&scenery.features.lists[list], blob_retain(last->features.lists[list]));
    buffer_free(&settings);
    return scenery;
}

Scenery scenery_share(const Scenery *scenery) {
    return (Scenery){blob_retain(scenery->settings), blob_retain(scenery->obstacles),
                     blob_retain(scenery->grass), features_share(&scenery->features)};
}

void scenery_free(Scenery *scenery) {
    blob_release(scenery->settings);
    blob_release(scenery->obstacles);
    blob_release(scenery->grass);
    features_free(&scenery->features);
    *scenery = (Scenery){0};
}

// What must go goes at once, as that is cheap. What is new comes in order of id.
static void approach_obstacles(Blob **has, Blob *goal, size_t allowance, Buffer *out) {
    Obstacles old = obstacles_in(*has), all = obstacles_in(goal), now = {0};
    size_t room = allowance / OBSTACLE_BYTES;
    for (int i = 0, place = 0; i < all.count; i++) {
        bool known = has_obstacle(&old, &place, &all.items[i]);
        if (known || room > 0)
            obstacles_append(&now, all.items[i]);
        room -= !known && room > 0;
    }
    scenery_write_obstacles(&old, &now, out);
    blob_replace(has, keep(obstacles_bytes(&now), goal));
    obstacles_free(&now);
}

static void approach_grass(Blob **has, Blob *goal, size_t allowance, size_t *turn, Buffer *out) {
    Bytes old = goal->size > 0 ? bytes_of(*has) : (Bytes){0};
    Buffer now = {0};
    buffer_set(&now, old);
    grass_section_widen(&now, goal->size);
    for (size_t seen = 0, room = allowance / GRASS_BYTES; seen < now.size && room > 0; seen++) {
        *turn = *turn + 1 < now.size ? *turn + 1 : 0;
        room -= now.data[*turn] != goal->data[*turn];
        now.data[*turn] = goal->data[*turn];
    }
    scenery_write_grass(old, buffer_bytes(&now), out);
    blob_replace(has, keep(buffer_bytes(&now), goal));
    buffer_free(&now);
}

// What comes first can take most of an allowance, but not all.
static size_t spare_allowance(size_t allowance, size_t used) {
    return allowance - MIN(used, allowance / 4 * 3);
}

void scenery_approach(Scenery *has, const Scenery *goal, size_t allowance, SceneryTurn *turn,
                      Buffer *out) {
    if (has->settings != goal->settings) {
        buffer_put(out, goal->settings->data, goal->settings->size);
        blob_replace(&has->settings, blob_retain(goal->settings));
    }
    size_t start = out->size;
    if (has->obstacles != goal->obstacles)
        approach_obstacles(&has->obstacles, goal->obstacles, allowance, out);
    feature_sections_approach(&has->features, &goal->features,
                              spare_allowance(allowance, out->size - start),
                              turn->features = maths_scramble(turn->features), out);
    if (has->grass != goal->grass)
        approach_grass(&has->grass, goal->grass, spare_allowance(allowance, out->size - start),
                       &turn->grass, out);
}
