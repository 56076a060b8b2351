#include "core/tour.h"

#include "common/embedded.h"
#include "core/session.h"

extern const Embedded tour_files[];

Tour tour_new(void) {
    Bytes text = embedded_find(tour_files, "tour.json");
    return (Tour){json_loadb((const char *)text.data, text.size, 0, NULL), TOUR_OFFERED};
}

void tour_free(Tour *tour) {
    json_decref(tour->hints);
}

static bool suits(const Session *session, const json_t *hint) {
    return (session_holds_key(session) || !message_flag(hint, "teacher")) &&
           rules_grant_named(session, json_object_get(hint, "needs"));
}

// The first from this place on that suits, or else TOUR_OVER.
static int next_suitable(const Session *session, int place) {
    for (const json_t *hint; (hint = json_array_get(session->tour.hints, place)); place++)
        if (suits(session, hint))
            return place;
    return TOUR_OVER;
}

static const json_t *in_hand(const Session *session) {
    return json_array_get(session->tour.hints, next_suitable(session, session->tour.place));
}

Hint tour_hint(const Session *session) {
    const Tour *tour = &session->tour;
    const json_t *current = in_hand(session), *goals = json_object_get(current, "goals"), *each;
    if (!current)
        return (Hint){0};
    Hint hint = {message_text(current, "title"), message_text(current, "text"),
                 .has_goals = json_array_size(goals) > 0,
                 .tried = tour->goals == goals && tour->met + 1 == 1U << json_array_size(goals)};
    size_t index;
    json_array_foreach (tour->hints, index, each) {
        hint.count += suits(session, each);
        if (each == current)
            hint.number = hint.count;
    }
    return hint;
}

void tour_go_to(Tour *tour, int place) {
    *tour = (Tour){tour->hints, place};
}

void tour_next(Session *session) {
    int place = session->tour.place;
    int after = place == TOUR_OFFERED ? 0 : next_suitable(session, place) + 1;
    tour_go_to(&session->tour, next_suitable(session, after));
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
void tour_notice(Session *session, const char *action, const json_t *map) {
    Tour *tour = &session->tour;
    const json_t *goals = json_object_get(in_hand(session), "goals");
    for (size_t i = 0; i < json_array_size(goals); i++) {
        unsigned met = tour->goals == goals ? tour->met : 0;
        if (!(met >> i & 1) && meets(json_array_get(goals, i), action, map)) {
            tour->goals = goals;
            tour->met = met | 1U << i;
            return;
        }
    }
}
