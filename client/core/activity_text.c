#include "core/activity_text.h"

#include <ctype.h>
#include <string.h>

#include "core/session.h"
#include "proto/command_table.h"

static const char *const plain_texts[CMD_COUNT] = {
    [CMD_ERASE] = "used the eraser",      [CMD_UNDO] = "undid a change",
    [CMD_PAUSE] = "paused the room",      [CMD_SEEK] = "moved the playhead",
    [CMD_STEP] = "stepped through time",  [CMD_CHECKOUT] = "took the room to another branch",
    [CMD_NAME_BRANCH] = "named a branch", [CMD_DELETE_BRANCH] = "deleted a branch",
    [CMD_BOOKMARK] = "added a bookmark",  [CMD_DELETE_BOOKMARK] = "deleted a bookmark",
    [CMD_TRIM] = "trimmed the history",   [CMD_MODEL] = "changed the world's model",
};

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

// The label of the word in this field, in small letters.
static Label noun(const json_t *entry, const char *field, const Vocabulary *words) {
    const char *name = message_text(entry, field);
    int index = vocabulary_find(words, name);
    Label text = label("%s", index < 0 ? name : vocabulary_word(words, index)->label);
    for (char *letter = text.text; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return text;
}

static Label one(Label noun) {
    return label("%s %s", strspn(noun.text, "aeiou") ? "an" : "a", noun.text);
}

static Label animals(const json_t *entry, Label species) {
    int count = (int)message_number(entry, "count", 1, MAX_ANIMALS);
    const char *ending = strcmp(species.text, "sheep") == 0 ? ""
                         : strcmp(species.text, "fox") == 0 ? "es"
                                                            : "s";
    return count == 1 ? one(species)
                      : label("%s %s%s", label_count(count).text, species.text, ending);
}

static Label sculpted(const json_t *entry) {
    static const char *const verbs[SCULPT_MODE_COUNT] = {"raised", "lowered", "smoothed"};
    int mode = vocabulary_find(&sculpt_words, message_text(entry, "mode"));
    return label("%s the ground", mode >= 0 && verbs[mode] ? verbs[mode] : "shaped");
}

static Label played(int speed) {
    if (abs(speed) <= 1)
        return label(speed < 0 ? "rewound" : "pressed play");
    return label("%s at ×%d", speed < 0 ? "rewound" : "ran ahead", abs(speed));
}

static Label command_text(const Session *session, const json_t *entry) {
    Label species = noun(entry, "species", &species_words);
    int kind = kind_of(entry);
    switch (kind) {
    case CMD_SPAWN:
        return label("added %s", animals(entry, species).text);
    case CMD_SCATTER:
        return label("scattered %s", animals(entry, species).text);
    case CMD_OBSTACLE:
        return label("placed %s", one(noun(entry, "kind", &obstacle_words)).text);
    case CMD_PAINT:
        return label("painted %s", noun(entry, "biome", &biome_words).text);
    case CMD_FILL:
        return label("filled a band with %s", noun(entry, "biome", &biome_words).text);
    case CMD_SCULPT:
        return sculpted(entry);
    case CMD_WAYPOINT:
        return label("placed the %s waypoint", species.text);
    case CMD_CLEAR_WAYPOINT:
        return species.text[0] ? label("cleared the %s waypoint", species.text)
                               : label("cleared all waypoints");
    case CMD_SET: // An entry has only the first value of a drag, so none is given.
        return label("changed the %s's %s", species.text, noun(entry, "param", &param_words).text);
    case CMD_EDGE:
        return label("set the edge to %s", noun(entry, "mode", &edge_words).text);
    case CMD_FORAGING:
        return label(!message_flag(entry, "on")           ? "turned foraging off"
                     : json_object_get(entry, "regrowth") ? "set how fast food grows back"
                                                          : "turned foraging on");
    case CMD_HABITAT:
        return label("changed how the %s gets on with %s", species.text,
                     noun(entry, "biome", &biome_words).text);
    case CMD_NEWCOMERS:
        return label("turned newcomers %s", message_flag(entry, "on") ? "on" : "off");
    case CMD_REVERT:
        return label("undid changes by %s",
                     classroom_name(&session->classroom, message_whole(entry, "whose")));
    case CMD_PLAY:
        return played((int)message_number(entry, "speed", -4, 4));
    default:
        return label("%s", kind >= 0 && plain_texts[kind] ? plain_texts[kind] : "made a change");
    }
}

Label activity_edits(const EditMark *edits, int count, int most) {
    static const char *const names[CMD_UNDO + 1] = {
        [CMD_SPAWN] = "Animals added",       [CMD_OBSTACLE] = "Obstacle placed",
        [CMD_PAINT] = "Ground painted",      [CMD_FILL] = "Band filled",
        [CMD_SCULPT] = "Ground shaped",      [CMD_ERASE] = "Eraser used",
        [CMD_WAYPOINT] = "Waypoint placed",  [CMD_CLEAR_WAYPOINT] = "Waypoint cleared",
        [CMD_SET] = "Behaviour changed",     [CMD_EDGE] = "Edge changed",
        [CMD_FORAGING] = "Foraging changed", [CMD_RESTORE] = "Change undone",
        [CMD_HABITAT] = "Habitat changed",   [CMD_NEWCOMERS] = "Newcomers changed",
        [CMD_MODEL] = "Model changed",       [CMD_UNDO] = "World changed",
    };
    int64_t totals[CMD_UNDO + 1] = {0};
    for (const EditMark *edit = edits; edit < edits + count; edit++) {
        int kind = edit->kind == CMD_SCATTER ? CMD_SPAWN : edit->kind;
        totals[kind < 0 ? CMD_UNDO : MIN(kind, CMD_UNDO)] += edit->count;
    }
    Label text = {""};
    for (int kind = 0, named = 0; kind <= CMD_UNDO; kind++) {
        if (totals[kind] == 0)
            continue;
        if (named++ == most)
            return label("%s, and more", text.text);
        text = label("%s%s%s%s", text.text, text.text[0] ? ", " : "", names[kind],
                     totals[kind] > 1 ? label(" ×%.0f", (double)totals[kind]).text : "");
    }
    return text;
}

Label activity_text(const Session *session, const json_t *entry) {
    return label("%s%s", command_text(session, entry).text,
                 message_flag(entry, "began") ? " in the past, and so began a branch" : "");
}

Moment activity_end(const json_t *entry) {
    const json_t *until = json_object_get(entry, "until");
    Moment end = activity_moment(until ? until : entry);
    end.branch = message_whole(entry, "branch");
    return end;
}
