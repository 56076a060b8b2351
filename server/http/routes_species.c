// The routes that save a species as a file, and that turn such a file into commands for a room.
#include <sodium.h>

#include "common/typed.h"
#include "http/routes.h"
#include "lab/species_file.h"

typedef struct {
    const World *world;
    const char *name;
} Wanted;

static bool fill_file(Export *export, void *context, Error *err) {
    const Wanted *wanted = context;
    return species_file_write(export, &wanted->world->settings, wanted->name, err);
}

bool routes_write_species(Exchange *exchange, Error *err) {
    World world;
    if (!routes_take_world(exchange, &world, err))
        return false;
    bool given = routes_give_export(exchange, (Download){exchange->leaf, .json = true}, fill_file,
                                    &(Wanted){&world, exchange->leaf}, err);
    world_free(&world);
    return given;
}

// It changes nothing. The client gives the commands, as its user's own edits.
bool routes_open_species(Exchange *exchange, Error *err) {
    World world;
    if (!routes_take_world(exchange, &world, err))
        return false;
    const RoomConfig *config = &exchange->state.config;
    SpeciesDestination to = {&world.settings, config->labels, config->lesson,
                             exchange->state.who.runs_room ? NULL : &config->policy,
                             randombytes_random()};
    typed_normalise(&exchange->body);
    json_t *map = species_file_open(buffer_bytes(&exchange->body), &to, err);
    if (map)
        exchange_give_json(exchange, 200, map);
    world_free(&world);
    return map;
}
