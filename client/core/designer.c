#include "core/designer.h"

#include "common/text.h"
#include "common/typed.h"
#include "core/rules.h"
#include "proto/command_form.h"
#include "proto/labels.h"

enum { MAX_FILE_BYTES = 64 << 10 };

void designer_free(Designer *designer) {
    request_free(&designer->file);
    json_decref(designer->rest);
    designer->rest = NULL;
}

// A built-in species may be yet to join the world.
static const Settings *settings_with(Mirror *mirror, Species species) {
    const Settings *settings = &mirror_scene(mirror)->settings;
    return species < settings->species_count ? settings
                                             : tables_defaults(&mirror->tables, settings->model);
}

static Species basis_of(const Designer *designer) {
    return MAX(tables_find_species(&designer->mirror->tables, designer->design.basis), 0);
}

static Design design_of(Mirror *mirror, Species species) {
    const SpeciesRow *row = &mirror->tables.species[species];
    const Settings *settings = settings_with(mirror, species);
    const float *params = settings->params[species];
    Design design = {.info = row->info,
                     .top_speed = params[PARAM_MAX_VELOCITY],
                     .sight = upkeep_sight(params),
                     .home = settings_home(settings, species)};
    TEXT_COPY(design.basis, row->info.name);
    TEXT_COPY(design.label, row->word.label);
    return design;
}

void designer_change(Designer *designer, Species species) {
    designer_free(designer);
    designer->design = design_of(designer->mirror, species);
    designer->done = false;
}

// Of those that fewest species have, the first from a place that differs between members.
static int rarest(const int *uses, int count, int64_t member) {
    int best = (int)(member % count);
    for (int i = 1, start = best; i < count; i++)
        if (uses[(start + i) % count] < uses[best])
            best = (start + i) % count;
    return best;
}

static void suggest_look(const Mirror *mirror, SpeciesInfo *info) {
    int looks[LOOK_COUNT], colours[COLOUR_COUNT] = {0}, markings[MARKING_COUNT] = {MAX_SPECIES};
    for (int look = 0; look < LOOK_COUNT; look++)
        looks[look] = look_info[look].winged == species_is(info, TRAIT_FLIES) ? 0 : MAX_SPECIES;
    for (Species species = 0; species < mirror->tables.species_count; species++) {
        const SpeciesInfo *other = &mirror->tables.species[species].info;
        looks[other->look]++;
        markings[other->marking]++;
        for (int colour = 0; colour < COLOUR_COUNT; colour++)
            colours[colour] += other->colour == colour_info[colour].rgb;
    }
    info->look = rarest(looks, LOOK_COUNT, mirror->member);
    info->colour = colour_info[rarest(colours, COLOUR_COUNT, mirror->member)].rgb;
    info->marking = rarest(markings, MARKING_COUNT, mirror->member);
}

void designer_invent(Designer *designer, Species basis) {
    designer_change(designer, basis);
    Design *design = &designer->design;
    design->is_new = true;
    design->label[0] = '\0';
    design->info.traits |= TRAIT_INVENTED;
    suggest_look(designer->mirror, &design->info);
    for (Species prey = 0; prey < MAX_SPECIES; prey++)
        if (!tables_list(&designer->mirror->tables, prey))
            species_relate(&design->info, RELATION_EATS, prey, false);
}

void designer_start_from(Designer *designer, Species basis) {
    Design old = designer->design, *design = &designer->design;
    designer_invent(designer, basis);
    TEXT_COPY(design->label, old.label);
    design->info.colour = old.info.colour;
    design->info.marking = old.info.marking;
    if (species_is(&design->info, TRAIT_FLIES) == species_is(&old.info, TRAIT_FLIES))
        design->info.look = old.info.look;
}

void design_set_trait(Design *design, Trait trait, bool has_it) {
    unsigned otherwise = trait == TRAIT_FLIES ? TRAIT_WALKS : 0;
    design->info.traits &= ~(trait | otherwise);
    design->info.traits |= has_it ? trait : otherwise;
}

Upkeep designer_cost(const Designer *designer) {
    const Design *design = &designer->design;
    Species basis = basis_of(designer);
    const Settings *settings = settings_with(designer->mirror, basis);
    float params[PARAM_COUNT];
    memcpy(params, settings->params[basis], sizeof params);
    params[PARAM_MAX_VELOCITY] = design->top_speed;
    params[PARAM_FOOD_RANGE] = params[PARAM_FLOCKMATE_RANGE] = design->sight;
    Upkeep cost = upkeep_of(&design->info, params);
    bool has_metabolism =
        !design->is_new && settings->model <= LATEST_MODEL && settings->model >= FIRST_MODEL;
    float thrift =
        has_metabolism ? params[PARAM_METABOLISM] / upkeep_of_origin(settings, basis) : 1;
    cost.total *= thrift;
    for (UpkeepPart part = 0; part < UPKEEP_COUNT; part++)
        cost.parts[part] *= thrift;
    return cost;
}

Command label_command(const Mirror *mirror, Species species) {
    Command command = command_new(CMD_LABEL);
    TEXT_COPY(command.species, mirror->tables.species[species].info.name);
    command.groups = mirror_is_teacher(mirror);
    return command;
}

Command relation_command(const char *species, Relation relation, const char *other, bool holds) {
    Command edit = command_new(CMD_RELATION);
    TEXT_COPY(edit.species, species);
    TEXT_COPY(edit.other, other);
    edit.relations[relation] = holds;
    edit.feared = relation == RELATION_EATS;
    return edit;
}

static json_t *fields_of(const Design *design) {
    Command edit = command_new(CMD_SPECIES);
    edit.look = design->info.look;
    edit.colour = design->info.colour;
    edit.marking = design->info.marking;
    edit.size = design->info.size;
    edit.flies = species_is(&design->info, TRAIT_FLIES);
    edit.grazes = species_is(&design->info, TRAIT_GRAZES);
    edit.top_speed = design->top_speed;
    edit.sight = design->sight;
    edit.biome = (int)design->home;
    return command_to_map(&edit);
}

// Only what the user has changed, or NULL if that is nothing.
static json_t *body_edit(const Design *design, const Design *old, const char *name) {
    json_t *edit = fields_of(design), *before = fields_of(old), *value;
    const char *key;
    json_object_foreach (before, key, value)
        if (!design->is_new && strcmp(key, "cmd") != 0 &&
            json_equal(value, json_object_get(edit, key)))
            json_object_del(edit, key);
    json_decref(before);
    if (json_object_size(edit) == 1) {
        json_decref(edit);
        return NULL;
    }
    json_object_set_new(edit, "name", json_string(name));
    if (design->is_new)
        json_object_update_new(edit,
                               json_pack("{ss ss}", "like", design->basis, "label", design->label));
    return edit;
}

static void choose_name(const Designer *designer, char name[SPECIES_NAME_BYTES]) {
    Mirror *mirror = designer->mirror;
    labels_make_name(mirror->labels, &mirror_scene(mirror)->settings,
                     look_info[designer->design.info.look].word.name,
                     maths_hash((uint64_t)mirror->member, (uint64_t)designer->editor->last_gesture),
                     name);
}

static int64_t send_next(Designer *designer) {
    Command edit;
    Error err;
    bool sound = command_from_map(json_array_get(designer->rest, 0), &edit, &err);
    json_array_remove(designer->rest, 0);
    if (!sound) {
        sender_explain(designer->sender, label("%s", err.message));
        designer->sender->refused_gesture = designer->gesture.number;
        return 0;
    }
    int64_t ticket = editor_add(designer->editor, &designer->gesture, edit);
    command_free(&edit);
    return ticket;
}

// Takes the list. The rest would only be refused too if the first is, so they wait for it.
static void send_edits(Designer *designer, json_t *edits, const char *new_name) {
    json_decref(designer->rest);
    designer->rest = edits;
    designer->gesture = editor_begin(designer->editor, DOING(ACTION_SPECIES));
    designer->ticket = json_array_size(edits) > 0 ? send_next(designer) : 0;
    TEXT_COPY(designer->awaited, new_name);
}

void designer_submit(Designer *designer) {
    const Design *design = &designer->design;
    const Tables *tables = &designer->mirror->tables;
    Species basis = basis_of(designer);
    Design old = design_of(designer->mirror, basis);
    char name[SPECIES_NAME_BYTES];
    TEXT_COPY(name, design->basis);
    if (design->is_new) {
        choose_name(designer, name);
    } else if (design->label[0] && strcmp(design->label, old.label) != 0) {
        Command renaming = label_command(designer->mirror, basis);
        TEXT_COPY(renaming.label, design->label);
        sender_send(designer->sender, renaming);
    }
    json_t *edits = json_array();
    json_array_append_new(edits, body_edit(design, &old, name));
    for (Species prey = 0; prey < tables->species_count; prey++) {
        bool eats = species_relates(&design->info, RELATION_EATS, prey);
        Command diet = relation_command(name, RELATION_EATS, tables->species[prey].info.name, eats);
        if (diet.other[0] && eats != species_relates(&old.info, RELATION_EATS, prey))
            json_array_append_new(edits, command_to_map(&diet));
    }
    designer->left_out = 0;
    send_edits(designer, edits, design->is_new ? name : "");
}

bool designer_open_file(Designer *designer, Network *network, const char *path, Error *err) {
    Buffer text = {0};
    Link link = mirror_room_link(designer->mirror, &designer->sender->link);
    bool read = typed_read_file(path, MAX_FILE_BYTES, &text, err);
    if (read)
        request_start(&designer->file, network, &link, "POST",
                      label("/r/%s/species", link.room).text, buffer_bytes(&text));
    buffer_free(&text);
    return read;
}

static bool poll_file(Designer *designer) {
    json_t *opened;
    Error err;
    RequestState state = request_poll_map(&designer->file, &opened, &err);
    if (state == REQUEST_FAILED)
        notices_show(&designer->sender->notices, LEVEL_WARNING, err.message, "",
                     designer->sender->now);
    if (state == REQUEST_DONE) {
        designer->left_out = (int)message_number(opened, "left_out", 0, MAX_ANIMALS);
        send_edits(designer, json_incref(json_object_get(opened, "commands")),
                   message_text(opened, "name"));
    }
    json_decref(opened);
    return state >= REQUEST_DONE;
}

static bool send_rest(Designer *designer) {
    if (!designer->rest || !sender_is_answered(designer->sender, designer->ticket))
        return false;
    const Gesture *gesture = &designer->gesture;
    designer->done = gesture->number && gesture->number != designer->sender->refused_gesture;
    while (designer->done && json_array_size(designer->rest) > 0)
        send_next(designer);
    editor_end(designer->editor, gesture);
    if (designer->done && designer->left_out)
        sender_inform(designer->sender, SAY_COUNT("designer.left_out", designer->left_out).text);
    designer_free(designer);
    return true;
}

bool designer_poll(Designer *designer) {
    bool changed = poll_file(designer);
    changed |= send_rest(designer);
    Species made = tables_find_species(&designer->mirror->tables, designer->awaited);
    if (made < 0)
        return changed;
    designer->awaited[0] = '\0';
    toolbox_choose_species(designer->toolbox, made);
    if (!rules_against(designer->mirror, DOING(ACTION_SPAWN)).text[0])
        toolbox_pick(designer->toolbox, (Tool){TOOL_SPECIES, made});
    return true;
}
