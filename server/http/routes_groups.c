// The routes that copy a room's world into groups, or for one student.
#include "data/groups.h"
#include "data/room_create.h"
#include "http/routes.h"
#include "lab/room_scenario.h"
#include "proto/field.h"
#include "proto/lesson_plan.h"

enum {
    MAX_GROUPS = 40,  // At once.
    MAX_COPIES = 120, // In all, before students can make no more.

    // A group keeps the edits of tick 0 as commands, so that its experiments can place the animals
    // afresh. But each has to be recorded, which for more than these would take too long.
    MAX_KEPT_EDITS = 500,
};

typedef struct {
    Exchange *exchange;
    World world; // The room's own.
    bool vary_seed;
    int64_t member; // If it is their own copy, which is of the lesson's start.
    json_t *rooms;  // Those made so far.
} Grouping;

// The caller frees the scenario, also after a failure.
static bool scenario_for(const Grouping *grouping, int number, Scenario *scenario, Error *err) {
    Exchange *exchange = grouping->exchange;
    Folder *folder = &exchange->server->folder;
    StartingPoint point = {exchange->state.moment, &grouping->world,
                           grouping->vary_seed ? (uint64_t)number : 0, !grouping->vary_seed};
    if (grouping->member || exchange->state.game_start.tick != ABSENT)
        point = (StartingPoint){exchange->state.game_start, NULL, point.seed_offset};
    FileHold hold;
    if (!folder_hold_room(folder, ROOMS_OPEN, exchange->name, &hold, err))
        return false;
    bool ok = room_scenario(hold.path, point, scenario, err);
    folder_release(folder, &hold);
    return ok;
}

// It is linked before it exists, so that it is never a plain room.
static bool make_group(Grouping *grouping, const char *name, int number, Error *err) {
    Exchange *exchange = grouping->exchange;
    Server *server = exchange->server;
    Scenario start = {0};
    bool made = scenario_for(grouping, number, &start, err);
    if (made) {
        const char *luck = !grouping->vary_seed             ? "same"
                           : scenario_starts_afresh(&start) ? "different"
                                                            : "shared_start";
        scenario_fold_edits(&start, MAX_KEPT_EDITS);
        scenario_reset_clock(&start);
        made = groups_link(&server->keys, name, exchange->name, luck, grouping->member, err) &&
               room_create_from_world(&server->folder, name, start.world, start.cues,
                                      start.cue_count, &exchange->state.config, err);
    }
    if (made)
        json_array_append_new(grouping->rooms, routes_describe_room(server, name));
    scenario_free(&start);
    return made;
}

static bool make_groups(Grouping *grouping, int64_t count, Error *err) {
    Exchange *exchange = grouping->exchange;
    Server *server = exchange->server;
    Policy *policy = &exchange->state.config.policy;
    policy->locked = false; // Everyone is new to it.
    policy->display = false;
    bool ok = true;
    pthread_mutex_lock(&server->folder.grouping); // Or two could link one name, each as its own.
    for (int number = 1; ok && (int64_t)json_array_size(grouping->rooms) < count; number++) {
        char name[MAX_SLUG_LENGTH + 1], copy[MAX_SLUG_LENGTH + 1];
        snprintf(name, sizeof name, "%.*s-%d", MAX_SLUG_LENGTH - 5, exchange->name, number);
        if (grouping->member && groups_find_copy(&server->keys, &server->folder, exchange->name,
                                                 grouping->member, copy))
            json_array_append_new(grouping->rooms, routes_describe_room(server, copy));
        else if (folder_check_name(&server->folder, name, err))
            ok = make_group(grouping, name, number, err);
        else
            ok = err->code == ERROR_CONFLICT;
    }
    pthread_mutex_unlock(&server->folder.grouping);
    return ok;
}

static bool read_request(Grouping *grouping, int64_t *count, Error *err) {
    const json_t *body = routes_read_body(grouping->exchange, err);
    const json_t *vary = field_find(body, "vary_seed");
    grouping->vary_seed = json_is_true(vary);
    return body && field_integer(field_find(body, "count"), "count", 1, MAX_GROUPS, count, err) &&
           (!vary || field_is_flag(vary, "vary_seed", err));
}

bool routes_make_groups(Exchange *exchange, Error *err) {
    Grouping grouping = {exchange};
    if (!routes_take_world(exchange, &grouping.world, err))
        return false;
    grouping.rooms = json_array();
    int64_t count;
    bool made = read_request(&grouping, &count, err) && make_groups(&grouping, count, err);
    if (made)
        exchange_give_json(exchange, 201, json_pack("{sO}", "rooms", grouping.rooms));
    else if (json_array_size(grouping.rooms) > 0)
        error_prefix(err, "Only %zu were made", json_array_size(grouping.rooms));
    json_decref(grouping.rooms);
    world_free(&grouping.world);
    return made;
}

static bool check_copies(const Exchange *exchange, Error *err) {
    Server *server = exchange->server;
    json_t *groups = groups_of(&server->keys, &server->folder, exchange->name);
    size_t count = json_array_size(groups);
    json_decref(groups);
    return count < MAX_COPIES ||
           groups_find_copy(&server->keys, &server->folder, exchange->name, exchange->member,
                            (char[MAX_SLUG_LENGTH + 1]){0}) ||
           FAIL(err, ERROR_FULL,
                "This lesson has %d copies already. Ask the teacher to delete some.", MAX_COPIES);
}

bool routes_make_copy(Exchange *exchange, Error *err) {
    if (!routes_check_answered(exchange, err) || !check_copies(exchange, err))
        return false;
    RoomConfig *config = &exchange->state.config;
    config->policy.frozen = false;
    lesson_allow_steps(config->lesson, &config->policy);
    Grouping grouping = {exchange, .vary_seed = exchange->state.worksheet.copies != COPIES_SAME,
                         .member = exchange->member, .rooms = json_array()};
    bool made = make_groups(&grouping, 1, err);
    if (made)
        exchange_give_json(exchange, 200, json_incref(json_array_get(grouping.rooms, 0)));
    json_decref(grouping.rooms);
    return made;
}
