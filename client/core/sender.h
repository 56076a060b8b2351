// What the parts of a session need of the link to the server: to send commands, to know which have
// been answered, and to tell the user what came of them.
#pragma once

#include "common/command.h"
#include "core/connection.h"
#include "core/labels.h"
#include "core/notices.h"

// Owns everything in it.
typedef struct {
    Link link;
    Connection *connection;
    double now; // As of the session's last poll.
    Notices notices;
    json_t *unanswered;      // This member's commands, oldest first.
    int64_t answered;        // The latest ticket that has been.
    int64_t refused_gesture; // The latest of which an edit was refused.
} Sender;

// Each returns a ticket, which sender_is_answered() takes. A refusal is shown to the user.
int64_t sender_send(Sender *sender, Command command);
int64_t sender_send_map(Sender *sender, json_t *map); // Takes the map.

void sender_take_refusal(Sender *sender, const json_t *command, const Error *err);

// Tells the user why they may not do something, if there is a reason, until the rules change.
// Returns whether there was none.
bool sender_explain(Sender *sender, Label reason);

static inline void sender_inform(Sender *sender, const char *message) {
    notices_show(&sender->notices, LEVEL_INFO, message, "", sender->now);
}

static inline bool sender_is_answered(const Sender *sender, int64_t ticket) {
    return ticket <= sender->answered;
}

static inline bool sender_is_online(const Sender *sender) {
    return connection_state(sender->connection) == CONNECTION_ONLINE;
}
