#include "core/activity_text.h"

#include <string.h>

#include "core/sentences.h"
#include "core/translation.h"
#include "proto/command_table.h"

static int kind_of(const json_t *entry) {
    return vocabulary_find(&command_words, message_text(entry, "cmd"));
}

bool activity_is_edit(const json_t *entry) {
    return kind_of(entry) < CMD_UNDO;
}

Moment activity_moment(const json_t *entry) {
    return (Moment){message_whole(entry, "branch"), message_tick(entry, "tick"),
                    message_whole(entry, "seq")};
}

Moment activity_end(const json_t *entry) {
    const json_t *until = json_object_get(entry, "until");
    Moment end = activity_moment(until ? until : entry);
    end.branch = message_whole(entry, "branch");
    return end;
}

// The label of the word in this field.
static Label noun(const json_t *entry, const char *field, const Vocabulary *words) {
    const char *name = message_text(entry, field);
    int index = vocabulary_find(words, name);
    return label_noun(index < 0 ? name : translate(vocabulary_word(words, index)->label));
}

static Label species_noun(const Tables *tables, const char *name) {
    Species species = tables_find_species(tables, name);
    const SpeciesRow *row = species < 0 ? NULL : &tables->species[species];
    return row && species_is(&row->info, TRAIT_INVENTED) ? label("%s", row->word.label)
                                                         : label_noun(row ? row->word.label : name);
}

// `when` is a field's name, or that and its value: "mode=raise".
static bool holds(const char *when, const json_t *entry) {
    size_t length = strcspn(when, "=");
    const json_t *value = json_object_getn(entry, when, length);
    if (!value || !when[length])
        return value;
    Label text = json_is_string(value)    ? label("%s", json_string_value(value))
                 : json_is_boolean(value) ? label(json_is_true(value) ? "true" : "false")
                                          : label("%g", json_number_value(value));
    return strcmp(text.text, when + length + 1) == 0;
}

static const char *saying_of(const json_t *entry) {
    int kind = kind_of(entry);
    const Saying *it = kind < 0 ? NULL : command_info[kind].says;
    while (it && it->when && !holds(it->when, entry))
        it++;
    return it && it->text ? translate(it->text) : say("activity.unknown");
}

Label activity_text(const Mirror *mirror, const json_t *entry) {
    const Tables *tables = &mirror->tables;
    const char *name = message_text(entry, json_object_get(entry, "species") ? "species" : "name");
    Species species = tables_find_species(tables, name);
    const SpeciesRow *row =
        species < 0 ? &(SpeciesRow){.one = name, .many = name} : &tables->species[species];
    int count = (int)message_number(entry, "count", 1, MAX_ANIMALS);
    int obstacle = vocabulary_find(&obstacle_words, message_text(entry, "kind"));
    Label what = sentence_fill(
        saying_of(entry),
        (const char *[]){
            "animals",
            count == 1
                ? row->one
                : SAY("count.things", "count", label_count(count).text, "things", row->many).text,
            "name",
            name,
            "species",
            species_noun(tables, name).text,
            "other",
            species_noun(tables, message_text(entry, "other")).text,
            "obstacle",
            obstacle < 0 ? message_text(entry, "kind") : translate(obstacle_info[obstacle].one),
            "biome",
            noun(entry, "biome", &biome_words).text,
            "param",
            noun(entry, "param", &param_words).text,
            "edge",
            noun(entry, "mode", &edge_words).text,
            "whose",
            classroom_name(&mirror->classroom, message_whole(entry, "whose")),
            "speed",
            label("%.0f", fabs(message_number(entry, "speed", -4, 4))).text,
            NULL});
    return message_flag(entry, "began") ? SAY("activity.began", "what", what.text) : what;
}

static const char *mark_of(int kind) {
    return kind >= 0 && command_info[kind].mark ? translate(command_info[kind].mark)
                                                : say("chart.world_changed");
}

Label activity_edits(const EditMark *edits, int count, int most) {
    int64_t totals[CMD_COUNT] = {0}; // Each is under the first kind that has its name.
    for (const EditMark *edit = edits; edit < edits + count; edit++) {
        int first = 0;
        while (strcmp(mark_of(first), mark_of(edit->kind)) != 0)
            first++;
        totals[first] += edit->count;
    }
    Label text = {""};
    for (int kind = 0; kind < CMD_COUNT; kind++) {
        if (totals[kind] == 0)
            continue;
        if (most-- == 0)
            return SAY("common.and_more", "list", text.text);
        text = label("%s%s%s%s", text.text, text.text[0] ? ", " : "", mark_of(kind),
                     totals[kind] > 1 ? label(" ×%.0f", (double)totals[kind]).text : "");
    }
    return text;
}
