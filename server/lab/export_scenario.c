// A branch's edits as a scenario that leads to the very same worlds, one command to a line.
#include <inttypes.h>

#include "lab/export.h"
#include "lab/readable.h"
#include "lab/scenario.h"
#include "proto/command_form.h"
#include "proto/field.h"
#include "terrain/landscape.h"
#include "timeline/archive.h"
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

static void put_start(const World *world, Buffer *out) {
    buffer_printf(out, "{\n  \"seed\": %" PRIu64 ", \"model\": %d, \"size\": %d, \"relief\": ",
                  world->seed, world->settings.model, world->ground.size);
    readable_put(readable_number(world->ground.relief), out);
    const char *landscape = find_landscape(world);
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

typedef struct {
    Export *export;
    int64_t last_seq;
    int count;
} Script;

static bool put_command(void *context, const LoggedEdit *edit, Error *err) {
    Script *script = context;
    if (script->last_seq != ABSENT && edit->at.seq > script->last_seq)
        return true;
    if (++script->count == MAX_CUES) // The pause at the end is one too.
        return FAIL(err, ERROR_LIMIT, "A scenario may have %d commands. %s", MAX_CUES,
                    script->export->advice);
    Command plain = *edit->command;
    plain.epoch = plain.gesture = plain.member = ABSENT;
    plain.fork = false;
    json_t *fields = command_to_map(&plain),
           *map = json_pack("{sI}", "at", (json_int_t)edit->at.tick);
    json_object_del(fields, "branch");
    const char *key;
    json_t *value;
    json_object_foreach (fields, key, value)
        json_object_set_new(map, key, shorten(value, plain.path));
    json_decref(fields);
    Buffer *out = &script->export->text;
    buffer_put_text(out, "    ");
    readable_put(map, out);
    buffer_put_text(out, ",\n");
    return export_pass_on(script->export, err);
}

// Frees the world. The excerpt's edits follow, up to a `seq` unless that is ABSENT.
static bool put_scenario(Export *export, World *world, int64_t last_seq, int64_t end, Error *err) {
    put_start(world, &export->text);
    world_free(world);
    buffer_put_text(&export->text, "  \"commands\": [\n");
    if (!excerpt_edits(export->excerpt, true, put_command, &(Script){export, last_seq}, err))
        return false;
    buffer_printf(&export->text, "    {\"at\":%" PRId64 ",\"cmd\":\"pause\"}\n  ]\n}\n", end);
    return true;
}

bool export_scenario(Export *export, Error *err) {
    World world;
    return excerpt_start(export->excerpt, &world, err) &&
           put_scenario(export, &world, ABSENT, excerpt_span(export->excerpt).to, err);
}

// At tick 0 the edits stay as commands, so that another seed can place the animals afresh.
static bool put_moment(Export *export, const char *path, Moment moment, Error *err) {
    World world;
    moment.branch = excerpt_span(export->excerpt).branch;
    if (!(moment.tick == 0 ? excerpt_start(export->excerpt, &world, err)
                           : archive_world(path, moment, &world, err)))
        return false;
    world.tick = 0;
    for (int i = 0; i < world.animals.count; i++)
        world.animals.owner[i] = NO_MEMBER;
    return put_scenario(export, &world, moment.tick == 0 ? moment.seq : 0, 0, err);
}

bool export_start(const char *path, Moment moment, FILE *file, Error *err) {
    Export export = {excerpt_open(path, (Span){moment.branch, moment.tick, moment.tick}, err),
                     .file = file, .limit = MAX_SCENARIO_BYTES, .deadline = INFINITY,
                     .advice = "Start from a smaller world."};
    bool ok = export.excerpt && export_check_span(export.excerpt, err) &&
              put_moment(&export, path, moment, err) && export_finish(&export, err);
    buffer_free(&export.text);
    excerpt_close(export.excerpt);
    return ok;
}
