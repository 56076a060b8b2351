#include "sim/players.h"

#include <inttypes.h>

enum { AIM_PARTS = 8 }; // Aims are in eighths of a pixel, which keeps the log small.

static Player player_of(const World *world, const Command *edit) {
    const Player *player = features_find_player(&world->features, command_owner(edit));
    return player ? *player : (Player){.member = command_owner(edit)};
}

bool players_check_sender(const Command *edit, Error *err) {
    return command_owner(edit) ||
           FAIL(err, ERROR_INVALID, "That is a member's command, so here it needs an \"owner\".");
}

static bool has_place(const World *world, int64_t member) {
    return features_count(&world->features, FEATURE_PLAYERS) < MAX_PLAYERS ||
           features_find_player(&world->features, member);
}

// The earliest member who has no animal, or NULL.
static const Player *first_idle(const World *world) {
    for (int i = 0; i < features_count(&world->features, FEATURE_PLAYERS); i++)
        if (!features_player(&world->features, i)->animal)
            return features_player(&world->features, i);
    return NULL;
}

bool players_check_place(const World *world, const Command *edit, Error *err) {
    return players_check_sender(edit, err) &&
           (has_place(world, command_owner(edit)) || first_idle(world) ||
            FAIL(err, ERROR_FULL, "A world has at most %d players.", MAX_PLAYERS));
}

// A room that is used for years meets more members than a world has places for.
static void admit(World *world, Player player) {
    if (!has_place(world, player.member))
        world_forget_player(world, *first_idle(world));
    world_put_player(world, player);
}

void players_enter(World *world, const Command *edit) {
    Player player = player_of(world, edit);
    player.team = edit->team == ABSENT ? player.team : (uint16_t)edit->team;
    player.entry = edit->count == ABSENT ? MAX(player.entry, 1) : (uint16_t)edit->count;
    admit(world, player);
}

uint32_t players_animal_named(const World *world, const Command *edit, int64_t member) {
    if (edit->animal_id != ABSENT)
        return (uint32_t)edit->animal_id;
    const Animals *animals = &world->animals;
    Species species = settings_find_species(&world->settings, edit->species);
    uint32_t wild = 0;
    for (int i = animals->count; i-- > 0;) {
        if (animals->species[i] == species && animals->owner[i] == member)
            return animals->id[i];
        if (animals->species[i] == species && !animals->owner[i] && !wild &&
            !features_find_steerer(&world->features, animals->id[i]))
            wild = animals->id[i];
    }
    return wild;
}

bool players_check_take(const World *world, const Command *edit, Error *err) {
    if (!players_check_place(world, edit, err))
        return false;
    if ((edit->animal_id == ABSENT) == !edit->species[0])
        return FAIL(err, ERROR_INVALID, "The command take needs \"animal\" or else \"species\".");
    uint32_t id = players_animal_named(world, edit, command_owner(edit));
    if (!id)
        return FAIL(err, ERROR_NOT_FOUND,
                    "No %s is left that is yours or nobody's. Add one, or take another kind.",
                    edit->species);
    int index = animals_find(&world->animals, id);
    if (index < 0)
        return FAIL(err, ERROR_NOT_FOUND,
                    id > world->last_animal ? "There is no animal %" PRIu32 "."
                                            : "Animal %" PRIu32 " has gone. Take another.",
                    id);
    int64_t owner = world->animals.owner[index];
    const char *species = world_species(world, world->animals.species[index])->name;
    if (owner && owner != command_owner(edit))
        return FAIL(err, ERROR_FORBIDDEN,
                    "That %s is someone else's. You can take one of your own, or a wild one.",
                    species);
    const Player *steerer = features_find_steerer(&world->features, id);
    return !steerer || steerer->member == command_owner(edit) ||
           FAIL(err, ERROR_FORBIDDEN, "Someone else is steering that %s.", species);
}

static void hold(World *world, Player player, uint32_t animal) {
    player.animal = animal;
    player.loss = LOSS_NONE;
    player.eaten_by = 0;
    admit(world, player);
}

void players_take(World *world, const Command *edit) {
    Player player = player_of(world, edit);
    uint32_t id = players_animal_named(world, edit, command_owner(edit));
    player.species = world->animals.species[animals_find(&world->animals, id)];
    hold(world, player, id);
}

void players_release(World *world, const Command *edit) {
    if (features_find_player(&world->features, command_owner(edit)))
        hold(world, player_of(world, edit), 0);
}

int players_find_animal(const World *world, int64_t member, Error *err) {
    static const char *const losses[LOSS_COUNT] = {
        [LOSS_STARVED] = PHRASE("has starved"),
        [LOSS_FALLEN] = PHRASE("has fallen off the edge"),
        [LOSS_REMOVED] = PHRASE("has been removed"),
        [LOSS_DISEASE] = PHRASE("has died of the disease")};
    const Player *player = features_find_player(&world->features, member);
    if (player && player->animal)
        return animals_find(&world->animals, player->animal);
    if (!player || player->loss == LOSS_NONE)
        error_set(err, ERROR_NOT_FOUND, "You have no animal to steer. Take one first.");
    else if (player->loss == LOSS_EATEN)
        error_set(err, ERROR_NOT_FOUND, "Your animal has been eaten by the %s. Take another.",
                  world_species(world, player->eaten_by)->name);
    else
        error_set(err, ERROR_NOT_FOUND, "Your animal %s. Take another.", losses[player->loss]);
    return NOBODY;
}

bool players_check_steer(const World *world, const Command *edit, Error *err) {
    return players_check_sender(edit, err) &&
           players_find_animal(world, command_owner(edit), err) != NOBODY;
}

void players_steer(World *world, const Command *edit) {
    Point at = space_admit(space_of(world), (Point){edit->x, edit->y});
    world_set_aim(
        world, (Aim){player_of(world, edit).animal,
                     {floorf(at.x * AIM_PARTS) / AIM_PARTS, floorf(at.y * AIM_PARTS) / AIM_PARTS}});
}

void players_write_aims(const Blob *aims, Buffer *out) {
    for (int i = 0; i < list_count(&aim_type, aims); i++) {
        const Aim *aim = list_at(&aim_type, aims, i);
        buffer_put_varint(out, aim->animal - (i > 0 ? aim[-1].animal : 0));
        buffer_put_varint(out, (uint64_t)(aim->at.x * AIM_PARTS));
        buffer_put_varint(out, (uint64_t)(aim->at.y * AIM_PARTS));
    }
}

static float read_coordinate(Reader *reader) {
    return (float)reader_below(reader, (uint64_t)MAX_WORLD_SIZE * AIM_PARTS) / AIM_PARTS;
}

bool players_read_aims(Bytes data, Blob **out) {
    Reader reader = {data};
    Buffer aims = {0};
    for (Aim aim = {0}; reader_has_more(&reader); buffer_put(&aims, &aim, sizeof aim)) {
        uint32_t gap = reader_below(&reader, (1ULL << 32) - aim.animal);
        reader.failed |= gap == 0 || aims.size == MAX_PLAYERS * sizeof aim;
        aim.animal += gap;
        aim.at.x = read_coordinate(&reader);
        aim.at.y = read_coordinate(&reader);
    }
    *out = list_new(&aim_type, &aims);
    return !reader.failed;
}

bool players_check_steering(const World *world, const Command *edit, Error *err) {
    if (edit->owner)
        return FAIL(err, ERROR_INVALID, "Only a scenario may give \"steering\". Use \"steer\".");
    Blob *aims;
    bool sound = players_read_aims(buffer_bytes(&edit->effect), &aims);
    for (int i = 0; sound && i < list_count(&aim_type, aims); i++)
        sound = space_holds(space_of(world), ((const Aim *)list_at(&aim_type, aims, i))->at);
    blob_release(aims);
    return sound || FAIL(err, ERROR_INVALID, "\"aims\" make no sense in this world.");
}

// With another seed, some of the animals may have gone by now.
void players_steer_all(World *world, const Command *edit) {
    Blob *aims;
    players_read_aims(buffer_bytes(&edit->effect), &aims);
    for (int i = 0; i < list_count(&aim_type, aims); i++) {
        const Aim *aim = list_at(&aim_type, aims, i);
        if (features_find_steerer(&world->features, aim->animal))
            world_set_aim(world, *aim);
    }
    blob_release(aims);
}

void players_dismiss(World *world) {
    blob_replace(&world->features.lists[FEATURE_PLAYERS], NULL);
    blob_replace(&world->aims, NULL);
}

void players_go_on(const StepContext *step, World *world) {
    static const Loss losses[] = {[FATE_EATEN] = LOSS_EATEN,
                                  [FATE_FALLS] = LOSS_FALLEN,
                                  [FATE_STARVES] = LOSS_STARVED,
                                  [FATE_DIES_SICK] = LOSS_DISEASE};
    for (int i = 0; i < features_count(&world->features, FEATURE_PLAYERS); i++) {
        Player player = *features_player(&world->features, i);
        if (!player.animal)
            continue;
        const Encounter *met =
            step_context_encounter(step, animals_find(&world->animals, player.animal));
        if (!met->bites && met->fate == FATE_LIVES)
            continue;
        player.catches += met->bites;
        player.loss = losses[met->fate];
        player.eaten_by = met->eaten_by;
        player.animal = met->fate == FATE_LIVES ? player.animal : 0;
        world_put_player(world, player);
    }
}
