#include "lab/species_file.h"

#include "common/text.h"
#include "proto/command_form.h"
#include "proto/command_table.h"
#include "proto/labels.h"
#include "proto/lesson_plan.h"
#include "sim/edit.h"

// ---- Writing. It gives every setting, since its origin may have others in another room.

static Command command_about(CommandKind kind, const SpeciesInfo *info) {
    Command command = command_new(kind);
    TEXT_COPY(command.species, info->name);
    return command;
}

static Command invention_of(const Settings *settings, Species species, const char *label) {
    const SpeciesInfo *info = &settings->species[species];
    Command command = command_about(CMD_SPECIES, info);
    TEXT_COPY(command.other, builtin_at(info->origin)->word.name);
    TEXT_COPY(command.label, label ? label : "");
    command.colour = info->colour;
    command.look = info->look;
    command.marking = info->marking;
    command.size = info->size;
    command.mass = info->mass;
    command.flies = species_is(info, TRAIT_FLIES);
    command.grazes = species_is(info, TRAIT_GRAZES);
    command.biome =
        species_is(info, TRAIT_DESIGNED) ? (int)settings_home(settings, species) : ABSENT;
    return command;
}

static void put_relation(const Settings *settings, Species species, Species other, Buffer *out) {
    const SpeciesInfo *info = &settings->species[species];
    Command command = command_about(CMD_RELATION, info);
    TEXT_COPY(command.other, settings->species[other].name);
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        command.relations[relation] = species_relates(info, relation, other);
    command.feared = species >= FIRST_SPECIES; // A student cannot give the other's own command.
    export_put_command(&command, ABSENT, false, out);
}

static void put_settings(const Settings *settings, Species species, Buffer *out) {
    const SpeciesInfo *info = &settings->species[species];
    Command set = command_about(CMD_SET, info), habitat = command_about(CMD_HABITAT, info);
    for (set.param = 0; set.param < PARAM_COUNT; set.param++) {
        set.value = settings->params[species][set.param];
        bool needs_prey = param_info[set.param].needs & TRAIT_HUNTS;
        if (species_has_param(info, set.param) && !param_info[set.param].inherited &&
            (!needs_prey || info->relations[RELATION_EATS] &
                                (species_bit(FIRST_SPECIES) - 1 + species_bit(species))))
            export_put_command(&set, ABSENT, false, out);
    }
    for (habitat.biome = 0; habitat.biome < BIOME_COUNT; habitat.biome++) {
        bool any = false;
        for (Habitat row = 0; row < HABITAT_COUNT; row++)
            if (species_has_habitat(info, row)) {
                habitat.habitat[row] = settings->habitats[species][row][habitat.biome];
                any = true;
            }
        if (any)
            export_put_command(&habitat, ABSENT, false, out);
    }
}

bool species_file_write(Export *export, const Settings *settings, const char *name, Error *err) {
    Species species = settings_find_species(settings, name);
    if (species < 0 || !species_is(&settings->species[species], TRAIT_INVENTED))
        return FAIL(err, ERROR_NOT_FOUND, "This world has no invented species \"%s\".", name);
    Buffer *out = &export->table.text;
    buffer_printf(out, "{\n  \"model\": %d,\n", settings->model);
    Command invention = invention_of(settings, species, labels_text(export->labels, name));
    export_put_command(&invention, ABSENT, true, out);
    put_relation(settings, species, species, out);
    for (Species other = 0; other < FIRST_SPECIES; other++) {
        put_relation(settings, species, other, out);
        put_relation(settings, other, species, out);
    }
    put_settings(settings, species, out);
    buffer_put_text(out, END_OF_COMMANDS);
    return export_pass_on(export, err);
}

// ---- Opening

static bool check_file(const Scenario *file, Error *err) {
    const char *name = file->cue_count > 0 ? file->cues->command.species : "";
    bool sound = file->cue_count > 0 && command_invents(&file->cues->command);
    for (int i = 1; sound && i < file->cue_count; i++) {
        const Command *edit = &file->cues[i].command;
        sound =
            (edit->kind == CMD_SET || edit->kind == CMD_HABITAT || edit->kind == CMD_RELATION) &&
            (strcmp(edit->species, name) == 0 || strcmp(edit->other, name) == 0);
    }
    return sound || FAIL(err, ERROR_INVALID,
                         "That is not a species' file, which has one species command and then only "
                         "that species' settings.");
}

// A student's gets a neutral name, as from the designer: a name can never be changed.
static void choose_name(const Command *invention, const SpeciesDestination *to,
                        char name[SPECIES_NAME_BYTES]) {
    const char *stem =
        invention->look == ABSENT ? invention->other : look_info[invention->look].word.name;
    if (to->policy || labels_name_is_taken(to->labels, to->settings, invention->species))
        labels_make_name(to->labels, to->settings, stem, to->seed, name);
    else
        text_copy(name, SPECIES_NAME_BYTES, invention->species);
}

static bool is_allowed(const Command *edit, const char *name, const SpeciesDestination *to) {
    if (!to->policy)
        return true;
    unsigned needs = command_least_needs(edit, to->policy) |
                     (strcmp(edit->species, name) != 0 ? 1U << ACTION_PARAMETERS : 0);
    return policy_check_actions(to->policy, needs, &(Error){0}) &&
           !labels_hide(to->labels, edit->species) &&
           (edit->kind == CMD_RELATION || lesson_has_slider(to->lesson, command_control(edit)));
}

// So that a student who may only use the designer gets what that could have made.
static void fit_to_designer(const Scenario *file, Command *invention) {
    Settings own = scenario_all_species(file);
    if (invention->biome == ABSENT)
        invention->biome =
            (int)settings_home(&own, settings_find_species(&own, invention->species));
    invention->mass = NAN;
    for (const Cue *cue = file->cues; cue < file->cues + file->cue_count; cue++) {
        const Command *set = &cue->command;
        if (set->kind == CMD_SET && set->param == PARAM_MAX_VELOCITY)
            invention->top_speed = MAX(set->value, 1);
        if (set->kind == CMD_SET && set->param == PARAM_FOOD_RANGE)
            invention->sight = MAX(set->value, 2);
    }
}

static void rename_in(char field[SPECIES_NAME_BYTES], const char *old, const char *name) {
    if (strcmp(field, old) == 0)
        text_copy(field, SPECIES_NAME_BYTES, name);
}

// Its origin may eat species here that the file knows nothing of.
static void drop_inherited_prey(World *trial, const char *name, json_t *commands) {
    const Settings *settings = &trial->settings;
    const SpeciesInfo *info = &settings->species[settings_find_species(settings, name)];
    for (Species prey = FIRST_SPECIES; prey < settings->species_count; prey++) {
        if (&settings->species[prey] == info || !species_relates(info, RELATION_EATS, prey))
            continue;
        Command cut = command_about(CMD_RELATION, info);
        TEXT_COPY(cut.other, settings->species[prey].name);
        cut.relations[RELATION_EATS] = false;
        cut.feared = true;
        edit_apply(trial, &cut);
        json_array_append_new(commands, command_to_map(&cut));
    }
}

// Each command is tried on the settings of the destination, and is dropped if it changes nothing.
static json_t *list_commands(const Scenario *file, const SpeciesDestination *to, Error *err) {
    Command invention = file->cues->command;
    const char *old = file->cues->command.species, *label = labels_text(file->labels, old);
    char name[SPECIES_NAME_BYTES];
    if (to->policy && !to->policy->allows[ACTION_PARAMETERS])
        fit_to_designer(file, &invention);
    choose_name(&invention, to, name);
    TEXT_COPY(invention.species, name);
    TEXT_COPY(invention.label, label ? label : "");
    World trial = {.settings = *to->settings};
    if (!edit_check(&trial, &invention, err))
        return NULL;
    edit_apply(&trial, &invention);
    json_t *commands = json_pack("[o]", command_to_map(&invention));
    drop_inherited_prey(&trial, name, commands);
    int left_out = 0;
    for (int i = 1; i < file->cue_count; i++) {
        Command edit = file->cues[i].command;
        rename_in(edit.species, old, name);
        rename_in(edit.other, old, name);
        Settings before = trial.settings;
        if (edit_check(&trial, &edit, &(Error){0}))
            edit_apply(&trial, &edit);
        if (settings_same(&before, &trial.settings))
            continue;
        if (is_allowed(&edit, name, to)) {
            json_array_append_new(commands, command_to_map(&edit));
        } else {
            trial.settings = before;
            left_out++;
        }
    }
    return json_pack("{ss so si}", "name", name, "commands", commands, "left_out", left_out);
}

json_t *species_file_open(Bytes text, const SpeciesDestination *to, Error *err) {
    Scenario file;
    if (!scenario_from_text(text, &file, err))
        return NULL;
    json_t *map = check_file(&file, err) ? list_commands(&file, to, err) : NULL;
    scenario_free(&file);
    return map;
}
