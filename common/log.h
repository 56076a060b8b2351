// Messages for whoever runs the program: one line each, on standard error, from any thread.
#pragma once

#include "common/error.h"

// Control characters become '?', so a user's text cannot forge a line.
PRINTF_LIKE(1) void log_line(const char *format, ...);
