#include "common/log.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/text.h"

// The variable is inherited by programs whose output goes elsewhere, so it names the stream.
bool log_is_journal(int descriptor) {
    const char *journal = getenv("JOURNAL_STREAM");
    struct stat status;
    if (!journal || fstat(descriptor, &status) != 0)
        return false;
    char stream[48];
    snprintf(stream, sizeof stream, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return strcmp(stream, journal) == 0;
}

void log_at(LogLevel level, const char *format, ...) {
    char line[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    text_make_printable(line);
    if (log_is_journal(STDERR_FILENO))
        fprintf(stderr, "<%d>%s\n", level, line);
    else
        fprintf(stderr, "%s\n", line);
}
