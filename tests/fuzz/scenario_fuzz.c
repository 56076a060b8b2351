// A scenario's file, in any encoding.
#include "common/typed.h"
#include "fuzz.h"
#include "lab/scenario.h"

enum { MOST_CUES = 4 };

void fuzz(Bytes input) {
    Buffer text = {0};
    buffer_set(&text, input);
    typed_normalise(&text);
    Scenario scenario;
    Error err;
    if (scenario_from_text(buffer_bytes(&text), &scenario, &err)) {
        for (int i = 0; i < MIN(scenario.cue_count, MOST_CUES); i++)
            if (command_is_edit(scenario.cues[i].command.kind))
                fuzz_try_edit(&scenario.cues[i].command);
        scenario_free(&scenario);
    } else {
        fuzz_check_refusal(&err);
    }
    buffer_free(&text);
}
