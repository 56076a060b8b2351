// How a function says why it refused: it returns false or NULL, and fills in the caller's Error
// with a sentence that can be shown to a user as it is.
#pragma once

#include <stdbool.h>

enum { ERROR_BYTES = 640 }; // Enough to list every parameter.

typedef enum {
    ERROR_INVALID,     // The input is wrong.
    ERROR_FORBIDDEN,   // The sender may not do this.
    ERROR_LIMIT,       // It is too big for one of the stated limits, and always will be.
    ERROR_TOO_FAST,    // It passes a rate, and may be tried again in a moment.
    ERROR_FULL,        // There is no room for it until something else goes.
    ERROR_IN_PAST,     // An edit met a playhead that is not where the sender thinks.
    ERROR_NOT_FOUND,   // No such room, terrain or file.
    ERROR_CONFLICT,    // The name or the folder is taken.
    ERROR_INTERRUPTED, // Someone else moved the playhead before a step was done.
    ERROR_STORAGE,     // The disk failed, or is full.
    ERROR_DAMAGED,     // Stored or received data makes no sense.
    ERROR_NETWORK,     // The other end cannot be reached.
    ERROR_CODE_COUNT,
} ErrorCode;

typedef struct {
    ErrorCode code;
    char message[ERROR_BYTES]; // Valid UTF-8 with no control characters, whatever was formatted
                               // into it.
} Error;

#define PRINTF_LIKE(at) __attribute__((format(printf, (at), (at) + 1)))

PRINTF_LIKE(3) void error_set(Error *err, ErrorCode code, const char *format, ...);

// Clients translate a message by its format, so each should be a whole sentence. This marks words
// that are put into one, for the translators' template.
#define PHRASE(words) words

// Puts "context: " in front of the message.
PRINTF_LIKE(2) void error_prefix(Error *err, const char *format, ...);

// Cuts a folder from the paths in the message, for showing it beyond this machine.
void error_hide_folder(Error *err, const char *folder);

// For `return FAIL(err, ERROR_INVALID, "...")` in a function that returns bool.
#define FAIL(...) (error_set(__VA_ARGS__), false)

// The code as the protocol spells it.
const char *error_code_name(ErrorCode code);

// Three codes are spelled "limit". This tells them apart, and is NULL for the rest.
const char *error_limit_name(ErrorCode code);
