#include "http/exchange.h"

#include <sys/mman.h>

#include "common/clock.h"
#include "http/job_queue.h"
#include "http/page.h"
#include "net/room_handles.h"
#include "room/message.h"

enum {
    MAX_JOBS = 256,
    MAX_COSTLY_JOBS = 192, // Of those, so that there is room for whoever wants to join.
};

static void give_turns(Server *server);

void exchange_free(Exchange *exchange) {
    Response *response = &exchange->response;
    if (response->mapped)
        munmap((void *)response->body.data, response->body.size);
    exchange->server->uploads -= exchange->uploading;
    job_queue_remove(exchange->server->job_queue, exchange);
    buffer_free(&response->text);
    buffer_free(&exchange->body);
    json_decref(exchange->query);
    json_decref(exchange->notes);
    json_decref(exchange->state.worksheet.sheet);
    room_config_free(&exchange->state.config);
    free(exchange);
}

void exchange_give_json(Exchange *exchange, int status, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    exchange->response.status = status;
    exchange->response.type = "application/json";
    exchange->response.text.size = 0;
    buffer_printf(&exchange->response.text, "%s\n", text);
    free(text);
    json_decref(value);
}

static void exchange_refuse(Exchange *exchange, const Error *err) {
    static const int statuses[ERROR_CODE_COUNT] = {
        [ERROR_INVALID] = 400,  [ERROR_FORBIDDEN] = 403, [ERROR_NOT_FOUND] = 404,
        [ERROR_CONFLICT] = 409, [ERROR_LIMIT] = 413,     [ERROR_STORAGE] = 507,
        [ERROR_TOO_FAST] = 429, [ERROR_FULL] = 413,
    };
    exchange_give_json(exchange, statuses[err->code] ? statuses[err->code] : 500,
                       message_refusal(err));
}

void exchange_send(Exchange *exchange) {
    exchange->server->jobs -= exchange->held;
    exchange->server->uploads -= exchange->uploading;
    job_queue_end_turn(exchange->server->job_queue, exchange);
    exchange->held = exchange->uploading = false;
    exchange->ready = true;
    if (exchange->missed)
        guard_count_miss(&exchange->server->guesses, clock_seconds());
    for (RoomHandle *handle = exchange->closing, *next; handle; handle = next) {
        next = handle->next_closing;
        room_handle_forget(handle);
    }
    if (!exchange->response.body.data)
        exchange->response.body = buffer_bytes(&exchange->response.text);
    if (!exchange->socket) {
        exchange_free(exchange);
        return;
    }
    lws_set_timeout(exchange->socket, PENDING_TIMEOUT_HTTP_CONTENT, HTTP_QUIET_SECONDS);
    lws_callback_on_writable(exchange->socket);
}

static void do_work(uv_work_t *work) {
    Exchange *exchange = work->data;
    Error err;
    if (exchange->route->work(exchange, &err))
        return;
    error_hide_folder(&err, exchange->server->folder.root);
    exchange_refuse(exchange, &err);
}

static void after_work(uv_work_t *work, int status) {
    (void)status;
    Exchange *exchange = work->data;
    Server *server = exchange->server;
    if (exchange->route->finish && exchange->response.status < 300)
        exchange->route->finish(exchange);
    exchange_send(exchange);
    give_turns(server);
}

void exchange_queue_work(Exchange *exchange) {
    exchange->work.data = exchange;
    uv_queue_work(&exchange->server->loop, &exchange->work, do_work, after_work);
}

void exchange_refuse_with(Exchange *exchange, int status, const Error *err) {
    exchange_refuse(exchange, err);
    if (status)
        exchange->response.status = status;
    if (exchange->wants_page && exchange->response.status == 404)
        page_say_missing(exchange, err);
    exchange_send(exchange);
}

// Sets the role and the member, if the key is a token of the room that the route reads.
static bool take_token(Exchange *exchange) {
    int64_t member;
    Role role;
    if (!exchange->route->in_room ||
        !keys_read_token(&exchange->server->keys, exchange->name, exchange->key, &member, &role))
        return false;
    exchange->member = member;
    exchange->role = role;
    return true;
}

bool exchange_check_key(Exchange *exchange, Error *err) {
    const Route *route = exchange->route;
    Keys *keys = &exchange->server->keys;
    if (route->method != LWSHUMETH_GET && (route->owned || route->in_room) &&
        folder_is_replay(exchange->name))
        return FAIL(err, ERROR_FORBIDDEN,
                    "That is an experiment's run, which can only be watched.");
    if (keys_find_colleague(keys, exchange->key, exchange->colleague)) {
        if (route->administers)
            return FAIL(err, ERROR_FORBIDDEN, "This needs the server's own teacher key.");
        if (route->owned && !keys_opens(keys, exchange->key, exchange->name))
            return FAIL(err, ERROR_FORBIDDEN, NOT_YOUR_ROOM);
    }
    if ((route->role == ROLE_OBSERVER && !route->in_room) || take_token(exchange))
        return true;
    // A join code is looked at only where it would do, so that no other route tells if it is right.
    const char *room = route->role == ROLE_TEACHER ? NULL : exchange->name;
    bool known = keys_role(keys, room, exchange->key, &exchange->role, err);
    exchange->missed = !known && room;
    if (route->role == ROLE_TEACHER && (!known || exchange->role != ROLE_TEACHER))
        return FAIL(err, ERROR_FORBIDDEN,
                    "This needs the teacher key, as \"Authorization: Bearer KEY\".");
    return known;
}

static void refuse_as_busy(Exchange *exchange) {
    Error err;
    error_set(&err, ERROR_TOO_FAST, "The server is busy: try again soon.");
    exchange_refuse_with(exchange, 0, &err);
}

static void start(Exchange *exchange) {
    const Route *route = exchange->route;
    Error err;
    if (!route->start)
        exchange_queue_work(exchange);
    else if (!route->start(exchange, &err))
        exchange_refuse_with(exchange, 0, &err);
    else if (!route->work)
        exchange_send(exchange);
}

static void give_turns(Server *server) {
    size_t limit = folder_download_limit(server->options.room.quota_bytes);
    for (Exchange *exchange; (exchange = job_queue_next(server->job_queue));) {
        if (exchange->socket && (!exchange->route->bulky ||
                                 job_queue_has_room(server->job_queue, exchange->name, limit)))
            start(exchange);
        else
            refuse_as_busy(exchange);
    }
}

// The request is whole, and has waited if it tries a code.
void exchange_dispatch(Exchange *exchange) {
    const Route *route = exchange->route;
    Error err;
    if (!exchange_check_key(exchange, &err)) {
        exchange_refuse_with(exchange, 0, &err);
        return;
    }
    bool limited = route->work && exchange->role != ROLE_TEACHER;
    if (limited && exchange->server->jobs >= (route->costly ? MAX_COSTLY_JOBS : MAX_JOBS)) {
        refuse_as_busy(exchange);
        return;
    }
    exchange->held = route->work;
    exchange->server->jobs += exchange->held;
    lws_set_timeout(exchange->socket, NO_PENDING_TIMEOUT, 0);
    if (limited && route->costly) {
        job_queue_add(exchange->server->job_queue, exchange);
        give_turns(exchange->server);
    } else {
        start(exchange);
    }
}

void exchange_dispatch_in_turn(Exchange *exchange) {
    Server *server = exchange->server;
    const Route *route = exchange->route;
    bool tries_code = route->tries_code ||
                      (route->in_room && exchange->key[0] &&
                       !keys_is_teachers(&server->keys, exchange->key) && !take_token(exchange));
    double delay = tries_code ? guard_delay(&server->guesses, clock_seconds()) : 0;
    if (delay > 0)
        lws_set_timer_usecs(exchange->socket, (lws_usec_t)(delay * LWS_US_PER_SEC));
    else
        exchange_dispatch(exchange);
}
