// The part of a world that people set, and that the step only reads.
#pragma once

#include "common/builtins.h"
#include "common/disease.h"
#include "common/error.h"
#include "common/genes.h"
#include "common/maths.h"

enum { MIN_REGROWTH = 1, DEFAULT_REGROWTH = 90, MAX_REGROWTH = 3600 };

typedef struct {
    bool placed;
    Point at; // {0, 0} unless placed.
} Waypoint;

typedef struct {
    int model;         // Whose defaults the rest started from. No rule reads it.
    int species_count; // Beyond so many, and in an empty place, the five lists hold zeros.
    SpeciesInfo species[MAX_SPECIES];
    float params[MAX_SPECIES][PARAM_COUNT];
    float habitats[MAX_SPECIES][HABITAT_COUNT][BIOME_COUNT];
    Waypoint waypoints[MAX_SPECIES];
    Heredity heredity[MAX_SPECIES][GENE_COUNT];
    Disease disease;
    Edge edge;
    bool foraging;  // Whether animals eat, breed and starve.
    float regrowth; // Seconds for bare ground to grow back in full.
    bool newcomers; // Whether animals come in at the edge while their species is scarce.
} Settings;

Settings settings_initial(int model);
bool settings_same(const Settings *a, const Settings *b);

// Makes in `settings` the changes that lead from `old` to `now`, and leaves the rest alone.
void settings_merge(Settings *settings, const Settings *old, const Settings *now);

// Whether the species are just the first ones, each as it is built in.
bool settings_have_usual_species(const Settings *settings);

// The species of this name, in any letter case, or -1.
Species settings_find_species(const Settings *settings, const char *name);

// The same, but a built-in species that is not there yet is added, if there is room.
Species settings_admit_species(Settings *settings, const char *name);

// What that would give, or else NULL and an error that names the field.
const SpeciesInfo *settings_preview_species(const Settings *settings, const char *field,
                                            const char *name, Error *err);

// The names that a command may use, for a message. Returns `out`.
const char *settings_list_species(const Settings *settings, char *out, size_t size);

// Where another species would go, or -1. A place that was left empty is taken last.
Species settings_free_place(const Settings *settings);
bool settings_check_room(const Settings *settings, int wanted, Error *err); // For so many more.

// Adds a copy of a species, for which there must be room. Whoever eats, flees or follows the
// original does the same to the copy.
Species settings_copy_species(Settings *settings, Species like, const char *name);
void settings_remove_species(Settings *settings, Species species);

// Moves each species to the place that its name has in `layout`. Those that are not there stay
// where they are, if they can.
void settings_arrange(Settings *settings, const Settings *layout);

// What a species starts with in a model. An invented one has the defaults of its origin.
const SpeciesDefaults *settings_defaults(const Settings *settings, Species species, int model);

// A bit for each of a species' heritable genes.
static inline unsigned settings_genes(const Settings *settings, Species species) {
    unsigned genes = 0;
    for (Gene gene = 0; gene < GENE_COUNT; gene++)
        genes |= (unsigned)settings->heredity[species][gene].heritable << gene;
    return genes;
}

unsigned settings_all_genes(const Settings *settings); // The same, of any species.

// What an animal with this deviation has. While the gene is not heritable, that is its species'.
static inline float settings_gene_value(const Settings *settings, Species species, Gene gene,
                                        float deviation) {
    return gene_value(settings->params[species], gene,
                      settings->heredity[species][gene].heritable ? deviation : 0);
}

// The biome that it likes best, or of those, that feeds it best.
Biome settings_home(const Settings *settings, Species species);

// Moves every value that is still at its default to the default of another model, unless that
// would push another along.
void settings_set_model(Settings *settings, int model);

// Sets a value that is within the parameter's range, and pushes others along so that
// danger-zone < comfort-zone <= flockmate-range, and cruising-speed <= max-velocity.
void settings_set_param(Settings *settings, Species species, Param param, float value);

// The same, but those that it had pushed along go back to their defaults, as far as they can.
void settings_reset_param(Settings *settings, Species species, Param param, float value);
