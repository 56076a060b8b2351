#include "sim/measures.h"

#include <stdio.h>
#include <strings.h>

#include "common/memory.h"
#include "common/text.h"
#include "sim/spacing.h"

// clang-format off
#define GENE_MEASURES(name, label, unit) \
    {{"mean_" name, label " gene: mean", "The mean of the values that the living were born with."}, unit}, \
    {{"spread_" name, label " gene: spread", "How much the living differ in this gene: their standard deviation."}, unit}

const MeasureInfo measure_info[MEASURE_COUNT] = {
    {{"population", "Population", "How many are alive."}, "animals", .whole = true},
    {{"herds", "Herds", "How many herds there are. An animal on its own counts as one."}, "count", .whole = true},
    {{"largest_herd", "Largest herd", "How many are in the largest herd."}, "animals", .whole = true},
    {{"polarisation", "Polarisation", "1 when all head the same way, and near 0 when they head every way."}, ""},
    {{"rotation", "Rotation", "1 when all circle their middle the same way round, and near 0 when they do not."}, ""},
    {{"nearest_neighbour", "Nearest neighbour", "The mean distance to the nearest of the same species."}, "px"},
    {{"mean_speed", "Mean speed", "How fast they are going, on average."}, "px/s"},
    {{"energy_spent", "Energy spent", "All the work that they have done, the dead included."}, "units", .running = true},
    {{"births", "Births", "How many have been born. Spawned animals do not count."}, "animals", true, true},
    {{"deaths_eaten", "Eaten", "How many have been caught by a hunter."}, "animals", true, true},
    {{"deaths_starved", "Starved", "How many have run out of energy."}, "animals", true, true},
    {{"deaths_fallen", "Fallen", "How many have gone over the edge of the world."}, "animals", true, true},
    {{"deaths_erased", "Erased", "How many have been removed with the eraser."}, "animals", true, true},
    {{"mean_energy", "Mean energy", "How well fed they are. It changes only with foraging on."}, "%"},
    {{"waypoint_distance", "Distance to waypoint", "How far they are from their waypoint, on average."}, "px"},
    {{"survival", "Time survived", "For an invented species: how long it has had any animals alive."}, "s", .needs = TRAIT_INVENTED},
    {{"deliveries", "Deliveries", "For ants: how many loads of food they have brought to a nest."}, "loads", true, true, TRAIT_NESTS},
    {{"well", "Well", "How many have not had the disease, and can catch it."}, "animals", .whole = true},
    {{"sick", "Sick", "How many have the disease now."}, "animals", .whole = true},
    {{"immune", "Immune", "How many have got better, or been vaccinated."}, "animals", .whole = true},
    {{"cases", "Cases", "How many have fallen sick so far."}, "animals", true, true},
    {{"deaths_disease", "Died of disease", "How many the disease has killed."}, "animals", true, true},
    {{"counted_r", "Counted R", "How many others each case infected, on average, over the cases that have ended. Its first values are R0."}, "per case"},
    {{"generation", "Generation", "How many births lie between the living and the first with genes, on average."}, "count"},
    GENE_MEASURES("max_velocity", "Top speed", "px/s"),
    GENE_MEASURES("cruising_speed", "Cruising speed", "px/s"),
    GENE_MEASURES("flockmate_range", "Flockmate range", "px"),
    GENE_MEASURES("view_angle", "View angle", "°"),
    GENE_MEASURES("separation", "Separation", "×"),
    GENE_MEASURES("alignment", "Alignment", "×"),
    GENE_MEASURES("cohesion", "Cohesion", "×"),
    GENE_MEASURES("shade", "Shade", ""),
};
// clang-format on

const Vocabulary measure_words = VOCABULARY("Measure", measure_info);

int measure_set_find_zone(const MeasureSet *set, const char *name) {
    for (int i = 0; i < set->zone_count; i++)
        if (strcasecmp(set->zones[i], name) == 0)
            return i;
    return -1;
}

void measure_set_add_zone(MeasureSet *set, const char *name) {
    if (set->zone_count < MAX_LISTED_ZONES && measure_set_find_zone(set, name) < 0)
        text_copy(set->zones[set->zone_count++], NAME_BYTES, name);
}

void measure_set_add_all(MeasureSet *set, const MeasureSet *more) {
    set->optional |= more->optional;
    for (int i = 0; i < more->zone_count; i++)
        measure_set_add_zone(set, more->zones[i]);
}

uint64_t measures_optional(bool has_disease, unsigned genes) {
    uint64_t optional = has_disease ? (1ULL << MEASURE_GENERATION) - (1ULL << MEASURE_WELL) : 0;
    for (; genes; genes &= genes - 1)
        optional |=
            1ULL << MEASURE_GENERATION | 3ULL << measure_of_gene((Gene)__builtin_ctz(genes), false);
    return optional;
}

const char *measures_use(Measure measure) {
    return measure < MEASURE_GENERATION ? "disease"
           : measure < MEASURE_GENES    ? "genes"
                                        : gene_info[(measure - MEASURE_GENES) / 2].word.name;
}

uint64_t measures_akin(Measure measure) {
    return measures_optional(measure < MEASURE_GENERATION,
                             measure < MEASURE_GENES ? 0 : 1U << (measure - MEASURE_GENES) / 2);
}

MeasureInfo measures_describe(const MeasureSet *set, int measure, MeasureText *text) {
    if (measure < USUAL_MEASURES)
        return measure_info[measure];
    measure -= USUAL_MEASURES;
    for (uint64_t left = set->optional; left; left &= left - 1)
        if (measure-- == 0)
            return measure_info[__builtin_ctzll(left)];
    ZoneMeasure kind = (ZoneMeasure)(measure % ZONE_MEASURES);
    const char *zone = set->zones[measure / ZONE_MEASURES];
    const Word *word = vocabulary_word(&zone_measure_words, kind);
    snprintf(text->name, sizeof text->name, "%s:%s", word->name, zone);
    snprintf(text->label, sizeof text->label, "%s %s", word->label, zone);
    return (MeasureInfo){
        {text->name, text->label, word->help}, "animals", true, kind == ZONE_ENTRIES};
}

void measures_list(const Measures *measures, Species species, const MeasureSet *set, double *out) {
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        if (measure < USUAL_MEASURES || set->optional >> measure & 1)
            *out++ = measures->values[species][measure];
    for (int i = 0; i < set->zone_count; i++) {
        int own = measure_set_find_zone(&measures->set, set->zones[i]);
        for (ZoneMeasure kind = 0; kind < ZONE_MEASURES; kind++)
            *out++ = own < 0 ? NAN : (double)measures->by_zone[own][species][kind];
    }
}

double measures_value(const Measures *measures, Species species, const char *name) {
    double values[MAX_MEASURES];
    measures_list(measures, species, &measures->set, values);
    MeasureText text;
    for (int measure = 0; measure < measures_count(&measures->set); measure++)
        if (strcasecmp(measures_describe(&measures->set, measure, &text).word.name, name) == 0)
            return values[measure];
    return NAN;
}

static void measure_zones(const World *world, Measures *measures) {
    const Animals *animals = &world->animals;
    for (int n = 0; n < features_count(&world->features, FEATURE_ZONES); n++) {
        const Zone *zone = features_zone(&world->features, n);
        const uint32_t *entries = world_zone_entries(world, zone->name);
        Aabb bounds = zone_bounds(zone);
        measure_set_add_zone(&measures->set, zone->name);
        for (Species species = 0; species < MAX_SPECIES; species++)
            measures->by_zone[n][species][ZONE_ENTRIES] = entries[species];
        for (int i = 0; i < animals->count; i++)
            measures->by_zone[n][animals->species[i]][ZONE_HEAD_COUNT] +=
                zone_holds(zone, bounds, (Point){animals->x[i], animals->y[i]});
    }
}

static void measure_totals(const Tally *tally, double *values) {
    values[MEASURE_ENERGY_SPENT] = tally->work_of_the_dead;
    values[MEASURE_BIRTHS] = tally->births;
    values[MEASURE_EATEN] = tally->deaths[DEATH_EATEN];
    values[MEASURE_STARVED] = tally->deaths[DEATH_STARVED];
    values[MEASURE_FALLEN] = tally->deaths[DEATH_FALLEN];
    values[MEASURE_ERASED] = tally->deaths[DEATH_ERASED];
    values[MEASURE_SURVIVAL] = (double)tally->ticks_alive / TICKS_PER_SECOND;
    values[MEASURE_DELIVERIES] = tally->deliveries;
}

// Each herd is counted at its namesake.
static void count_herds(const Animals *animals, Measures *measures) {
    int *sizes = NEW(int, animals->count);
    for (int i = 0, namesake = 0; i < animals->count; i++) {
        if (animals->id[namesake] != animals->herd[i])
            namesake = animals_find(animals, animals->herd[i]);
        double *values = measures->values[animals->species[i]];
        int size = ++sizes[namesake];
        values[MEASURE_POPULATION]++;
        values[MEASURE_HERDS] += size == 1;
        values[MEASURE_LARGEST_HERD] = MAX(values[MEASURE_LARGEST_HERD], size);
    }
    free(sizes);
}

// The animals of one species. Borrows the entries.
typedef struct {
    Space space;
    GridEntry *entries;
    int count;
} Group;

// `entries` has room for every animal.
static Group group_of(const World *world, Species species, GridEntry *entries) {
    const Animals *animals = &world->animals;
    Group group = {space_of(world), entries};
    for (int i = 0; i < animals->count; i++)
        if (animals->species[i] == species)
            entries[group.count++] =
                (GridEntry){animals->x[i], animals->y[i], .z = animals->z[i], .index = i};
    return group;
}

static void measure_means(const Group *group, const Animals *animals, double *values) {
    double along_x = 0, along_y = 0, speeds = 0, energy = 0;
    for (int n = 0; n < group->count; n++) {
        int i = group->entries[n].index;
        along_x += animals->heading_x[i];
        along_y += animals->heading_y[i];
        speeds += animals_speed(animals, i);
        energy += animals->energy[i];
        values[MEASURE_ENERGY_SPENT] += animals->energy_spent[i];
    }
    double aligned = sqrt(along_x * along_x + along_y * along_y);
    values[MEASURE_POLARISATION] = group->count ? MIN(aligned / group->count, 1) : NAN;
    values[MEASURE_MEAN_SPEED] = group->count ? speeds / group->count : NAN;
    values[MEASURE_MEAN_ENERGY] = group->count ? energy / group->count : NAN;
}

static void measure_disease(const Group *group, const Animals *animals, const Tally *tally,
                            double *values) {
    int counts[HEALTH_COUNT] = {0};
    for (int n = 0; n < group->count; n++)
        counts[animals->health[group->entries[n].index]]++;
    for (Health health = 0; health < HEALTH_COUNT; health++)
        values[MEASURE_WELL + health] = counts[health];
    values[MEASURE_CASES] = tally->cases;
    values[MEASURE_DIED_SICK] = tally->deaths[DEATH_DISEASE];
    values[MEASURE_COUNTED_R] =
        tally->cases_ended ? (double)tally->passed_on / tally->cases_ended : NAN;
}

// For a group that is not empty.
static void measure_gene(const Group *group, const World *world, Gene gene, double *values) {
    double first = world_gene(world, group->entries->index, gene), sum = 0, squares = 0,
           generations = 0;
    for (const GridEntry *it = group->entries; it < group->entries + group->count; it++) {
        double more =
            world_gene(world, it->index, gene) - first; // So that equals have no spread at all.
        sum += more;
        squares += more * more;
        generations += world->animals.generation[it->index];
    }
    double mean = sum / group->count;
    values[MEASURE_GENERATION] = generations / group->count;
    values[measure_of_gene(gene, false)] = first + mean;
    values[measure_of_gene(gene, true)] = sqrt(fmax(squares / group->count - mean * mean, 0));
}

static void measure_optional(const Group *group, const World *world, Species species,
                             double *values) {
    for (int measure = USUAL_MEASURES; measure < MEASURE_COUNT; measure++)
        values[measure] = NAN;
    if (world->settings.disease.on)
        measure_disease(group, &world->animals, &world->tallies[species], values);
    for (Gene gene = 0; group->count > 0 && gene < GENE_COUNT; gene++)
        if (world->settings.heredity[species][gene].heritable)
            measure_gene(group, world, gene, values);
}

static double distance_from(const Group *group, const Waypoint *waypoint) {
    if (!waypoint->placed || group->count == 0)
        return NAN;
    double sum = 0;
    for (const GridEntry *it = group->entries; it < group->entries + group->count; it++)
        sum += sqrtf(space_distance_squared(group->space, (Point){it->x, it->y}, waypoint->at));
    return sum / group->count;
}

// The mean of one coordinate. An axis that wraps is a ring, so that is first cut open at whichever
// of some even places leaves the animals least spread out.
static float middle_along(const Group *group, const float *coordinates) {
    enum { CUTS = 64 };
    double counts[CUTS] = {0}, sums[CUTS] = {0}, size = group->space.size, sum = 0;
    for (int n = 0; n < group->count; n++) {
        double at = coordinates[group->entries[n].index];
        int part = (int)(at / size * CUTS);
        counts[part]++;
        sums[part] += at;
        sum += at;
    }
    double best_sum = sum, added_squares = 0, least = -sum * sum / group->count;
    for (int part = 0; part < CUTS - 1 && group->space.wraps; part++) {
        added_squares += (2 * sums[part] + counts[part] * size) * size;
        sum += counts[part] * size;
        double spread = added_squares - sum * sum / group->count; // But for a constant.
        if (spread < least) {
            least = spread;
            best_sum = sum;
        }
    }
    return (float)fmod(best_sum / group->count, size);
}

static double rotation_of(const Group *group, const Animals *animals) {
    Point middle = {middle_along(group, animals->x), middle_along(group, animals->y)};
    double turning = 0;
    for (const GridEntry *it = group->entries; it < group->entries + group->count; it++) {
        Point arm = space_offset(group->space, middle, (Point){it->x, it->y});
        float length = sqrtf(squared(arm.x) + squared(arm.y));
        float moment =
            arm.x * animals->heading_y[it->index] - arm.y * animals->heading_x[it->index];
        if (length > 0.01F) // One in the very middle goes round nothing.
            turning += moment / length;
    }
    return MIN(fabs(turning) / group->count, 1);
}

Measures measures_take(const World *world) {
    Measures measures = {.set.optional = measures_optional(world->settings.disease.on,
                                                           settings_all_genes(&world->settings))};
    count_herds(&world->animals, &measures);
    measure_zones(world, &measures);
    GridEntry *entries = NEW(GridEntry, world->animals.count);
    for (Species species = 0; species < world->settings.species_count; species++) {
        double *values = measures.values[species];
        Group group = group_of(world, species, entries);
        measure_totals(&world->tallies[species], values);
        measure_means(&group, &world->animals, values);
        measure_optional(&group, world, species, values);
        values[MEASURE_ROTATION] = group.count > 1 ? rotation_of(&group, &world->animals) : NAN;
        values[MEASURE_WAYPOINT_DISTANCE] =
            distance_from(&group, &world->settings.waypoints[species]);
        values[MEASURE_NEAREST_NEIGHBOUR] =
            group.count > 1 ? spacing_mean(group.space, entries, group.count) : NAN;
        for (int measure = 0; measure < MEASURE_COUNT; measure++)
            if (!species_is(world_species(world, species), measure_info[measure].needs))
                values[measure] = NAN;
    }
    free(entries);
    return measures;
}
