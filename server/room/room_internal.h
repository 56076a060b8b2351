// What the parts of a room share. Private to this folder.
#pragma once

#include "common/clock.h"
#include "common/file.h"
#include "room/activity.h"
#include "room/message.h"
#include "room/people.h"
#include "room/room.h"
#include "room/room_config.h"

#define BEAT (1.0 / FRAMES_PER_SECOND) // Seconds. A playing room moves, then publishes, on each.
#define NEVER HUGE_VAL

// Times are from clock_seconds().
struct Room {
    // Shared with the network's thread.
    char name[MAX_SLUG_LENGTH + 1], path[PATH_BYTES];
    RoomOptions options;
    RoomHost host;
    pthread_t thread;
    Mailbox inbox;
    pthread_cond_t posted;
    bool stopping; // Under the inbox's lock, as are the next three.
    bool closed;
    Receipt standing;
    double abandon_at;        // When the inbox will have waited long enough.
    atomic_bool abandon;      // The tick in hand.
    atomic_int ticks_dropped; // In a row, for messages that are not commands.
    RoomCounters counters;

    // storage.c
    Stepper *stepper;
    Timeline *timeline;      // NULL while the file is closed.
    RoomMessageQueue unsent; // Answers, until what they promise is committed.
    bool changed;            // There is something to commit.
    bool broken;             // Writing fails, and nothing may change until it works again.
    bool borrowing;          // The server's reserve, until a trim has given its pages back.
    double committed_at, retry_at, close_at;
    enum { QUOTA_FINE, QUOTA_NEAR, QUOTA_FULL } quota;

    // serve.c
    RoomMessageQueue waiting;  // Collected, and not yet served.
    RoomMessageQueue stepping; // Steps whose last tick is not done.
    int64_t round;             // In each, every peer that is waiting has a turn.

    // The class: membership.c, teacher.c and news.c
    Peer *peers;
    int editors, observers; // Peers.
    int keepers;            // Those editors who keep the room playing just by being there.
    Bucket observers_work;  // Nothing tells one observer with many peers from many observers.
    RoomConfig config;
    People people;
    json_t *decisions;   // Or NULL.
    double taught_until; // See worksheet.c.
    Activity activity;
    json_t *last_people, *last_outline; // As sent to everyone, or NULL.
    int64_t announcements;              // How many have been posted since it opened.
    struct {
        bool people, cursors; // Have changed since they were sent.
        bool any_cursor;
        double cursors_at, slow_at; // When they may next be.
    } news;

    // play.c
    FrameStream live, slow;
    bool stale;      // There may be news for the live stream.
    bool slow_stale; // The slow one has yet to hear of it.
    bool moving;
    double tick_seconds; // Of late.
    bool heavy;          // Its last tick took longer than a beat.
    int owed;            // Ticks still to do in this beat.
    double beat_at, published_at, slow_at, used_at;
    int64_t outline_revision;
    struct {
        double since, ticks; // At speed 1.
        float share;
    } pace;

    // branching.c
    bool branch_awaited;

    // steering.c
    bool players_unchecked; // Some may have left, or lost the right to steer.

    // ownership.c
    struct {
        bool urgent;
        long long ticks; // The count of them when everyone was last told,
        double told_at;
    } ownership;

    // game.c
    struct {
        double starts_at; // When the countdown ends, or 0.
        int64_t starter;
        json_t *last;    // The message, as sent to everyone; or NULL.
        int64_t told_of; // How many commands and ticks there had been then.
        double news_at;
    } game;

    // reviews.c
    struct Reviewer *reviewers;
    int reviewer_count;
};

// Each *_work() does what is due, and returns when more will be.

void room_reply(Room *room, RoomMessage *message);

// Messages that were collected but not served are as pressing as new ones.
void room_keep_waiting(Room *room);

// The commands that end a pile-up, and so must not wait for its tick.
static inline bool room_is_brake(CommandKind kind) {
    return kind == CMD_ERASE || kind == CMD_PAUSE;
}

// Sends a message to one peer, or with NULL to all. Takes over the blob.
void room_tell(Room *room, News news, Peer *peer, Blob *packed);
RoomMessage *room_news(Room *room, News news, Peer *peer, Blob *packed); // The same, not yet sent.
// The same for a list, which it takes over. `last` is where the room keeps what everyone has.
void room_tell_list(Room *room, News news, Peer *peer, json_t *list, json_t **last);
void room_show(Room *room, Peer *peer, EncodedFrame *encoded); // Takes over the encoded frame.

bool storage_open(Room *room, Error *err); // Does nothing if it is open.
void storage_close(Room *room);
double storage_work(Room *room);
bool storage_commit(Room *room, Error *err);
void storage_prepare(Room *room, Command *command); // For one that is about to be applied.
bool storage_allows(const Room *room, const Command *command, Error *err);
void storage_warn(Room *room, Peer *peer); // Of a failing disk or a filling quota, if there is one.

// Deals with a failure of the timeline, which may leave it closed.
void storage_fault(Room *room, const Error *err);

void membership_join(Room *room, RoomMessage *message);
bool membership_admit(Room *room, int64_t member,
                      Error *err);             // Lists a student who is about to come.
void membership_leave(Room *room, Peer *peer); // Does nothing if it is not in.
void membership_enforce(Room *room);           // Sends away those who may no longer be there.
bool membership_admits(const Room *room, Role key, int64_t member, Error *err);
Role membership_role(const Peer *peer);

bool permission_check(Room *room, Peer *peer, const Command *command, Error *err);
bool permission_would_allow(Room *room, Peer *peer, const Command *command); // It costs nothing.
Bounds permission_bounds(const Room *room); // The rest of what binds a student, for the timeline.
// Whether its messages must wait a while, because its member has been holding up the others'
// frames.
bool permission_must_rest(const Room *room, Peer *peer);
void permission_charge(Room *room, Peer *peer,
                       double seconds); // For the time that its command took.

// The sender is NULL for a command that is relayed from another room of the class.
bool teacher_apply(Room *room, const Peer *sender, const Command *command, Error *err);

// Brings the people into line with the class's decisions, and adds what only this room knows. With
// `begin`, the room is about to have groups, and so starts to keep decisions if it has none.
bool decisions_sync(Room *room, bool begin, Error *err);
void decisions_adopt(const Room *room, Person *person);
bool decisions_keep_out(const Room *room, int64_t member);
bool decisions_publish(Room *room, const Person *person, bool with_name, Error *err);
bool decisions_forget_names(Room *room, Error *err);

void naming_send(Room *room, Peer *only); // Or with NULL, to all.
bool naming_allows(const Room *room, const Peer *student, const Command *command, Error *err);
// Takes a `label` command, or the label of a `species` edit that has been made.
bool naming_apply(Room *room, const Peer *sender, const Command *command, Error *err);
bool naming_forget(Room *room, Error *err); // After rows_wipe_names().

void news_greet(Room *room, Peer *peer);
void news_send_class(Room *room); // The policy and the people, now.
void news_send_policy(Room *room);
Blob *news_page(Room *room, json_t *id, const Command *activity, Error *err); // Or NULL.
void news_move_cursor(Room *room, Person *person, const Command *cursor);
double news_work(Room *room);

// Returns whether it has written anything, which its asker must not hear of until that is
// committed.
bool worksheet_serve(Room *room, StateQuery *query);
bool worksheet_end_copies(Room *room, Error *err);
bool worksheet_forget_names(Room *room, Error *err); // Before the people lose them.

// These fail only if the timeline does. Recalling gives the message its first answer, if it had
// one.
bool answers_keep(Room *room, const RoomMessage *message, Error *err);
bool answers_recall(Room *room, RoomMessage *message, Error *err);

// Whether a peer's message, which would otherwise be served now, must wait for a branch.
bool branching_holds(Room *room, const RoomMessage *message);
double branching_work(Room *room);

double serve_work(Room *room);

// Answers each step that has reached its tick or, after a command, been cut short by it.
bool serve_end_steps(Room *room, bool by_command, Error *err);

// Where the playhead is, for a command that does not move it.
Receipt serve_standing(const Room *room);

// A command that the room gives in a member's name, whatever their rules.
bool serve_for(Room *room, int64_t member, const Command *command, Error *err);

// The server's own command.
void serve_own(Room *room, Command command);

Blob *steering_look(Room *room, json_t *id, int64_t member, Error *err); // Or NULL.
bool steering_allows(const Room *room, int64_t member); // To hold an animal, even if frozen.
void steering_work(Room *room);
double ownership_work(Room *room);

bool game_enter(Room *room, int64_t member, const Command *command, Error *err);
bool game_check_take(const Room *room, int64_t member, const Command *take,
                     Error *err);    // A student's.
Moment game_start(const Room *room); // What "again" goes back to. All ABSENT if there is no game.
bool game_apply(Room *room, int64_t member, const Command *command, Error *err);
void game_before_tick(Room *room);          // Each of these two may leave the timeline closed.
void game_after_tick(Room *room);           // Only after a new one.
void game_send(Room *room, Peer *newcomer); // Or with NULL, to all if there is news.
double game_work(Room *room);

void play_note_use(Room *room, const Peer *peer, const Command *command);
bool play_set_idle(Room *room, bool idle, Error *err);
double play_work(Room *room);
double play_publish(Room *room);
void play_send_outline(Room *room, Peer *newcomer); // And to everyone, if it has changed.

bool reviews_start(Room *room, Peer *peer, const Command *command, Error *err);
void reviews_end(Room *room, Peer *peer); // Does nothing if it has none.
void reviews_refresh(Room *room,
                     Peer *peer); // It needs another encoded frame, of whatever it follows.
void reviews_detach(Room *room);  // From a timeline that is about to close.
double reviews_work(Room *room);
