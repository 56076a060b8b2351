// Messages for whoever runs the program: one line each, on standard error, from any thread.
#pragma once

#include "common/error.h"

// Syslog's priorities. Only the journal is told them.
typedef enum { LOG_FAILURE = 3, LOG_TROUBLE = 4, LOG_NEWS = 6 } LogLevel;

// Control characters become '?', so a user's text cannot forge a line.
PRINTF_LIKE(2) void log_at(LogLevel level, const char *format, ...);
#define log_line(...) log_at(LOG_TROUBLE, __VA_ARGS__)

// Whether what is written to this descriptor goes to systemd's journal.
bool log_is_journal(int descriptor);
