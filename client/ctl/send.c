#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "lines.h"
#include "proto/field.h"
#include "proto/typed_json.h"
#include "remote.h"

enum { WINDOW = 128 }; // Lines that may await their answers. Input waits while it is full.

// One line of input, until its answer is printed. The user's id stays here: on the wire each
// command has an id of the connection's own, because resending needs them never to repeat.
typedef struct {
    int64_t sent_as; // 0 if it was refused here.
    long line;
    json_t *id, *answer;
} Slot;

typedef struct {
    Visit visit;
    Lines lines;
    bool drained; // Whether every line that has come has a slot.
    Slot slots[WINDOW];
    long printed, asked;
    Buffer output;
    int status;
} Sender;

static json_t *parse_line(const Lines *lines, Error *err) {
    if (lines->too_long) {
        error_set(err, ERROR_LIMIT, "A line has at most %d bytes.", MAX_LINE_BYTES);
        return NULL;
    }
    json_t *value = typed_json_parse(buffer_bytes(&lines->text), err);
    if (!value || json_is_object(value))
        return value;
    json_decref(value);
    error_set(err, ERROR_INVALID, "A command is a map, such as {\"cmd\":\"pause\"}.");
    return NULL;
}

static void send_lines(Sender *sender) {
    sender->drained = false;
    while (sender->asked - sender->printed < WINDOW) {
        if (!lines_next(&sender->lines)) {
            sender->drained = true;
            return;
        }
        Slot *slot = &sender->slots[sender->asked++ % WINDOW];
        Error err;
        json_t *command = parse_line(&sender->lines, &err);
        *slot =
            (Slot){.line = sender->lines.number, .id = command ? field_take(command, "id") : NULL};
        if (command && (slot->sent_as = connection_send(sender->visit.connection, command, &err)))
            continue;
        slot->answer = message_from_error(&err);
    }
}

static void take_answers(Sender *sender) {
    for (Message message; visit_next(&sender->visit, &message);) {
        if (!message_is(message.map, "ack") && !message_is(message.map, "error"))
            continue;
        for (long line = sender->printed; line < sender->asked; line++) {
            Slot *slot = &sender->slots[line % WINDOW];
            if (slot->sent_as == message_whole(message.map, "id"))
                slot->answer = json_incref(message.map);
        }
    }
}

static void name_the_line(const Slot *slot) {
    json_object_set_new(
        slot->answer, "message",
        json_sprintf("line %ld: %s", slot->line, message_text(slot->answer, "message")));
    json_object_set_new(slot->answer, "line", json_integer(slot->line));
}

// Returns false if nobody reads them any more.
static bool print_answers(Sender *sender) {
    for (; sender->printed < sender->asked; sender->printed++) {
        Slot *slot = &sender->slots[sender->printed % WINDOW];
        if (!slot->answer)
            break;
        if (message_is(slot->answer, "error")) {
            sender->status = EXIT_FAILURE;
            name_the_line(slot);
        }
        if (slot->id)
            json_object_set_new(slot->answer, "id", slot->id);
        else
            json_object_del(slot->answer, "id");
        // With 15 digits, an id of 0.1 comes back as it was typed.
        char *text = json_dumps(slot->answer, JSON_COMPACT | JSON_REAL_PRECISION(15));
        buffer_printf(&sender->output, "%s\n", text);
        free(text);
        json_decref(slot->answer);
    }
    return sender->output.size == 0 || ctl_print(&sender->output, &sender->status);
}

// Gives every line that still waits the same answer.
static void give_up(Sender *sender, const Error *why) {
    Error err;
    error_set(&err, ERROR_NETWORK, "No answer came, so this may or may not have been applied.");
    for (long line = sender->printed; line < sender->asked; line++)
        if (!sender->slots[line % WINDOW].answer)
            sender->slots[line % WINDOW].answer = message_from_error(&err);
    print_answers(sender);
    sender->status = ctl_fail(why);
}

static bool read_input(Sender *sender, Error *err) {
    uint8_t block[1 << 16];
    ssize_t size = read(STDIN_FILENO, block, sizeof block);
    if (size >= 0)
        lines_feed(&sender->lines, (Bytes){block, (size_t)size});
    return size >= 0 || errno == EINTR || errno == EAGAIN ||
           FAIL(err, ERROR_STORAGE, "Cannot read the input: %s.", strerror(errno));
}

static void converse(Sender *sender) {
    Error err;
    // Nothing is read until the room has let the sender in, so a refusal leaves the input alone.
    bool joined = false, heard = true;
    for (;;) {
        take_answers(sender);
        joined |= connection_state(sender->visit.connection) == CONNECTION_ONLINE;
        do {
            send_lines(sender);
            heard = heard && print_answers(sender);
        } while (heard && !sender->drained && sender->asked - sender->printed < WINDOW);
        if (!heard) {
            error_set(&err, ERROR_STORAGE, "The answers cannot be written, so no more is sent.");
            break;
        }
        if (sender->lines.ended && sender->drained && sender->printed == sender->asked)
            return;
        bool hungry = joined && sender->drained && !sender->lines.ended;
        struct pollfd input = {hungry ? STDIN_FILENO : -1, POLLIN};
        if (!visit_wait(&sender->visit, &input, &err) ||
            (input.revents && !read_input(sender, &err)))
            break;
    }
    give_up(sender, &err);
}

int send_main(int argc, char **argv) {
    Usage usage = {
        "herdctl send",
        "--url URL [FLAGS]",
        "Reads commands, one JSON map to a line, and prints one line of answer for each, in "
        "order.\n"
        "The status is 1 if any was refused. For example:\n\n"
        "  echo '{\"cmd\":\"scatter\",\"species\":\"sheep\",\"count\":20}' | herdctl send --url "
        "LINK",
    };
    Sender sender = {0};
    if (!visit_start(&sender.visit, &usage, argc, argv, &sender.status))
        return sender.status;
    converse(&sender);
    lines_free(&sender.lines);
    buffer_free(&sender.output);
    visit_end(&sender.visit);
    return sender.status;
}
