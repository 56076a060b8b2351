// Between a world and what can be seen of it.
#pragma once

#include "proto/scene.h"
#include "proto/state.h"
#include "sim/world.h"

// With `same_animals`, the scene's animals are left as they are.
void world_scene_take(const World *world, bool same_animals, Scene *scene);

// Whether the world would be recorded as this scene, which must be sorted, and this ground.
bool world_scene_matches(const World *world, const Scene *scene, const Ground *ground);

// Makes the world what a sorted scene and a ground show. Each animal that it already has keeps
// what cannot be seen; the others have zeros there, for world_complete().
void world_scene_impose(World *world, const Scene *scene, const Ground *ground);

// Adds an animal at the end, with zeros for what cannot be seen.
void world_scene_append(Animals *animals, const AnimalState *seen);

// Its exact state, with its hash, as a line of JSON.
void world_state_write(const World *world, StatePlace place, Buffer *out);
