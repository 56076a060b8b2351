// Private reviews: each is a reader of the recording with a stream of its own.
#include "common/memory.h"
#include "room/room_internal.h"
#include "timeline/review.h"

#define STILL_SECONDS 0.5 // How often a review that holds still hears of its branch's growth.
#define SLICE 0.02        // Seconds of reviewing, before the world has its turn.

typedef struct Reviewer {
    struct Reviewer *next;
    Peer *peer;
    Review *reader; // NULL while the timeline is closed.
    FrameStream stream;
    int speed;
    int64_t until; // Or ABSENT.
    double shown_at, due;
} Reviewer;

static Reviewer **find_link(Room *room, const Reviewer *reviewer) {
    Reviewer **link = &room->reviewers;
    while (*link && *link != reviewer)
        link = &(*link)->next;
    return link;
}

void reviews_end(Room *room, Peer *peer) {
    Reviewer *reviewer = peer->reviewer;
    if (!reviewer)
        return;
    *find_link(room, reviewer) = reviewer->next;
    room->reviewer_count--;
    if (reviewer->reader)
        review_free(reviewer->reader);
    frame_stream_free(&reviewer->stream);
    free(reviewer);
    peer->reviewer = NULL;
    room_reply(room, room_message_new(ROOM_MESSAGE_LIVE, room, peer));
    reviews_refresh(room, peer);
}

void reviews_refresh(Room *room, Peer *peer) {
    Reviewer *reviewer = peer->reviewer;
    if (!reviewer)
        room->stale = true;
    else if (reviewer->speed == 0)
        reviewer->due = fmin(reviewer->due, reviewer->shown_at + BEAT);
}

static int beats_between_frames(const Reviewer *reviewer) {
    return reviewer->peer->interest.slow_rate > 0 ? SLOW_BEATS : 1;
}

void reviews_detach(Room *room) {
    for (Reviewer *reviewer = room->reviewers; reviewer; reviewer = reviewer->next) {
        if (reviewer->reader)
            review_free(reviewer->reader);
        reviewer->reader = NULL;
    }
}

// It may end the review, by catching up with the room.
static bool show(Room *room, Reviewer *reviewer, Moment moment, Error *err) {
    if (!reviewer->reader)
        reviewer->reader = review_new(room->timeline);
    Reviewed seen;
    if (!review_seek(reviewer->reader, moment, &seen, err))
        return false;
    // A rewind goes on past the edits of the first tick, to the start.
    if (reviewer->speed < 0 && moment.tick == seen.first &&
        !review_seek(reviewer->reader, (Moment){moment.branch, -1, ABSENT}, &seen, err))
        return false;
    Playhead playhead = timeline_playhead(room->timeline);
    if (reviewer->until != ABSENT && seen.picture.at.tick >= reviewer->until)
        reviewer->speed = 0;
    if (reviewer->speed > 0 && !seen.past && moment.branch == playhead.at.branch) {
        reviews_end(room, reviewer->peer);
        return true;
    }
    if (reviewer->speed > 0 ? !seen.past : seen.picture.at.tick <= seen.first)
        reviewer->speed = 0;

    FrameHeader header = {playhead.epoch,
                          seen.head,
                          reviewer->speed ? reviewer->speed : 1,
                          .pace = 1,
                          .paused = reviewer->speed == 0,
                          .past = seen.past,
                          .review = true};
    seen.picture.at.branch = moment.branch;
    const Interest *interest = &reviewer->peer->interest;
    reviewer->stream.slow = interest->slow_rate > 0;
    room_show(room, reviewer->peer,
              frame_stream_publish(&reviewer->stream, &seen.picture, header, interest, 1));
    double now = reviewer->shown_at = clock_seconds();
    reviewer->due = reviewer->speed
                        ? fmax(reviewer->due + BEAT * beats_between_frames(reviewer), now)
                        : now + STILL_SECONDS;
    return true;
}

static bool has_own_place(const Room *room, const Peer *peer) {
    int count = 0;
    for (const Reviewer *reviewer = room->reviewers; reviewer; reviewer = reviewer->next)
        count += reviewer->peer->member == peer->member;
    return membership_role(peer) == ROLE_TEACHER || count < REVIEWS_OF_A_MEMBER;
}

// Observers leave a quarter of the places to the class, and there is always one for a teacher.
static bool has_place(const Room *room, Role role) {
    int animals = MAX(timeline_world(room->timeline)->animals.count, 1);
    int places = MIN(MAX_REVIEWERS, MAX_REVIEWED_ANIMALS / animals);
    return role == ROLE_TEACHER ||
           room->reviewer_count < (role == ROLE_STUDENT ? places : places * 3 / 4);
}

bool reviews_start(Room *room, Peer *peer, const Command *command, Error *err) {
    Reviewer *reviewer = peer->reviewer;
    Moment moment = reviewer ? reviewer->stream.at : timeline_playhead(room->timeline).at;
    bool jumps = command->branch != ABSENT || command->tick != ABSENT || command->seq != ABSENT;
    if (jumps)
        moment = (Moment){command->branch == ABSENT ? moment.branch : command->branch,
                          command->tick == ABSENT ? moment.tick : command->tick, command->seq};

    if (!playback_check_until(command, moment.tick, err))
        return false;

    bool is_new = !reviewer;
    if (is_new) {
        if (!has_own_place(room, peer))
            return FAIL(err, ERROR_FULL, "You are reviewing in %d other windows already.",
                        REVIEWS_OF_A_MEMBER);
        if (!has_place(room, membership_role(peer)))
            return FAIL(err, ERROR_FULL, "%d people are reviewing already: try again soon.",
                        room->reviewer_count);
        reviewer = peer->reviewer = NEW(Reviewer, 1);
        *reviewer = (Reviewer){.next = room->reviewers, .peer = peer};
        room->reviewers = reviewer;
        room->reviewer_count++;
    }
    int old_speed = reviewer->speed;
    reviewer->speed = (int)command->speed;
    reviewer->until = command->until;
    reviewer->stream.cut |= jumps;
    reviewer->due = clock_seconds();
    if (show(room, reviewer, moment, err))
        return true;
    reviewer->speed = old_speed;
    if (is_new)
        reviews_end(room, peer);
    if (err->code == ERROR_STORAGE)
        storage_fault(room, err);
    return false;
}

static Reviewer *soonest(const Room *room) {
    Reviewer *found = room->reviewers;
    for (Reviewer *reviewer = found; reviewer; reviewer = reviewer->next)
        if (reviewer->due < found->due)
            found = reviewer;
    return found;
}

double reviews_work(Room *room) {
    double end = clock_seconds() + SLICE;
    for (Reviewer *reviewer; room->timeline && (reviewer = soonest(room));) {
        if (reviewer->due > clock_seconds() || clock_seconds() > end)
            return reviewer->due;
        Moment moment = reviewer->stream.at;
        int ticks = TICKS_PER_BEAT * beats_between_frames(reviewer) * reviewer->speed;
        if (ticks != 0)
            moment = (Moment){moment.branch, moment.tick + ticks, ABSENT};
        if (ticks > 0 && reviewer->until != ABSENT)
            moment.tick = MIN(moment.tick, reviewer->until);
        Error err;
        if (show(room, reviewer, moment, &err))
            continue;
        reviews_end(room, reviewer->peer); // Most likely, its branch has been deleted.
        if (err.code == ERROR_STORAGE)
            storage_fault(room, &err);
    }
    return NEVER;
}
