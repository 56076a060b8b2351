#include "core/sender.h"

#include "core/sentences.h"
#include "proto/command_form.h"

void sender_take_refusal(Sender *sender, const json_t *command, const Error *err) {
    if (message_whole(command, "gesture"))
        sender->refused_gesture = message_whole(command, "gesture");
    const char *message = err->code == ERROR_IN_PAST ? say("notice.change_left_out") : err->message;
    if (err->code == ERROR_FORBIDDEN)
        notices_forbid(&sender->notices, LEVEL_WARNING, message, sender->now);
    else if (err->code != ERROR_INTERRUPTED)
        notices_show(&sender->notices, LEVEL_WARNING, message, "", sender->now);
}

int64_t sender_send_map(Sender *sender, json_t *map) {
    Error err;
    int64_t ticket = connection_send(sender->connection, json_incref(map), &err);
    if (ticket)
        json_array_append(sender->unanswered, map);
    else
        sender_take_refusal(sender, map, &err);
    json_decref(map);
    return ticket;
}

int64_t sender_send(Sender *sender, Command command) {
    return sender_send_map(sender, command_to_map(&command));
}

bool sender_explain(Sender *sender, Label reason) {
    if (reason.text[0])
        notices_forbid(&sender->notices, LEVEL_INFO, reason.text, sender->now);
    return !reason.text[0];
}
