#include "core/tour.h"

#include "core/rules.h"
#include "core/shared.h"
#include "core/translation.h"

Tour tour_new(const Mirror *mirror) {
    return (Tour){mirror, translate_prose(shared_load("tour.json")), TOUR_OFFERED};
}

void tour_free(Tour *tour) {
    json_decref(tour->hints);
}

static bool suits(const Tour *tour, const json_t *hint) {
    return (mirror_holds_key(tour->mirror) || !message_flag(hint, "teacher")) &&
           rules_grant_named(tour->mirror, json_object_get(hint, "needs"));
}

// The first from this place on that suits, or else TOUR_OVER.
static int next_suitable(const Tour *tour, int place) {
    for (const json_t *hint; (hint = json_array_get(tour->hints, place)); place++)
        if (suits(tour, hint))
            return place;
    return TOUR_OVER;
}

static const json_t *in_hand(const Tour *tour) {
    return json_array_get(tour->hints, next_suitable(tour, tour->place));
}

Hint tour_hint(const Tour *tour) {
    const json_t *current = in_hand(tour), *goals = json_object_get(current, "goals"), *each;
    if (!current)
        return (Hint){0};
    Hint hint = {message_text(current, "title"), message_text(current, "text"),
                 .has_goals = json_array_size(goals) > 0,
                 .tried = tour->goals == goals && tour->met + 1 == 1U << json_array_size(goals)};
    size_t index;
    json_array_foreach (tour->hints, index, each) {
        hint.count += suits(tour, each);
        if (each == current)
            hint.number = hint.count;
    }
    return hint;
}

void tour_go_to(Tour *tour, int place) {
    *tour = (Tour){tour->mirror, tour->hints, place};
}

void tour_next(Tour *tour) {
    int place = tour->place;
    int after = place == TOUR_OFFERED ? 0 : next_suitable(tour, place) + 1;
    tour_go_to(tour, next_suitable(tour, after));
}

static bool meets(json_t *goal, const char *action, const json_t *map) {
    const char *field;
    const json_t *value;
    json_object_foreach (goal, field, value) {
        if (strcmp(field, "cmd") == 0 ? strcmp(json_string_value(value), action) != 0
                                      : !json_equal(value, json_object_get(map, field)))
            return false;
    }
    return true;
}

// Each goal is met by an action of its own.
void tour_notice(Tour *tour, const char *action, const json_t *map) {
    const json_t *goals = json_object_get(in_hand(tour), "goals");
    for (size_t i = 0; i < json_array_size(goals); i++) {
        unsigned met = tour->goals == goals ? tour->met : 0;
        if (!(met >> i & 1) && meets(json_array_get(goals, i), action, map)) {
            tour->goals = goals;
            tour->met = met | 1U << i;
            return;
        }
    }
}
