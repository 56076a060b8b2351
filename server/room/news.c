// Keeping everyone up to date about the class: the policy, people, cursors and activity.
#include "room/message.h"
#include "room/room_internal.h"

#define SLOW_SECONDS 0.25 // Between lists of people, and between batches of activity.

// To one peer, or with NULL to all.
static void send_policy(Room *room, Peer *only) {
    char code[JOIN_CODE_BYTES];
    room->host.join_code(room->host.owner, code);
    Blob *for_teachers = room_config_message(&room->config, room->announcements, code),
         *for_others = room_config_message(&room->config, room->announcements, NULL);
    for (Peer *peer = only ? only : room->peers; peer; peer = only ? NULL : peer->next)
        room_tell(room, NEWS_POLICY, peer,
                  blob_retain(membership_role(peer) == ROLE_TEACHER ? for_teachers : for_others));
    blob_release(for_teachers);
    blob_release(for_others);
}

static void send_people(Room *room, Peer *peer) {
    room_tell_list(room, NEWS_PEOPLE, peer, people_list(&room->people, room->observers),
                   &room->last_people);
}

void news_send_policy(Room *room) {
    send_policy(room, NULL);
}

void news_send_class(Room *room) {
    send_policy(room, NULL);
    if (json_object_size(room->config.labels) > 0) // Someone's role may have changed.
        naming_send(room, NULL);
    send_people(room, NULL);
    room->news.cursors = true;
}

static void send_activity(Room *room) {
    int64_t told = room->activity.told;
    Error err;
    if (!room->timeline || !activity_read(&room->activity, room->timeline, &err) ||
        room->activity.seq == told)
        return; // The feed can do without what cannot be read.
    room->activity.told = room->activity.seq;
    if (!activity_has_news(&room->activity, told))
        return;
    RoomMessage *message =
        room_news(room, NEWS_ACTIVITY, NULL, activity_message(&room->activity, told));
    message->in_full = activity_message(&room->activity, 0);
    room_reply(room, message);
}

Blob *news_page(Room *room, json_t *id, const Command *activity, Error *err) {
    json_t *page = activity_page(room->timeline, activity->member, activity->seq, err);
    Receipt standing = serve_standing(room);
    return page ? message_ack_with(id, &standing, page) : NULL;
}

void news_greet(Room *room, Peer *peer) {
    send_policy(room, peer);
    if (json_object_size(room->config.labels) > 0)
        naming_send(room, peer);
    send_people(room, peer);
    send_activity(room);
    room_tell(room, NEWS_ACTIVITY, peer, activity_message(&room->activity, 0));
    room->news.people = true;
    room->news.cursors |= room->news.any_cursor;
}

void news_move_cursor(Room *room, Person *person, const Command *cursor) {
    person->has_camera = room->news.cursors = room->news.any_cursor = true;
    person->cursor = (Point){cursor->x, cursor->y};
    person->camera = (Point){cursor->camera_x, cursor->camera_y};
    person->camera_span = cursor->camera_span;
}

double news_work(Room *room) {
    if (!room->peers)
        return NEVER;
    double now = clock_seconds();
    room->news.cursors &= room->news.any_cursor;
    if (room->news.cursors && now >= room->news.cursors_at) {
        room_tell(room, NEWS_CURSORS, NULL, people_cursors_message(&room->people));
        room->news.cursors = false;
        room->news.cursors_at = now + BEAT;
    }
    bool slow =
        room->news.people ||
        (room->timeline && timeline_playhead(room->timeline).last_seq != room->activity.told);
    if (slow && now >= room->news.slow_at) {
        if (room->news.people)
            send_people(room, NULL);
        send_activity(room);
        slow = room->news.people = false;
        room->news.slow_at = now + SLOW_SECONDS;
    }
    return fmin(room->news.cursors ? room->news.cursors_at : NEVER,
                slow ? room->news.slow_at : NEVER);
}
