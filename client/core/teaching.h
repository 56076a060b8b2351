// Those of a teacher's controls that are more than one plain command.
#pragma once

#include "core/classroom.h"
#include "core/labels.h"

typedef struct Session Session;

typedef enum { LIMIT_SHARE, LIMIT_BRUSH } Limit;

// Starts as {0}.
typedef struct {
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

void teaching_freeze_or_thaw(Session *session);
void teaching_announce(Session *session, const char *text); // With "", takes the message down.

// A limit's slider stops at round numbers, which are counted from 0.
int teaching_last_stop(Limit limit);
int teaching_stop(const Session *session, Limit limit);
void teaching_slide(Session *session, Limit limit, int stop);
Label teaching_limit_label(const Session *session, Limit limit); // Whatever a script has set, too.

// A command of this kind about a member.
Command teaching_about(CommandKind kind, int64_t member);

// Whether they can be muted, promoted or removed: not oneself, nor a holder of the teacher key.
bool teaching_binds(const Session *session, const Person *person);

void teaching_mute(Session *session, int64_t member, bool muted);
void teaching_remove(Session *session, int64_t member, bool lock);

// A teacher often finds what to take back by reviewing it, so this first ends any review.
void teaching_revert(Session *session, Command revert);

// Says what an undo or a revert left, and offers any way back from a branch that it began.
void teaching_take_undone(Session *session, const json_t *answer, bool was_revert);
void teaching_reply(Session *session, bool goes_back);

void teaching_poll(Session *session);
