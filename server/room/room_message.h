// All that passes between the network's thread and a room's. Whoever holds a message owns it.
#pragma once

#include <pthread.h>

#include "common/bucket.h"
#include "room/frame_stream.h"
#include "room/room_config.h"
#include "store/lesson_rows.h"

typedef struct Room Room;
typedef struct RoomMessage RoomMessage;

// How much of the room a member has used lately.
typedef struct {
    Bucket commands, work, stalls, branches, bookmarks, answers;
    int64_t gesture; // Of their last stroke,
    float swept;     // and its area so far.
} MemberUsage;

// One connection's place in a room. The network makes it, and frees it when its ROOM_MESSAGE_LEAVE
// has come back: the room writes no message about it after that.
typedef struct Peer {
    int64_t member; // These seven never change.
    Role key;       // What its key or its token gives. The room has the last word on its role.
    char run[NAME_BYTES];
    bool has_code;    // It brought a key that is right today, and not only a token.
    bool returning;   // It brought a student's or a teacher's token.
    bool watches;     // It asked only to observe.
    bool interactive; // It keeps the room playing only while it is in use.

    struct Member *connection; // The network's own. NULL once it has closed.

    atomic_bool brake_refused; // Its last erase or pause came to nothing. The room sets this.

    bool lapsed; // The join code has changed since it came. This and the rest are the room's own.
    bool joined;
    struct Peer *next;
    struct Person *person; // NULL for an observer, who has a usage here in its place.
    MemberUsage usage;
    RoomMessage *step; // The step that it waits on.
    bool awaits_branch;
    int64_t round; // The last in which it was served,
    double spent;  // and for how many seconds.
    struct Reviewer *reviewer;
    Interest interest;
    bool wants_own;      // To be told which animals are its member's.
    uint64_t own_digest; // Of those that it was last told of.
} Peer;

// Whoever asks, as their own room knows them.
typedef struct {
    Role role; // By their key: a promoted student does not see the class's answers.
    char name[NAME_BYTES];
    bool runs_room; // They are its teacher, by their key or by promotion.
    bool muted;
    bool at_start; // The playhead is, so that no outcome is on show.
    Exposure exposure;
} Asker;

// A request about the lesson, for the room that keeps its class's answers: see worksheet.c.
typedef struct {
    enum { WORKSHEET_READ, WORKSHEET_ANSWER, WORKSHEET_PLACE, WORKSHEET_PACE, WORKSHEET_COPY } kind;
    int step;           // That is answered.
    const json_t *body; // Borrowed.
    json_t *sheet;      // The outcome, for the asker to free.
    Copies copies;      // Likewise.
} WorksheetQuery;

// A request for the state. The room fills in `world`, `moment` or `err`.
typedef struct {
    int64_t tick; // ABSENT for the playhead's.
    enum {
        WANT_STATE,
        WANT_FILE,      // Only that the file be up to date. The outcome is the playhead, as past.
        WANT_ADMISSION, // The same, of the file as it is.
        WANT_WORKSHEET, // `who` is as an earlier query left it.
    } wants;
    bool for_groups; // They are about to be made from it.
    Role key;
    int64_t member; // Or NO_MEMBER.
    void *asker;
    void (*answered)(void *asker); // Called on the network's thread.
    Asker who;
    WorksheetQuery worksheet;
    RoomConfig config; // A copy, for the asker to free.
    StatePlace place;
    enum { QUERY_REFUSED, QUERY_LIVE, QUERY_PAST } outcome;
    World world; // A copy, for the asker to free.
    Moment moment;
    Moment game_start; // What a copy of a game starts from. All ABSENT if there is none.
    Error err;
} StateQuery;

typedef enum {
    // To the room, which sends each one back. Those of one peer keep their order.
    ROOM_MESSAGE_JOIN,    // `command` is the hello, and `welcome` what the network can say of the
                          // answer.
    ROOM_MESSAGE_COMMAND, // One that already has a `packed` only keeps its place among the answers.
    ROOM_MESSAGE_LEAVE,
    ROOM_MESSAGE_STATE,
    ROOM_MESSAGE_INTEREST, // It may pass the peer's commands.
    ROOM_MESSAGE_RELAY,    // A teacher's `command` from another room of the class. It has no peer.
    // From the room. With no peer, they are for everyone.
    ROOM_MESSAGE_FRAME,
    ROOM_MESSAGE_LIVE, // The peer's review is over.
    ROOM_MESSAGE_NEWS,
} RoomMessageKind;

// Messages of which only the latest matters, in the order in which they go out.
typedef enum {
    NEWS_WELCOME,
    NEWS_OUTLINE,
    NEWS_POLICY,
    NEWS_LABELS,
    NEWS_PEOPLE,
    NEWS_GAME,
    NEWS_MINE,
    NEWS_ACTIVITY,
    NEWS_NOTICE,
    NEWS_GATHER,
    NEWS_CURSORS,
    NEWS_BYE,
    NEWS_COUNT,
} News;

// A teacher's command on its way to the other rooms of a class. The network's own.
typedef struct {
    int awaited;         // Messages that have not come back.
    RoomMessage *answer; // Held back until they have. NULL if its connection has closed.
} Relay;

struct RoomMessage {
    RoomMessage *next;
    RoomMessageKind kind;
    Room *room;
    Peer *peer;

    json_t *id, *welcome;
    Command command;
    StateQuery *query; // Borrowed.

    Blob *packed;
    News news;
    Blob *in_full; // If the news builds on the last of its kind, this is for whoever cannot.
    bool can_wait; // For observers, the news may go with the next frame, which is near.
    bool refused;
    bool by_teacher; // It is about the class, and its sender may give it.
    Relay *relay;
    bool promises;   // The answer speaks of something that must first be on disk.
    Moment step_end; // Where a step's answer says that it ends. Of a refusal, zeros.
    EncodedFrame *encoded;
    Interest interest;
};

RoomMessage *room_message_new(RoomMessageKind kind, Room *room, Peer *peer);
void room_message_free(RoomMessage *message);

// Each replaces any answer that the message has. The first takes over the blob.
void room_message_answer(RoomMessage *message, Blob *packed);
void room_message_refuse(RoomMessage *message, const Error *err);

// First in, first out. Starts as {0}.
typedef struct {
    RoomMessage *first, *last;
} RoomMessageQueue;

void room_messages_push(RoomMessageQueue *messages, RoomMessage *message);
RoomMessage *room_messages_pop(RoomMessageQueue *messages);            // NULL if there is none.
void room_messages_move(RoomMessageQueue *to, RoomMessageQueue *from); // Appends them all.

// A queue that any thread may add to.
typedef struct {
    pthread_mutex_t lock;
    RoomMessageQueue messages;
    void (*wake)(void *context); // Tells the reader that there is something to collect.
    void *context;
} Mailbox;

void mailbox_post(Mailbox *mailbox, RoomMessage *message);
void mailbox_collect(Mailbox *mailbox, RoomMessageQueue *out); // Appends them all.
