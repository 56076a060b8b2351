// Those of a teacher's controls that are more than one plain command.
#pragma once

#include "core/classroom.h"
#include "core/editor.h"
#include "core/labels.h"
#include "core/playback.h"

typedef enum { LIMIT_SHARE, LIMIT_BRUSH, LIMIT_SPECIES, LIMIT_FENCE, LIMIT_PLACES } Limit;

typedef struct {
    const Mirror *mirror;
    Sender *sender;
    Playback *playback;
    Editor *editor;

    // A limit that the user is sliding. Values that are overtaken are never sent.
    Limit limit;
    int value;
    bool unsent;
    int64_t ticket;

    bool reverting; // Whether `revert` is waiting for a review to end.
    Command revert;

    int64_t way_back;      // The branch that the user is being asked about going back to, or 0.
    bool way_back_reverts; // Whether `revert` is then made there too.
    int64_t again_ticket;  // Of that, which may well find nothing.
} Teaching;

void teaching_freeze_or_thaw(Teaching *teaching);
void teaching_announce(Teaching *teaching, const char *text); // With "", takes the message down.

// A limit's slider stops at round numbers, which are counted from 0.
int teaching_last_stop(Limit limit);
int teaching_stop(const Teaching *teaching, Limit limit);
void teaching_slide(Teaching *teaching, Limit limit, int stop);
Label teaching_limit_label(const Teaching *teaching,
                           Limit limit); // Whatever a script has set, too.

// A command of this kind about a member.
Command teaching_about(CommandKind kind, int64_t member);

// Whether they can be muted, promoted or removed: not oneself, nor a holder of the teacher key.
bool teaching_binds(const Teaching *teaching, const Person *person);

void teaching_mute(Teaching *teaching, int64_t member, bool muted);
void teaching_remove(Teaching *teaching, int64_t member, bool lock);

// A teacher often finds what to take back by reviewing it, so this first ends any review.
void teaching_revert(Teaching *teaching, Command revert);

// Says what an undo or a revert left, and offers any way back from a branch that it began.
void teaching_take_undone(Teaching *teaching, const json_t *answer, bool was_revert);
void teaching_reply(Teaching *teaching, bool goes_back);

void teaching_poll(Teaching *teaching);
