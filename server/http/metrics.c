#include "common/memory.h"
#include "http/routes.h"

static void put_heading(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP herdsim_%s %s\n# TYPE herdsim_%s %s\n", name, help, name, type);
}

static void put_metric(Buffer *out, const char *name, const char *type, const char *help,
                       double value) {
    put_heading(out, name, type, help);
    buffer_printf(out, "herdsim_%s %.15g\n", name, value);
}

static const struct {
    const char *name, *type, *help;
} room_metrics[] = {
    {"members", "gauge", "Connections in a room."},
    {"animals", "gauge", "Animals in a room's live world."},
    {"ticks_total", "counter", "Ticks simulated or replayed."},
    {"tick_seconds_total", "counter", "Time spent on those ticks, and on recording them."},
    {"commands_total", "counter", "Commands accepted."},
    {"disk_bytes", "gauge", "Of a room's file, in use."},
};

bool routes_metrics(Exchange *exchange, Error *err) {
    (void)err;
    const Server *server = exchange->server;
    exchange->response = (Response){200, "text/plain; version=0.0.4"};
    Buffer *out = &exchange->response.text;
    put_metric(out, "connections", "gauge", "Open WebSockets.", server->connections);
    put_metric(out, "sent_bytes_total", "counter", "Of messages and HTTP bodies.",
               (double)server->bytes_sent);
    put_metric(out, "skipped_frames_total", "counter", "Frames that slow readers missed.",
               (double)server->frames_skipped);
    put_metric(out, "disk_free_bytes", "gauge", "Left on the data folder's disk.",
               (double)file_free_bytes(server->folder.lock));

    for (size_t i = 0; i < COUNT_OF(room_metrics); i++) {
        put_heading(out, room_metrics[i].name, room_metrics[i].type, room_metrics[i].help);
        for (const RoomHandle *handle = server->handles; handle; handle = handle->next) {
            if (handle->closing || folder_is_replay(handle->name))
                continue;
            const RoomCounters *counters = room_counters(handle->room);
            double values[COUNT_OF(room_metrics)] = {
                handle->member_count,       (double)counters->animals,
                (double)counters->ticks,    (double)counters->tick_microseconds / 1e6,
                (double)counters->commands, (double)counters->disk_bytes,
            };
            buffer_printf(out, "herdsim_%s{room=\"%s\"} %.15g\n", room_metrics[i].name,
                          handle->name, values[i]);
        }
    }
    return true;
}
