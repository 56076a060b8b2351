#include "room/rounds.h"

#include <stdio.h>

#include "proto/command_form.h"
#include "proto/game_plan.h"
#include "proto/pack.h"

enum { ROUNDS_SHOWN = 8 };

static int64_t branch_of(const Room *room) {
    return timeline_playhead(room->timeline).at.branch;
}

bool rounds_current(const Room *room, RoundRow *out, Error *err) {
    const json_t *plan = game_plan_of(room);
    if (!plan)
        return FAIL(err, ERROR_NOT_FOUND, "This room's lesson has no game.");
    if (!rows_find_round(timeline_store(room->timeline), branch_of(room), out, err))
        return false;
    if (out->branch != branch_of(room))
        *out = (RoundRow){branch_of(room), MAX(out->number, 1), MAX(out->setup, 1), out->start,
                          out->dealt};
    // So what is changed while the class waits is there in every later round.
    if (!rounds_has_begun(room, out) &&
        !json_array_size(game_plan_find(plan, "setups", out->setup, "commands")))
        out->start = serve_standing(room).seq;
    return true;
}

bool rounds_put(Room *room, const RoundRow *round, Error *err) {
    const json_t *plan = game_plan_of(room);
    Store *store = timeline_store(room->timeline);
    Command naming = command_new(CMD_NAME_BRANCH);
    naming.branch = round->branch;
    bool has_choice = game_plan_count(plan, "setups") > 1;
    snprintf(naming.name, sizeof naming.name, "Round %d%s%s", round->number % 10000,
             has_choice ? ": " : "",
             has_choice ? json_string_value(game_plan_find(plan, "setups", round->setup, "name"))
                        : "");
    RoundRow stored;
    return rows_find_round(store, round->branch, &stored, err) &&
           rows_put_round(store, round, err) &&
           (stored.branch == round->branch || serve_for(room, NO_MEMBER, &naming, err));
}

int64_t rounds_last_tick(const Room *room) {
    return (int64_t)game_plan_number(game_plan_of(room), "seconds") * TICKS_PER_SECOND;
}

bool rounds_has_begun(const Room *room, const RoundRow *round) {
    return round->dealt || timeline_world(room->timeline)->tick > 0;
}

bool rounds_is_over(const Room *room, const RoundRow *round) {
    return round->ticks > 0 || timeline_world(room->timeline)->tick >= rounds_last_tick(room);
}

static void list_round(void *list, const RoundRow *row) {
    json_t *map = unpack_message(row->scores, NULL, &(Error){0});
    if (!map)
        return;
    json_object_update_new(map, json_pack("{sI si si sI}", "branch", (json_int_t)row->branch,
                                          "number", row->number, "setup", row->setup, "ticks",
                                          (json_int_t)row->ticks));
    size_t place = 0;
    while (json_integer_value(json_object_get(json_array_get(list, place), "branch")) > row->branch)
        place++;
    json_array_insert_new(list, place, map);
}

json_t *rounds_finished(const Room *room, Error *err) {
    json_t *list = json_array();
    if (rows_each_round(timeline_store(room->timeline), branch_of(room), ROUNDS_SHOWN, list_round,
                        list, err))
        return list;
    json_decref(list);
    return NULL;
}
