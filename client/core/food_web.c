#include "core/food_web.h"

#include <inttypes.h>

#define GAP_SECONDS 0.5

enum {
    HIGHEST_LEVEL = 4, // Where those that eat each other in a circle end up.
    ROW_LENGTH = 11,
    LAG_TICKS = 3 * TICKS_PER_SECOND, // By which the measures may be behind the picture.
};

static void find_levels(const Tables *tables, int levels[MAX_SPECIES]) {
    for (int round = 0; round < HIGHEST_LEVEL; round++) {
        int below[MAX_SPECIES];
        memcpy(below, levels, sizeof below);
        for (const Species *it = tables->listed; it < tables->listed + tables->listed_count; it++)
            for (Species prey = 0; prey < MAX_SPECIES; prey++)
                if (prey != *it && tables_list(tables, prey) &&
                    species_relates(&tables->species[*it].info, RELATION_EATS, prey))
                    levels[*it] = MAX(levels[*it], below[prey] + 1);
    }
}

WebLayout food_web_lay_out(const Tables *tables) {
    WebLayout layout = {0};
    int levels[MAX_SPECIES] = {0};
    find_levels(tables, levels);
    for (int level = HIGHEST_LEVEL; level >= 0; level--) {
        Species members[MAX_SPECIES];
        int count = 0;
        for (int i = 0; i < tables->listed_count; i++)
            if (levels[tables->listed[i]] == level)
                members[count++] = tables->listed[i];
        int rows = divide_up(count, ROW_LENGTH);
        for (int i = 0; i < count; i++) {
            int row = i % rows, column = i / rows, length = divide_up(count - row, rows);
            layout.places[members[i]] =
                (Point){((float)column + 0.5F) / (float)length, (float)(layout.rows + row)};
        }
        layout.rows += rows;
    }
    layout.places[PLANTS] = (Point){0.5F, (float)layout.rows++};
    return layout;
}

bool food_web_relates(const SpeciesInfo *info, Relation relation, Species other) {
    return other == PLANTS ? relation == RELATION_EATS && species_is(info, TRAIT_GRAZES)
                           : species_relates(info, relation, other);
}

void totals_free(Totals *totals) {
    json_decref(totals->measures);
    request_free(&totals->request);
    *totals = (Totals){0};
}

static const json_t *last_of(const json_t *list) {
    return json_array_get(list, json_array_size(list) - 1);
}

bool totals_poll(Totals *totals, const Mirror *mirror, const Sender *sender, Network *network) {
    json_t *answer;
    RequestState state = request_poll_map(&totals->request, &answer, &(Error){0});
    if (state == REQUEST_DONE) {
        json_decref(totals->measures);
        totals->measures = answer;
        const json_t *last = last_of(json_object_get(answer, "ticks"));
        totals->whole = last && json_integer_value(last) == totals->asked.tick;
    }
    Moment now = mirror_moment(mirror);
    now.tick -= now.tick % TICKS_PER_SECOND;
    bool is_known = totals->whole && memcmp(&now, &totals->asked, sizeof now) == 0;
    if (state == REQUEST_WAITING || is_known || sender->now < totals->asked_at + GAP_SECONDS)
        return state == REQUEST_DONE;
    totals->asked = now;
    totals->asked_at = sender->now;
    totals->whole = false;
    Link link = mirror_room_link(mirror, &sender->link);
    Label route = label("/r/%s/measures?branch=%" PRId64 "&from=%" PRId64 "&to=%" PRId64, link.room,
                        now.branch, MAX(now.tick - LAG_TICKS, 0), now.tick);
    request_start(&totals->request, network, &link, "GET", route.text, (Bytes){0});
    return state == REQUEST_DONE;
}

double totals_value(const Totals *totals, const char *species, const char *measure) {
    const json_t *own = json_object_get(json_object_get(totals->measures, "series"), species);
    const json_t *value = last_of(json_object_get(own, measure));
    return json_is_number(value) ? CLAMP(json_number_value(value), 0, INT32_MAX) : NAN;
}

int totals_kills(const Totals *totals, const char *hunter, const char *prey) {
    size_t i;
    json_t *row;
    json_array_foreach (json_object_get(totals->measures, "kills"), i, row)
        if (strcmp(message_text(row, "hunter"), hunter) == 0 &&
            strcmp(message_text(row, "prey"), prey) == 0)
            return (int)message_number(row, "count", 0, INT32_MAX);
    return 0;
}
