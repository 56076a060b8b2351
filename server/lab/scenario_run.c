#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/log.h"
#include "common/text.h"
#include "lab/scenario.h"
#include "proto/command_table.h"
#include "terrain/import.h"
#include "terrain/library.h"
#include "timeline/change.h"

static bool import_image(const char *path, int size, Heightmap *out, Error *err) {
    ImportNotices notices;
    if (!import_heightmap_file(path, &(ImportOptions){.size = size}, out, &notices, err))
        return false;
    for (int i = 0; i < notices.count; i++)
        log_line("%s: %s", path, notices.lines[i]);
    return true;
}

// The library comes first, so that a stray file cannot change what a scenario means.
static bool load_terrain(const Scenario *scenario, const char *library, Heightmap *out,
                         Error *err) {
    char name[PATH_BYTES], path[2 * PATH_BYTES];
    TEXT_COPY(name, scenario->terrain);
    text_make_small(name);
    if (!scenario->folder[0] || text_is_slug(name)) {
        bool loaded = library_load(library, name, scenario->size, out, err);
        if (loaded || !scenario->folder[0] || err->code != ERROR_NOT_FOUND)
            return loaded;
    }

    bool as_given = scenario->terrain[0] == '/' || strcmp(scenario->folder, ".") == 0;
    snprintf(path, sizeof path, "%s%s%s", as_given ? "" : scenario->folder, as_given ? "" : "/",
             scenario->terrain);
    for (char *slash = path; !file_exists(path) && (slash = strchr(slash, '\\'));)
        *slash = '/'; // It was typed on Windows.
    if (text_is_slug(name) && !file_exists(path))
        return false; // The library's refusal lists the names that there are.
    return import_image(path, scenario->size, out, err);
}

bool scenario_check_end(const Scenario *scenario, int64_t tick, Error *err) {
    return !scenario->world || tick >= scenario->world->tick ||
           FAIL(err, ERROR_INVALID,
                "The scenario starts at tick %" PRId64 ", so --ticks must be at least that",
                scenario->world->tick);
}

Settings scenario_settings(const Scenario *scenario) {
    Settings settings = scenario->world ? scenario->world->settings : settings_initial(FIRST_MODEL);
    if (scenario->model != ABSENT)
        settings_set_model(&settings, scenario->model);
    return settings;
}

Settings scenario_all_species(const Scenario *scenario) {
    World empty = {.settings = scenario_settings(scenario)};
    for (int i = 0; i < scenario->cue_count; i++) {
        const Command *edit = &scenario->cues[i].command;
        if ((command_invents(edit) ||
             (edit->kind == CMD_RELATION && edit->relations[RELATION_EATS] == 1)) &&
            edit_check(&empty, edit, &(Error){0}))
            edit_apply(&empty, edit);
    }
    return empty.settings;
}

void scenario_measures(const Scenario *scenario, MeasureSet *out) {
    const World *world = scenario->world;
    for (int i = 0; world && i < features_count(&world->features, FEATURE_ZONES); i++)
        measure_set_add_zone(out, features_zone(&world->features, i)->name);
    if (world)
        out->optional |=
            measures_optional(world->settings.disease.on, settings_all_genes(&world->settings));
    for (int i = 0; i < scenario->cue_count; i++) {
        const Command *edit = &scenario->cues[i].command;
        if (edit->kind == CMD_ZONE)
            measure_set_add_zone(out, edit->name);
        out->optional |= measures_optional(edit->kind == CMD_DISEASE,
                                           edit->kind == CMD_INHERIT ? 1U << edit->gene : 0);
    }
}

bool scenario_world(const Scenario *scenario, const char *library, World *out, Error *err) {
    Heightmap map;
    if (scenario->world) {
        *out = world_copy(scenario->world);
    } else if (load_terrain(scenario, library, &map, err)) {
        *out = world_new(0, ground_from_heightmap(&map, scenario->relief, scenario->biome));
        heightmap_free(&map);
    } else {
        return false;
    }
    out->seed = scenario->seed;
    out->settings = scenario_settings(scenario);
    return true;
}

bool scenario_give_cues(const Scenario *scenario, World *world, int *next, Error *err) {
    for (; *next < scenario->cue_count && scenario->cues[*next].tick <= world->tick; ++*next) {
        const Command *command = &scenario->cues[*next].command;
        if (!command_is_edit(command->kind))
            continue;
        if (!change_check(world, command, err)) {
            error_prefix(err, "%s at tick %" PRId64, command_info[command->kind].word.name,
                         world->tick);
            return false;
        }
        change_apply(world, command);
    }
    return true;
}
