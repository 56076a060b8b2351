#include "sim/inheritance.h"

#include "common/upkeep.h"

#define LEAST_VISIBILITY 0.3F // Of a coat that matches the ground...
#define PLAIN_CONTRAST                                                                             \
    0.6F // ...which rises, as the square of the difference in shade, to 1 at this.

// The share of a design's price for speed and sight that a gene pays. At the whole price, hunger
// slows a hunted herd faster than its hunters quicken it.
#define GENE_PRICE 0.25F

// Twelve even draws add up to nearly a normal distribution, and need no logarithm, in whose last
// bit C libraries disagree. Each animal has a number of its own for each gene.
static float own_normal(const World *world, int index, Gene gene) {
    Random random = {maths_hash(maths_hash(~world->seed, world->animals.random_key[index]), gene)};
    float sum = -6;
    for (int i = 0; i < 12; i++)
        sum += random_unit(&random);
    return sum;
}

// It is held to what the parameter can be, so that none builds up unseen beyond a limit.
static void vary(World *world, int index, Gene gene, float from, float by) {
    const ParamInfo *info = &param_info[gene_info[gene].param];
    float usual = world->settings.params[world->animals.species[index]][gene_info[gene].param];
    float deviation = from + by * own_normal(world, index, gene);
    if (usual > 0)
        deviation = CLAMP(deviation, info->min / usual - 1, info->max / usual - 1);
    animals_gene(&world->animals, gene)[index] =
        CLAMP(deviation, LEAST_DEVIATION, MOST_DEVIATION) + 0.0F; // The sum makes -0 into 0.
}

void inheritance_set(World *world, const Command *edit) {
    Species species = settings_find_species(&world->settings, edit->species);
    Gene gene = (Gene)edit->gene;
    Heredity *now = &world->settings.heredity[species][gene], was = *now;
    *now = was.heritable ? was : (Heredity){1, USUAL_SPREAD, USUAL_MUTATION};
    now->spread = isnan(edit->spread) ? now->spread : edit->spread;
    now->mutation = isnan(edit->mutation) ? now->mutation : edit->mutation;
    if (edit->enabled == 0)
        *now = (Heredity){0};
    if (heredity_draws_alike(was, *now))
        return;
    for (int i = 0; i < world->animals.count; i++)
        if (world->animals.species[i] == species)
            vary(world, i, gene, 0, now->spread);
    Buffer old = {0};
    buffer_put(&old, &(Histogram){species, gene}, sizeof(Histogram));
    features_change(&world->features, FEATURE_HISTOGRAMS, &old, NULL);
}

void inheritance_draw(World *world, int index) {
    const Heredity *heredity = world->settings.heredity[world->animals.species[index]];
    for (Gene gene = 0; gene < GENE_COUNT; gene++)
        if (heredity[gene].heritable)
            vary(world, index, gene, 0, heredity[gene].spread);
}

void inheritance_pass_on(World *world, int parent, int young) {
    Animals *animals = &world->animals;
    const Heredity *heredity = world->settings.heredity[animals->species[young]];
    for (Gene gene = 0; gene < GENE_COUNT; gene++) {
        if (!heredity[gene].heritable)
            continue;
        vary(world, young, gene, animals_gene(animals, gene)[parent], heredity[gene].mutation);
        animals->parent[young] = animals->id[parent];
        animals->generation[young] = animals->generation[parent] + 1;
    }
}

// Of a design's sight, half is for neighbours: see upkeep_sight().
float inheritance_upkeep(const World *world, int index, float usual) {
    const float *params = world->settings.params[world->animals.species[index]];
    Senses senses = world_senses(world, index);
    float sight = upkeep_sight(params);
    float own = upkeep_of_speed_and_sight(
        world_gene(world, index, GENE_MAX_VELOCITY),
        sight + (senses.range - params[PARAM_FLOCKMATE_RANGE]) / 2, senses.angle);
    return 1 + GENE_PRICE *
                   (own - upkeep_of_speed_and_sight(params[PARAM_MAX_VELOCITY], sight,
                                                    params[PARAM_VIEW_ANGLE])) /
                   usual;
}

float inheritance_visibility(const World *world, int index) {
    Biome biome =
        ground_biome(&world->ground, (int)world->animals.x[index], (int)world->animals.y[index]);
    float contrast = fabsf(world_gene(world, index, GENE_SHADE) - biome_info[biome].shade);
    return LEAST_VISIBILITY + (1 - LEAST_VISIBILITY) * squared(MIN(contrast / PLAIN_CONTRAST, 1));
}

// ---- Histograms

static uint32_t turnover_of(const Tally *tally) {
    uint32_t sum = tally->births;
    for (Death cause = 0; cause < DEATH_COUNT; cause++)
        sum += tally->deaths[cause];
    return sum;
}

// Fills in `bins` for every species.
static void count_gene(const World *world, Gene gene, Bins bins[MAX_SPECIES]) {
    const float *deviations = animals_gene(&world->animals, gene);
    double sums[MAX_SPECIES] = {0}, counts[MAX_SPECIES] = {0};
    for (int i = 0; i < world->animals.count; i++) {
        Species species = world->animals.species[i];
        bins[species].counts[(int)((deviations[i] - LEAST_DEVIATION) * BINS_TO_1)]++;
        sums[species] += deviations[i];
        counts[species]++;
    }
    for (Species species = 0; species < world->settings.species_count; species++)
        bins[species].mean = (float)(sums[species] / MAX(counts[species], 1));
}

static Histogram next_histogram(const World *world, Species species, Gene gene, const Bins *now) {
    const Histogram *last = features_find_histogram(&world->features, species, gene);
    uint32_t turnover = turnover_of(&world->tallies[species]);
    bool has_started = last && last->turnover != turnover && bins_total(&last->start) > 0;
    return has_started ? (Histogram){species, gene, last->turnover, *now, last->start}
                       : (Histogram){species, gene, turnover, *now, *now};
}

void inheritance_count(World *world) {
    Buffer histograms = {0};
    for (unsigned left = settings_all_genes(&world->settings); left; left &= left - 1) {
        Gene gene = (Gene)__builtin_ctz(left);
        Bins bins[MAX_SPECIES] = {0};
        count_gene(world, gene, bins);
        for (Species species = 0; species < world->settings.species_count; species++) {
            if (!world->settings.heredity[species][gene].heritable)
                continue;
            Histogram histogram = next_histogram(world, species, gene, &bins[species]);
            buffer_put(&histograms, &histogram, sizeof histogram);
        }
    }
    blob_replace(&world->features.lists[FEATURE_HISTOGRAMS],
                 list_new(&feature_types[FEATURE_HISTOGRAMS], &histograms));
}
