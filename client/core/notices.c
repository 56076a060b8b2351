#include "core/notices.h"

#include <math.h>
#include <string.h>

#include "common/text.h"
#include "core/translation.h"

#define SHOW_SECONDS 7.0

void notices_dismiss(Notices *notices, int index) {
    Notice *notice = &notices->shown[index];
    memmove(notice, notice + 1, (size_t)(--notices->count - index) * sizeof *notice);
}

void notices_end_topic(Notices *notices, const char *topic) {
    for (int i = notices->count - 1; i >= 0 && topic[0]; i--)
        if (strcmp(notices->shown[i].topic, topic) == 0)
            notices_dismiss(notices, i);
}

static void post(Notices *notices, Notice notice) {
    notices_end_topic(notices, notice.topic);
    int soonest = 0;
    for (int i = 0; i < notices->count; i++) {
        if (strcmp(notices->shown[i].message.text, notice.message.text) == 0) {
            notices->shown[i] = notice;
            return;
        }
        if (notices->shown[i].until < notices->shown[soonest].until)
            soonest = i;
    }
    if (notices->count == MAX_NOTICES)
        notices_dismiss(notices, soonest);
    notices->shown[notices->count++] = notice;
}

void notices_show(Notices *notices, Level level, const char *message, const char *topic,
                  double now) {
    Notice notice = {level, translate_message(message),
                     .until = topic[0] ? INFINITY : now + SHOW_SECONDS};
    TEXT_COPY(notice.topic, topic);
    post(notices, notice);
}

void notices_forbid(Notices *notices, Level level, const char *message, double now) {
    post(notices, (Notice){level, translate_message(message), RULES_TOPIC, now + SHOW_SECONDS});
}

bool notices_expire(Notices *notices, double now) {
    int before = notices->count;
    for (int i = before - 1; i >= 0; i--)
        if (notices->shown[i].until <= now)
            notices_dismiss(notices, i);
    return notices->count < before;
}
