#include "core/activity_list.h"

#include "core/activity_text.h"
#include "core/session.h"
#include "proto/command_form.h"

enum { MOST_ENTRIES = 1000 };

void activity_list_free(ActivityList *activity) {
    json_decref(activity->entries);
    *activity = (ActivityList){0};
}

void activity_list_show(Session *session, int64_t member) {
    ActivityList *activity = &session->activity;
    activity_list_free(activity);
    *activity = (ActivityList){json_array(), member};
    entries_merge(activity->entries, session->classroom.entries, member, MOST_ENTRIES);
    activity_list_load_older(session);
}

bool activity_list_has_older(const ActivityList *activity) {
    return activity->before && json_array_size(activity->entries) < MOST_ENTRIES;
}

void activity_list_load_older(Session *session) {
    ActivityList *activity = &session->activity;
    Command page = command_new(CMD_ACTIVITY);
    page.member = activity->member ? activity->member : ABSENT;
    page.seq = activity->before ? activity->before : ABSENT;
    activity->ticket = session_send(session, page);
}

void activity_list_take(ActivityList *activity, const json_t *message) {
    bool is_page = message_is(message, "ack");
    if (!activity->entries || (is_page && message_whole(message, "id") != activity->ticket))
        return;
    entries_merge(activity->entries, json_object_get(message, "entries"), activity->member,
                  MOST_ENTRIES);
    if (is_page)
        activity->before = message_whole(message, "before");
}

void activity_list_review(Session *session, const json_t *entry) {
    playback_review(session, activity_end(entry));
    const json_t *box = json_object_get(entry, "box");
    if (!box)
        return;
    float sides[4];
    for (size_t i = 0; i < 4; i++)
        sides[i] =
            (float)CLAMP(json_number_value(json_array_get(box, i)), 0, session->camera.size - 1);
    session->selection.following = false;
    presence_follow(session, 0);
    camera_show(&session->camera, (Point){sides[0], sides[1]}, (Point){sides[2], sides[3]});
}
