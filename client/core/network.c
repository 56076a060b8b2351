#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "common/memory.h"
#include "common/text.h"
#include "core/network_internal.h"

enum { BODY_PART_BYTES = 64 << 10 };

bool queue_take(Queue *queue, size_t margin, Buffer *out) {
    if (queue_waiting(queue) == 0)
        return false;
    Reader reader = {{queue->bytes.data + queue->taken, queue_waiting(queue)}};
    Bytes message = reader_sized(&reader);
    out->size = 0;
    buffer_extend(out, margin);
    buffer_put(out, message.data, message.size);

    queue->taken = queue->bytes.size - reader.left.size;
    if (queue->taken >= reader.left.size) { // So each byte is moved once at most, on average.
        memmove(queue->bytes.data, reader.left.data, reader.left.size);
        queue->bytes.size = reader.left.size;
        queue->taken = 0;
    }
    return true;
}

Network *network_new(void (*wake)(void *context), void *context) {
    Network *network = NEW(Network, 1);
    *network = (Network){.wake = wake, .context = context, .lws = wire_start()};
    pthread_mutex_init(&network->lock, NULL);
    if (!network->lws || pipe2(network->bell, O_NONBLOCK | O_CLOEXEC) != 0 ||
        pthread_create(&network->thread, NULL, wire_run, network) != 0) {
        log_line("The system has too few files or threads left to use the network.");
        exit(EXIT_FAILURE);
    }
    return network;
}

void network_free(Network *network) {
    pthread_mutex_lock(&network->lock);
    network->stopping = true;
    pthread_mutex_unlock(&network->lock);
    wire_nudge(network);
    pthread_join(network->thread, NULL);
    wire_stop(network);
    for (Channel *channel; (channel = network->channels);) {
        network->channels = channel->next;
        channel_free(channel);
    }
    close(network->bell[0]);
    close(network->bell[1]);
    pthread_mutex_destroy(&network->lock);
    free(network);
}

void network_ring(Network *network) {
    ssize_t ignored = write(network->bell[1], "", 1); // A full pipe is ringing already.
    (void)ignored;
    if (network->wake)
        network->wake(network->context);
}

void network_wait(Network *network, struct pollfd *other, double seconds) {
    struct pollfd both[] = {{network->bell[0], POLLIN}, {other ? other->fd : -1}};
    both[1].events = (short)(other ? other->events : 0);
    poll(both, COUNT_OF(both), (int)ceil(seconds * 1000));
    if (other)
        other->revents = both[1].revents;
    for (char rings[256]; read(network->bell[0], rings, sizeof rings) > 0;)
        continue;
}

Channel *channel_open_request(Network *network, const Link *link, const char *method,
                              const char *route, Bytes body) {
    Channel *channel = NEW(Channel, 1);
    *channel = (Channel){.network = network, .link = *link, .body_size = body.size};
    TEXT_COPY(channel->method, method);
    snprintf(channel->path, sizeof channel->path, "%s%s", link->prefix, route);
    for (Reader parts = {body}; reader_has_more(&parts);)
        buffer_put_sized(&channel->outbox.bytes,
                         reader_take(&parts, MIN(parts.left.size, BODY_PART_BYTES)));

    pthread_mutex_lock(&network->lock);
    channel->next = network->channels;
    network->channels = channel;
    pthread_mutex_unlock(&network->lock);
    wire_nudge(network);
    return channel;
}

Channel *channel_open_socket(Network *network, const Link *link) {
    char route[LINK_BYTES];
    snprintf(route, sizeof route, "/r/%s/ws", link->room);
    return channel_open_request(network, link, "", route, (Bytes){0});
}

void channel_send(Channel *channel, Bytes message) {
    pthread_mutex_lock(&channel->network->lock);
    buffer_put_sized(&channel->outbox.bytes, message);
    pthread_mutex_unlock(&channel->network->lock);
    wire_nudge(channel->network);
}

ChannelEvent channel_next(Channel *channel, Buffer *data, Error *err) {
    pthread_mutex_lock(&channel->network->lock);
    bool was_full = queue_waiting(&channel->inbox) > INBOX_BYTES;
    ChannelEvent event = channel->end;
    if (channel->opened && !channel->opening_told) {
        channel->opening_told = true;
        event = CHANNEL_OPENED;
    } else if (queue_take(&channel->inbox, 0, data)) {
        event = CHANNEL_DATA;
    } else if (event == CHANNEL_FAILED) {
        *err = channel->failure;
    }
    pthread_mutex_unlock(&channel->network->lock);
    if (was_full)
        wire_nudge(channel->network);
    return event;
}

int channel_status(Channel *channel) {
    pthread_mutex_lock(&channel->network->lock);
    int status = channel->status;
    pthread_mutex_unlock(&channel->network->lock);
    return status;
}

void channel_close(Channel *channel) {
    if (!channel)
        return;
    Network *network = channel->network; // The channel may be gone as soon as the lock is.
    pthread_mutex_lock(&network->lock);
    channel->abandoned = true;
    pthread_mutex_unlock(&network->lock);
    wire_nudge(network);
}

void channel_free(Channel *channel) {
    buffer_free(&channel->inbox.bytes);
    buffer_free(&channel->outbox.bytes);
    buffer_free(&channel->incoming);
    buffer_free(&channel->outgoing);
    free(channel);
}
