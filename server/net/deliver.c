// A member's place in a room, and the room's letters on their way to its feed.
#include "common/clock.h"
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
    if (--member->venue->member_count == 0)
        atlas_free(&member->venue->atlas);
    feed_restart(&member->feed);
    member->seat->connection = NULL;
    room_post(member->venue->room, letter_new(LETTER_LEAVE, member->venue->room, member->seat));
    member->seat = NULL;
    member->welcomed = false;
    member->parting = true;
}

void member_dismiss(Member *member, Blob *bye) {
    member_unseat(member);
    feed_set(&member->feed, NEWS_BYE, bye);
    lws_callback_on_writable(member->socket);
}

static void show(Member *member, const Letter *letter) {
    Feed *feed = &member->feed;
    if (letter->seat && !member->reviewing) {
        member->reviewing = true;
        feed_restart(feed);
    }
    if (member->seat && (letter->seat || !member->reviewing))
        feed_offer(feed, letter->edition, clock_seconds());
    member->server->frames_skipped += feed->skipped;
    feed->skipped = 0;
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
    } else if (letter->kind == LETTER_WISH) {
        member->wishing = false;
    } else if (letter->kind == LETTER_LIVE && member->reviewing) {
        member->reviewing = false;
        feed_restart(&member->feed);
    }
    if (kept) // Answers come in bunches, which may as well go together.
        lws_callback_on_writable(member->socket);
    else if (!letter->can_wait || member->seat->key != ROLE_OBSERVER)
        member_speak(member);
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
