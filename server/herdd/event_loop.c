#include "herdd/event_loop.h"

#include <libwebsockets.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "common/memory.h"
#include "herdd/listener.h"
#include "herdd/service.h"
#include "herdd/startup_check.h"
#include "http/job_queue.h"
#include "net/member.h"
#include "net/room_handles.h"
#include "proto/tables.h"

enum {
    WORKERS = MAX_TURNS + 6, // So that a rename or a join never waits behind others' exports.
    CHORES_MILLISECONDS = 100,
    CHORES_TO_A_TRIM = 300,
    GRACE_MILLISECONDS = 2000, // On stopping, for the requests that workers have in hand.
    STOP_SECONDS = 8,          // For all of it. A container is killed after ten.
};

static void wake(void *server) {
    uv_async_send(&((Server *)server)->mail_came);
}

static void on_mail(uv_async_t *handle) {
    room_handles_deliver(handle->loop->data);
}

static void on_chores(uv_timer_t *handle) {
    Server *server = handle->loop->data;
    room_handles_tend(server);
    if (++server->chores_done % CHORES_TO_A_TRIM == 0)
        memory_trim();
}

static void on_grace_over(uv_timer_t *handle) {
    const Server *server = handle->loop->data;
    if (server->jobs > 0)
        uv_stop(handle->loop);
}

// Once these are closed and the workers are done, the loop has nothing left to wait for.
static void begin_stopping(Server *server) {
    if (server->stopping)
        return;
    server->stopping = true;
    service_notify("STOPPING=1");
    service_set_deadline(STOP_SECONDS);
    uv_timer_start(&server->chores, on_grace_over, GRACE_MILLISECONDS, 0);
    uv_unref((uv_handle_t *)&server->chores);
    for (size_t i = 0; i < COUNT_OF(server->signals); i++)
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    uv_unref((uv_handle_t *)&server->mail_came);
    members_say_going_away(server);
    if (server->context)
        lws_context_destroy(server->context);
}

static void on_stop_signal(uv_signal_t *handle, int number) {
    (void)number;
    begin_stopping(handle->loop->data);
}

static void on_reload_signal(uv_signal_t *handle, int number) {
    (void)number;
    Server *server = handle->loop->data;
    Error err;
    if (!server->tls.certificate)
        log_at(LOG_NEWS, "there is no certificate to read again; other settings need a restart");
    else if (listener_identify(server, &err))
        log_at(LOG_NEWS, "read the certificate in %s again", server->options.tls_cert);
    else
        log_at(LOG_FAILURE, "the old certificate stays in use: %s", err.message);
}

bool server_listen(Server *server, Error *err) {
    char workers[8];
    snprintf(workers, sizeof workers, "%d", WORKERS);
    setenv("UV_THREADPOOL_SIZE", workers, 1); // libuv has no other way to be told.
    uv_loop_init(&server->loop);
    server->loop.data = server;
    server->job_queue = NEW(JobQueue, 1);
    server->mail = (Mailbox){PTHREAD_MUTEX_INITIALIZER, .wake = wake, .context = server};
    uv_async_init(&server->loop, &server->mail_came, on_mail);
    uv_timer_init(&server->loop, &server->chores);
    uv_timer_start(&server->chores, on_chores, CHORES_MILLISECONDS, CHORES_MILLISECONDS);
    const int numbers[COUNT_OF(server->signals)] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        bool reloads = numbers[i] == SIGHUP && !isatty(STDERR_FILENO);
        uv_signal_init(&server->loop, &server->signals[i]);
        uv_signal_start(&server->signals[i], reloads ? on_reload_signal : on_stop_signal,
                        numbers[i]);
    }
    return listener_open(server, err);
}

void server_run(Server *server) {
    Error err;
    if (!room_handle_find(server, MAIN_ROOM, &err))
        log_line("room " MAIN_ROOM ": %s", err.message);
    startup_check_begin(server);
    uv_run(&server->loop, UV_RUN_DEFAULT);
}

// A worker cannot be interrupted, and may be using anything, so nothing is freed. Whatever it has
// half made is a draft, and nobody is left to take its answer.
static void leave_workers(Server *server) {
    room_handles_stop(server);
    log_at(LOG_NEWS, "stopping without waiting for requests: %d in hand", server->jobs);
    _exit(EXIT_SUCCESS);
}

void server_finish(Server *server) {
    if (!server->stopping) {
        begin_stopping(server);
        uv_run(&server->loop, UV_RUN_DEFAULT);
    }
    if (uv_loop_alive(&server->loop))
        leave_workers(server);
    if (server->context) // On a loop that is not its own, libwebsockets is destroyed in two calls.
        lws_context_destroy(server->context);
    room_handles_stop(server);
    room_handles_forget(server);
    uv_close((uv_handle_t *)&server->chores, NULL);
    uv_close((uv_handle_t *)&server->mail_came, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    buffer_free(&server->message);
    buffer_free(&server->outgoing);
    pending_free(&server->pending);
    free(server->job_queue);
    tls_free(&server->tls);
}
