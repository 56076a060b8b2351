// Commands as maps: checked against the command table on the way in, and written back out.
#pragma once

#include <jansson.h>

#include "common/command.h"
#include "common/error.h"

// A command with its defaults, and all its other fields absent.
Command command_new(CommandKind kind);

// Checks each field by itself, and fills in defaults. "id" is left to the caller. On success the
// caller frees the command.
bool command_from_map(const json_t *map, Command *out, Error *err);

// A map that command_from_map() reads back to the very same command. The caller owns it.
json_t *command_to_map(const Command *command);
