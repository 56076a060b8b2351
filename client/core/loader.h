// What a teacher makes a room with: the server's terrains, lessons and rooms, previews, and
// uploads.
#pragma once

#include "common/file.h"
#include "core/http.h"
#include "core/labels.h"
#include "terrain/import.h"

enum { PREVIEW_COUNT = 3, CHOSEN_PREVIEW = 1 }; // The chosen biome, between its two neighbours.

typedef struct {
    Label route; // What was last asked for.
    Request request;
    Buffer png; // The last that came, which stands in while another is on its way.
} Preview;

// Owns everything in it but the network. Starts as {0}.
typedef struct {
    // The user's choices.
    bool from_lesson;
    int place, lesson_place;
    Biome biome;
    int size;
    Preset preset;
    char title[NAME_BYTES];
    ImportOptions options;

    json_t *terrains, *lessons, *rooms; // Lists as in docs/http.md, or NULL until they have come.
    json_t *upload;                     // The answer to the last, or NULL.
    char upload_path[PATH_BYTES];
    Preview previews[PREVIEW_COUNT];
    enum { TASK_NONE, TASK_UPLOAD, TASK_DELETE, TASK_REPLACE, TASK_CREATE } task;
    Error trouble; // Its message is empty if there is none.
    Label made;    // The room's name, once it exists.

    Network *network;
    Link link;
    Label wanted; // The terrain to turn to when the list comes.
    Request listing_terrains, listing_lessons, listing_rooms, work;
} Loader;

// Starts afresh, and asks for the lists.
void loader_open(Loader *loader, Network *network, const Link *link);
void loader_free(Loader *loader);

const json_t *loader_terrain(const Loader *loader); // The chosen one, or NULL.
const json_t *loader_lesson(const Loader *loader);  // Likewise.
const json_t *loader_choice(const Loader *loader);  // Whichever the room is to be made from.
void loader_flip(Loader *loader, int direction);
Biome loader_preview_biome(const Loader *loader, int index);

// From the title, or else the first of "hills", "hills-2" and so on that no room has.
Label loader_room_name(const Loader *loader);

// Asks for the previews of the present choice, at these sizes, unless it has them.
void loader_want_previews(Loader *loader, int large_pixels, int small_pixels);

// The answer to the last upload, while that is the chosen terrain. Else NULL.
const json_t *loader_upload_in_view(const Loader *loader);

// Whether the choice may be about to change.
static inline bool loader_is_busy(const Loader *loader) {
    return loader->task != TASK_NONE || request_is_waiting(&loader->listing_terrains);
}

// Each does nothing while there is a task.
void loader_upload(Loader *loader, const char *path);
void loader_delete(Loader *loader);
void loader_upload_as_sea(Loader *loader); // In place of the upload in view.
void loader_create(Loader *loader);

// Returns whether anything may look different.
bool loader_poll(Loader *loader);
