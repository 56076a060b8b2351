// The request is the options, then the file. The answer is a refusal, or the notices and then the
// heights. The parent trusts nothing in it.
#include "terrain/sandbox.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/child.h"
#include "common/clock.h"
#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"
#include "common/text.h"

enum {
    BLOCK_BYTES = 1 << 16,
    MAX_ANSWER_BYTES = 2 * MAX_WORLD_SIZE * MAX_WORLD_SIZE + BLOCK_BYTES,
    ANSWER_HEIGHTS = 'H',
    ANSWER_REFUSAL = 'R',
};

bool sandbox_confine(void) {
    return child_confine(SANDBOX_MEGABYTES) && child_limit(RLIMIT_CPU, SANDBOX_CPU_SECONDS) &&
           child_limit(RLIMIT_FSIZE, 0) && child_limit(RLIMIT_NOFILE, 0) &&
           child_limit(RLIMIT_NPROC, 0);
}

static void put_sentence(Buffer *out, const char *text) {
    buffer_put_sized(out, (Bytes){(const uint8_t *)text, strlen(text)});
}

static void read_sentence(Reader *reader, char *out, size_t capacity) {
    Bytes text = reader_sized(reader);
    snprintf(out, capacity, "%.*s", (int)text.size, text.size ? (const char *)text.data : "");
    text_make_printable(out);
}

static void answer_request(Bytes request, Buffer *answer) {
    Reader reader = {request};
    char name[NAME_MAX + 1];
    ImportOptions options = {.name = name};
    options.size = (int)(uint32_t)reader_varint(&reader);
    options.encoding = reader_byte(&reader);
    options.invert = reader_byte(&reader);
    options.missing = reader_byte(&reader);
    read_sentence(&reader, name, sizeof name);
    Heightmap map;
    ImportNotices notices;
    Error err;
    if (!import_heightmap(reader.left, &options, &map, &notices, &err)) {
        buffer_put_byte(answer, ANSWER_REFUSAL);
        buffer_put_varint(answer, err.code);
        put_sentence(answer, err.message);
        return;
    }
    buffer_put_byte(answer, ANSWER_HEIGHTS);
    buffer_put_varint(answer, (uint64_t)notices.count);
    for (int i = 0; i < notices.count; i++)
        put_sentence(answer, notices.lines[i]);
    buffer_put_byte(answer, notices.could_be_sea);
    buffer_put_varint(answer, (uint64_t)map.size);
    buffer_put(answer, map.heights, sizeof *map.heights * (size_t)map.size * (size_t)map.size);
    heightmap_free(&map);
}

int sandbox_main(void) {
    if (!sandbox_confine())
        return EXIT_FAILURE;
    Buffer request = {0}, answer = {0};
    uint8_t block[BLOCK_BYTES];
    for (size_t got; request.size < MAX_IMAGE_BYTES + BLOCK_BYTES &&
                     (got = fread(block, 1, sizeof block, stdin)) > 0;)
        buffer_put(&request, block, got);
    answer_request(buffer_bytes(&request), &answer);
    bool ok = fwrite(answer.data, answer.size, 1, stdout) == 1 && fflush(stdout) == 0;
    buffer_free(&request);
    buffer_free(&answer);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

// False once the deadline has passed.
static bool wait_for(int channel, short events, double deadline) {
    for (double left; (left = deadline - clock_seconds()) > 0;)
        if (poll(&(struct pollfd){channel, events}, 1, (int)(left * 1000) + 1) > 0)
            return true;
    return false;
}

static bool should_retry(void) {
    return errno == EAGAIN || errno == EINTR;
}

// These two return false if time ran out. A child that has gone shows in its answer.
static bool send_all(int channel, Bytes bytes, double deadline) {
    for (size_t done = 0; done < bytes.size;) {
        if (!wait_for(channel, POLLOUT, deadline))
            return false;
        ssize_t sent =
            send(channel, bytes.data + done, bytes.size - done, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0 && !should_retry())
            break;
        done += (size_t)MAX(sent, 0);
    }
    return true;
}

static bool receive_all(int channel, Buffer *answer, double deadline) {
    while (answer->size <= MAX_ANSWER_BYTES) {
        if (!wait_for(channel, POLLIN, deadline))
            return false;
        uint8_t block[BLOCK_BYTES];
        ssize_t got = recv(channel, block, sizeof block, MSG_DONTWAIT);
        if (got == 0 || (got < 0 && !should_retry()))
            break;
        buffer_put(answer, block, (size_t)MAX(got, 0));
    }
    return true;
}

static bool exchange(int channel, Bytes file, const ImportOptions *options, Buffer *answer,
                     double deadline) {
    Buffer head = {0};
    buffer_put_varint(&head, (uint32_t)options->size);
    buffer_put_byte(&head, (uint8_t)options->encoding);
    buffer_put_byte(&head, options->invert);
    buffer_put_byte(&head, (uint8_t)options->missing);
    put_sentence(&head, options->name ? options->name : "");
    bool sent =
        send_all(channel, buffer_bytes(&head), deadline) && send_all(channel, file, deadline);
    buffer_free(&head);
    shutdown(channel, SHUT_WR);
    return sent && receive_all(channel, answer, deadline);
}

static bool read_refusal(Reader reader, Error *err) {
    if (reader_byte(&reader) != ANSWER_REFUSAL)
        return false;
    err->code = reader_below(&reader, ERROR_CODE_COUNT);
    read_sentence(&reader, err->message, sizeof err->message);
    return !reader.failed && !reader_has_more(&reader);
}

static bool read_heights(Reader reader, int wanted_size, Heightmap *out, ImportNotices *notices) {
    if (reader_byte(&reader) != ANSWER_HEIGHTS)
        return false;
    ImportNotices read = {.count = (int)reader_below(&reader, MAX_IMPORT_NOTICES + 1)};
    for (int i = 0; i < read.count; i++)
        read_sentence(&reader, read.lines[i], sizeof *read.lines);
    read.could_be_sea = reader_byte(&reader);
    int size = (int)reader_below(&reader, MAX_WORLD_SIZE + 1);
    Bytes heights = reader_take(&reader, sizeof *out->heights * (size_t)size * (size_t)size);
    if (reader.failed || reader_has_more(&reader) || size < MIN_WORLD_SIZE ||
        (wanted_size && size != wanted_size))
        return false;
    *out = (Heightmap){size, memory_copy(heights.data, heights.size, 1)};
    *notices = read;
    return true;
}

static bool explain_failure(bool too_slow, bool crashed, Error *err) {
    if (too_slow)
        return FAIL(err, ERROR_LIMIT,
                    "Reading the image took too long. Scale it down, or save it as a PNG.");
    return FAIL(err, ERROR_INVALID,
                "The image decoder %s: the file is damaged, or needs too much memory. Scale it "
                "down, or save it again as a PNG.",
                crashed ? PHRASE("crashed") : PHRASE("gave no proper answer"));
}

bool sandbox_import_within(double seconds, const char *program, Bytes file,
                           const ImportOptions *options, Heightmap *out, ImportNotices *notices,
                           Error *err) {
    *out = (Heightmap){0};
    *notices = (ImportNotices){0};
    if (!decode_check_length(file.size, err))
        return false;
    Child child;
    int failure = child_start(program, SANDBOX_FLAG, &child);
    if (failure)
        return FAIL(err, ERROR_STORAGE, "Cannot start the image decoder %s: %s.", program,
                    strerror(failure));

    Buffer answer = {0};
    bool in_time = exchange(child.channel, file, options, &answer, clock_seconds() + seconds);
    double cpu_seconds;
    bool crashed = child_end(&child, &cpu_seconds) != 0;
    close(child.channel);
    Reader reader = {buffer_bytes(&answer)};
    bool ok = read_heights(reader, options->size, out, notices);
    if (!ok && !read_refusal(reader, err))
        explain_failure(!in_time || cpu_seconds >= SANDBOX_CPU_SECONDS - 2, crashed, err);
    buffer_free(&answer);
    return ok;
}

bool sandbox_import(const char *program, Bytes file, const ImportOptions *options, Heightmap *out,
                    ImportNotices *notices, Error *err) {
    return sandbox_import_within(SANDBOX_SECONDS, program, file, options, out, notices, err);
}
