#include "common/flags.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/log.h"
#include "common/text.h"

int flags_mistake(const Usage *usage, const char *format, ...) {
    char message[ERROR_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log_at(LOG_FAILURE, "%s. Try \"%s --help\".", message, usage->command);
    return EXIT_USAGE;
}

static void print_flag(const char *name, const char *value, const char *help) {
    char left[64];
    snprintf(left, sizeof left, "--%s %s", name, value ? value : "");
    printf("  %-22s %s\n", left, help);
}

static void print_help(const Usage *usage) {
    printf("Usage: %s %s\n\n%s\n\n", usage->command, usage->synopsis, usage->about);
    for (const Flag *flag = usage->flags; flag->name; flag++)
        print_flag(flag->name, flag->value, flag->help);
    print_flag("help", NULL, "Show this help.");
    print_flag("version", NULL, "Show the version.");
}

// Unlike getopt_long, this takes no abbreviations: a script that used one would break as soon as a
// later release added a flag that starts the same way.
static int read_flag(const Usage *usage, char **argv, int *next) {
    const char *word = argv[(*next)++];
    size_t length = strcspn(word, "=");
    for (const Flag *flag = usage->flags; flag->name && word[1] == '-'; flag++) {
        if (strlen(flag->name) != length - 2 || strncmp(flag->name, word + 2, length - 2) != 0)
            continue;
        if (!flag->value && word[length])
            return flags_mistake(usage, "--%s takes no value", flag->name);
        if (flag->value && !word[length] && !argv[*next])
            return flags_mistake(usage, "--%s needs a value, %s", flag->name, flag->value);
        const char **out = flag->out;
        while (flag->repeats && *out)
            if (++out == flag->out + flag->repeats)
                return flags_mistake(usage, "--%s may be given at most %d times", flag->name,
                                     flag->repeats);
        *out = !flag->value ? "" : word[length] ? word + length + 1 : argv[(*next)++];
        return 0;
    }
    return flags_mistake(usage, "there is no flag %.*s", (int)length, word);
}

bool flags_read(Usage *usage, int argc, char **argv, int *status) {
    int operands = 0;
    bool flags_ended = false;
    *status = 0;
    for (int next = 1; next < argc && *status == 0;) {
        const char *word = argv[next];
        if (flags_ended || word[0] != '-' || !word[1]) {
            if (operands == usage->most)
                *status = flags_mistake(usage, "\"%s\" is not expected here", word);
            else
                usage->operands[operands++] = argv[next++];
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
            next++;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(usage);
            return false;
        } else if (strcmp(word, "--version") == 0) {
            printf("%.*s %s\n", (int)strcspn(usage->command, " "), usage->command, HERD_VERSION);
            return false;
        } else {
            *status = read_flag(usage, argv, &next);
        }
    }
    if (*status == 0 && operands < usage->least)
        *status = flags_mistake(usage, "usage: %s %s", usage->command, usage->synopsis);
    return *status == 0;
}

bool flags_integer(const Usage *usage, const char *name, const char *text, long long low,
                   long long high, long long *out) {
    if (!text || text_to_integer(text, low, high, out))
        return true;
    flags_mistake(usage, "--%s must be a whole number from %lld to %lld, not \"%s\"", name, low,
                  high, text);
    return false;
}
