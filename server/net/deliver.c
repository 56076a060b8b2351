// A room's letters, on their way to its members' feeds.
#include "common/clock.h"
#include "net/member.h"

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
    if (letter->news == NEWS_BYE)
        member_dismiss(member, letter->message);
    else
        feed_tell(&member->feed, letter);
}

// Returns whether the member has kept the letter.
static bool answer(Member *member, Letter *letter) {
    member->at_room--;
    if (letter->kind == LETTER_JOIN && letter->message && !letter->refused) {
        member->welcomed = true;
        feed_set(&member->feed, NEWS_WELCOME, letter->message);
    } else if (letter->message) {
        letters_push(&member->feed.answers, letter);
        if (letter->kind == LETTER_JOIN) {
            member_unseat(member);
            member_to_porch(member);
        }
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
    relay_start(venue, letter);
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
