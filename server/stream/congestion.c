#include "stream/congestion.h"

#include "common/maths.h"

// Seconds.
#define QUEUE 0.5      // Of data that is kept on its way.
#define LATE 0.25      // A pong that takes this much longer than the quickest has been in a queue.
#define OVERDUE 1.0    // With none for so long, nothing more is sent.
#define FIRST_WAIT 0.6 // A client that has not answered by then is not held to the window.
#define PROBE_EVERY 1.0
#define REPEAT_AFTER 5.0 // Some libraries answer only one of two pings that come together.

enum { LEAST_WINDOW = 4 << 10, FIRST_WINDOW = 64 << 10, MOST_WINDOW = 512 << 10 };

static double window_of(const Congestion *congestion) {
    return congestion->window > 0 ? congestion->window : FIRST_WINDOW;
}

void congestion_count(Congestion *congestion, size_t bytes, double now) {
    if (congestion->sent == congestion->probe.sent)
        congestion->batch_at = now;
    congestion->write_size = bytes + (now == congestion->write_at ? congestion->write_size : 0);
    congestion->write_at = now;
    congestion->sent += bytes;
}

double congestion_room(const Congestion *congestion, double now) {
    double waited = congestion->probe.out ? now - congestion->probe.at : 0;
    if (!congestion->heard && waited > FIRST_WAIT)
        return MOST_WINDOW;
    if (waited > OVERDUE + congestion->quickest)
        return 0;
    return window_of(congestion) - (double)(congestion->sent - congestion->read);
}

bool congestion_probe(Congestion *congestion, double now) {
    if (congestion->probe.out) {
        if (!congestion->heard || now < congestion->probe.repeated_at + REPEAT_AFTER)
            return false;
        congestion->probe.repeated_at = now;
        return true;
    }
    double unread = (double)(congestion->sent - congestion->read);
    if (congestion->heard && unread < window_of(congestion) / 4 &&
        (unread == 0 || now < congestion->probe.at + PROBE_EVERY))
        return false;
    congestion->probe.out = true;
    congestion->probe.number++;
    congestion->probe.sent = congestion->sent;
    congestion->probe.at = congestion->probe.repeated_at = now;
    congestion->probe.batch_at = congestion->batch_at;
    congestion->probe.write_size = now == congestion->write_at ? congestion->write_size : 0;
    return true;
}

// The link carried the whole batch in the time since it began, and the last write within the trip.
static double least_rate(const Congestion *congestion, double now) {
    double batch = (double)(congestion->probe.sent - congestion->read), instant = 0.002;
    double since = fmax(congestion->probe.batch_at, congestion->answered_at);
    return fmax(batch / (now - since + instant),
                (double)congestion->probe.write_size /
                    (now - congestion->probe.at - congestion->quickest + instant));
}

bool congestion_answer(Congestion *congestion, uint8_t number, double now) {
    if (!congestion->probe.out || number != congestion->probe.number)
        return false;
    double trip = now - congestion->probe.at;
    congestion->quickest =
        congestion->heard ? fmin(congestion->quickest, trip) : fmin(trip, FIRST_WAIT);
    if (congestion->probe.sent > congestion->read) {
        congestion->rate = least_rate(congestion, now);
        congestion->full = trip > congestion->quickest + LATE ? congestion->full + 1 : 0;
        double suited = congestion->rate * (QUEUE + 2 * congestion->quickest),
               window = window_of(congestion);
        window = congestion->full ? suited : CLAMP(suited, window, 4 * window);
        congestion->window = CLAMP(window, LEAST_WINDOW, MOST_WINDOW);
    }
    congestion->heard = true;
    congestion->probe.out = false;
    congestion->read = congestion->probe.sent;
    congestion->answered_at = now;
    return true;
}

void congestion_waive(Congestion *congestion) {
    congestion->read = congestion->probe.sent = congestion->sent;
    congestion->probe.out = !congestion->heard && congestion->probe.out;
}
