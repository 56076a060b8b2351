#include "room/letter.h"

#include "common/memory.h"
#include "room/message.h"

Letter *letter_new(LetterKind kind, Room *room, Seat *seat) {
    Letter *letter = NEW(Letter, 1);
    letter->kind = kind;
    letter->room = room;
    letter->seat = seat;
    return letter;
}

void letter_free(Letter *letter) {
    if (letter->relay && letter->relay->answer == letter)
        letter->relay->answer = NULL;
    json_decref(letter->id);
    json_decref(letter->welcome);
    command_free(&letter->command);
    blob_release(letter->message);
    blob_release(letter->in_full);
    edition_release(letter->edition);
    free(letter);
}

void letter_answer(Letter *letter, Blob *message) {
    blob_release(letter->message);
    letter->message = message;
}

void letter_refuse(Letter *letter, const Error *err) {
    letter_answer(letter, message_error(letter->id, err));
    letter->refused = true;
}

void letters_push(Letters *letters, Letter *letter) {
    letter->next = NULL;
    letters_move(letters, &(Letters){letter, letter});
}

Letter *letters_pop(Letters *letters) {
    Letter *letter = letters->first;
    if (letter)
        letters->first = letter->next;
    return letter;
}

void letters_move(Letters *to, Letters *from) {
    if (!from->first)
        return;
    *(to->first ? &to->last->next : &to->first) = from->first;
    to->last = from->last;
    *from = (Letters){0};
}

void mailbox_post(Mailbox *mailbox, Letter *letter) {
    pthread_mutex_lock(&mailbox->lock);
    letters_push(&mailbox->letters, letter);
    mailbox->wake(mailbox->context);
    pthread_mutex_unlock(&mailbox->lock);
}

void mailbox_collect(Mailbox *mailbox, Letters *out) {
    pthread_mutex_lock(&mailbox->lock);
    letters_move(out, &mailbox->letters);
    pthread_mutex_unlock(&mailbox->lock);
}
