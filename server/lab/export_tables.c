// The exports that are tables.
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "common/memory.h"
#include "common/text.h"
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

static bool check_rows(const Export *export, Excerpt *excerpt, bool for_each_animal, Error *err) {
    Span span = excerpt_span(excerpt);
    int64_t stride = SAMPLE_TICKS * (span_count(span, SAMPLE_TICKS) / CENSUS_POINTS + 1);
    MeasureTable table = {0};
    if (!excerpt_samples(excerpt, stride, count_sample, &table, err))
        return false;
    double each = (for_each_animal ? table.animals : table.species) / MAX(table.samples, 1);
    double rows =
        (double)export->table.row + MAX(each, 1) * (double)span_count(span, export->every);
    int most = table_format_info[export->table.format].most_rows;
    return rows <= most ||
           FAIL(err, ERROR_LIMIT, "That would be about %.0f rows, and the limit is %d. %s", rows,
                most, export->advice);
}

// What a visitor writes to.
typedef struct {
    Export *export;
    int64_t branch;
} Rows;

static void end_headings(Export *export) {
    if (export->group)
        TABLE_HEADINGS(&export->table, "room", "branch");
    table_end_row(&export->table);
}

static void end_row(const Rows *rows) {
    Table *out = &rows->export->table;
    if (rows->export->group) {
        table_text(out, rows->export->group);
        table_integer(out, rows->branch);
    }
    table_end_row(out);
}

static void put_time(Table *out, int64_t tick) {
    table_integer(out, tick);
    table_number(out, (double)tick / TICKS_PER_SECOND, tick % TICKS_PER_SECOND ? 3 : 0);
}

static bool put_sample(void *context, int64_t tick, const Sample *sample, Error *err) {
    Export *export = ((const Rows *)context)->export;
    Table *out = &export->table;
    for (Species species = 0; species < MAX_SPECIES; species++) {
        if (!sample->present[species])
            continue;
        put_time(out, tick);
        table_text(out, sample->names[species]);
        double values[MAX_MEASURES];
        measures_list(&sample->measures, species, &export->set, values);
        table_measures(out, &export->set, values);
        end_row(context);
    }
    return export_pass_on(export, err);
}

static bool note_measures(void *context, int64_t tick, const Sample *sample, Error *err) {
    (void)tick;
    Export *export = context;
    measure_set_add_all(&export->set, &sample->measures.set);
    return export->set.zone_count < MAX_LISTED_ZONES ||
           FAIL(err, ERROR_LIMIT, "A table has columns for fewer than %d zones. %s",
                MAX_LISTED_ZONES, "Ask for less with \"from\" and \"to\", or for one group.");
}

bool export_survey(Export *export, Excerpt *excerpt, ExportKind kind, Error *err) {
    return kind != EXPORT_MEASURES ||
           excerpt_samples(excerpt, export->every, note_measures, export, err);
}

bool export_measures(Export *export, Excerpt *excerpt, Error *err) {
    if (!export->group && !export_survey(export, excerpt, EXPORT_MEASURES, err))
        return false;
    if (export->table.row == 0) {
        table_mark_for_zones(&export->table, &export->set);
        TABLE_HEADINGS(&export->table, "tick", "seconds", "species");
        table_measure_names(&export->table, &export->set);
        end_headings(export);
    }
    Rows rows = {export, excerpt_span(excerpt).branch};
    return check_rows(export, excerpt, false, err) &&
           excerpt_samples(excerpt, export->every, put_sample, &rows, err);
}

static bool put_scene(void *context, int64_t tick, Scene *scene, Error *err) {
    Export *export = ((const Rows *)context)->export;
    Table *out = &export->table;
    scene_sort(scene);
    Column attributes[ANIMAL_COLUMNS];
    animals_columns(&(Animals){0}, SENT, attributes);
    for (int i = 0; i < scene->count; i++) {
        const AnimalState *animal = &scene->animals[i];
        put_time(out, tick);
        table_integer(out, animal->id);
        table_text(out, scene->settings.species[animal->species].name);
        for (int axis = 0; axis < AXES; axis++)
            table_number(out, scene_pixels(animal->at[axis]), 3);
        table_number(out, animal->velocity[0], 2);
        table_number(out, animal->velocity[1], 2);
        table_integer(out, animal->herd);
        for (int attribute = 1; attribute < ATTRIBUTE_COUNT; attribute++) {
            const AnimalField *field = attributes[attribute].field;
            if (field->uses & EXPORTED && field->words)
                table_text(out, animal_field_word(field, animal->attributes[attribute]));
            else if (field->uses & EXPORTED)
                table_integer(out, animal->attributes[attribute]);
        }
        end_row(context);
    }
    return export_pass_on(export, err);
}

static void put_track_headings(Export *export) {
    TABLE_HEADINGS(&export->table, "tick", "seconds");
    for (const AnimalField *it = animal_fields; it < animal_fields + ANIMAL_COLUMNS; it++)
        if (it->uses & EXPORTED && it->uses & (TRACKED | SENT))
            table_text(&export->table, it->name);
    end_headings(export);
}

bool export_tracks(Export *export, Excerpt *excerpt, Error *err) {
    if (export->table.row == 0)
        put_track_headings(export);
    Rows rows = {export, excerpt_span(excerpt).branch};
    return check_rows(export, excerpt, true, err) &&
           excerpt_scenes(excerpt, export->every, put_scene, &rows, err);
}

static bool check_row_count(Export *export, Error *err) {
    int most = table_format_info[export->table.format].most_rows;
    return export->table.row <= most
               ? export_pass_on(export, err)
               : FAIL(err, ERROR_LIMIT, "That would pass the limit of %d rows. %s", most,
                      export->advice);
}

// A frame has only the latest cases, so each is taken from the frame of its own tick.
static bool put_cases(void *context, int64_t tick, Scene *scene, Error *err) {
    Export *export = ((const Rows *)context)->export;
    Table *out = &export->table;
    int count = features_count(&scene->features, FEATURE_CASES);
    for (int i = count - features_count_cases_at(&scene->features, tick); i < count; i++) {
        const Case *it = features_case(&scene->features, i);
        put_time(out, tick);
        table_integer(out, it->animal);
        table_text(out, scene->settings.species[it->species].name);
        table_integer(out, it->x);
        table_integer(out, it->y);
        table_number(out, it->source ? (double)it->source : NAN, 0);
        table_text(out, it->source ? scene->settings.species[it->source_species].name : "");
        end_row(context);
    }
    return check_row_count(export, err);
}

bool export_cases(Export *export, Excerpt *excerpt, Error *err) {
    if (export->table.row == 0) {
        TABLE_HEADINGS(&export->table, "tick", "seconds", "id", "species", "x", "y", "infected_by",
                       "infected_by_species");
        end_headings(export);
    }
    return excerpt_scenes(excerpt, 1, put_cases, &(Rows){export, excerpt_span(excerpt).branch},
                          err);
}

// A column for each field that any edit has, but for `gesture`, `epoch`, `fork`, `owner` and
// `label`. The nickname is headed "name", so a command's own is headed "subject".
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
}

// A path is "x y|x y".
static void put_path(Table *out, Path path) {
    Buffer text = {0};
    char x[FLOAT_TEXT_BYTES], y[FLOAT_TEXT_BYTES];
    for (int i = 0; i < path.count; i++)
        buffer_printf(&text, "%s%s %s", i ? "|" : "", text_from_float(path.points[i].x, x),
                      text_from_float(path.points[i].y, y));
    table_text(out, buffer_text(&text));
    buffer_free(&text);
}

static void put_fields(const EditTable *table, const Command *command, Table *out) {
    json_t *map = command->kind == CMD_RESTORE ? NULL : command_to_map(command);
    for (int i = 0; i < table->count; i++) {
        const json_t *value = json_object_get(map, table->fields[i]);
        if (json_is_integer(value))
            table_integer(out, json_integer_value(value));
        else if (json_is_real(value))
            table_float(out, (float)json_real_value(value));
        else if (json_is_array(value))
            put_path(out, command->path);
        else if (json_is_boolean(value))
            table_text(out, json_is_true(value) ? "true" : "false");
        else
            table_text(out, json_is_string(value) ? json_string_value(value) : "");
    }
    json_decref(map);
}

static void put_clock(Table *out, time_t seconds) {
    struct tm parts;
    char text[64] = "";
    if (gmtime_r(&seconds, &parts))
        strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &parts);
    table_text(out, text);
}

static bool put_edit(void *context, const LoggedEdit *edit, Error *err) {
    const EditTable *table = context;
    Table *out = &table->export->table;
    if (edit->kind == CMD_STEERING) // The tracks show what came of it.
        return true;
    put_time(out, edit->at.tick);
    table_integer(out, edit->at.seq);
    table_integer(out, edit->at.branch);
    put_clock(out, edit->time);
    char member[24] = "";
    if (edit->member != NO_MEMBER) // As a number, a spreadsheet would round so long an id.
        snprintf(member, sizeof member, "m%" PRId64, edit->member);
    table_text(out, member);
    table_text(out, edit->name);
    table_number(out, edit->gesture == ABSENT ? NAN : (double)edit->gesture, 0);
    table_text(out, command_info[edit->kind].word.name);
    put_fields(table, edit->command, out);
    if (table->export->group)
        table_text(out, table->export->group);
    table_end_row(out);
    return check_row_count(table->export, err);
}

static void put_edit_headings(const EditTable *table) {
    Table *out = &table->export->table;
    table_mark_as_unicode(out);
    TABLE_HEADINGS(out, "tick", "seconds", "seq", "branch", "time_utc", "member", "name", "gesture",
                   "cmd");
    for (int i = 0; i < table->count; i++)
        table_text(out, strcmp(table->fields[i], "name") == 0 ? "subject" : table->fields[i]);
    if (table->export->group)
        table_text(out, "room");
    table_end_row(out);
}

bool export_edits(Export *export, Excerpt *excerpt, Error *err) {
    EditTable table = {export};
    for (size_t i = 0; i < COUNT_OF(released_columns); i++)
        add_column(&table, released_columns[i]);
    for (CommandKind kind = 0; command_is_edit(kind); kind++) {
        if (kind == CMD_STEERING || kind == CMD_RESTORE || kind == CMD_UNDO || kind == CMD_REVERT)
            continue;
        for (const Field *field = command_info[kind].fields; field[EDIT_FIELD_COUNT].name; field++)
            if (strcmp(field->name, "owner") != 0 && strcmp(field->name, "label") != 0)
                add_column(&table, field->name);
    }
    if (export->table.row == 0)
        put_edit_headings(&table);
    return excerpt_edits(excerpt, true, put_edit, &table, err);
}
