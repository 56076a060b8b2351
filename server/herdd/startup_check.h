// A quick look at every room's file when the server starts. A room is opened only when someone
// comes to it, and that is too late to tell the administrator that it cannot be.
#pragma once

#include "net/server.h"

// Logs the rooms that are foreign, newer or out of reach, and the languages that cannot be used.
// It runs on a worker, and changes no file.
void startup_check_begin(Server *server);
