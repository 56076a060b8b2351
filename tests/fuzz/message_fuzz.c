// One WebSocket message from a client.
#include "fuzz.h"
#include "proto/command_form.h"
#include "proto/pack.h"

// The log stores a command as a map, so that map must mean the same when it is read back.
static void check_round_trip(const Command *command) {
    json_t *map = command_to_map(command);
    Command again;
    assert(command_from_map(map, &again, &(Error){0}));
    json_t *second = command_to_map(&again);
    assert(json_equal(map, second));
    json_decref(second);
    command_free(&again);
    json_decref(map);
}

void fuzz(Bytes input) {
    Error err;
    Command command;
    json_t *map = unpack_message(input, NULL, &err);
    if (map && command_from_map(map, &command, &err)) {
        check_round_trip(&command);
        if (command_is_edit(command.kind) && command.kind != CMD_UNDO && command.kind != CMD_REVERT)
            fuzz_try_edit(&command);
        command_free(&command);
    } else {
        fuzz_check_refusal(&err);
    }
    json_decref(map);
}
