#include "core/inspector.h"

#include <inttypes.h>
#include <string.h>

#include "core/geometry.h"
#include "core/translation.h"

#define PLAYING_SECONDS 0.25 // Between questions.
#define STEERING_SECONDS 1.0 // A whole class may be asking, and only for energy and hunger.
#define RETRY_SECONDS 2.0
#define GREATEST 1e9

void inspector_free(Inspector *inspector) {
    json_decref(inspector->answer);
    request_free(&inspector->request);
    *inspector = (Inspector){0};
}

// How long to leave after the last question. INFINITY if there is nothing to ask.
static double patience(const Inspector *inspector, uint32_t id, const Mirror *mirror) {
    Moment moment = mirror_moment(mirror), old = inspector->moment;
    bool paused = mirror->playhead.paused;
    if (!id)
        return INFINITY;
    if (id != inspector->id || paused != inspector->paused)
        return 0;
    // In the present, one that has gone can come back only through an edit or a move in time.
    bool gone = inspector->trouble.code == ERROR_NOT_FOUND && !mirror->playhead.past;
    if (moment.branch != old.branch || moment.seq != old.seq || (moment.tick != old.tick && !gone))
        return paused ? 0 : mirror_player(mirror).animal == id ? STEERING_SECONDS : PLAYING_SECONDS;
    bool passing = inspector->trouble.message[0] && inspector->trouble.code != ERROR_NOT_FOUND;
    return passing ? RETRY_SECONDS : INFINITY;
}

Label inspector_next_route(Inspector *inspector, uint32_t id, const Mirror *mirror,
                           const Sender *sender) {
    if (sender->now - inspector->asked_at < patience(inspector, id, mirror))
        return (Label){""};
    if (id != inspector->id) {
        inspector->trouble = (Error){0};
        inspector->acted = 0;
    }
    Moment moment = inspector->moment = mirror_moment(mirror);
    inspector->id = id;
    inspector->paused = mirror->playhead.paused;
    inspector->asked_at = sender->now;
    Label route = label("/r/%s/animals/%u", sender->link.room, inspector->id);
    // The room's own world is at hand, while any other moment has to be worked out again.
    if (!mirror->playhead.review)
        return route;
    return label("%s?branch=%" PRId64 "&tick=%" PRId64 "&seq=%" PRId64, route.text, moment.branch,
                 moment.tick, moment.seq);
}

static float number(const json_t *map, const char *name) {
    return (float)message_number(map, name, -GREATEST, GREATEST);
}

static uint32_t identity(const json_t *value) {
    return (uint32_t)CLAMP(json_number_value(value), 0, UINT32_MAX);
}

static float component(const json_t *vector, size_t axis, double most) {
    return (float)CLAMP(json_number_value(json_array_get(vector, axis)), -most, most);
}

static float size_of(const json_t *vector, double most) {
    return length_of(length_of(component(vector, 0, most), component(vector, 1, most)),
                     component(vector, 2, most));
}

static Word word_of(const json_t *row) {
    return (Word){message_text(row, "name"), message_text(row, "label"), message_text(row, "help")};
}

static void read_neighbours(const json_t *kinds, Inspection *out) {
    out->kind_count = (int)MIN(json_array_size(kinds), MAX_NEIGHBOUR_KINDS);
    for (int kind = 0; kind < out->kind_count; kind++) {
        const json_t *row = json_array_get(kinds, kind), *ids = json_object_get(row, "ids");
        Neighbours *it = &out->neighbours[kind];
        it->word = word_of(row);
        it->count = (int)message_number(row, "count", 0, MAX_ANIMALS);
        it->range = (float)message_number(row, "range", 0, MAX_WORLD_SIZE);
        it->listed = (int)MIN(json_array_size(ids), MAX_NEIGHBOUR_IDS);
        for (int i = 0; i < it->listed; i++)
            it->ids[i] = identity(json_array_get(ids, i));
    }
}

static void read_rule_uses(const json_t *rules, unsigned *acted, Inspection *out) {
    for (size_t i = 0; i < MIN(json_array_size(rules), MAX_RULES); i++) {
        const json_t *row = json_array_get(rules, i), *used = json_object_get(row, "used");
        RuleUse rule_use = {word_of(row),
                            {component(used, 0, 1), component(used, 1, 1)},
                            fminf(size_of(json_object_get(row, "asked"), 1), 1),
                            fminf(size_of(used, 1), 1),
                            (int)message_number(row, "priority", 0, MAX_RULES)};
        *acted |= (unsigned)(rule_use.asked_size > 0) << i;
        if (!(*acted >> i & 1))
            continue;
        int place = out->rule_use_count++;
        for (; place > 0 && out->rule_uses[place - 1].priority > rule_use.priority; place--)
            out->rule_uses[place] = out->rule_uses[place - 1];
        out->rule_uses[place] = rule_use;
    }
}

static Smelling read_smell(const json_t *given, const json_t *animal) {
    Smelling smell = {given, strcmp(message_text(given, "follows"), "home") == 0,
                      number(animal, "carrying") > 0, .sees = message_text(given, "sees")};
    for (size_t i = 0; i < PROBES; i++) {
        const json_t *probe = json_array_get(json_object_get(given, "probes"), i);
        smell.probes[i] =
            (Point){(float)message_number(probe, "x", -MAX_WORLD_SIZE, 2 * MAX_WORLD_SIZE),
                    (float)message_number(probe, "y", -MAX_WORLD_SIZE, 2 * MAX_WORLD_SIZE)};
        smell.strengths[i] = (float)message_number(probe, "strength", 0, 1);
    }
    return smell;
}

static void read_genes(const json_t *rows, Inspection *out) {
    out->gene_count = (int)MIN(json_array_size(rows), GENE_COUNT);
    for (int i = 0; i < out->gene_count; i++) {
        const json_t *row = json_array_get(rows, i);
        out->genes[i] = (GeneValues){message_text(row, "label"), message_text(row, "unit"),
                                     number(row, "own"), number(row, "herd"), number(row, "all")};
    }
}

static bool read_inspection(const json_t *answer, const Tables *tables, unsigned *acted,
                            Inspection *out) {
    const json_t *animal = json_object_get(answer, "animal"),
                 *view = json_object_get(answer, "view"),
                 *ground = json_object_get(answer, "ground");
    int species = tables_find_species(tables, message_text(animal, "species"));
    if (species < 0)
        return false;
    *out = (Inspection){
        .id = identity(json_object_get(animal, "id")),
        .herd = identity(json_object_get(animal, "herd")),
        .target = identity(json_object_get(answer, "target")),
        .species = species,
        .exact = message_flag(answer, "exact"),
        .informed = message_flag(animal, "informed"),
        .tick = message_tick(answer, "tick"),
        .at = {(float)message_number(animal, "x", 0, MAX_WORLD_SIZE),
               (float)message_number(animal, "y", 0, MAX_WORLD_SIZE)},
        .velocity = {number(animal, "vx"), number(animal, "vy")},
        .speed =
            length_of(length_of(number(animal, "vx"), number(animal, "vy")), number(animal, "vz")),
        .altitude = number(animal, "z"),
        .hunger = number(animal, "hunger"),
        .energy = number(animal, "energy"),
        .heading = atan2f(number(animal, "heading_y"), number(animal, "heading_x")),
        .view_angle = (float)message_number(view, "angle", 0, 180),
        .view_range = (float)message_number(view, "range", 0, MAX_WORLD_SIZE),
        .biome = vocabulary_find(&biome_words, message_text(ground, "biome")),
        .height = number(ground, "height"),
        .slope = size_of(json_object_get(ground, "slope"), GREATEST),
        .smell = read_smell(json_object_get(answer, "smell"), animal),
        .parent = identity(json_object_get(animal, "parent")),
        .generation = identity(json_object_get(animal, "generation")),
        .has_infected = identity(json_object_get(animal, "has_infected")),
    };
    read_genes(json_object_get(answer, "genes"), out);
    read_neighbours(json_object_get(answer, "neighbours"), out);
    read_rule_uses(json_object_get(answer, "rules"), acted, out);
    return out->id;
}

void inspector_take(Inspector *inspector, const Tables *tables, json_t *answer) {
    json_decref(inspector->answer);
    inspector->answer = json_incref(answer);
    inspector->trouble = (Error){0};
    if (read_inspection(answer, tables, &inspector->acted, &inspector->inspection) &&
        inspector->inspection.id == inspector->id)
        return;
    inspector->inspection.id = 0;
    request_fail_as_malformed(&inspector->trouble);
}

bool inspector_poll(Inspector *inspector, uint32_t id, const Mirror *mirror, const Sender *sender,
                    Network *network) {
    Request *request = &inspector->request;
    RequestState state = request_poll(request, &inspector->trouble);
    if (state == REQUEST_DONE) {
        json_t *answer = translate_prose(request_json(request));
        inspector_take(inspector, &mirror->tables, answer);
        json_decref(answer);
    } else if (state == REQUEST_FAILED) {
        inspector->inspection.id = 0;
    }
    if (state != REQUEST_WAITING && sender_is_online(sender)) {
        Label route = inspector_next_route(inspector, id, mirror, sender);
        Link link = mirror_room_link(mirror, &sender->link);
        if (route.text[0])
            request_start(request, network, &link, "GET", route.text, (Bytes){0});
    }
    return state >= REQUEST_DONE;
}
