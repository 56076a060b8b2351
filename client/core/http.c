#include "core/http.h"

#include <string.h>

#include "core/message.h"

enum {
    MAX_REFUSAL_BYTES = 64 << 10,
    POLL_BYTES = 8 << 20, // Taken in one poll, so that a caller who empties the body gets its turn.
};

void request_start(Request *request, Network *network, const Link *link, const char *method,
                   const char *route, Bytes body) {
    request_free(request);
    request->channel = channel_open_request(network, link, method, route, body);
}

void request_send(Request *request, Network *network, const Link *link, const char *method,
                  const char *route, json_t *map) {
    char *text = json_dumps(map, JSON_COMPACT);
    request_start(request, network, link, method, route, (Bytes){(uint8_t *)text, strlen(text)});
    free(text);
    json_decref(map);
}

static json_t *parse(const Buffer *text) {
    return json_loadb((const char *)text->data, text->size, 0, NULL);
}

// A proxy's own refusal is no JSON.
static void read_refusal(const Request *request, int status, Error *err) {
    json_t *refusal = parse(&request->refusal);
    if (message_text(refusal, "message")[0])
        message_error(refusal, err);
    else if (status / 100 == 3)
        error_set(err, ERROR_NETWORK, "The server leads to another address. Try https.");
    else
        error_set(err, status == 404 ? ERROR_NOT_FOUND : ERROR_NETWORK,
                  "The server refused that, with status %d. Check the address.", status);
    json_decref(refusal);
}

static RequestState take_events(Request *request, Error *err) {
    for (size_t taken = 0; taken < POLL_BYTES;) {
        ChannelEvent event = channel_next(request->channel, &request->part, err);
        int status = channel_status(request->channel);
        bool refused = status != 0 && status / 100 != 2;
        if (event == CHANNEL_QUIET)
            break;
        if (event == CHANNEL_DATA) {
            taken += request->part.size;
            buffer_put(refused ? &request->refusal : &request->body, request->part.data,
                       request->part.size);
        }
        if (refused && (event >= CHANNEL_DONE || request->refusal.size > MAX_REFUSAL_BYTES)) {
            read_refusal(request, status, err);
            request->too_large = status == 413;
            return REQUEST_FAILED;
        }
        if (request->body.size > MAX_RESPONSE_BYTES) {
            error_set(err, ERROR_LIMIT, "The server's answer is over %d MB.",
                      MAX_RESPONSE_BYTES >> 20);
            return REQUEST_FAILED;
        }
        if (event >= CHANNEL_DONE)
            return event == CHANNEL_DONE ? REQUEST_DONE : REQUEST_FAILED;
    }
    return REQUEST_WAITING;
}

RequestState request_poll(Request *request, Error *err) {
    if (!request->channel)
        return REQUEST_IDLE;
    RequestState state = take_events(request, err);
    if (state != REQUEST_WAITING) {
        channel_close(request->channel);
        request->channel = NULL;
    }
    return state;
}

RequestState request_fail_as_malformed(Error *err) {
    error_set(err, ERROR_DAMAGED, "The server's answer makes no sense.");
    return REQUEST_FAILED;
}

RequestState request_poll_map(Request *request, json_t **map, Error *err) {
    *map = NULL;
    RequestState state = request_poll(request, err);
    if (state != REQUEST_DONE)
        return state;
    json_t *response = request->body.size > 0 ? request_json(request) : json_object();
    if (json_is_object(response))
        *map = response;
    else
        json_decref(response);
    return *map ? REQUEST_DONE : request_fail_as_malformed(err);
}

RequestState request_poll_list(Request *request, const char *key, json_t **list, Error *err) {
    json_t *map;
    RequestState state = request_poll_map(request, &map, err);
    json_t *found = json_object_get(map, key);
    if (json_is_array(found)) {
        json_decref(*list);
        *list = json_incref(found);
    } else if (state == REQUEST_DONE) {
        state = request_fail_as_malformed(err);
    }
    json_decref(map);
    return state;
}

bool request_wait(Request *request, Network *network, Error *err) {
    RequestState state;
    while ((state = request_poll(request, err)) == REQUEST_WAITING)
        network_wait(network, NULL, 0.1);
    return state == REQUEST_DONE;
}

json_t *request_json(const Request *request) {
    return parse(&request->body);
}

void request_free(Request *request) {
    channel_close(request->channel);
    buffer_free(&request->body);
    buffer_free(&request->part);
    buffer_free(&request->refusal);
    *request = (Request){0};
}
