// The short messages on show: refusals, and the server's notices.
#pragma once

#include "core/labels.h"

enum { MAX_NOTICES = 3 };

typedef enum { LEVEL_INFO, LEVEL_WARNING, LEVEL_ERROR } Level;

typedef struct {
    Level level;
    Label message;
    char topic[32]; // If it has one, it stays until it is dismissed, or another on it replaces it.
    double until;
} Notice;

// Starts as {0}.
typedef struct {
    Notice shown[MAX_NOTICES];
    int count;
} Notices;

// `topic` may be empty.
void notices_show(Notices *notices, Level level, const char *message, const char *topic,
                  double now);

// A passing notice, which also ends with RULES_TOPIC.
#define RULES_TOPIC "rules"
void notices_forbid(Notices *notices, Level level, const char *message, double now);

void notices_dismiss(Notices *notices, int index);
void notices_end_topic(Notices *notices, const char *topic);

// Returns whether any has gone.
bool notices_expire(Notices *notices, double now);
