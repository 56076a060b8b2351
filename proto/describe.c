// Prints the command table as TypeScript types, or as the reference page. `./dev generate` runs it.
#include <stdio.h>
#include <string.h>

#include "common/features.h"
#include "common/upkeep.h"
#include "proto/command_table.h"
#include "proto/tables.h"

static void print_type(const Field *field) {
    static const char *const types[] = {
        [FIELD_NUMBER] = "number", [FIELD_INTEGER] = "number",
        [FIELD_SPEED] = "Speed",   [FIELD_SPECIES] = "Species",
        [FIELD_FLAG] = "boolean",  [FIELD_SWITCH] = "boolean",
        [FIELD_TEXT] = "string",   [FIELD_PATH] = "[number, number][]",
        [FIELD_BYTES] = "string",  [FIELD_COLOUR] = "string",
    };
    printf("      %s%s: %s%s;\n", field->name, field->need == FIELD_REQUIRED ? "" : "?",
           field->words ? field->words->title : types[field->type],
           field->type == FIELD_SPEED && field->initial == 0 ? " | 0" : "");
}

static void print_union(const char *name, int from, int to) {
    printf("\nexport type %s =", name);
    for (int kind = from; kind < to; kind++) {
        printf("\n  | {\n      cmd: \"%s\";\n", command_info[kind].word.name);
        for (const Field *field = command_info[kind].fields; field->name; field++)
            print_type(field);
        printf("    }");
    }
    puts(";");
}

// What a client needs of each command that changes the world or its history.
static void print_rows(void) {
    puts("\nexport const COMMANDS: Record<\n  string,\n"
         "  { needs: Action[]; mark?: string; says: { text: string; when?: string }[] } | "
         "undefined\n"
         "> = {");
    for (const CommandInfo *info = command_info; info < command_info + CMD_POLICY; info++) {
        json_t *needs = json_array(), *says = json_array();
        for (Action action = 0; action < ACTION_COUNT; action++)
            if (info->needs & 1U << action)
                json_array_append_new(needs,
                                      json_string(vocabulary_word(&action_words, action)->name));
        for (const Saying *it = info->says; it < info->says + MAX_SAYINGS && it->text; it++)
            json_array_append_new(says, json_pack("{ss ss*}", "text", it->text, "when", it->when));
        json_t *row = json_pack("{so ss* so}", "needs", needs, "mark", info->mark, "says", says);
        printf("  %s: ", info->word.name);
        json_dumpf(row, stdout, 0);
        puts(",");
        json_decref(row);
    }
    puts("};");
}

static void print_typescript(void) {
    const Vocabulary *vocabularies[] = {&param_words,    &biome_words,   &obstacle_words,
                                        &edge_words,     &shape_words,   &sculpt_words,
                                        &role_words,     &action_words,  &preset_words,
                                        &habitat_words,  &look_words,    &marking_words,
                                        &relation_words, &upkeep_words,  &gene_words,
                                        &health_words,   &disease_words, NULL};
    puts("// Made from common/commands.def by `./dev generate`. Do not edit.\n");
    printf("export const SUBPROTOCOL = \"%s\";\n", SUBPROTOCOL);
    printf("export const LATEST_MODEL = %d;\n", LATEST_MODEL);
    printf("export const PROTOCOL_VERSION = %d;\n", PROTOCOL_VERSION);
    puts("\nexport type Speed = -4 | -1 | 1 | 2 | 4;\n\nexport type Species = string;");
    for (size_t i = 0; vocabularies[i]; i++) {
        printf("\nexport type %s =", vocabularies[i]->title);
        for (int word = 0; word < vocabularies[i]->count; word++)
            printf("\n  | \"%s\"", vocabulary_word(vocabularies[i], word)->name);
        puts(";");
    }
    printf("\nexport const OWN_MEASURES = [");
    for (OwnMeasure measure = 0; measure < OWN_MEASURES; measure++)
        printf("%s\"%s\"", measure ? ", " : "", own_measure_info[measure].word.name);
    puts("];");
    print_union("Edit", 0, CMD_PLAY);
    print_union("Control", CMD_PLAY, CMD_COUNT);
    puts("\nexport type Command = Edit | Control;");
    print_rows();
}

static void print_values(const Field *field) {
    char list[1024];
    if (field->type == FIELD_NUMBER)
        printf("%.16g to %.16g", field->min, field->max);
    else if (field->type == FIELD_INTEGER && field->max > MAX_TICK)
        printf("whole, from %.0f", field->min);
    else if (field->type == FIELD_INTEGER)
        printf("whole, %.0f to %.0f", field->min, field->max);
    else if (field->type == FIELD_SPEED)
        printf("-4, -1, %s1, 2 or 4", field->initial == 0 ? "0, " : "");
    else if (field->type == FIELD_WORD)
        printf("%s", vocabulary_list(field->words, list, sizeof list));
    else if (field->type == FIELD_SPECIES)
        printf("a [species](model.md#species)' name");
    else if (field->type == FIELD_COLOUR)
        printf("`#rrggbb`, that as a number, or %s",
               vocabulary_list(&colour_words, list, sizeof list));
    else if (field->type == FIELD_FLAG || field->type == FIELD_SWITCH)
        printf("true or false");
    else if (field->type == FIELD_TEXT)
        printf("text, %.0f to %.0f characters", field->min, field->max);
    else if (field->type == FIELD_BYTES)
        printf("base64, of up to %d MB", (int)field->max >> 20);
    else
        printf("1 to %d pairs `[x, y]`, each %.0f to %.0f", MAX_STROKE_POINTS, field->min,
               field->max);
}

static void print_fields(const Field *fields, int count) {
    if (count > 0)
        puts("\n| Field | Values | Default | |\n|---|---|---|---|");
    for (const Field *field = fields; field < fields + count; field++) {
        printf("| `%s` | ", field->name);
        print_values(field);
        if (field->need != FIELD_DEFAULTED)
            printf(" | %s", field->need == FIELD_REQUIRED ? "required" : "");
        else if (field->words)
            printf(" | %s", vocabulary_word(field->words, (int)field->initial)->name);
        else
            printf(" | %g", field->initial);
        printf(" | %s |\n", field->help ? field->help : "");
    }
}

static int count_fields(CommandKind kind) {
    int count = 0;
    while (command_info[kind].fields[count].name)
        count++;
    return count;
}

static void print_markdown(void) {
    static const char *const headings[CMD_COUNT] = {
        [CMD_SPAWN] = "Edits",       [CMD_PLAY] = "The playhead", [CMD_NAME_BRANCH] = "History",
        [CMD_START_ROUND] = "Games", [CMD_POLICY] = "The class",  [CMD_HELLO] = "The connection"};
    static const char *const who[ROLE_COUNT] = {"Anyone.", "Students and teachers.", "Teachers."};
    puts("<!-- Made from common/commands.def by `./dev generate`. Do not edit. -->\n# Commands\n\n"
         "The same maps serve on the [wire](protocol.md), in `herdctl send` and in\n"
         "[scenarios](scenarios.md). `cmd` names the command, and `id` may be added to any. Names "
         "may\n"
         "be in any letter case, and numbers integers or floats. A field that is null counts as "
         "left out.\n"
         "Lengths are in terrain pixels.");
    for (int kind = 0; kind < CMD_COUNT; kind++) {
        const CommandInfo *info = &command_info[kind];
        int own = count_fields(kind) - (command_is_edit(kind) ? EDIT_FIELD_COUNT : 0);
        if (headings[kind])
            printf("\n## %s\n", headings[kind]);
        if (kind == CMD_SPAWN) {
            puts("\nEvery edit may also have these fields.");
            print_fields(info->fields + own, EDIT_FIELD_COUNT);
        }
        printf("\n### `%s`\n\n%s %s\n", info->word.name, info->word.help, who[info->role]);
        print_fields(info->fields, own);
    }
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "typescript") == 0)
        print_typescript();
    else if (argc == 2 && strcmp(argv[1], "markdown") == 0)
        print_markdown();
    else
        return fputs("usage: describe typescript|markdown\n", stderr), 2;
    return fclose(stdout) != 0;
}
