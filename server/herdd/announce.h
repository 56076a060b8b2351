// Tells people and scripts how to reach a server that is listening.
#pragma once

#include "net/server.h"

// Writes DIR/server.json, prints the links, and tells a service manager that all is ready.
bool announce(Server *server, Error *err);

// Removes the last run's server.json, so that nobody takes it for this one's.
void announce_retract(const Server *server);
