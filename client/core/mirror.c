#include "core/mirror.h"

#include "core/translation.h"
#include "proto/field.h"
#include "proto/state.h"

void mirror_free(Mirror *mirror) {
    json_decref(mirror->welcome);
    json_decref(mirror->labels);
    ground_copy_free(&mirror->ground);
    lineage_free(&mirror->lineage);
    ownership_take(&mirror->ownership, NULL);
    classroom_free(&mirror->classroom);
    frame_decoder_free(mirror->decoder);
    *mirror = (Mirror){0};
}

static void list_species(Mirror *mirror, bool relabel) {
    tables_list_species(json_object_get(mirror->welcome, "tables"), &mirror_scene(mirror)->settings,
                        mirror->labels, relabel, &mirror->tables);
}

static bool take_welcome(Mirror *mirror, json_t *welcome, Error *err) {
    int64_t size;
    if (!field_integer(json_object_get(welcome, "size"), "size", MIN_WORLD_SIZE, MAX_WORLD_SIZE,
                       &size, err))
        return false;
    json_decref(mirror->welcome);
    mirror->welcome = json_incref(welcome);
    translate_prose(json_object_get(welcome, "tables"));
    translate_lesson(json_object_get(welcome, "lesson"));
    ownership_take(&mirror->ownership, NULL);
    mirror->member = message_whole(welcome, "member");
    int role = vocabulary_find(&role_words, message_text(welcome, "role"));
    mirror->role = role < 0 ? ROLE_OBSERVER : (Role)role;
    const json_t *limits = json_object_get(welcome, "limits");
    mirror->spawn_limit = (int)message_number(limits, "spawn", 1, MAX_ANIMALS);
    mirror->brush_limit = (int)message_number(limits, "brush", 0, MAX_BRUSH_SIZE);
    tables_read(json_object_get(welcome, "tables"), &mirror->tables);

    // After a reconnection the old world is the best guess, until the new has come.
    float relief = (float)message_number(welcome, "relief", 0, MAX_RELIEF);
    bool resized = size != mirror->ground.ground.size;
    if (resized || relief != mirror->ground.ground.relief)
        ground_copy_reset(&mirror->ground, (int)size, relief);
    if (resized) {
        frame_decoder_free(mirror->decoder);
        mirror->decoder = frame_decoder_new((int)size);
    } else if (mirror->framed) {
        list_species(mirror, true);
    }
    mirror->ground_whole = mirror->framed = false;
    return true;
}

static void take_labels(Mirror *mirror, const json_t *map) {
    json_decref(mirror->labels);
    mirror->labels = json_incref(json_object_get(map, "labels"));
    if (mirror->framed)
        list_species(mirror, true);
}

static bool take_frame(Mirror *mirror, const Message *message, Error *err) {
    const json_t *map = message->map;
    if (!frame_decode(mirror->decoder, message->data, message_flag(map, "key"), err))
        return false;
    list_species(mirror, !mirror->framed);
    mirror->framed = true;
    memcpy(mirror->populations, mirror_overview(mirror)->population, sizeof mirror->populations);
    mirror->playhead = (Playhead){
        .branch = message_whole(map, "branch"),
        .tick = message_tick(map, "tick"),
        .seq = message_whole(map, "seq"),
        .head = message_tick(map, "head"),
        .epoch = message_whole(map, "epoch"),
        .speed = (int)message_number(map, "speed", -4, 4),
        .pace = json_object_get(map, "pace") ? (float)message_number(map, "pace", 0, 1) : 1,
        .paused = message_flag(map, "paused"),
        .key = message_flag(map, "key"),
        .past = message_flag(map, "past"),
        .review = message_flag(map, "review"),
    };
    Branch *branch = lineage_branch(&mirror->lineage, mirror->playhead.branch);
    if (branch)
        branch->head = mirror->playhead.head;
    return true;
}

static News sort_message(Mirror *mirror, const Message *message, Error *err) {
    if (message_is(message->map, "welcome"))
        return take_welcome(mirror, message->map, err) ? NEWS_WELCOME : NEWS_MALFORMED;
    if (!mirror->welcome)
        return NEWS_NONE;
    if (message_is(message->map, "frame"))
        return take_frame(mirror, message, err) ? NEWS_FRAME : NEWS_MALFORMED;
    if (message_is(message->map, "ground")) {
        bool sound = ground_copy_take(&mirror->ground, message->data, err);
        mirror->ground_whole = sound && message_whole(message->map, "left") == 0;
        return sound ? NEWS_GROUND : NEWS_MALFORMED;
    }
    if (message_is(message->map, "mine"))
        ownership_take(&mirror->ownership, message->map);
    if (message_is(message->map, "labels"))
        take_labels(mirror, message->map);
    if (message_is(message->map, "timeline")) {
        message_make_whole(message->map, mirror->lineage.message);
        lineage_read(&mirror->lineage, message->map);
        return NEWS_LINEAGE;
    }
    return NEWS_NONE;
}

News mirror_take(Mirror *mirror, const Message *message, Error *err) {
    News news = sort_message(mirror, message, err);
    if (news == NEWS_MALFORMED)
        error_prefix(err, "Cannot follow the server");
    return news;
}

bool mirror_has_all(Mirror *mirror) {
    return mirror_overview(mirror)->exact == regions_all(mirror->ground.ground.size);
}

bool mirror_has_all_at(Mirror *mirror, Point at) {
    int size = mirror->ground.ground.size;
    AnimalState there = {.at = {scene_quantise(at.x, size), scene_quantise(at.y, size)}};
    return regions_have(mirror_overview(mirror)->exact, region_of(&there, regions_per_side(size)));
}

void mirror_write_state(Mirror *mirror, Buffer *out) {
    const Playhead *at = &mirror->playhead;
    state_write_scene((StatePlace){at->tick, at->head, at->branch, at->paused, mirror->labels},
                      mirror->ground.ground.size, mirror_scene(mirror), mirror->ground.biome_counts,
                      out);
}

Link mirror_room_link(const Mirror *mirror, const Link *link) {
    Link keyed = *link;
    const char *token = message_text(mirror->welcome, "token");
    return token[0] && link_set_key(&keyed, token, &(Error){0}) ? keyed : *link;
}

int mirror_population(const Mirror *mirror) {
    int count = 0;
    for (Species species = 0; species < MAX_SPECIES; species++)
        count += mirror->populations[species];
    return count;
}

bool mirror_has_waypoint(Mirror *mirror, Species species, bool mine) {
    const Scene *scene = mirror_scene(mirror);
    return mine ? features_find_waypoint(&scene->features, mirror->member,
                                         mirror->tables.species[species].info.name) != NULL
                : scene->settings.waypoints[species].placed;
}

bool mirror_has_any_waypoint(Mirror *mirror) {
    const Scene *scene = mirror_scene(mirror);
    bool any = scene->features.lists[FEATURE_WAYPOINTS];
    for (Species species = 0; species < scene->settings.species_count; species++)
        any |= scene->settings.waypoints[species].placed;
    return any;
}

Moment mirror_start(const Mirror *mirror) {
    const Branch *branch = lineage_branch(&mirror->lineage, mirror->playhead.branch);
    return (Moment){mirror->playhead.branch, branch ? branch->first : 0,
                    branch ? branch->start_seq : 0};
}

Moment mirror_moment(const Mirror *mirror) {
    const Playhead *at = &mirror->playhead;
    return (Moment){at->branch, at->tick, at->seq};
}
