// The activity that is on show: what one member did, or everyone, with older pages on request.
#pragma once

#include "core/classroom.h"
#include "core/message.h"
#include "core/sender.h"

// Owns its list. Starts as {0}, with nothing on show.
typedef struct {
    json_t *entries; // Newest first.
    int64_t member;  // Or 0 for everyone.
    int64_t before;  // What asks for the next page, or 0 if there is none.
    int64_t ticket;  // Of the last page that was asked for.
} ActivityList;

void activity_list_free(ActivityList *activity);

void activity_list_show(ActivityList *activity, const Classroom *classroom, Sender *sender,
                        int64_t member);
bool activity_list_has_older(const ActivityList *activity);
void activity_list_load_older(ActivityList *activity, Sender *sender);

// An "activity" message, or the answer with a page. Safe on any message.
void activity_list_take(ActivityList *activity, const json_t *message);
