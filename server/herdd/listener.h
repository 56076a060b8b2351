// The server's port, and libwebsockets on it.
#pragma once

#include "net/server.h"

// Sets the server's context, address and port. Its loop must have been made.
bool listener_open(Server *server, Error *err);

// Reads the certificate, if there is to be one, and sets the names that the server answers to. A
// failure changes nothing.
bool listener_identify(Server *server, Error *err);
