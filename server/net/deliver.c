// A member's place in a room, and the room's letters on their way to its feed.
#include "common/memory.h"
#include "net/member.h"

void member_seat(Member *member, Venue *venue, const Seat *seat) {
    member->venue = venue;
    member->seat = memory_copy(seat, 1, sizeof *seat);
    member->seat->connection = member;
    member->next = venue->members;
    if (member->next)
        member->next->link = &member->next;
    member->link = &venue->members;
    venue->members = member;
    venue->member_count++;
}

void member_unseat(Member *member) {
    if (!member->seat)
        return;
    *member->link = member->next;
    if (member->next)
        member->next->link = member->link;
    member->venue->member_count--;
    member->seat->connection = NULL;
    room_post(member->venue->room, letter_new(LETTER_LEAVE, member->venue->room, member->seat));
    member->seat = NULL;
    member->welcomed = false;
    member->parting = true;
}

void member_dismiss(Member *member, Blob *bye) {
    member_unseat(member);
    feed_restart(&member->feed);
    member->feed.tiles_left = 0;
    feed_set(&member->feed, NEWS_BYE, bye);
    lws_callback_on_writable(member->socket);
}

static void show(Member *member, const Letter *letter) {
    if (letter->seat)
        member->reviewing = true;
    if (letter->seat || !member->reviewing)
        member->server->frames_skipped += (uint64_t)feed_offer(&member->feed, &letter->edition);
}

static void tell(Member *member, const Letter *letter) {
    bool has_missed_some = letter->in_full && member->feed.news[letter->news];
    if (letter->news == NEWS_BYE)
        member_dismiss(member, letter->message);
    else
        feed_set(&member->feed, letter->news, has_missed_some ? letter->in_full : letter->message);
}

// Returns whether the member has kept the letter.
static bool answer(Member *member, Letter *letter) {
    member->at_room--;
    if (letter->kind == LETTER_JOIN && letter->message && !letter->refused) {
        member->welcomed = true;
        member->feed.key_asked = true; // The room knows that a newcomer needs one.
        feed_set(&member->feed, NEWS_WELCOME, letter->message);
    } else if (letter->message) {
        letters_push(&member->feed.answers, letter);
        if (letter->kind == LETTER_JOIN)
            member_unseat(member);
        return true;
    }
    member_count_answer(member);
    return false;
}

// Likewise.
static bool deliver(Member *member, Letter *letter) {
    bool kept = false;
    if (letter->kind == LETTER_JOIN || letter->kind == LETTER_COMMAND) {
        kept = answer(member, letter);
    } else if (letter->kind == LETTER_EDITION) {
        show(member, letter);
    } else if (letter->kind == LETTER_NEWS) {
        tell(member, letter);
    } else if (letter->kind == LETTER_LIVE && member->reviewing) {
        member->reviewing = false;
        feed_restart(&member->feed);
    }
    if (!feed_is_empty(&member->feed) || feed_needs_key(&member->feed))
        lws_callback_on_writable(member->socket);
    return kept;
}

void members_deliver(Venue *venue, Letter *letter) {
    if (!letter->seat) {
        for (Member *member = venue->members; member; member = member->next)
            if (member->welcomed)
                deliver(member, letter);
    } else if (letter->kind == LETTER_LEAVE) {
        free(letter->seat);
    } else if (letter->seat->connection && deliver(letter->seat->connection, letter)) {
        return;
    }
    letter_free(letter);
}
