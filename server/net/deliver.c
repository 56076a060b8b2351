// A room's messages, on their way to its members' send queues.
#include "common/clock.h"
#include "net/member.h"

static void show(Member *member, const RoomMessage *message) {
    SendQueue *queue = &member->queue;
    if (message->peer && !member->reviewing) {
        member->reviewing = true;
        send_queue_restart(queue);
    }
    if (member->peer && (message->peer || !member->reviewing))
        send_queue_offer(queue, message->encoded, clock_seconds());
    member->server->frames_skipped += queue->skipped;
    queue->skipped = 0;
}

static void tell(Member *member, const RoomMessage *message) {
    if (message->news == NEWS_BYE)
        member_dismiss(member, message->packed);
    else
        send_queue_tell(&member->queue, message);
}

// Returns whether the member has kept the message.
static bool answer(Member *member, RoomMessage *message) {
    member->at_room--;
    if (message->kind == ROOM_MESSAGE_JOIN && message->packed && !message->refused) {
        member->welcomed = true;
        send_queue_set(&member->queue, NEWS_WELCOME, message->packed);
    } else if (message->packed) {
        room_messages_push(&member->queue.answers, message);
        if (message->kind == ROOM_MESSAGE_JOIN) {
            member_withdraw(member);
            member_set_pending(member);
        }
        return true;
    }
    member_count_answer(member);
    return false;
}

// Likewise.
static bool deliver(Member *member, RoomMessage *message) {
    bool kept = false;
    if (message->kind == ROOM_MESSAGE_JOIN || message->kind == ROOM_MESSAGE_COMMAND) {
        kept = answer(member, message);
    } else if (message->kind == ROOM_MESSAGE_FRAME) {
        show(member, message);
    } else if (message->kind == ROOM_MESSAGE_NEWS) {
        tell(member, message);
    } else if (message->kind == ROOM_MESSAGE_INTEREST) {
        member->interest_changed = false;
    } else if (message->kind == ROOM_MESSAGE_LIVE && member->reviewing) {
        member->reviewing = false;
        send_queue_restart(&member->queue);
    }
    if (kept) // Answers come in bunches, which may as well go together.
        lws_callback_on_writable(member->socket);
    else if (!message->can_wait || member->peer->key != ROLE_OBSERVER)
        member_send(member);
    return kept;
}

void members_deliver(RoomHandle *handle, RoomMessage *message) {
    relay_start(handle, message);
    if (!message->peer) {
        for (Member *member = handle->members; member; member = member->next)
            if (member->welcomed)
                deliver(member, message);
    } else if (message->kind == ROOM_MESSAGE_LEAVE) {
        free(message->peer);
    } else if (message->peer->connection && deliver(message->peer->connection, message)) {
        return;
    }
    room_message_free(message);
}
