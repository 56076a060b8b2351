// Members who are an animal: taking one, steering it, and what becomes of it.
#pragma once

#include "common/command.h"
#include "sim/step_context.h"

// That the edit is somebody's, as one from a scenario may not be.
bool players_check_sender(const Command *edit, Error *err);

// The index of the animal that a member steers; or else NOBODY, and an error that says why.
int players_find_animal(const World *world, int64_t member, Error *err);

// The id of the animal that a `take` means, or 0 if its species has none to offer.
uint32_t players_animal_named(const World *world, const Command *edit, int64_t member);

// The handlers of the edits.
bool players_check_place(const World *world, const Command *edit, Error *err);
bool players_check_take(const World *world, const Command *edit, Error *err);
bool players_check_steer(const World *world, const Command *edit, Error *err);
bool players_check_steering(const World *world, const Command *edit, Error *err);
void players_enter(World *world, const Command *edit);
void players_take(World *world, const Command *edit);
void players_steer(World *world, const Command *edit);
void players_release(World *world, const Command *edit);
void players_steer_all(World *world, const Command *edit);

// Appends a list of aims, as a `steering` edit and a checkpoint have them.
void players_write_aims(const Blob *aims, Buffer *out);
bool players_read_aims(Bytes data, Blob **out); // Safe on any bytes.

// For a world that is to start afresh, with other people.
void players_dismiss(World *world);

// Once the step has settled who eats whom, and before the dead are taken out.
void players_go_on(const StepContext *step, World *world);
