#include "core/activity_list.h"

#include "proto/command_form.h"

enum { MOST_ENTRIES = 1000 };

void activity_list_free(ActivityList *activity) {
    json_decref(activity->entries);
    *activity = (ActivityList){0};
}

void activity_list_show(ActivityList *activity, const Classroom *classroom, Sender *sender,
                        int64_t member) {
    activity_list_free(activity);
    *activity = (ActivityList){json_array(), member};
    entries_merge(activity->entries, classroom->entries, member, MOST_ENTRIES);
    activity_list_load_older(activity, sender);
}

bool activity_list_has_older(const ActivityList *activity) {
    return activity->before && json_array_size(activity->entries) < MOST_ENTRIES;
}

void activity_list_load_older(ActivityList *activity, Sender *sender) {
    Command page = command_new(CMD_ACTIVITY);
    page.member = activity->member ? activity->member : ABSENT;
    page.seq = activity->before ? activity->before : ABSENT;
    activity->ticket = sender_send(sender, page);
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
