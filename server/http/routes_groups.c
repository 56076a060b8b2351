// The route that copies a room's world into groups.
#include "data/groups.h"
#include "data/room_create.h"
#include "http/routes.h"
#include "lab/reseed.h"
#include "proto/command_form.h"
#include "proto/field.h"

enum { MAX_GROUPS = 20 }; // At once.

typedef struct {
    Exchange *exchange;
    World world; // The room's own.
    bool vary_seed;
    json_t *rooms; // Those made so far.
} Grouping;

// The caller frees the world.
static bool world_for(const Grouping *grouping, int number, World *world, const char **luck,
                      Error *err) {
    *world = world_copy(&grouping->world);
    *luck = "same";
    if (!grouping->vary_seed)
        return true;
    Exchange *exchange = grouping->exchange;
    Folder *folder = &exchange->server->folder;
    FileHold hold;
    if (!folder_hold_room(folder, ROOMS_OPEN, exchange->name, &hold, err))
        return false;
    uint64_t seed = (world->seed + (uint64_t)number) % (uint64_t)MAX_WHOLE;
    bool afresh, ok = reseed(hold.path, exchange->state.moment, seed, world, &afresh, err);
    folder_release(folder, &hold);
    *luck = ok && afresh ? "different" : "shared_start";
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
    made = made && groups_link(&server->keys, name, exchange->name, luck, err) &&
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
    for (int number = 1; (int64_t)json_array_size(grouping->rooms) < count; number++) {
        char name[MAX_SLUG_LENGTH + 1];
        snprintf(name, sizeof name, "%.*s-%d", MAX_SLUG_LENGTH - 5, exchange->name, number);
        if (!(folder_check_name(&server->folder, name, err) &&
              make_group(grouping, name, number, err)) &&
            err->code != ERROR_CONFLICT)
            return false;
    }
    return true;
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
