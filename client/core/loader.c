#include "core/loader.h"

#include <string.h>
#include <sys/stat.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "core/geometry.h"
#include "core/rooms.h"
#include "core/translation.h"

#define FIRST_TERRAIN "hills"

enum { MIN_PREVIEW_PIXELS = 32, MAX_PREVIEW_PIXELS = 1024 };
enum { SIZE_PER_RELIEF = 4 }; // So that a landscape is as steep at any size.

static void ask(Loader *loader, Request *request, const char *method, const char *route,
                Bytes body) {
    request_start(request, loader->network, &loader->link, method, route, body);
}

static void list_terrains(Loader *loader, const char *wanted) {
    loader->wanted = label("%s", wanted);
    ask(loader, &loader->listing_terrains, "GET", "/terrains", (Bytes){0});
}

void loader_open(Loader *loader, Network *network, const Link *link) {
    loader_free(loader);
    loader->network = network;
    loader->link = *link;
    loader->size = DEFAULT_WORLD_SIZE;
    list_terrains(loader, FIRST_TERRAIN);
    ask(loader, &loader->listing_lessons, "GET", "/lessons", (Bytes){0});
    ask(loader, &loader->listing_rooms, "GET", "/rooms", (Bytes){0});
}

void loader_free(Loader *loader) {
    json_decref(loader->terrains);
    json_decref(loader->lessons);
    json_decref(loader->rooms);
    json_decref(loader->upload);
    for (int i = 0; i < PREVIEW_COUNT; i++) {
        request_free(&loader->previews[i].request);
        buffer_free(&loader->previews[i].png);
    }
    request_free(&loader->listing_terrains);
    request_free(&loader->listing_lessons);
    request_free(&loader->listing_rooms);
    request_free(&loader->work);
    *loader = (Loader){0};
}

const json_t *loader_terrain(const Loader *loader) {
    return json_array_get(loader->terrains, (size_t)loader->place);
}

const json_t *loader_lesson(const Loader *loader) {
    return json_array_get(loader->lessons, (size_t)loader->lesson_place);
}

const json_t *loader_choice(const Loader *loader) {
    return loader->from_lesson ? loader_lesson(loader) : loader_terrain(loader);
}

// Safe as a part of a route, whatever the server called it.
static Label choice_field(const Loader *loader, const char *field) {
    Label name;
    link_escape(message_text(loader_choice(loader), field), name.text, sizeof name.text);
    return name;
}

static Label terrain_name(const Loader *loader) {
    return choice_field(loader, loader->from_lesson ? "terrain" : "name");
}

void loader_flip(Loader *loader, int direction) {
    int count = (int)json_array_size(loader->terrains);
    loader->place = wrap_index(loader->place + direction, MAX(count, 1));
}

Biome loader_preview_biome(const Loader *loader, int index) {
    int biome = loader->from_lesson
                    ? vocabulary_find(&biome_words, message_text(loader_lesson(loader), "biome"))
                    : (int)loader->biome;
    return wrap_index(MAX(biome, 0) + index - CHOSEN_PREVIEW, BIOME_COUNT);
}

Label loader_room_name(const Loader *loader) {
    Label name = label_slug(loader->title);
    return name.text[0] ? name : rooms_free_name(loader->rooms, choice_field(loader, "name").text);
}

void loader_want_previews(Loader *loader, int large_pixels, int small_pixels) {
    for (int i = 0; i < PREVIEW_COUNT && loader_choice(loader); i++) {
        if (loader->from_lesson && i != CHOSEN_PREVIEW)
            continue;
        Preview *preview = &loader->previews[i];
        int pixels = i == CHOSEN_PREVIEW ? large_pixels : small_pixels;
        Label route = label("/terrains/%s/preview?biome=%s&pixels=%d", terrain_name(loader).text,
                            biome_info[loader_preview_biome(loader, i)].word.name,
                            CLAMP(pixels, MIN_PREVIEW_PIXELS, MAX_PREVIEW_PIXELS));
        // One at a time, so that flipping quickly piles no work on the server.
        if (strcmp(route.text, preview->route.text) == 0 || request_is_waiting(&preview->request))
            continue;
        preview->route = route;
        ask(loader, &preview->request, "GET", route.text, (Bytes){0});
    }
}

static bool begin_task(Loader *loader) {
    if (loader->task != TASK_NONE)
        return false;
    json_decref(loader->upload);
    loader->upload = NULL;
    loader->trouble = (Error){0};
    return true;
}

// A pipe or a device could keep the window waiting for ever.
static bool read_image(const char *path, Buffer *out, Error *err) {
    struct stat status = {.st_mode = S_IFREG};
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return FAIL(err, ERROR_INVALID, "%s is not a file. Choose an image.", path);
    return decode_check_length((size_t)status.st_size, err) &&
           file_read(path, MAX_IMAGE_BYTES, out, err);
}

static void upload(Loader *loader, const ImportOptions *options) {
    Buffer image = {0};
    const char *path = loader->upload_path, *slash = strrchr(path, '/');
    if (read_image(path, &image, &loader->trouble)) {
        char name[300];
        Label route = label(
            "/terrains?name=%s&missing=%s%s%s%s",
            link_escape(slash ? slash + 1 : path, name, sizeof name),
            vocabulary_word(&missing_words, options->missing)->name,
            options->invert ? "&invert=1" : "", options->encoding ? "&encoding=" : "",
            options->encoding ? vocabulary_word(&encoding_words, options->encoding)->name : "");
        loader->task = TASK_UPLOAD;
        ask(loader, &loader->work, "POST", route.text, buffer_bytes(&image));
    }
    buffer_free(&image);
}

void loader_upload(Loader *loader, const char *path) {
    loader->from_lesson = false;
    if (!begin_task(loader))
        return;
    TEXT_COPY(loader->upload_path, path);
    upload(loader, &loader->options);
}

const json_t *loader_upload_in_view(const Loader *loader) {
    const char *name = message_text(loader_terrain(loader), "name");
    return strcmp(message_text(loader->upload, "name"), name) == 0 ? loader->upload : NULL;
}

void loader_delete(Loader *loader) {
    if (!loader_terrain(loader) || !begin_task(loader))
        return;
    loader->task = TASK_DELETE;
    ask(loader, &loader->work, "DELETE", label("/terrains/%s", terrain_name(loader).text).text,
        (Bytes){0});
}

void loader_upload_as_sea(Loader *loader) {
    if (loader_is_busy(loader) || !loader_upload_in_view(loader))
        return;
    loader_delete(loader);
    loader->task = TASK_REPLACE;
}

void loader_create(Loader *loader) {
    if (!loader_choice(loader) || loader_is_busy(loader) || !begin_task(loader))
        return;
    loader->task = TASK_CREATE;
    json_t *room =
        loader->from_lesson
            ? json_pack("{ss}", "lesson", choice_field(loader, "name").text)
            : json_pack("{si ss ss si si}", "model", LATEST_MODEL, "terrain",
                        terrain_name(loader).text, "biome", biome_info[loader->biome].word.name,
                        "size", loader->size, "relief", loader->size / SIZE_PER_RELIEF);
    json_object_update_new(room,
                           json_pack("{ss ss}", "name", loader_room_name(loader).text, "preset",
                                     vocabulary_word(&preset_words, (int)loader->preset)->name));
    request_post(&loader->work, loader->network, &loader->link, "/rooms", room);
}

static void finish_task(Loader *loader, int task, json_t *response) {
    const char *name = message_text(response, "name");
    if (task == TASK_REPLACE) {
        ImportOptions options = loader->options;
        options.missing = MISSING_SEA;
        upload(loader, &options);
    } else if (task != TASK_DELETE && !name[0]) {
        request_fail_as_malformed(&loader->trouble);
    } else if (task == TASK_CREATE) {
        loader->made = label("%s", name);
    } else {
        loader->upload = json_incref(response);
        list_terrains(loader, task == TASK_UPLOAD ? name : FIRST_TERRAIN);
    }
}

// Each returns whether its request has just ended.
static bool poll_task(Loader *loader) {
    json_t *response;
    RequestState state = request_poll_map(&loader->work, &response, &loader->trouble);
    int task = (int)loader->task;
    if (state >= REQUEST_DONE)
        loader->task = TASK_NONE;
    if (state == REQUEST_DONE)
        finish_task(loader, task, response);
    json_decref(response);
    return state >= REQUEST_DONE;
}

static bool poll_terrains(Loader *loader) {
    RequestState state = request_poll_list(&loader->listing_terrains, "terrains", &loader->terrains,
                                           &loader->trouble);
    if (state == REQUEST_DONE) {
        translate_prose(loader->terrains);
        int place = message_find_named(loader->terrains, loader->wanted.text);
        loader->place = MAX(place, 0);
        for (int i = 0; i < PREVIEW_COUNT; i++) // An upload may have a name that was used before.
            loader->previews[i].route = (Label){""};
    }
    return state >= REQUEST_DONE;
}

static bool poll_lessons(Loader *loader) {
    RequestState state =
        request_poll_list(&loader->listing_lessons, "lessons", &loader->lessons, &loader->trouble);
    for (size_t i = 0; state == REQUEST_DONE && i < json_array_size(loader->lessons); i++)
        translate_lesson(json_array_get(loader->lessons, i));
    return state >= REQUEST_DONE;
}

bool loader_poll(Loader *loader) {
    bool changed = poll_task(loader);
    changed |= poll_terrains(loader);
    changed |= poll_lessons(loader);
    changed |= request_poll_list(&loader->listing_rooms, "rooms", &loader->rooms,
                                 &loader->trouble) >= REQUEST_DONE;
    for (Preview *it = loader->previews; it < loader->previews + PREVIEW_COUNT; it++) {
        Error err;
        RequestState state = request_poll(&it->request, &err);
        if (state < REQUEST_DONE)
            continue;
        SWAP(it->png, it->request.body); // After a failure that is no picture, and so a blank.
        changed = true;
    }
    return changed;
}
