#include "proto/feature_section.h"

#include "common/memory.h"
#include "common/text.h"
#include "proto/section.h"

typedef union {
    Fence fence;
    Zone zone;
    OwnWaypoint waypoint;
    Site site;
    Player player;
    GlowTile tile;
    Histogram histogram;
    Case one_case;
} AnyRecord;

static void write_point(Point point, Buffer *out) {
    buffer_put_float(out, point.x);
    buffer_put_float(out, point.y);
}

static int64_t read_whole(Reader *reader) {
    uint64_t number = reader_varint(reader);
    reader->failed |= number > MAX_MEMBER;
    return (int64_t)number;
}

// Into an array of zeros.
static bool read_name(Reader *reader, char *out, size_t capacity) {
    Bytes name = reader_sized(reader);
    if (name.size == 0 || name.size >= capacity || memchr(name.data, 0, name.size))
        return false;
    memcpy(out, name.data, name.size);
    return true;
}

static void write_fence(const void *record, Buffer *out) {
    const Fence *fence = record;
    write_point(fence->from, out);
    write_point(fence->to, out);
    buffer_put_varint(out, (uint64_t)fence->owner);
}

static bool read_fence(Reader *reader, int world_size, AnyRecord *out) {
    out->fence.from = section_read_point(reader, world_size);
    out->fence.to = section_read_point(reader, world_size);
    out->fence.owner = read_whole(reader);
    float length = fence_length(&out->fence);
    return length >= SHORTEST_FENCE / 2 && length < LONGEST_FENCE + 0.01F;
}

static void write_zone(const void *record, Buffer *out) {
    const Zone *zone = record;
    buffer_put_sized(out, bytes_of_text(zone->name));
    buffer_put_varint(out, (uint64_t)zone->count);
    for (int i = 0; i < zone->count; i++)
        write_point(zone->corners[i], out);
    buffer_put_varint(out, (uint64_t)zone->owner);
}

static bool read_zone(Reader *reader, int world_size, AnyRecord *out) {
    Zone *zone = memset(out, 0, sizeof(Zone));
    if (!read_name(reader, zone->name, NAME_BYTES))
        return false;
    zone->count = (int)reader_below(reader, MAX_ZONE_CORNERS + 1);
    for (int i = 0; i < zone->count; i++)
        zone->corners[i] = section_read_point(reader, world_size);
    zone->owner = read_whole(reader);
    return zone->count >= 3 && text_printable_length(zone->name) > 0;
}

static void write_waypoint(const void *record, Buffer *out) {
    const OwnWaypoint *waypoint = record;
    buffer_put_sized(out, bytes_of_text(waypoint->species));
    write_point(waypoint->at, out);
    buffer_put_varint(out, (uint64_t)waypoint->owner);
}

static bool read_waypoint(Reader *reader, int world_size, AnyRecord *out) {
    OwnWaypoint *waypoint = memset(out, 0, sizeof(OwnWaypoint));
    bool is_named = read_name(reader, waypoint->species, SPECIES_NAME_BYTES);
    waypoint->at = section_read_point(reader, world_size);
    waypoint->owner = read_whole(reader);
    return is_named && text_is_slug(waypoint->species) && waypoint->owner > 0;
}

static void write_site(const void *record, Buffer *out) {
    const Site *site = record;
    buffer_put_varint(out, site->id);
    buffer_put_byte(out, (uint8_t)site->kind);
    write_point(site->at, out);
    buffer_put_varint(out, (uint64_t)site->loads);
    buffer_put_varint(out, (uint64_t)site->owner);
}

static bool read_site(Reader *reader, int world_size, AnyRecord *out) {
    Site *site = &out->site;
    site->id = reader_below(reader, 1ULL << 32);
    site->kind = reader_below(reader, SITE_KINDS);
    site->at = section_read_point(reader, world_size);
    site->loads = read_whole(reader);
    site->owner = read_whole(reader);
    return site->id > 0 && (site->kind == SITE_NEST || site->loads > 0);
}

static void write_player(const void *record, Buffer *out) {
    const Player *it = record;
    const uint64_t numbers[] = {(uint64_t)it->member,
                                it->animal,
                                (uint64_t)it->species,
                                it->loss,
                                (uint64_t)it->eaten_by,
                                it->catches,
                                it->team,
                                it->entry};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_put_varint(out, numbers[i]);
}

static bool read_player(Reader *reader, int world_size, AnyRecord *out) {
    (void)world_size;
    Player *it = &out->player;
    it->member = read_whole(reader);
    it->animal = reader_below(reader, 1ULL << 32);
    it->species = (Species)reader_below(reader, MAX_SPECIES);
    it->loss = reader_below(reader, LOSS_COUNT);
    it->eaten_by = (Species)reader_below(reader, MAX_SPECIES);
    it->catches = reader_below(reader, 1ULL << 32);
    it->team = (uint16_t)reader_below(reader, MAX_TEAMS + 1);
    it->entry = (uint16_t)reader_below(reader, MAX_ENTRY + 1);
    return it->member > 0;
}

static void write_tile(const void *record, Buffer *out) {
    const GlowTile *tile = record;
    buffer_put_varint(out, tile->number);
    buffer_put(out, tile->levels, sizeof tile->levels);
}

static bool read_tile(Reader *reader, int world_size, AnyRecord *out) {
    uint64_t along = (uint64_t)glow_tiles_along(world_size);
    out->tile.number = reader_below(reader, along * along);
    Bytes levels = reader_take(reader, sizeof out->tile.levels);
    if (!reader->failed)
        memcpy(out->tile.levels, levels.data, levels.size);
    return true;
}

// Only the stretch of bins that has any animals.
static void write_bins(const Bins *bins, Buffer *out) {
    int first = 0, end = HISTOGRAM_BINS;
    while (end > 0 && bins->counts[end - 1] == 0)
        end--;
    while (first < end && bins->counts[first] == 0)
        first++;
    buffer_put_float(out, bins->mean);
    buffer_put(out, (uint8_t[]){(uint8_t)first, (uint8_t)(end - first)}, 2);
    for (int bin = first; bin < end; bin++)
        buffer_put_varint(out, bins->counts[bin]);
}

static bool read_bins(Reader *reader, Bins *bins) {
    *bins = (Bins){reader_float(reader)};
    uint32_t bin = reader_below(reader, HISTOGRAM_BINS);
    for (uint32_t left = reader_below(reader, HISTOGRAM_BINS - bin + 1); left > 0; left--)
        bins->counts[bin++] = reader_below(reader, MAX_ANIMALS + 1);
    return bins->mean >= LEAST_DEVIATION && bins->mean <= MOST_DEVIATION;
}

static void write_histogram(const void *record, Buffer *out) {
    const Histogram *it = record;
    buffer_put(out, (uint8_t[]){(uint8_t)it->species, (uint8_t)it->gene}, 2);
    buffer_put_varint(out, it->turnover);
    write_bins(&it->now, out);
    write_bins(&it->start, out);
}

static bool read_histogram(Reader *reader, int world_size, AnyRecord *out) {
    (void)world_size;
    Histogram *it = &out->histogram;
    it->species = (Species)reader_below(reader, MAX_SPECIES);
    it->gene = reader_below(reader, GENE_COUNT);
    it->turnover = reader_below(reader, 1ULL << 32);
    return read_bins(reader, &it->now) && read_bins(reader, &it->start);
}

static void write_case(const void *record, Buffer *out) {
    const Case *it = record;
    const uint32_t numbers[] = {it->tick,           it->animal, it->source, it->species,
                                it->source_species, it->x,      it->y};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_put_varint(out, numbers[i]);
}

static bool read_case(Reader *reader, int world_size, AnyRecord *out) {
    Case *it = &out->one_case;
    it->tick = reader_below(reader, MAX_TICK + 1ULL);
    it->animal = reader_below(reader, 1ULL << 32);
    it->source = reader_below(reader, 1ULL << 32);
    it->species = (uint16_t)reader_below(reader, MAX_SPECIES);
    it->source_species = (uint16_t)reader_below(reader, MAX_SPECIES);
    it->x = (uint16_t)reader_below(reader, (uint64_t)world_size);
    it->y = (uint16_t)reader_below(reader, (uint64_t)world_size);
    return it->animal > 0;
}

static const struct {
    void (*write)(const void *record, Buffer *out);
    bool (*read)(Reader *reader, int world_size, AnyRecord *out);
    size_t bytes; // About what one takes.
} formats[FEATURE_LISTS] = {
    [FEATURE_FENCES] = {write_fence, read_fence, 24},
    [FEATURE_ZONES] = {write_zone, read_zone, 256},
    [FEATURE_WAYPOINTS] = {write_waypoint, read_waypoint, 24},
    [FEATURE_SITES] = {write_site, read_site, 20},
    [FEATURE_PLAYERS] = {write_player, read_player, 20},
    [FEATURE_GLOW] = {write_tile, read_tile, sizeof(GlowTile)},
    [FEATURE_HISTOGRAMS] = {write_histogram, read_histogram, 64},
    [FEATURE_CASES] = {write_case, read_case, 14},
};

// Lists the indexes of the records that `these` has and `those` lacks, and with `in_full`, those
// records.
static void write_missing(FeatureList list, const Blob *these, const Blob *those, bool in_full,
                          Buffer *out) {
    const ListType *type = &feature_types[list];
    Buffer entries = {0};
    uint64_t count = 0;
    for (int i = 0, place = 0, last = 0; i < list_count(type, these); i++) {
        if (list_has(type, those, &place, list_at(type, these, i)))
            continue;
        buffer_put_varint(&entries, (uint64_t)(i - last));
        if (in_full)
            formats[list].write(list_at(type, these, i), &entries);
        last = i;
        count++;
    }
    buffer_put_varint(out, count);
    buffer_put(out, entries.data, entries.size);
    buffer_free(&entries);
}

void feature_section_write(FeatureList list, const Blob *old, const Blob *now, Buffer *out) {
    write_missing(list, old, now, false, out);
    write_missing(list, now, old, true, out);
}

// The indexes of those that are added only spare a reader the need to know the order.
bool feature_section_read(FeatureList list, Reader *body, int world_size, Blob **records) {
    const ListType *type = &feature_types[list];
    uint32_t count = (uint32_t)list_count(type, *records);
    Buffer gone = {0}, more = {0};
    for (uint32_t left = reader_below(body, count + 1), index = 0; left > 0; left--) {
        index += reader_below(body, count - index);
        buffer_put(&gone, list_at(type, *records, (int)index), type->size);
    }
    for (uint32_t left = reader_below(body, (uint64_t)type->most + 1); left > 0; left--) {
        AnyRecord record;
        reader_varint(body);
        body->failed |= !formats[list].read(body, world_size, &record);
        if (body->failed)
            break;
        buffer_put(&more, &record, type->size);
    }
    list_change(type, records, &gone, &more);
    return !body->failed && list_count(type, *records) <= type->most;
}

static void put_section(FeatureList list, const Blob *old, const Blob *now, Buffer *out) {
    if (list_same(old, now))
        return;
    Buffer body = {0};
    feature_section_write(list, old, now, &body);
    section_end(out, SECTION_FEATURES + list, &body);
}

void feature_sections_write(const Features *old, const Features *now, Buffer *out) {
    for (FeatureList list = 0; list < FEATURE_LISTS; list++)
        put_section(list, old->lists[list], now->lists[list], out);
}

void feature_sections_approach(Features *has, const Features *goal, size_t allowance, size_t turn,
                               Buffer *out) {
    size_t start = out->size;
    for (FeatureList list = 0; list < FEATURE_LISTS; list++) {
        if (has->lists[list] == goal->lists[list])
            continue;
        size_t room = allowance - MIN(out->size - start, allowance), each = formats[list].bytes;
        Blob *now = list_approach(&feature_types[list], has->lists[list], goal->lists[list],
                                  room / each + (room % each > 0), turn);
        put_section(list, has->lists[list], now, out);
        blob_replace(&has->lists[list], now);
    }
}
