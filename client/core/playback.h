// The media bar's actions. They move the room's playhead, or else only this member's own review.
#pragma once

#include "common/command.h"

typedef struct Session Session;

// A point in history. With an ABSENT tick it is the branch's end, and with an ABSENT seq it comes
// after all the edits of its tick.
typedef struct {
    int64_t branch, tick, seq;
} Moment;

// Where the user has dragged the knob. Places that are overtaken are never sent. Starts as {0}.
typedef struct {
    int64_t tick, ticket;
    bool unsent;
} Scrub;

bool playback_is_private(const Session *session);
bool playback_is_seeking(const Session *session);
int64_t playback_tick(const Session *session);  // Where the scrubber's knob belongs.
int64_t playback_first(const Session *session); // The earliest that the branch in view reaches.
Moment playback_moment(const Session *session); // The point in view.

// A review only replays, so it has nothing to run forward into at a branch's end.
bool playback_can_play(const Session *session, int speed);

void playback_play(Session *session, int speed);
void playback_pause_or_play(Session *session);
void playback_step(Session *session, int ticks);
void playback_scrub(Session *session, int64_t tick);
void playback_freeze_or_resume(Session *session);

// Anyone with a key may set an idle room going again, as it was. Not from a review.
void playback_resume(Session *session);

void playback_end_review(Session *session); // If there is one.

// From a review, back to the room. From the room's past, on to its present.
void playback_go_live(Session *session);

// Each returns a ticket.
int64_t playback_review(Session *session, Moment moment);
int64_t playback_move_room(Session *session, Moment moment); // Also ends this member's review.
int64_t playback_go_to(Session *session, Moment moment);     // Whichever of the two is in use.

void playback_poll(Session *session);
