#include "sim/waypoints.h"

#include "common/text.h"
#include "sim/players.h"

bool waypoints_check(const World *world, const Command *edit, Error *err) {
    const Features *features = &world->features;
    if (!edit->mine)
        return true;
    return players_check_sender(edit, err) &&
           (edit->kind == CMD_CLEAR_WAYPOINT ||
            features_count(features, FEATURE_WAYPOINTS) < MAX_OWN_WAYPOINTS ||
            features_find_waypoint(features, command_owner(edit), edit->species) ||
            FAIL(err, ERROR_FULL, "A world holds at most %d waypoints of members' own.",
                 MAX_OWN_WAYPOINTS));
}

static bool is_named(const Command *edit, const char *species) {
    return !edit->species[0] || strcmp(edit->species, species) == 0;
}

void waypoints_clear(World *world, const Command *edit) {
    for (Species species = 0; !edit->mine && species < world->settings.species_count; species++)
        if (is_named(edit, world_species(world, species)->name))
            world->settings.waypoints[species] = (Waypoint){0};
    Buffer gone = {0};
    for (int i = 0; i < features_count(&world->features, FEATURE_WAYPOINTS); i++) {
        const OwnWaypoint *own = features_waypoint(&world->features, i);
        if (edit->mine ? own->owner == command_owner(edit) && is_named(edit, own->species)
                       : !edit->species[0])
            buffer_put(&gone, own, sizeof *own);
    }
    features_change(&world->features, FEATURE_WAYPOINTS, &gone, NULL);
}

void waypoints_place(World *world, const Command *edit) {
    Point at = {edit->x, edit->y};
    if (!edit->mine) {
        Species species = settings_find_species(&world->settings, edit->species);
        world->settings.waypoints[species] = (Waypoint){true, at};
        return;
    }
    OwnWaypoint own = {.at = at, .owner = command_owner(edit)};
    TEXT_COPY(own.species, edit->species);
    Buffer more = {0};
    buffer_put(&more, &own, sizeof own);
    waypoints_clear(world, edit);
    features_change(&world->features, FEATURE_WAYPOINTS, NULL, &more);
}
