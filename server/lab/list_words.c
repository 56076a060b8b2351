// Prints the words that the server's tables give to clients, as JSON, for the translators'
// template.
#include <stdio.h>

#include "common/features.h"
#include "proto/command_table.h"
#include "proto/tables.h"
#include "sim/inspection.h"
#include "sim/measures.h"
#include "terrain/landscape.h"

static json_t *describe(const Word *word, const char *unit) {
    return json_pack("{ss ss ss*}", "label", word->label, "help", word->help, "unit", unit);
}

static json_t *list_sayings(void) {
    json_t *rows = json_array();
    for (const CommandInfo *info = command_info; info < command_info + CMD_POLICY; info++) {
        json_array_append_new(rows, json_pack("{ss*}", "label", info->mark));
        for (const Saying *it = info->says; it < info->says + MAX_SAYINGS && it->text; it++)
            json_array_append_new(rows, json_pack("{ss}", "text", it->text));
    }
    return rows;
}

int main(void) {
    json_t *tables = tables_to_map(), *measures = json_array(), *inspector = json_array(),
           *landscapes = json_array();
    for (int i = 0; i < measure_words.count; i++)
        json_array_append_new(measures, describe(&measure_info[i].word, measure_info[i].unit));
    for (int i = 0; i < OWN_MEASURES; i++)
        json_array_append_new(measures,
                              describe(&own_measure_info[i].word, own_measure_info[i].unit));
    for (int i = 0; i < RULE_COUNT + SEEN_KINDS; i++)
        json_array_append_new(
            inspector, describe(i < RULE_COUNT ? &rule_info[i] : &seen_info[i - RULE_COUNT], NULL));
    for (int i = 0; i < landscape_words.count; i++)
        json_array_append_new(landscapes, describe(vocabulary_word(&landscape_words, i), NULL));
    json_object_update_new(tables,
                           json_pack("{so so so so}", "measures", measures, "inspector", inspector,
                                     "landscapes", landscapes, "activity", list_sayings()));
    json_dumpf(tables, stdout, 0);
    json_decref(tables);
    return fclose(stdout) != 0;
}
