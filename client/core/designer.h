// A species while it is being designed: what it would cost, and the edits that make it.
#pragma once

#include "common/upkeep.h"
#include "core/editor.h"
#include "core/http.h"
#include "core/toolbox.h"

typedef struct {
    char basis[SPECIES_NAME_BYTES]; // The species that it starts from, or that it is.
    bool is_new;
    char label[NAME_BYTES];
    SpeciesInfo info; // For its look, its size, how it moves and what it eats.
    float top_speed, sight;
    Biome home;
} Design;

// Owns its request and its edits.
typedef struct {
    Mirror *mirror;
    Sender *sender;
    Editor *editor;
    Toolbox *toolbox;

    Design design;
    Request file;
    Gesture gesture;
    json_t *rest;                     // The edits that wait for the first to be answered, or NULL.
    int64_t ticket;                   // Of that first.
    int left_out;                     // Of a file's settings.
    char awaited[SPECIES_NAME_BYTES]; // To be put in hand once a frame shows it.
    bool done;                        // It has been made.
} Designer;

void designer_free(Designer *designer);

// Each starts afresh. A new design looks unlike the others, so that a class which keeps the
// suggestions can be told apart.
void designer_change(Designer *designer, Species species);
void designer_invent(Designer *designer, Species basis);

// Keeps the name and the look of a new design, and takes the rest from another species.
void designer_start_from(Designer *designer, Species basis);

void design_set_trait(Design *design, Trait trait, bool has_it); // Flying, or grazing.
Upkeep designer_cost(const Designer *designer);

void designer_submit(Designer *designer);
bool designer_open_file(Designer *designer, Network *network, const char *path, Error *err);

static inline bool designer_is_busy(const Designer *designer) {
    return designer->rest || request_is_waiting(&designer->file);
}

bool designer_poll(Designer *designer); // Returns whether anything may look different.

// With a teacher's, it holds in the room's groups too.
Command label_command(const Mirror *mirror, Species species);

// Whatever is eaten learns to flee its hunter.
Command relation_command(const char *species, Relation relation, const char *other, bool holds);
