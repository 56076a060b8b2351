// The media bar's actions. They move the room's playhead, or else only this member's own review.
#pragma once

#include "common/command.h"
#include "core/mirror.h"
#include "core/sender.h"

// Where the user has dragged the knob. Places that are overtaken are never sent.
typedef struct {
    int64_t tick, ticket;
    bool unsent;
} Scrub;

typedef struct {
    const Mirror *mirror;
    Sender *sender;
    Scrub scrub;
    bool reviewing; // Whether the user is in a private review, and has not asked to leave it.
} Playback;

bool playback_is_seeking(const Playback *playback);
int64_t playback_tick(const Playback *playback); // Where the scrubber's knob belongs.

// A review only replays, so it has nothing to run forward into at a branch's end.
bool playback_can_play(const Playback *playback, int speed);

void playback_play(Playback *playback, int speed);
void playback_pause_or_play(Playback *playback);
void playback_step(Playback *playback, int ticks);
void playback_scrub(Playback *playback, int64_t tick);
void playback_freeze_or_resume(Playback *playback);

// Anyone with a key may set an idle room going again, as it was. Not from a review.
void playback_resume(Playback *playback);

void playback_end_review(Playback *playback); // If there is one.

// From a review, back to the room. From the room's past, on to its present.
void playback_go_live(Playback *playback);

// Each returns a ticket.
int64_t playback_review(Playback *playback, Moment moment);
int64_t playback_move_room(Playback *playback, Moment moment); // Also ends this member's review.
int64_t playback_go_to(Playback *playback, Moment moment);     // Whichever of the two is in use.

void playback_poll(Playback *playback);
