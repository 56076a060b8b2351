// The names by which the two ends know each other, and the tables that a welcome carries.
#pragma once

#include <jansson.h>

#define SUBPROTOCOL "herdsim.v1"
#define MAIN_ROOM "main"

enum { PROTOCOL_VERSION = 1 };

// Species, parameters, biomes and the rest: see docs/protocol.md. The caller owns the map.
json_t *tables_to_map(void);
