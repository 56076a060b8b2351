#include "lab/sweep_axis.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"
#include "common/settings.h"
#include "common/text.h"

static const ParamInfo crowd_info = {{"count"}, .min = 1, .max = MAX_ANIMALS, .whole = true};
static const ParamInfo size_info = {{"size"}, .min = MIN_SIZE, .max = MAX_SIZE};
static const ParamInfo regrowth_info = {{"regrowth"}, .min = MIN_REGROWTH, .max = MAX_REGROWTH};
static const ParamInfo gate_info = {{"width"}, .min = 1, .max = MAX_BRUSH_SIZE};

static const ParamInfo share_info = {{"vaccinated"}, .max = 1};
static const ParamInfo spread_info = {{"spread"}, .max = 1};
static const ParamInfo mutation_info = {{"mutation"}, .max = 1};

static ParamInfo info_of(const SweepAxis *axis) {
    const HabitatInfo *habitat = &habitat_info[axis->habitat];
    switch (axis->kind) {
    case AXIS_HABITAT:
        return (ParamInfo){habitat->word, .min = habitat->min, .max = habitat->max};
    case AXIS_REGROWTH:
        return regrowth_info;
    case AXIS_GATE:
        return gate_info;
    case AXIS_SIZE:
        return size_info;
    case AXIS_CROWD:
        return crowd_info;
    case AXIS_DISEASE:
        return disease_info[axis->disease];
    case AXIS_VACCINATED:
        return share_info;
    case AXIS_SPREAD:
        return spread_info;
    case AXIS_MUTATION:
        return mutation_info;
    case AXIS_PARAM:
        break;
    }
    return param_info[axis->param];
}

// Takes what comes before the separator, without the spaces round it. After the last piece,
// `*rest` is NULL.
static char *take_piece(char **rest, const char *separator) {
    char *piece = strsep(rest, separator);
    while (isspace((unsigned char)*piece))
        piece++;
    for (char *end = strchr(piece, '\0'); end > piece && isspace((unsigned char)end[-1]);)
        *--end = '\0';
    return piece;
}

static bool read_habitat(const char *biome_name, const char *name, SweepAxis *axis, Error *err) {
    char known[sizeof err->message];
    const char *owner = axis->species;
    int biome = vocabulary_find(&biome_words, biome_name);
    int habitat = vocabulary_find(&habitat_words, name);
    if (biome < 0)
        return FAIL(err, ERROR_INVALID, "There is no biome \"%.40s\": use %s", biome_name,
                    vocabulary_list(&biome_words, known, sizeof known));
    if (habitat < 0)
        return FAIL(err, ERROR_INVALID, "A habitat has no \"%.40s\": use %s", name,
                    vocabulary_list(&habitat_words, known, sizeof known));
    axis->kind = AXIS_HABITAT;
    axis->biome = (Biome)biome;
    axis->habitat = (Habitat)habitat;
    name = habitat_info[habitat].word.name;
    snprintf(axis->name, sizeof axis->name, "%s.%s.%s", owner, biome_info[biome].word.name, name);
    return true;
}

static bool read_heredity(Gene gene, const char *name, SweepAxis *axis, Error *err) {
    axis->gene = gene;
    axis->kind = strcasecmp(name, spread_info.word.name) == 0 ? AXIS_SPREAD : AXIS_MUTATION;
    const char *known = info_of(axis).word.name;
    snprintf(axis->name, sizeof axis->name, "%s.%s.%s", axis->species, gene_info[gene].word.name,
             known);
    return strcasecmp(name, known) == 0 ||
           FAIL(err, ERROR_INVALID, "A gene has no \"%.40s\": use spread or mutation", name);
}

static bool read_disease(const char *name, SweepAxis *axis, Error *err) {
    char known[sizeof err->message];
    int param = vocabulary_find(&disease_words, name);
    if (param < 0)
        return FAIL(err, ERROR_INVALID, "A disease has no \"%.40s\": use %s", name,
                    vocabulary_list(&disease_words, known, sizeof known));
    axis->kind = AXIS_DISEASE;
    axis->disease = (DiseaseParam)param;
    snprintf(axis->name, sizeof axis->name, "disease.%s", info_of(axis).word.name);
    return true;
}

static bool read_name(char *owner, char *name, SweepAxis *axis, Error *err) {
    text_make_small(owner);
    if (strcmp(owner, "disease") == 0)
        return read_disease(name, axis, err);
    if (strcmp(owner, "foraging") == 0 || strcmp(owner, "gate") == 0) {
        axis->kind = strcmp(owner, "gate") == 0 ? AXIS_GATE : AXIS_REGROWTH;
        snprintf(axis->name, sizeof axis->name, "%s.%s", owner, info_of(axis).word.name);
        return strcasecmp(name, info_of(axis).word.name) == 0 ||
               FAIL(err, ERROR_INVALID, "Of %s, only %s can be varied", owner, axis->name);
    }
    char known[sizeof err->message];
    int param = vocabulary_find(&param_words, name);
    if (!text_is_slug(owner) || strlen(owner) >= sizeof axis->species)
        return FAIL(err, ERROR_INVALID, "There is no species \"%.40s\"", owner);
    TEXT_COPY(axis->species, owner);
    if (strchr(name, '.')) {
        const char *middle = take_piece(&name, ".");
        int gene = vocabulary_find(&gene_words, middle);
        return gene < 0 ? read_habitat(middle, name, axis, err)
                        : read_heredity((Gene)gene, name, axis, err);
    }
    if (strcasecmp(name, crowd_info.word.name) == 0)
        axis->kind = AXIS_CROWD;
    else if (strcasecmp(name, size_info.word.name) == 0)
        axis->kind = AXIS_SIZE;
    else if (strcasecmp(name, share_info.word.name) == 0)
        axis->kind = AXIS_VACCINATED;
    else if (param < 0)
        return FAIL(err, ERROR_INVALID,
                    "There is no parameter \"%.20s\": use count, size, vaccinated, %s", name,
                    vocabulary_list(&param_words, known, sizeof known));
    else
        axis->param = (Param)param;
    snprintf(axis->name, sizeof axis->name, "%s.%s", owner, info_of(axis).word.name);
    return true;
}

// Rounded to what a row will show, so that `set` with that number gives the same world.
static bool add_value(SweepAxis *axis, double number, Error *err) {
    ParamInfo info = info_of(axis);
    char shown[32];
    snprintf(shown, sizeof shown, "%.*g", AXIS_DIGITS, fabs(number) < 1e-9 ? 0 : number);
    float value = (float)strtod(shown, NULL);
    if (value < info.min || value > info.max || (info.whole && value != floorf(value)))
        return FAIL(err, ERROR_INVALID, "%s must be %sfrom %g to %g, not %s", axis->name,
                    info.whole ? "a whole number " : "", info.min, info.max, shown);
    if (axis->count == MAX_AXIS_VALUES)
        return FAIL(err, ERROR_LIMIT, "%s may take at most %d values", axis->name, MAX_AXIS_VALUES);
    axis->values[axis->count++] = value;
    return true;
}

static bool read_range(char *text, SweepAxis *axis, Error *err) {
    double numbers[3] = {0};
    int count = 0;
    for (; text; count++) {
        const char *piece = take_piece(&text, ":");
        if (count == COUNT_OF(numbers))
            return FAIL(err, ERROR_INVALID, "A range of %s is FROM:TO:STEP", axis->name);
        if (!text_to_number(piece, -1e9, 1e9, &numbers[count]))
            return FAIL(err, ERROR_INVALID, "%s needs a number, not \"%.40s\"", axis->name, piece);
    }
    double from = numbers[0], to = numbers[count > 1], step = count > 2 ? fabs(numbers[2]) : 1;
    if (step == 0)
        return FAIL(err, ERROR_INVALID, "The step of %s must not be 0", axis->name);
    if (count > 2 && from != to && step > fabs(to - from) * (1 + 1e-6))
        return FAIL(err, ERROR_INVALID,
                    "The step of %s is longer than its range. A range is FROM:TO:STEP, so for "
                    "NetLogo's [%g %g %g] write %g:%g:%g",
                    axis->name, from, to, numbers[2], from, numbers[2], to);
    double steps = fabs(to - from) / step + 1e-6; // So that rounding does not lose the last.
    for (int i = 0; i <= steps; i++)
        if (!add_value(axis, from + copysign(i * step, to - from), err))
            return false;
    return true;
}

bool sweep_axis_read(const char *text, SweepAxis *out, Error *err) {
    *out = (SweepAxis){.kind = AXIS_PARAM};
    char *copy = memory_copy_text(text), *values = copy;
    char *name = take_piece(&values, "=");
    char *owner = take_piece(&name, ".");
    bool sound = name && values ? read_name(owner, name, out, err)
                                : FAIL(err, ERROR_INVALID,
                                       "\"%.80s\" is not like sheep.view-angle=20:180:20", text);
    while (sound && values)
        sound = read_range(take_piece(&values, ","), out, err);
    free(copy);
    return sound;
}
