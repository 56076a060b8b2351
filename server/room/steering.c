// What a room does for those who steer: it says what their animal senses, and lets go for those
// who may no longer steer.
#include "common/memory.h"
#include "common/senses.h"
#include "proto/command_form.h"
#include "room/room_internal.h"
#include "sim/players.h"

enum { MAX_SENSED = 500 };

typedef struct {
    float square; // Of its distance.
    int index;
} Sensed;

static int nearest_first(const void *left, const void *right) {
    const Sensed *a = left, *b = right;
    return a->square != b->square ? (a->square > b->square) - (a->square < b->square)
                                  : a->index - b->index;
}

// Across the seam of a world that wraps, its place is as it seems from `eye`.
static json_t *describe_animal(const World *world, int i, Point eye) {
    const Animals *animals = &world->animals;
    Point offset = space_offset(space_of(world), eye, animals_place(animals, i));
    return json_pack("{sI ss sf sf sf sf}", "id", (json_int_t)animals->id[i], "species",
                     world_species(world, animals->species[i])->name, "x", eye.x + offset.x, "y",
                     eye.y + offset.y, "vx", animals->vx[i], "vy", animals->vy[i]);
}

static json_t *describe_sensed(const World *world, int own) {
    const Animals *animals = &world->animals;
    Point eye = animals_place(animals, own),
          heading = {animals->heading_x[own], animals->heading_y[own]};
    Senses senses = world_senses(world, own);
    Sensed *sensed = NEW(Sensed, animals->count);
    size_t count = 0;
    for (int i = 0; i < animals->count; i++) {
        Point offset = space_offset(space_of(world), eye, animals_place(animals, i));
        if (i != own &&
            senses_reach(&world->settings, senses, heading, animals->species[i], offset))
            sensed[count++] = (Sensed){squared(offset.x) + squared(offset.y), i};
    }
    qsort(sensed, count, sizeof *sensed, nearest_first);
    json_t *list = json_array();
    for (size_t i = 0; i < MIN(count, MAX_SENSED); i++)
        json_array_append_new(list, describe_animal(world, sensed[i].index, eye));
    free(sensed);
    return list;
}

Blob *steering_look(Room *room, json_t *id, int64_t member, Error *err) {
    const World *world = timeline_world(room->timeline);
    int own = players_find_animal(world, member, err);
    if (own < 0)
        return NULL;
    json_t *animal = describe_animal(world, own, animals_place(&world->animals, own));
    json_object_update_new(animal, json_pack("{sf sf}", "energy", world->animals.energy[own],
                                             "hunger", world->animals.hunger[own]));
    Receipt standing = serve_standing(room);
    return message_ack_with(id, &standing,
                            json_pack("{so so si}", "animal", animal, "sees",
                                      describe_sensed(world, own), "team",
                                      features_find_player(&world->features, member)->team));
}

// A player whom the room does not know is its scenario's.
bool steering_allows(const Room *room, int64_t member) {
    const Person *person = people_find(&room->people, member);
    return !person || (person->peers > 0 &&
                       (person_role(person) != ROLE_STUDENT ||
                        (!person->standing.muted && room->config.policy.allows[ACTION_STEERING])));
}

void steering_work(Room *room) {
    Command release = command_new(CMD_RELEASE);
    Error err;
    if (!room->players_unchecked || !room->timeline || timeline_playhead(room->timeline).past ||
        !storage_allows(room, &release, &err))
        return;
    room->players_unchecked = false;
    Features features = features_share(&timeline_world(room->timeline)->features);
    bool ok = true;
    for (int i = 0; ok && i < features_count(&features, FEATURE_PLAYERS); i++) {
        const Player *player = features_player(&features, i);
        ok = !player->animal || steering_allows(room, player->member) ||
             serve_for(room, player->member, &release, &err);
    }
    features_free(&features);
    if (!ok)
        storage_fault(room, &err);
}
