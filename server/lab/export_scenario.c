// A branch's edits as a scenario that leads to the very same worlds, one command to a line.
#include <inttypes.h>

#include "lab/export.h"
#include "lab/readable.h"
#include "proto/command_form.h"
#include "proto/field.h"
#include "proto/labels.h"
#include "terrain/landscape.h"
#include "timeline/saved_world.h"

// The built-in landscape that the world is, with nothing yet done to it; or NULL.
static const char *find_landscape(const World *world) {
    const Ground *ground = &world->ground;
    if (world->tick > 0 || world->last_animal > 0 || world->last_obstacle > 0)
        return NULL;
    uint64_t hash = world_hash(world);
    for (int landscape = 0; landscape < landscape_words.count; landscape++) {
        Heightmap map = landscape_generate(landscape, ground->size);
        World plain = world_new(
            world->seed, ground_from_heightmap(&map, ground->relief, ground_biome(ground, 0, 0)));
        plain.settings = settings_initial(world->settings.model);
        bool same = world_hash(&plain) == hash;
        world_free(&plain);
        heightmap_free(&map);
        if (same)
            return vocabulary_word(&landscape_words, landscape)->name;
    }
    return NULL;
}

// It takes the labels.
static void put_start(const World *world, json_t *labels, bool name_terrain, Buffer *out) {
    buffer_put_text(out, "{\n");
    if (json_object_size(labels) > 0) {
        buffer_put_text(out, "  \"labels\": ");
        readable_put(json_incref(labels), out);
        buffer_put_text(out, ",\n");
    }
    json_decref(labels);
    buffer_printf(out,
                  "  \"seed\": %" PRIu64 ", \"model\": %d, \"size\": %d, \"relief\": ", world->seed,
                  world->settings.model, world->ground.size);
    readable_put(readable_number(world->ground.relief), out);
    const char *landscape = name_terrain ? find_landscape(world) : NULL;
    if (landscape) {
        buffer_printf(out, ", \"terrain\": \"%s\", \"biome\": \"%s\",\n", landscape,
                      biome_info[ground_biome(&world->ground, 0, 0)].word.name);
        return;
    }
    Buffer snapshot = {0};
    saved_world_write(world, &snapshot);
    buffer_put_text(out, ",\n  \"world\": ");
    readable_put(field_from_bytes(buffer_bytes(&snapshot)), out);
    buffer_put_text(out, ",\n");
    buffer_free(&snapshot);
}

// A copy of a field's value, with short numbers.
static json_t *shorten(json_t *value, Path path) {
    if (json_is_real(value))
        return readable_number((float)json_real_value(value));
    if (!json_is_array(value))
        return json_incref(value);
    json_t *points = json_array();
    for (const Point *it = path.points; it < path.points + path.count; it++)
        json_array_append_new(points,
                              json_pack("[oo]", readable_number(it->x), readable_number(it->y)));
    return points;
}

void export_put_command(const Command *command, int64_t tick, bool is_first, Buffer *out) {
    Command plain = *command;
    plain.epoch = plain.gesture = plain.member = ABSENT;
    plain.fork = false;
    json_t *fields = command_to_map(&plain), *map = json_object();
    if (tick != ABSENT)
        json_object_set_new(map, "at", json_integer(tick));
    json_object_del(fields, "branch");
    const char *key;
    json_t *value;
    json_object_foreach (fields, key, value)
        json_object_set_new(map, key, shorten(value, plain.path));
    json_decref(fields);
    buffer_put_text(out, is_first ? "  \"commands\": [\n    " : ",\n    ");
    readable_put(map, out);
}

typedef struct {
    Export *export;
    int count;
} Script;

static bool put_edit(void *context, const LoggedEdit *edit, Error *err) {
    Script *script = context;
    if (++script->count == MAX_CUES) // The pause at the end is one too.
        return FAIL(err, ERROR_LIMIT, "A scenario may have %d commands. %s", MAX_CUES,
                    script->export->advice);
    Command owned = *edit->command;
    if (edit->member != NO_MEMBER)
        owned.given_owner = edit->member;
    export_put_command(&owned, edit->at.tick, script->count == 1, &script->export->table.text);
    return export_pass_on(script->export, err);
}

bool export_scenario(Export *export, Excerpt *excerpt, Error *err) {
    Buffer *out = &export->table.text;
    World world;
    if (!excerpt_start(excerpt, &world, err))
        return false;
    put_start(&world, json_deep_copy(export->labels), true, &export->table.text);
    world_free(&world);
    Script script = {export};
    if (!excerpt_edits(excerpt, true, put_edit, &script, err))
        return false;
    Command pause = command_new(CMD_PAUSE);
    export_put_command(&pause, excerpt_span(excerpt).to, script.count == 0, out);
    buffer_put_text(out, END_OF_COMMANDS);
    return true;
}

bool export_start(Export *export, Scenario *start, bool name_terrain, Error *err) {
    Buffer *out = &export->table.text;
    export->limit = MIN(export->limit, MAX_SCENARIO_BYTES);
    export->advice = "Start from a smaller world.";
    Animals *animals = &start->world->animals;
    for (int i = 0; i < animals->count; i++)
        animals->owner[i] = NO_MEMBER;
    for (Species species = 0; species < MAX_SPECIES; species++)
        start->world->settings.species[species].owner = NO_MEMBER;
    features_disown(&start->world->features);
    put_start(start->world, labels_publish(export->labels), name_terrain, out);
    for (int i = 0, count = 0; i < start->cue_count; i++) {
        Command *command = &start->cues[i].command;
        command->given_owner = ABSENT;
        if (!command->mine)
            export_put_command(command, start->cues[i].tick, count++ == 0, out);
    }
    buffer_put_text(out, END_OF_COMMANDS);
    return export_pass_on(export, err);
}
