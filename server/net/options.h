// How the server is set up: flags, over a configuration file, over the defaults.
#pragma once

#include "common/file.h"
#include "room/room.h"

// Owns its text.
typedef struct {
    char listen[256];
    int port;
    char hosts[1024]; // Its public names, with commas between.
    char data[PATH_BYTES / 2];
    char scenario[PATH_BYTES], terrain[PATH_BYTES]; // Empty unless given.
    int max_connections;
    RoomOptions room;
} Options;

// Returns false if the program should now end with `*status`, having said why.
bool options_read(Options *options, int argc, char **argv, int *status);
