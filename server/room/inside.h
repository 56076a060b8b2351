// What the parts of a room share. Private to this folder.
#pragma once

#include "common/clock.h"
#include "common/file.h"
#include "room/activity.h"
#include "room/charter.h"
#include "room/lists.h"
#include "room/people.h"
#include "room/room.h"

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
    atomic_int ticks_dropped; // In a row, for letters that are not commands.
    RoomCounters counters;

    // storage.c
    Stepper *stepper;
    Timeline *timeline; // NULL while the file is closed.
    Letters unsent;     // Answers, until what they promise is committed.
    bool changed;       // There is something to commit.
    bool broken;        // Writing fails, and nothing may change until it works again.
    bool borrowing;     // The server's reserve, until a trim has given its pages back.
    double committed_at, retry_at, close_at;
    enum { QUOTA_FINE, QUOTA_NEAR, QUOTA_FULL } quota;

    // serve.c
    Letters waiting;  // Collected, and not yet served.
    Letters stepping; // Steps whose last tick is not done.
    int64_t round;    // In each, every seat that is waiting has a turn.

    // The class: door.c, teacher.c and news.c
    Seat *seats;
    int editors, observers; // Seats.
    int keepers;            // Those editors who keep the room playing just by being there.
    Bucket observers_work;  // Nothing tells one observer with many seats from many observers.
    Charter charter;
    People people;
    json_t *rulings; // Or NULL.
    Activity activity;
    json_t *last_people, *last_outline; // As sent to everyone, or NULL.
    int64_t announcements;              // How many have been posted since it opened.
    struct {
        bool people, cursors; // Have changed since they were sent.
        bool any_cursor;
        double cursors_at, slow_at; // When they may next be.
    } news;

    // play.c
    Channel live, slow;
    bool stale;      // There may be news for the live channel.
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

    // reviews.c
    struct Reviewer *reviewers;
    int reviewer_count;
};

// Each *_work() does what is due, and returns when more will be.

void room_reply(Room *room, Letter *letter);

// Letters that were collected but not served are as pressing as new ones.
void room_keep_waiting(Room *room);

// The commands that end a pile-up, and so must not wait for its tick.
static inline bool room_is_brake(CommandKind kind) {
    return kind == CMD_ERASE || kind == CMD_PAUSE;
}

// Sends a message to one seat, or with NULL to all. Takes over the blob.
void room_tell(Room *room, News news, Seat *seat, Blob *message);
Letter *room_news(Room *room, News news, Seat *seat, Blob *message); // The same, not yet sent.
// The same for a list, which it takes over. `last` is where the room keeps what everyone has.
void room_tell_list(Room *room, News news, Seat *seat, json_t *list, json_t **last);
void room_show(Room *room, Seat *seat, Edition *edition); // Takes over the edition.

bool storage_open(Room *room, Error *err); // Does nothing if it is open.
void storage_close(Room *room);
double storage_work(Room *room);
bool storage_commit(Room *room, Error *err);
void storage_prepare(Room *room, Command *command); // For one that is about to be applied.
bool storage_allows(const Room *room, const Command *command, Error *err);
void storage_warn(Room *room, Seat *seat); // Of a failing disk or a filling quota, if there is one.

// Deals with a failure of the timeline, which may leave it closed.
void storage_fault(Room *room, const Error *err);

void door_join(Room *room, Letter *letter);
bool door_admit(Room *room, int64_t member, Error *err); // Lists a student who is about to come.
void door_leave(Room *room, Seat *seat);                 // Does nothing if it is not in.
void door_enforce(Room *room); // Sends away those who may no longer be there.
bool door_admits(const Room *room, Role key, int64_t member, Error *err);
Role door_role(const Seat *seat);

bool permit_command(Room *room, Seat *seat, const Command *command, Error *err);
Bounds permit_bounds(const Room *room); // The rest of what binds a student, for the timeline.
// Whether its letters must wait a while, because its member has been holding up the others' frames.
bool permit_must_rest(const Room *room, Seat *seat);
void permit_charge(Room *room, Seat *seat, double seconds); // For the time that its command took.

// The sender is NULL for a command that is relayed from another room of the class.
bool teacher_apply(Room *room, const Seat *sender, const Command *command, Error *err);

// Brings the people into line with the class's rulings, and adds what only this room knows. With
// `begin`, the room is about to have groups, and so starts to keep rulings if it has none.
bool rulings_sync(Room *room, bool begin, Error *err);
void rulings_adopt(const Room *room, Person *person);
bool rulings_keep_out(const Room *room, int64_t member);
bool rulings_publish(Room *room, const Person *person, bool with_name, Error *err);
bool rulings_forget_names(Room *room, Error *err);

void news_greet(Room *room, Seat *seat);
void news_send_standing(Room *room); // The policy and the people, now.
void news_send_policy(Room *room);
Blob *news_page(Room *room, json_t *id, const Command *activity, Error *err); // Or NULL.
void news_move_cursor(Room *room, Person *person, const Command *cursor);
double news_work(Room *room);

// These fail only if the timeline does. Recalling gives the letter its first answer, if it had one.
bool answers_keep(Room *room, const Letter *letter, Error *err);
bool answers_recall(Room *room, Letter *letter, Error *err);

double serve_work(Room *room);

// Answers each step that has reached its tick or, after a command, been cut short by it.
bool serve_end_steps(Room *room, bool by_command, Error *err);

// Where the playhead is, for a command that does not move it.
Receipt serve_standing(const Room *room);

// The server's own command.
void serve_own(Room *room, Command command);

void play_note_use(Room *room, const Seat *seat, const Command *command);
bool play_set_idle(Room *room, bool idle, Error *err);
double play_work(Room *room);
double play_publish(Room *room);
void play_send_outline(Room *room, Seat *newcomer); // And to everyone, if it has changed.

bool reviews_start(Room *room, Seat *seat, const Command *command, Error *err);
void reviews_end(Room *room, Seat *seat);     // Does nothing if it has none.
void reviews_refresh(Room *room, Seat *seat); // It needs another edition, of whatever it follows.
void reviews_detach(Room *room);              // From a timeline that is about to close.
double reviews_work(Room *room);
