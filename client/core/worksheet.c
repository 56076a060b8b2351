#include "core/worksheet.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "proto/typed_json.h"

#define WRITE_SECONDS 0.3 // Between requests.
#define READ_SECONDS 1.0
#define RETRY_SECONDS 1.5

static void keep_unsent(const Worksheet *worksheet) {
    json_t *list = json_array();
    for (int step = 1; step <= MAX_LESSON_STEPS; step++)
        if (worksheet->unsent[step])
            json_array_append(list, worksheet->typed[step]);
    if (worksheet->path[0] && json_array_size(list) > 0)
        typed_json_write(worksheet->path, json_incref(list), &(Error){0});
    else if (worksheet->path[0])
        unlink(worksheet->path);
    json_decref(list);
}

static int step_in(const json_t *map, const char *name) {
    return (int)message_number(map, name, 0, MAX_LESSON_STEPS);
}

static void load_unsent(Worksheet *worksheet, const char *folder, int64_t member) {
    snprintf(worksheet->path, sizeof worksheet->path, "%s/answers-%" PRId64 ".json", folder,
             member);
    json_t *list = json_load_file(worksheet->path, 0, NULL), *answer;
    size_t i;
    json_array_foreach (list, i, answer)
        if (step_in(answer, "step"))
            worksheet_give(worksheet, step_in(answer, "step"), json_incref(answer));
    json_decref(list);
}

void worksheet_free(Worksheet *worksheet) {
    keep_unsent(worksheet);
    for (int step = 0; step <= MAX_LESSON_STEPS; step++)
        json_decref(worksheet->typed[step]);
    json_decref(worksheet->sheet);
    json_decref(worksheet->sending);
    request_free(&worksheet->request);
    *worksheet = (Worksheet){0};
}

int worksheet_step(const Worksheet *worksheet, const Mirror *mirror) {
    return MAX(MIN(worksheet->step, lesson_step_count(mirror_lesson(mirror))), 1);
}

bool worksheet_is_held(const Worksheet *worksheet) {
    return step_in(worksheet->sheet, "held");
}

void worksheet_go_to(Worksheet *worksheet, int step) {
    worksheet->stuck &= step == worksheet->step;
    worksheet->step = step;
}

const json_t *worksheet_stored(const Worksheet *worksheet, int step) {
    const json_t *answers = json_object_get(worksheet->sheet, "answers");
    for (size_t i = 0; i < json_array_size(answers); i++)
        if (step_in(json_array_get(answers, i), "step") == step)
            return json_array_get(answers, i);
    return NULL;
}

const json_t *worksheet_answer(const Worksheet *worksheet, int step) {
    const json_t *stored = worksheet_stored(worksheet, step);
    return worksheet->typed[step] && !message_flag(stored, "locked") ? worksheet->typed[step]
                                                                     : stored;
}

void worksheet_give(Worksheet *worksheet, int step, json_t *fields) {
    json_t *answer = json_pack("{si}", "step", step);
    json_object_update(answer, (json_t *)worksheet_answer(worksheet, step));
    json_object_update_new(answer, fields);
    json_decref(worksheet->typed[step]);
    worksheet->typed[step] = answer;
    worksheet->unsent[step] = true;
}

// Takes the sheet.
static void take_sheet(Worksheet *worksheet, json_t *sheet) {
    if (!worksheet->sheet && !worksheet->step) {
        worksheet->step = step_in(sheet, "step");
        worksheet->stuck = message_flag(sheet, "stuck");
    }
    json_decref(worksheet->sheet);
    worksheet->sheet = sheet;
    if (worksheet_is_held(worksheet))
        worksheet_go_to(worksheet, step_in(sheet, "held"));
    for (int step = 1; step <= MAX_LESSON_STEPS; step++)
        worksheet->unsent[step] &= !message_flag(worksheet_stored(worksheet, step), "locked");
    bool is_sent =
        message_flag(sheet, "may_copy") && strcmp(message_text(sheet, "copies"), "off") != 0;
    worksheet->wants_copy |= is_sent && !worksheet->asked_for_copy;
}

// Takes the map.
static void take_answer(Worksheet *worksheet, const Link *link, json_t *map) {
    if (worksheet->asked == ASKED_COPY) {
        Link copy = *link;
        if (link_set_room(&copy, message_text(map, "name"), &worksheet->trouble) &&
            link_set_key(&copy, message_text(map, "join_code"), &worksheet->trouble))
            worksheet->copy = copy;
        json_decref(map);
        return;
    }
    take_sheet(worksheet, map);
    if (worksheet->asked == ASKED_ANSWER &&
        worksheet->sending == worksheet->typed[worksheet->sending_step]) {
        worksheet->unsent[worksheet->sending_step] = false;
        keep_unsent(worksheet);
    }
}

// They take turns, so that one that is refused holds up no other. 0 if there is none.
static int next_unsent(const Worksheet *worksheet) {
    for (int i = 0; i < MAX_LESSON_STEPS; i++) {
        int step = (worksheet->sending_step + i) % MAX_LESSON_STEPS + 1;
        if (worksheet->unsent[step])
            return step;
    }
    return 0;
}

// Takes the map.
static void put(Worksheet *worksheet, Network *network, const Link *link, Label path, json_t *map) {
    request_send(&worksheet->request, network, link, "PUT",
                 label("/r/%s/%s", link->room, path.text).text, map);
}

static void ask(Worksheet *worksheet, const Mirror *mirror, const Sender *sender,
                Network *network) {
    int step = worksheet_step(worksheet, mirror), unsent = next_unsent(worksheet);
    const json_t *sheet = worksheet->sheet;
    bool moved = step != step_in(sheet, "step") || worksheet->stuck != message_flag(sheet, "stuck");
    bool failed = worksheet->trouble.message[0];
    // After an answer has failed, the sheet may say why: it could be locked.
    bool writes = sheet && (moved || unsent || worksheet->wants_copy) &&
                  !(failed && worksheet->asked == ASKED_ANSWER);
    if (sender->now < worksheet->asked_at + (failed   ? RETRY_SECONDS
                                             : writes ? WRITE_SECONDS
                                                      : READ_SECONDS))
        return;
    Link link = mirror_room_link(mirror, &sender->link);
    worksheet->asked_at = sender->now;
    worksheet->asked = ASKED_SHEET;
    if (!writes) {
        request_start(&worksheet->request, network, &link, "GET",
                      label("/r/%s/answers", link.room).text, (Bytes){0});
    } else if (moved) {
        put(worksheet, network, &link, label("place"),
            json_pack("{si sb}", "step", step, "stuck", worksheet->stuck));
    } else if (unsent) {
        worksheet->asked = ASKED_ANSWER;
        worksheet->sending_step = unsent;
        json_decref(worksheet->sending);
        worksheet->sending = json_incref(worksheet->typed[unsent]);
        put(worksheet, network, &link, label("answers/%d", unsent),
            json_incref(worksheet->sending));
    } else {
        worksheet->asked = ASKED_COPY;
        worksheet->wants_copy = false;
        worksheet->asked_for_copy = true;
        request_post(&worksheet->request, network, &link, label("/r/%s/copy", link.room).text,
                     json_object());
    }
}

bool worksheet_poll(Worksheet *worksheet, const Mirror *mirror, const Sender *sender,
                    Network *network, const char *folder) {
    if (!worksheet_is_for(mirror))
        return false;
    if (!worksheet->path[0])
        load_unsent(worksheet, folder, mirror->member);
    json_t *map;
    RequestState state = request_poll_map(&worksheet->request, &map, &worksheet->trouble);
    if (state == REQUEST_DONE) {
        if (worksheet->asked != ASKED_SHEET || !next_unsent(worksheet))
            worksheet->trouble = (Error){0};
        take_answer(worksheet, &sender->link, map);
    }
    if (state == REQUEST_FAILED)
        keep_unsent(worksheet);
    if (state != REQUEST_WAITING)
        ask(worksheet, mirror, sender, network);
    return state >= REQUEST_DONE;
}
