// The routes that copy a room's world into groups, or for one student.
#include "data/groups.h"
#include "data/room_create.h"
#include "http/routes.h"
#include "lab/reseed.h"
#include "proto/command_form.h"
#include "proto/field.h"
#include "proto/lesson_plan.h"

enum {
    MAX_GROUPS = 40,
    MAX_COPIES = 120
}; // At once; and in all, before students can make no more.

typedef struct {
    Exchange *exchange;
    World world; // The room's own.
    bool vary_seed;
    int64_t member; // If it is their own copy, which is of the lesson's start.
    json_t *rooms;  // Those made so far.
} Grouping;

// The caller frees the world.
static bool world_for(const Grouping *grouping, int number, World *world, const char **luck,
                      Error *err) {
    *world = grouping->member ? (World){0} : world_copy(&grouping->world);
    *luck = "same";
    if (!grouping->vary_seed && !grouping->member)
        return true;
    Exchange *exchange = grouping->exchange;
    Folder *folder = &exchange->server->folder;
    FileHold hold;
    if (!folder_hold_room(folder, ROOMS_OPEN, exchange->name, &hold, err))
        return false;
    uint64_t offset = grouping->vary_seed ? (uint64_t)number : 0;
    bool afresh, ok = grouping->member
                          ? reseed_start(hold.path, offset, world, &afresh, err)
                          : reseed(hold.path, exchange->state.moment,
                                   reseed_add(world->seed, offset), world, &afresh, err);
    folder_release(folder, &hold);
    if (ok && grouping->vary_seed)
        *luck = afresh ? "different" : "shared_start";
    return ok;
}

// It is linked before it exists, so that it is never a plain room.
static bool make_group(Grouping *grouping, const char *name, int number, Error *err) {
    Exchange *exchange = grouping->exchange;
    Server *server = exchange->server;
    Cue pause = {0, command_new(CMD_PAUSE)};
    World world;
    const char *luck;
    bool made = world_for(grouping, number, &world, &luck, err);
    world.tick = 0;
    made = made && groups_link(&server->keys, name, exchange->name, luck, grouping->member, err) &&
           room_create_from_world(&server->folder, name, &world, &pause, 1, &exchange->state.config,
                                  err);
    if (made)
        json_array_append_new(grouping->rooms, routes_describe_room(server, name));
    world_free(&world);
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
