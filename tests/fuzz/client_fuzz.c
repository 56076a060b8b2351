// All that a server says to the desktop client, as sized messages.
#include "core/session.h"
#include "fuzz.h"

typedef struct {
    Reader messages;
    bool opened, has_spoken;
} JobQueue;

static void *open_line(void *context, const Link *link) {
    (void)link;
    ((JobQueue *)context)->opened = false;
    return context;
}

static void hear(void *socket, Bytes message) {
    (void)socket, (void)message;
}

// One message to each poll, so that the client acts on every state that it passes through.
static ChannelEvent speak(void *socket, Buffer *data, Error *err) {
    (void)err;
    JobQueue *line = socket;
    if (!line->opened)
        return line->opened = true, CHANNEL_OPENED;
    if (line->has_spoken || !reader_has_more(&line->messages))
        return CHANNEL_QUIET;
    line->has_spoken = true;
    buffer_set(data, reader_sized(&line->messages));
    return CHANNEL_DATA;
}

static void close_line(void *socket) {
    (void)socket;
}

void fuzz(Bytes input) {
    enum { MOST_POLLS = 100 };
    JobQueue line = {{input}};
    Session *session =
        session_new((SocketApi){&line, open_line, hear, speak, close_line}, &(Link){0}, "Ada", "");
    for (int poll = 1; poll < MOST_POLLS && reader_has_more(&line.messages); poll++) {
        line.has_spoken = false;
        session_poll(session, poll * 0.05);
    }
    session_free(session);
}
