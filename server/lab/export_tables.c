// The exports that are CSV.
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "common/memory.h"
#include "common/text.h"
#include "lab/csv.h"
#include "lab/export.h"
#include "proto/command_form.h"
#include "proto/command_table.h"

enum { CENSUS_POINTS = 200 };

// A few samples, to tell how long a table would be before any of it is written.
typedef struct {
    double samples, species, animals;
} MeasureTable;

static bool count_sample(void *context, int64_t tick, const Sample *sample, Error *err) {
    (void)tick, (void)err;
    MeasureTable *table = context;
    table->samples++;
    for (Species species = 0; species < MAX_SPECIES; species++) {
        table->species += sample->present[species];
        table->animals += sample->measures.values[species][MEASURE_POPULATION];
    }
    return true;
}

static bool check_rows(const Export *export, bool for_each_animal, Error *err) {
    Span span = excerpt_span(export->excerpt);
    int64_t stride = SAMPLE_TICKS * (span_count(span, SAMPLE_TICKS) / CENSUS_POINTS + 1);
    MeasureTable table = {0};
    if (!excerpt_samples(export->excerpt, stride, count_sample, &table, err))
        return false;
    double each = (for_each_animal ? table.animals : table.species) / MAX(table.samples, 1);
    double rows = MAX(each, 1) * (double)span_count(span, export->every);
    return rows <= MAX_EXPORT_ROWS ||
           FAIL(err, ERROR_LIMIT, "That would be about %.0f rows, and the limit is %d. %s", rows,
                MAX_EXPORT_ROWS, export->advice);
}

static void put_time(Buffer *out, int64_t tick) {
    csv_integer(out, tick);
    csv_number(out, (double)tick / TICKS_PER_SECOND, tick % TICKS_PER_SECOND ? 3 : 0);
}

static bool put_sample(void *context, int64_t tick, const Sample *sample, Error *err) {
    Export *export = context;
    Buffer *out = &export->text;
    for (Species species = 0; species < MAX_SPECIES; species++) {
        if (!sample->present[species])
            continue;
        put_time(out, tick);
        csv_text(out, sample->names[species]);
        csv_measures(out, sample->measures.values[species]);
        csv_end_row(out);
    }
    return export_pass_on(export, err);
}

bool export_measures(Export *export, Error *err) {
    buffer_put_text(&export->text, "tick,seconds,species,");
    csv_measure_names(&export->text);
    csv_end_row(&export->text);
    return check_rows(export, false, err) &&
           excerpt_samples(export->excerpt, export->every, put_sample, export, err);
}

static bool put_scene(void *context, int64_t tick, const Scene *scene, Error *err) {
    Export *export = context;
    Buffer *out = &export->text;
    Column attributes[ANIMAL_COLUMNS];
    animals_columns(&(Animals){0}, SENT, attributes);
    for (int i = 0; i < scene->count; i++) {
        const AnimalState *animal = &scene->animals[i];
        put_time(out, tick);
        csv_integer(out, animal->id);
        csv_text(out, scene->settings.species[animal->species].name);
        for (int axis = 0; axis < AXES; axis++)
            csv_number(out, scene_pixels(animal->at[axis]), 3);
        csv_number(out, animal->velocity[0], 2);
        csv_number(out, animal->velocity[1], 2);
        csv_integer(out, animal->herd);
        for (int attribute = 1; attribute < ATTRIBUTE_COUNT; attribute++) {
            const AnimalField *field = attributes[attribute].field;
            double scale = field->type == ITEM_FLOAT ? field->most / UINT8_MAX : 1;
            if (field->uses & EXPORTED)
                csv_float(out, (float)(animal->attributes[attribute] * scale));
        }
        csv_end_row(out);
    }
    return export_pass_on(export, err);
}

bool export_tracks(Export *export, Error *err) {
    buffer_put_text(&export->text, "tick,seconds,");
    for (const AnimalField *it = animal_fields; it < animal_fields + ANIMAL_COLUMNS; it++)
        if (it->uses & EXPORTED && it->uses & (TRACKED | SENT))
            csv_text(&export->text, it->name);
    csv_end_row(&export->text);
    return check_rows(export, true, err) &&
           excerpt_scenes(export->excerpt, export->every, put_scene, export, err);
}

// A column for each field that any edit has, but for `gesture`, `epoch` and `fork`.
typedef struct {
    Export *export;
    const char *fields[CMD_PLAY * MAX_COMMAND_FIELDS];
    int count;
} EditTable;

// These keep their places, whichever commands gain fields. A release adds its own to the end.
static const char *const released_columns[] = {
    "species", "x",    "y",      "count", "radius",   "vx",    "vy",    "kind", "biome",
    "shape",   "size", "points", "mode",  "strength", "param", "value", "on",   "regrowth"};

static void add_column(EditTable *table, const char *name) {
    for (int i = 0; i < table->count; i++)
        if (strcmp(table->fields[i], name) == 0)
            return;
    table->fields[table->count++] = name;
    csv_text(&table->export->text, name);
}

// A path is "x y|x y".
static void put_path(Buffer *out, Path path) {
    Buffer text = {0};
    char x[FLOAT_TEXT_BYTES], y[FLOAT_TEXT_BYTES];
    for (int i = 0; i < path.count; i++)
        buffer_printf(&text, "%s%s %s", i ? "|" : "", text_from_float(path.points[i].x, x),
                      text_from_float(path.points[i].y, y));
    csv_text(out, buffer_text(&text));
    buffer_free(&text);
}

static void put_fields(const EditTable *table, const Command *command, Buffer *out) {
    json_t *map = command->kind == CMD_RESTORE ? NULL : command_to_map(command);
    for (int i = 0; i < table->count; i++) {
        const json_t *value = json_object_get(map, table->fields[i]);
        if (json_is_integer(value))
            csv_integer(out, json_integer_value(value));
        else if (json_is_real(value))
            csv_float(out, (float)json_real_value(value));
        else if (json_is_array(value))
            put_path(out, command->path);
        else if (json_is_boolean(value))
            csv_text(out, json_is_true(value) ? "true" : "false");
        else
            csv_text(out, json_is_string(value) ? json_string_value(value) : "");
    }
    json_decref(map);
}

static void put_clock(Buffer *out, time_t seconds) {
    struct tm parts;
    char text[64] = "";
    if (gmtime_r(&seconds, &parts))
        strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &parts);
    csv_text(out, text);
}

static bool put_edit(void *context, const LoggedEdit *edit, Error *err) {
    const EditTable *table = context;
    Buffer *out = &table->export->text;
    put_time(out, edit->at.tick);
    csv_integer(out, edit->at.seq);
    csv_integer(out, edit->at.branch);
    put_clock(out, edit->time);
    if (edit->member != NO_MEMBER) // As a number, a spreadsheet would round so long an id.
        buffer_printf(out, "m%" PRId64, edit->member);
    buffer_put_byte(out, ',');
    csv_text(out, edit->name);
    csv_number(out, edit->gesture == ABSENT ? NAN : (double)edit->gesture, 0);
    csv_text(out, command_info[edit->kind].word.name);
    put_fields(table, edit->command, out);
    csv_end_row(out);
    return export_pass_on(table->export, err);
}

bool export_edits(Export *export, Error *err) {
    buffer_put_text(&export->text, CSV_BYTE_ORDER_MARK
                    "tick,seconds,seq,branch,time_utc,member,name,gesture,cmd,");
    EditTable table = {export};
    for (size_t i = 0; i < COUNT_OF(released_columns); i++)
        add_column(&table, released_columns[i]);
    for (CommandKind kind = 0; command_is_edit(kind); kind++) {
        if (kind == CMD_RESTORE || kind == CMD_UNDO || kind == CMD_REVERT)
            continue;
        for (const Field *field = command_info[kind].fields; field[EDIT_FIELD_COUNT].name; field++)
            add_column(&table, field->name);
    }
    csv_end_row(&export->text);
    return excerpt_edits(export->excerpt, true, put_edit, &table, err);
}
