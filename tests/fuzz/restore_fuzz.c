// The effect of an undo, as the log stores it and a scenario may carry it.
#include "fuzz.h"
#include "proto/command_form.h"

void fuzz(Bytes input) {
    Command restore = command_new(CMD_RESTORE);
    buffer_set(&restore.effect, input);
    fuzz_try_edit(&restore);
    command_free(&restore);
}
