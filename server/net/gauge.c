#include "net/gauge.h"

#include "common/maths.h"

// Seconds.
#define QUEUE 0.5      // Of data that is kept on its way.
#define LATE 0.25      // A pong that takes this much longer than the quickest has been in a queue.
#define OVERDUE 1.0    // With none for so long, nothing more is sent.
#define FIRST_WAIT 0.6 // A client that has not answered by then is not held to the window.
#define PROBE_EVERY 1.0
#define REPEAT_AFTER 5.0 // Some libraries answer only one of two pings that come together.

enum { LEAST_WINDOW = 4 << 10, FIRST_WINDOW = 64 << 10, MOST_WINDOW = 512 << 10 };

static double window_of(const Gauge *gauge) {
    return gauge->window > 0 ? gauge->window : FIRST_WINDOW;
}

void gauge_count(Gauge *gauge, size_t bytes, double now) {
    if (gauge->sent == gauge->probe.sent)
        gauge->batch_at = now;
    gauge->write_size = bytes + (now == gauge->write_at ? gauge->write_size : 0);
    gauge->write_at = now;
    gauge->sent += bytes;
}

double gauge_room(const Gauge *gauge, double now) {
    double waited = gauge->probe.out ? now - gauge->probe.at : 0;
    if (!gauge->heard && waited > FIRST_WAIT)
        return MOST_WINDOW;
    if (waited > OVERDUE + gauge->quickest)
        return 0;
    return window_of(gauge) - (double)(gauge->sent - gauge->read);
}

bool gauge_probe(Gauge *gauge, double now) {
    if (gauge->probe.out) {
        if (!gauge->heard || now < gauge->probe.repeated_at + REPEAT_AFTER)
            return false;
        gauge->probe.repeated_at = now;
        return true;
    }
    double unread = (double)(gauge->sent - gauge->read);
    if (gauge->heard && unread < window_of(gauge) / 4 &&
        (unread == 0 || now < gauge->probe.at + PROBE_EVERY))
        return false;
    gauge->probe.out = true;
    gauge->probe.number++;
    gauge->probe.sent = gauge->sent;
    gauge->probe.at = gauge->probe.repeated_at = now;
    gauge->probe.batch_at = gauge->batch_at;
    gauge->probe.write_size = now == gauge->write_at ? gauge->write_size : 0;
    return true;
}

// The link carried the whole batch in the time since it began, and the last write within the trip.
static double least_rate(const Gauge *gauge, double now) {
    double batch = (double)(gauge->probe.sent - gauge->read), instant = 0.002;
    double since = fmax(gauge->probe.batch_at, gauge->answered_at);
    return fmax(batch / (now - since + instant),
                (double)gauge->probe.write_size /
                    (now - gauge->probe.at - gauge->quickest + instant));
}

bool gauge_answer(Gauge *gauge, uint8_t number, double now) {
    if (!gauge->probe.out || number != gauge->probe.number)
        return false;
    double trip = now - gauge->probe.at;
    gauge->quickest = gauge->heard ? fmin(gauge->quickest, trip) : fmin(trip, FIRST_WAIT);
    if (gauge->probe.sent > gauge->read) {
        gauge->rate = least_rate(gauge, now);
        gauge->full = trip > gauge->quickest + LATE ? gauge->full + 1 : 0;
        double suited = gauge->rate * (QUEUE + 2 * gauge->quickest), window = window_of(gauge);
        window = gauge->full ? suited : CLAMP(suited, window, 4 * window);
        gauge->window = CLAMP(window, LEAST_WINDOW, MOST_WINDOW);
    }
    gauge->heard = true;
    gauge->probe.out = false;
    gauge->read = gauge->probe.sent;
    gauge->answered_at = now;
    return true;
}

void gauge_waive(Gauge *gauge) {
    gauge->read = gauge->probe.sent = gauge->sent;
    gauge->probe.out = !gauge->heard && gauge->probe.out;
}
