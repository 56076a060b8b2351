#include "timeline/reversal.h"

#include "common/assert.h"
#include "common/memory.h"
#include "proto/feature_section.h"
#include "proto/frame.h"
#include "sim/epidemic.h"
#include "sim/scent_change.h"

void reversal_free(Reversal *reversal) {
    id_set_free(&reversal->gone_animals);
    id_set_free(&reversal->gone_obstacles);
    animals_free(&reversal->animals);
    obstacles_free(&reversal->obstacles);
    blob_release(reversal->sites);
    blob_release(reversal->histograms);
    buffer_free(&reversal->scent);
    free(reversal->ties);
    free(reversal->changes);
    *reversal = (Reversal){0};
}

void reversal_add_ties(Reversal *reversal, Ties ties) {
    RESERVE(reversal->ties, reversal->tie_capacity, reversal->tie_count + 1);
    reversal->ties[reversal->tie_count++] = ties;
}

void reversal_add_change(Reversal *reversal, FieldChange change) {
    RESERVE(reversal->changes, reversal->change_capacity, reversal->change_count + 1);
    reversal->changes[reversal->change_count++] = change;
}

// The EDITED fields in which two lists of animals may differ. Mostly there are none.
typedef struct {
    Column before[ANIMAL_COLUMNS], after[ANIMAL_COLUMNS];
    uint64_t unlike; // A bit for each.
} EditedFields;

static void list_edited(const Animals *before, const Animals *after, EditedFields *out) {
    int count = animals_columns(before, EDITED, out->before);
    animals_columns(after, EDITED, out->after);
    for (int field = 0; field < count; field++)
        if (!column_is_blank(out->before[field], before->count) ||
            !column_is_blank(out->after[field], after->count))
            out->unlike |= 1ULL << field;
}

static void compare_fields(const EditedFields *fields, uint32_t id, int i, int j, Reversal *out) {
    for (uint64_t left = fields->unlike; left; left &= left - 1) {
        int field = __builtin_ctzll(left);
        FieldChange change = {id, field, (float)column_value(fields->before[field], i),
                              (float)column_value(fields->after[field], j)};
        if (change.was != change.now)
            reversal_add_change(out, change);
    }
}

void reversal_of_animals(const Animals *before, const Animals *after, Reversal *out) {
    EditedFields fields = {0};
    list_edited(before, after, &fields);
    for (int i = 0, j = 0; i < before->count || j < after->count;) {
        uint64_t was = i < before->count ? before->id[i] : UINT64_MAX;
        uint64_t is = j < after->count ? after->id[j] : UINT64_MAX;
        if (was < is)
            animals_append(&out->animals, before, i);
        else if (is < was)
            id_set_add_one(&out->gone_animals, (uint32_t)is);
        else if (before->herd[i] != after->herd[j] || before->target[i] != after->target[j])
            reversal_add_ties(out, ties_of(before, i));
        if (was == is)
            compare_fields(&fields, (uint32_t)is, i, j, out);
        i += was <= is;
        j += is <= was;
    }
}

void reversal_of_obstacles(const Obstacles *before, const Obstacles *after, Reversal *out) {
    for (int i = 0, j = 0; i < before->count || j < after->count;) {
        uint64_t was = i < before->count ? before->items[i].id : UINT64_MAX;
        uint64_t is = j < after->count ? after->items[j].id : UINT64_MAX;
        if (was < is)
            obstacles_append(&out->obstacles, before->items[i]);
        else if (is < was)
            id_set_add_one(&out->gone_obstacles, (uint32_t)is);
        i += was <= is;
        j += is <= was;
    }
}

// No edit changes a site that it leaves in the world.
void reversal_of_sites(const World *before, const World *after, Reversal *out) {
    out->sites = list_without(&feature_types[FEATURE_SITES], before->features.lists[FEATURE_SITES],
                              after->features.lists[FEATURE_SITES]);
    for (int i = 0; i < features_count(&after->features, FEATURE_SITES); i++) {
        uint32_t id = features_site(&after->features, i)->id;
        if (!features_find_site(&before->features, id))
            id_set_add_one(&out->gone_obstacles, id);
    }
    scents_write(&before->scents, &after->scents, before->ground.size, &out->scent);
}

void reversal_of_histograms(const World *before, const World *after, Reversal *out) {
    Buffer redrawn = {0};
    for (int i = 0; i < features_count(&before->features, FEATURE_HISTOGRAMS); i++) {
        const Histogram *it = features_histogram(&before->features, i);
        if (!heredity_draws_alike(before->settings.heredity[it->species][it->gene],
                                  after->settings.heredity[it->species][it->gene]))
            buffer_put(&redrawn, it, sizeof *it);
    }
    out->histograms = list_new(&feature_types[FEATURE_HISTOGRAMS], &redrawn);
}

// ---- Writing

static void write_obstacles(const Obstacles *obstacles, Buffer *out) {
    for (int i = 0; i < obstacles->count; i++) {
        const Obstacle *it = &obstacles->items[i];
        buffer_put_varint(out, it->id);
        buffer_put_varint(out, it->kind);
        buffer_put_float(out, it->at.x);
        buffer_put_float(out, it->at.y);
    }
}

// As many as fit in a section, from the `first` on. Returns how many that is.
static int write_animals(const Animals *animals, int first, Buffer *out) {
    enum { NAMES_BYTES = 4 << 10 };
    Column columns[ANIMAL_COLUMNS];
    int restored = animals_columns(animals, RESTORED, columns);
    size_t each = 0;
    for (int i = 0; i < restored; i++)
        each += columns[i].item_size;
    ASSERT(each > 0);
    int count = MIN(animals->count - first, (int)((MAX_PART_BYTES - NAMES_BYTES) / each));
    buffer_put_varint(out, (uint64_t)count);
    for (Column *column = columns; column < columns + restored; column++) {
        column->items = (char *)column->items + (size_t)first * column->item_size;
        if (column_is_blank(*column, count))
            continue;
        buffer_put_sized(out, bytes_of_text(column->name));
        buffer_put_sized(out, (Bytes){column->items, (size_t)count * column->item_size});
    }
    return count;
}

static void write_ties(const Reversal *reversal, Buffer *out) {
    for (int i = 0; i < reversal->tie_count; i++) {
        buffer_put_varint(out, reversal->ties[i].id);
        buffer_put_varint(out, reversal->ties[i].herd);
        buffer_put_varint(out, reversal->ties[i].target);
    }
}

static void end_section(unsigned part, Buffer *body, Buffer *out) {
    if (body->size)
        section_put(out, part, buffer_bytes(body));
    body->size = 0;
}

static void write_changes(const Reversal *reversal, Buffer *body, Buffer *out) {
    for (int i = 0; i < reversal->change_count; i++) {
        const FieldChange *it = &reversal->changes[i];
        if (body->size + sizeof *it > MAX_PART_BYTES)
            end_section(PART_CHANGES, body, out);
        buffer_put_varint(body, it->id);
        buffer_put_byte(body, (uint8_t)it->field);
        buffer_put_float(body, it->was);
        buffer_put_float(body, it->now);
    }
    end_section(PART_CHANGES, body, out);
}

void reversal_write(const Reversal *reversal, Buffer *out) {
    Buffer body = {0};
    id_set_write(&reversal->gone_obstacles, &body);
    end_section(PART_GONE_OBSTACLES, &body, out);
    write_obstacles(&reversal->obstacles, &body);
    end_section(PART_OBSTACLES, &body, out);
    id_set_write(&reversal->gone_animals, &body);
    end_section(PART_GONE_ANIMALS, &body, out);
    for (int done = 0; done < reversal->animals.count; end_section(PART_ANIMALS, &body, out))
        done += write_animals(&reversal->animals, done, &body);
    write_ties(reversal, &body);
    end_section(PART_TIES, &body, out);
    if (reversal->sites)
        feature_section_write(FEATURE_SITES, NULL, reversal->sites, &body);
    end_section(PART_SITES, &body, out);
    Reader scent = {buffer_bytes(&reversal->scent)};
    unsigned nest;
    for (Bytes runs; section_next(&scent, &nest, &runs); section_put(&body, nest, runs))
        if (body.size + runs.size > MAX_PART_BYTES)
            end_section(PART_SCENT, &body, out);
    end_section(PART_SCENT, &body, out);
    write_changes(reversal, &body, out);
    if (reversal->histograms)
        feature_section_write(FEATURE_HISTOGRAMS, NULL, reversal->histograms, &body);
    end_section(PART_HISTOGRAMS, &body, out);
    buffer_free(&body);
}

// ---- Reading

static uint32_t read_id(Reader *reader) {
    return reader_below(reader, 1ULL << 32);
}

static bool read_obstacles(Reader reader, Obstacles *obstacles) {
    for (uint32_t last = 0; reader_has_more(&reader);) {
        Obstacle it = {read_id(&reader)};
        it.kind = reader_below(&reader, OBSTACLE_KIND_COUNT);
        it.at.x = reader_float(&reader);
        it.at.y = reader_float(&reader);
        if (it.id <= last || obstacles->count == MAX_OBSTACLES)
            return false;
        last = it.id;
        obstacles_append(obstacles, it);
    }
    return !reader.failed;
}

static bool read_animals(Reader reader, Animals *animals) {
    Animals read = {0};
    animals_resize(&read, (int)reader_below(&reader, (uint64_t)(MAX_ANIMALS - animals->count) + 1));
    bool sound = true;
    while (sound && reader_has_more(&reader)) {
        Bytes name = reader_sized(&reader);
        sound = animals_fill_column(&read, name, reader_sized(&reader));
    }
    for (int i = 0; sound && i < read.count; i++) {
        sound = read.species[i] < MAX_SPECIES &&
                read.id[i] > (animals->count ? animals->id[animals->count - 1] : 0);
        animals_append(animals, &read, i);
    }
    animals_free(&read);
    return sound && !reader.failed;
}

static bool read_ties(Reader reader, Reversal *reversal) {
    while (reader_has_more(&reader) && reversal->tie_count < MAX_ANIMALS) {
        Ties ties = {read_id(&reader)};
        ties.herd = read_id(&reader);
        ties.target = read_id(&reader);
        reversal_add_ties(reversal, ties);
    }
    return !reader.failed && reader.left.size == 0;
}

static bool read_changes(Reader reader, Reversal *reversal) {
    Column columns[ANIMAL_COLUMNS];
    int count = animals_columns(&(Animals){0}, EDITED, columns);
    while (reader_has_more(&reader)) {
        FieldChange change = {read_id(&reader)};
        change.field = (int)reader_below(&reader, (uint64_t)count);
        change.was = reader_float(&reader);
        change.now = reader_float(&reader);
        const AnimalField *field = columns[change.field].field;
        reader.failed |= !(change.was >= field->least && change.was <= field->most);
        reversal_add_change(reversal, change);
    }
    return !reader.failed;
}

static bool read_section(unsigned part, Bytes body, int world_size, Reversal *reversal) {
    switch (part) {
    case PART_GONE_OBSTACLES:
        return id_set_read(body, &reversal->gone_obstacles);
    case PART_OBSTACLES:
        return read_obstacles((Reader){body}, &reversal->obstacles);
    case PART_GONE_ANIMALS:
        return id_set_read(body, &reversal->gone_animals);
    case PART_ANIMALS:
        return read_animals((Reader){body}, &reversal->animals);
    case PART_TIES:
        return read_ties((Reader){body}, reversal);
    case PART_CHANGES:
        return read_changes((Reader){body}, reversal);
    case PART_HISTOGRAMS:
        return feature_section_read(FEATURE_HISTOGRAMS, &(Reader){body}, world_size,
                                    &reversal->histograms);
    case PART_SITES:
        return feature_section_read(FEATURE_SITES, &(Reader){body}, world_size, &reversal->sites);
    case PART_SCENT:
        buffer_put(&reversal->scent, body.data, body.size);
        return true;
    default:
        return part < PART_COUNT;
    }
}

bool reversal_read(Bytes sections, int world_size, Reversal *reversal) {
    Reader reader = {sections};
    unsigned part;
    for (Bytes body; section_next(&reader, &part, &body);)
        if (!read_section(part, body, world_size, reversal))
            return false;
    return !reader.failed;
}

// ---- Applying

static void change_obstacles(const Reversal *reversal, World *world) {
    Obstacles *all = &world->obstacles;
    for (int i = 0; i < reversal->obstacles.count; i++)
        if (reversal->obstacles.items[i].id <= world->last_obstacle)
            obstacles_insert(all, reversal->obstacles.items[i]);
    int kept = 0;
    for (int i = 0; i < all->count; i++)
        if (!id_set_has(&reversal->gone_obstacles, all->items[i].id))
            all->items[kept++] = all->items[i];
    all->count = kept;
}

static bool change_sites(const Reversal *reversal, World *world) {
    const ListType *type = &feature_types[FEATURE_SITES];
    Buffer gone = {0}, more = {0};
    for (int i = 0; i < features_count(&world->features, FEATURE_SITES); i++)
        if (id_set_has(&reversal->gone_obstacles, features_site(&world->features, i)->id))
            buffer_put(&gone, features_site(&world->features, i), sizeof(Site));
    for (int i = 0; i < list_count(type, reversal->sites); i++) {
        const Site *site = list_at(type, reversal->sites, i);
        if (site->id <= world->last_obstacle)
            buffer_put(&more, site, sizeof *site);
    }
    features_change(&world->features, FEATURE_SITES, &gone, &more);
    scent_follow_nests(world);
    bool sound = scents_read(buffer_bytes(&reversal->scent), &world->scents, world->ground.size);
    scent_show(world);
    return sound;
}

// Their deaths are struck from the tallies, last first, which leads back to the same sums.
static void return_animals(const Animals *returns, World *world) {
    Animals lacking = {0};
    for (int i = returns->count - 1; i >= 0; i--) {
        if (returns->id[i] > world->last_animal ||
            animals_find(&world->animals, returns->id[i]) >= 0)
            continue;
        animals_append(&lacking, returns, i);
        if (!world->settings.foraging)
            lacking.patch[lacking.count - 1] = 0;
        Tally *tally = &world->tallies[returns->species[i]];
        tally->deaths[DEATH_ERASED] -= tally->deaths[DEATH_ERASED] > 0;
        tally->work_of_the_dead = fmax(tally->work_of_the_dead - returns->energy_spent[i], 0);
    }
    animals_merge(&world->animals, &lacking);
    animals_free(&lacking);
}

// They do not die, but the work that they did stays in the total.
static void remove_animals(const IdSet *gone, World *world) {
    Animals *animals = &world->animals;
    int *indexes = NEW(int, animals->count);
    int count = 0;
    for (int i = 0; i < animals->count; i++) {
        if (!id_set_has(gone, animals->id[i]))
            continue;
        indexes[count++] = i;
        world->tallies[animals->species[i]].work_of_the_dead += animals->energy_spent[i];
    }
    animals_remove(animals, indexes, count);
    free(indexes);
}

static void change_fields(const Reversal *reversal, World *world) {
    Column columns[ANIMAL_COLUMNS];
    animals_columns(&world->animals, EDITED, columns);
    for (int i = 0; i < reversal->change_count; i++) {
        const FieldChange *it = &reversal->changes[i];
        int index = animals_find(&world->animals, it->id);
        if (index < 0 || column_value(columns[it->field], index) != it->now)
            continue;
        column_set_value(columns[it->field], index, it->was);
        if (columns[it->field].items == world->animals.health && it->now == HEALTH_SICK)
            epidemic_strike_case(world, index);
    }
}

bool reversal_apply(const Reversal *reversal, World *world) {
    change_obstacles(reversal, world);
    remove_animals(&reversal->gone_animals, world);
    return_animals(&reversal->animals, world);
    for (int i = 0; i < reversal->tie_count; i++) {
        int index = animals_find(&world->animals, reversal->ties[i].id);
        if (index < 0)
            continue;
        world->animals.herd[index] = reversal->ties[i].herd;
        world->animals.target[index] = reversal->ties[i].target;
    }
    change_fields(reversal, world);
    Blob **histograms = &world->features.lists[FEATURE_HISTOGRAMS];
    blob_replace(histograms,
                 list_with(&feature_types[FEATURE_HISTOGRAMS], reversal->histograms, *histograms));
    return change_sites(reversal, world);
}
