#include "data/room_create.h"

#include <string.h>

#include "lab/experiment.h"
#include "proto/lesson_plan.h"

static bool finish(Folder *folder, const char *draft, const RoomConfig *config, const char *room,
                   Error *err) {
    if (room_config_stamp(draft, config, err) && folder_place(folder, draft, ROOMS_OPEN, room, err))
        return true;
    const char *name = strrchr(draft, '/') + 1; // It would mean nothing in a message.
    size_t length = strlen(name);
    if (strncmp(err->message, name, length) == 0 && err->message[length] == ':')
        memmove(err->message, err->message + length + 2, strlen(err->message + length + 1));
    folder_discard(folder, draft, &(Error){0});
    return false;
}

bool room_create_from_world(Folder *folder, const char *room, const World *world, const Cue *cues,
                            int cue_count, const RoomConfig *config, Error *err) {
    char draft[PATH_BYTES];
    folder_scratch_path(folder, draft);
    return timeline_create(draft, world, cues, cue_count, err) &&
           finish(folder, draft, config, room, err);
}

bool room_create_from_scenario(Folder *folder, const char *room, const Scenario *scenario,
                               Preset preset, Error *err) {
    World world;
    if (!folder_check_name(folder, room, err) || !experiment_check_lesson(scenario, err) ||
        !scenario_world(scenario, folder->terrains, &world, err))
        return false;
    RoomConfig config = {policy_initial(), .lesson = scenario->lesson, .labels = scenario->labels};
    policy_take_preset(&config.policy, preset);
    lesson_set_tools(scenario->lesson, &config.policy);
    bool made = room_create_from_world(folder, room, &world, scenario->cues, scenario->cue_count,
                                       &config, err);
    world_free(&world);
    return made;
}

bool room_create_from_file(Folder *folder, const char *room, Bytes file, Error *err) {
    char draft[PATH_BYTES];
    folder_scratch_path(folder, draft);
    if (!folder_check_name(folder, room, err) || !file_write(draft, file, FILE_PRIVATE, err))
        return false;
    if (finish(folder, draft, NULL, room, err))
        return true;
    if (err->code == ERROR_DAMAGED) // The fault is the sender's, not the server's.
        err->code = ERROR_INVALID;
    return false;
}
