// New rooms. Each is made in the scratch folder, and appears whole or not at all. These functions
// wait for the disk, and are safe on any thread.
#pragma once

#include "data/folder.h"
#include "lab/scenario.h"
#include "room/room_config.h"

enum { MAX_ROOM_UPLOAD_BYTES = 512 << 20 };

bool room_create_from_world(Folder *folder, const char *room, const World *world, const Cue *cues,
                            int cue_count, const RoomConfig *config, Error *err);
bool room_create_from_scenario(Folder *folder, const char *room, const Scenario *scenario,
                               Preset preset, Error *err);

// From the contents of a room's file, which are checked.
bool room_create_from_file(Folder *folder, const char *room, Bytes file, Error *err);
