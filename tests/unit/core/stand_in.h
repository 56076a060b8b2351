// A session that is fed by the real frame encoder, with the test in charge of time and of answers.
// `fields` are the inside of a JSON map, with single quotes: "'past':true".
#pragma once

#include "core/session.h"
#include "fake_server.h"

typedef struct {
    FakeServer server;
    Session *session;
    double now;
    Scene scene; // One sheep, with the id 1, at first.
    FrameEncoder *encoder;
    int tick, epoch;
    size_t answered; // How many of the messages that were heard.
} StandIn;

// Welcomed, as member 7, and shown a first frame.
void stand_in_start(StandIn *it, const char *role);
void stand_in_finish(StandIn *it);

void stand_in_wait(StandIn *it, double seconds);

// Sends the scene, so many ticks on.
void stand_in_frame(StandIn *it, int ticks, const char *fields);
// The same with none of the animals exact, and a sample of one in 2^level of them.
// With a `level` of ABSENT, the last sample still serves.
void stand_in_sample(StandIn *it, int ticks, int level, const char *fields);
void stand_in_say(StandIn *it, const char *fields);

// Answers all that is waiting: with acknowledgements, or with an error if there is a code.
void stand_in_answer(StandIn *it, const char *code);

// How many commands have been sent, the hello aside.
int stand_in_count(const StandIn *it);

// Fails unless a command, counted from the last when negative, has these fields among others.
// A null stands for a field that it must not have.
void stand_in_expect(const StandIn *it, int index, const char *fields);
