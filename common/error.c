#include "common/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/text.h"

void error_set(Error *err, ErrorCode code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(err->message, sizeof err->message, format, args);
    va_end(args);
    text_make_printable(err->message);
    err->code = code;
}

void error_prefix(Error *err, const char *format, ...) {
    char context[sizeof err->message / 2];
    va_list args;
    va_start(args, format);
    vsnprintf(context, sizeof context, format, args);
    va_end(args);
    Error cause = *err;
    error_set(err, cause.code, "%s: %s", context, cause.message);
}

void error_hide_folder(Error *err, const char *folder) {
    size_t length = strlen(folder);
    for (char *at = err->message; length > 0 && (at = strstr(at, folder)); at++)
        if (at[length] == '/' && (at == err->message || strchr(" \"", at[-1])))
            memmove(at, at + length + 1, strlen(at + length));
}

const char *error_code_name(ErrorCode code) {
    static const char *const names[ERROR_CODE_COUNT] = {
        [ERROR_INVALID] = "invalid",
        [ERROR_FORBIDDEN] = "forbidden",
        [ERROR_LIMIT] = "limit",
        [ERROR_TOO_FAST] = "limit",
        [ERROR_FULL] = "limit",
        [ERROR_IN_PAST] = "in_past",
        [ERROR_NOT_FOUND] = "not_found",
        [ERROR_CONFLICT] = "conflict",
        [ERROR_INTERRUPTED] = "interrupted",
        [ERROR_STORAGE] = "storage",
        [ERROR_DAMAGED] = "damaged",
        [ERROR_NETWORK] = "network",
    };
    return names[code];
}

const char *error_limit_name(ErrorCode code) {
    static const char *const names[ERROR_CODE_COUNT] = {
        [ERROR_LIMIT] = "too_big", [ERROR_TOO_FAST] = "too_fast", [ERROR_FULL] = "full"};
    return names[code];
}
