#include "room/room_message.h"

#include "common/memory.h"
#include "room/message.h"

RoomMessage *room_message_new(RoomMessageKind kind, Room *room, Peer *peer) {
    RoomMessage *message = NEW(RoomMessage, 1);
    message->kind = kind;
    message->room = room;
    message->peer = peer;
    return message;
}

void room_message_free(RoomMessage *message) {
    if (message->relay && message->relay->answer == message)
        message->relay->answer = NULL;
    json_decref(message->id);
    json_decref(message->welcome);
    command_free(&message->command);
    blob_release(message->packed);
    blob_release(message->in_full);
    encoded_frame_release(message->encoded);
    free(message);
}

void room_message_answer(RoomMessage *message, Blob *packed) {
    blob_release(message->packed);
    message->packed = packed;
}

void room_message_refuse(RoomMessage *message, const Error *err) {
    room_message_answer(message, message_error(message->id, err));
    message->refused = true;
}

void room_messages_push(RoomMessageQueue *messages, RoomMessage *message) {
    message->next = NULL;
    room_messages_move(messages, &(RoomMessageQueue){message, message});
}

RoomMessage *room_messages_pop(RoomMessageQueue *messages) {
    RoomMessage *message = messages->first;
    if (message)
        messages->first = message->next;
    return message;
}

void room_messages_move(RoomMessageQueue *to, RoomMessageQueue *from) {
    if (!from->first)
        return;
    *(to->first ? &to->last->next : &to->first) = from->first;
    to->last = from->last;
    *from = (RoomMessageQueue){0};
}

void mailbox_post(Mailbox *mailbox, RoomMessage *message) {
    pthread_mutex_lock(&mailbox->lock);
    room_messages_push(&mailbox->messages, message);
    mailbox->wake(mailbox->context);
    pthread_mutex_unlock(&mailbox->lock);
}

void mailbox_collect(Mailbox *mailbox, RoomMessageQueue *out) {
    pthread_mutex_lock(&mailbox->lock);
    room_messages_move(out, &mailbox->messages);
    pthread_mutex_unlock(&mailbox->lock);
}
