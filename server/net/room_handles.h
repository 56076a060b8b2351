// Finding, starting and stopping rooms, from the network's thread.
#pragma once

#include "net/server.h"

// The room with this name, which is started if it has a file and no thread yet.
RoomHandle *room_handle_find(Server *server, const char *name, Error *err);

// The same, but it may be archived.
RoomHandle *room_handle_find_anywhere(Server *server, const char *name, Error *err);

// Or NULL, if it has no thread.
RoomHandle *room_handle_running(Server *server, const char *name);

// Whether nobody else is closing it.
bool room_handle_can_close(Server *server, const char *name, Error *err);

// Putting a room away takes three steps. Closing sends its members off with the message, and lets
// nobody else in. Stopping waits, so is for a worker. Forgetting frees it.
RoomHandle *room_handle_close(Server *server, const char *name, Blob *bye);
void room_handle_stop(RoomHandle *handle);
void room_handle_forget(RoomHandle *handle);

// Passes on what the rooms have sent.
void room_handles_deliver(Server *server);

// Call this often. It prods rooms and members that are waiting, and forgets rooms that have closed.
void room_handles_tend(Server *server);

// Saves every room that no worker is stopping, side by side.
void room_handles_stop(Server *server);
void room_handles_forget(Server *server);
