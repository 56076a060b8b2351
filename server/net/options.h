// How the server is set up: flags, over a configuration file, over the defaults.
#pragma once

#include "common/file.h"
#include "room/room.h"

enum { URL_BYTES = 512, HOSTS_BYTES = 1024 };

// Owns its text.
typedef struct {
    char listen[256];
    int port;
    char hosts[HOSTS_BYTES];                        // Its public names, with commas between.
    char public_url[URL_BYTES];                     // With no slash at the end. Empty unless given.
    char tls_cert[PATH_BYTES], tls_key[PATH_BYTES]; // Both, or neither.
    char embed_sites[HOSTS_BYTES];                  // With a space before each.
    bool show_keys;
    char data[PATH_BYTES / 2];
    char scenario[PATH_BYTES], terrain[PATH_BYTES]; // Empty unless given.
    int max_connections, experiment_processes;
    RoomOptions room;
} Options;

// Returns false if the program should now end with `*status`, having said why.
bool options_read(Options *options, int argc, char **argv, int *status);
