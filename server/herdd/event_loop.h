// The network thread's life: listening, serving, signals, and stopping in good order.
#pragma once

#include "net/server.h"

// The options, the folder and the keys are already filled in.
bool server_listen(Server *server, Error *err);

// Serves until SIGINT or SIGTERM. SIGHUP reads the certificate again, unless it is from a terminal
// that has closed.
void server_run(Server *server);

// Saves the rooms and frees everything, also if it could not listen. If a worker is still busy with
// someone's request, it saves the rooms and ends the program.
void server_finish(Server *server);
