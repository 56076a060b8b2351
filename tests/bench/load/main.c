// A load generator: many real clients of one room on this computer. See guest.h for what it
// decodes.
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/flags.h"
#include "common/log.h"
#include "common/memory.h"
#include "guest.h"

#define ARRIVING_SECONDS 120.0 // At most.
#define LAST_SECONDS 1.0       // A twin may have a frame this long before a mirror does.

enum {
    ARRIVING_AT_ONCE = 100,
    EDIT_BEATS = 2 * FRAMES_PER_SECOND, // Between the edits of each editor.
    SCREEN_WIDTH = 1366,
    SCREEN_HEIGHT = 768,
};

typedef struct {
    long long editors, observers, mirrors, seconds, width, pan;
    bool cold, arrived;
    Link link;

    int poller;
    Ledger ledger;
    Guest *guests; // Editors first.
    int count;
    Random random;
    int64_t beat;
    double beat_at;
} Load;

// Each goes round the world's middle, from a place of its own.
static Point place_of(const Load *load, int index, double speed) {
    const Mirror *mirror = load->guests[0].mirror;
    float size = mirror->welcome ? (float)mirror->ground.ground.size : MAX_WORLD_SIZE,
          radius = size * 0.3F;
    Point way = maths_direction(index * 0.381 + speed * (double)load->beat / FRAMES_PER_SECOND /
                                                    (2 * M_PI * radius));
    return (Point){size / 2 + radius * way.x, size / 2 + radius * way.y};
}

static void look(const Load *load, int index) {
    Connection *connection = load->guests[index].connection;
    Point middle = place_of(load, index, (double)load->pan);
    float width = (float)load->width, height = width * SCREEN_HEIGHT / SCREEN_WIDTH;
    if (load->width > 0)
        connection_view(connection, (Point){middle.x - width / 2, middle.y - height / 2}, width,
                        height, SCREEN_WIDTH);
    else
        connection_view_whole(connection, SCREEN_HEIGHT);
}

// None of these changes the population.
static json_t *any_edit(Random *random, Point at) {
    switch (random_below(random, 3)) {
    case 0:
        return json_pack("{ss ss si s[[ff][ff]]}", "cmd", "paint", "biome",
                         random_below(random, 2) ? "sand" : "grass", "size", 20, "points", at.x,
                         at.y, at.x + 30, at.y + 10);
    case 1:
        return json_pack("{ss ss sf sf}", "cmd", "obstacle", "kind", "bush", "x", at.x, "y", at.y);
    default:
        return json_pack("{ss ss ss sf}", "cmd", "set", "species", "sheep", "param", "cohesion",
                         "value", random_between(random, 0.9F, 1.1F));
    }
}

// Once everyone has arrived, editors move their pointers on every beat.
static void act(Load *load) {
    load->beat++;
    for (int i = 0; i < load->count; i++) {
        Connection *connection = load->guests[i].connection;
        if (load->width > 0)
            look(load, i);
        if (i >= load->editors || !load->arrived)
            continue;
        Point at = place_of(load, i, 100);
        connection_tell(connection,
                        json_pack("{ss sf sf si si si}", "cmd", "cursor", "x", at.x, "y", at.y,
                                  "camera_x", 128, "camera_y", 128, "camera_span", 256));
        if ((load->beat + i) % EDIT_BEATS == 0)
            connection_send(connection, any_edit(&load->random, at), &(Error){0});
    }
}

static bool work(Load *load, Error *err) {
    struct epoll_event events[256];
    int ready = epoll_wait(load->poller, events, COUNT_OF(events),
                           (int)fmax(ceil((load->beat_at - clock_seconds()) * 1000), 0));
    double now = clock_seconds();
    for (int i = 0; i < ready; i++) {
        Guest *guest = events[i].data.ptr;
        guest->socket.readable = true;
        if (!guest_listen(guest, now, err))
            return false;
    }
    if (now >= load->beat_at) {
        load->beat_at = fmax(load->beat_at + 1.0 / FRAMES_PER_SECOND, now);
        act(load);
    }
    return true;
}

static bool admit_one(Load *load, Error *err) {
    int index = load->count++;
    Link link = load->link;
    if (index >= load->editors)
        link.key[0] = '\0';
    guest_start(&load->guests[index], &load->ledger, load->poller, &link,
                index >= load->editors + load->mirrors);
    look(load, index);
    return guest_listen(&load->guests[index], clock_seconds(), err);
}

// Until everyone has a picture, and all the ground that is due.
static bool arrive(Load *load, Error *err) {
    double deadline = clock_seconds() + ARRIVING_SECONDS;
    int total = (int)(load->editors + load->observers);
    for (int settled = 0; settled < total;) {
        if (load->count < MIN(total, settled + ARRIVING_AT_ONCE) ? !admit_one(load, err)
                                                                 : !work(load, err))
            return false;
        while (settled < load->count && (load->cold || (load->guests[settled].pictured_at > 0 &&
                                                        load->guests[settled].ground_whole)))
            settled++;
        if (clock_seconds() > deadline)
            return FAIL(err, ERROR_NETWORK, "Only %d clients had arrived after %g s.", settled,
                        ARRIVING_SECONDS);
    }
    return true;
}

static void print_results(Load *load, double seconds, double worked) {
    Counts all = {0};
    int64_t fewest_frames = INT64_MAX;
    double most_bytes = 0, slowest = 0;
    for (const Guest *guest = load->guests; guest < load->guests + load->count; guest++) {
        all.keys += guest->counts.keys;
        all.messages += guest->counts.messages;
        all.decoded += guest->counts.decoded;
        all.refusals += guest->counts.refusals;
        fewest_frames = MIN(fewest_frames, guest->counts.frames);
        most_bytes = fmax(most_bytes, (double)guest->socket.bytes);
        slowest = fmax(slowest,
                       guest->pictured_at > 0 ? guest->pictured_at - guest->dialled_at : seconds);
    }
    Mirror *mirror = load->guests[0].mirror;
    json_t *results =
        json_pack("{sf sf sf sf sI sI sI sI sI si si si}", "seconds", seconds, "own_share",
                  worked / seconds, "most_bits_per_second", 8 * most_bytes / seconds,
                  "first_picture", slowest, "fewest_frames", (json_int_t)fewest_frames, "keys",
                  (json_int_t)all.keys, "messages", (json_int_t)all.messages, "decoded",
                  (json_int_t)all.decoded, "refusals", (json_int_t)all.refusals, "undecoded",
                  ledger_owed(&load->ledger, clock_seconds() - LAST_SECONDS), "animals",
                  mirror->framed ? mirror_scene(mirror)->count : 0, "samples",
                  mirror->framed ? mirror_overview(mirror)->count : 0);
    json_dumpf(results, stdout, JSON_COMPACT | JSON_REAL_PRECISION(6));
    puts("");
    fflush(stdout);
    json_decref(results);
}

static bool run(Load *load, Error *err) {
    if (!arrive(load, err))
        return false;
    for (int i = 0; i < load->count; i++) {
        load->guests[i].counts = (Counts){0};
        load->guests[i].socket.bytes = 0;
    }
    load->arrived = true;
    puts("{\"ready\":true}");
    fflush(stdout);
    double start = clock_seconds(), worked = clock_worked();
    while (clock_seconds() < start + (double)load->seconds)
        if (!work(load, err))
            return false;
    print_results(load, clock_seconds() - start, clock_worked() - worked);
    return true;
}

static bool read_flags(Load *load, int argc, char **argv, int *status) {
    const struct {
        const char *name, *help;
        long long least, most, *value;
    } numbers[] = {
        {"editors", "Who use the link's key, move their pointers, and edit every 2 s.", 0, 200,
         &load->editors},
        {"observers", "1 by default.", 1, 5000, &load->observers},
        {"mirrors", "Observers that decode everything: 1 by default. The rest are twins.", 1, 5000,
         &load->mirrors},
        {"seconds", "To measure for: 10 by default.", 1, 3600, &load->seconds},
        {"width", "Terrain pixels in view. By default, the whole world.", 1, MAX_WORLD_SIZE,
         &load->width},
        {"pan", "Terrain pixels a second that each view moves.", 0, 10000, &load->pan},
    };
    const char *cold = NULL, *texts[COUNT_OF(numbers)] = {0};
    Usage usage = {"herdload",
                   "LINK [FLAGS]",
                   "Joins a room on this computer many times over. Prints a line of JSON once all "
                   "have\narrived, and another with what it then measured.",
                   {{"cold", NULL, "Measure from the moment of dialling.", &cold}},
                   1,
                   1};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        usage.flags[i + 1] = (Flag){numbers[i].name, "N", numbers[i].help, &texts[i]};
    if (!flags_read(&usage, argc, argv, status))
        return false;
    *status = EXIT_USAGE;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!flags_integer(&usage, numbers[i].name, texts[i], numbers[i].least, numbers[i].most,
                           numbers[i].value))
            return false;
    load->cold = cold;
    Error err;
    if (link_parse(usage.operands[0], &load->link, &err) && link_is_local(&load->link) &&
        !load->link.secure)
        return true;
    flags_mistake(&usage, "the link must be to this computer, by plain http");
    return false;
}

int main(int argc, char **argv) {
    Load load = {.observers = 1, .mirrors = 1, .seconds = 10};
    int status;
    if (!read_flags(&load, argc, argv, &status))
        return status;
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    load.poller = epoll_create1(0);
    load.guests = NEW(Guest, load.editors + load.observers);
    Error err;
    bool sound = run(&load, &err);
    if (!sound)
        log_line("%s", err.message);
    for (int i = 0; i < load.count; i++)
        guest_free(&load.guests[i]);
    free(load.guests);
    ledger_free(&load.ledger);
    close(load.poller);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
