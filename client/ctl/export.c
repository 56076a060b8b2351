#include "lab/export.h"
#include "download.h"
#include "proto/field.h"
#include "remote.h"

// The flags that become the route's query, in the order of the usage.
static const struct {
    long long low, high;
} ranges[] = {{1, (long long)MAX_WHOLE}, {0, MAX_TICK}, {0, MAX_TICK}, {1, MAX_TICK}};

enum { QUERY_FLAGS = sizeof ranges / sizeof *ranges };

static bool put_query(const Usage *usage, const char *const *texts, Buffer *route) {
    for (int i = 0; i < QUERY_FLAGS; i++) {
        const char *name = usage->flags[i].name;
        long long value = ABSENT;
        if (!flags_integer(usage, name, texts[i], ranges[i].low, ranges[i].high, &value))
            return false;
        if (value != ABSENT)
            buffer_printf(route, "%s=%lld&", name, value);
    }
    return true;
}

int export_main(int argc, char **argv) {
    const char *texts[QUERY_FLAGS] = {0}, *path = NULL, *format = NULL, *groups = NULL;
    Usage usage = {
        "herdctl export",
        "[measures|tracks|edits|cases|scenario] --url URL [FLAGS]",
        "Prints a room's measures (by default), its animals' tracks, its edits or its cases of "
        "disease\n"
        "as CSV, or a scenario that reproduces it.",
        {{"branch", "N", "By default, the one that the room is on.", &texts[0]},
         {"from", "TICK", "By default, the branch's first.", &texts[1]},
         {"to", "TICK", "By default, the branch's last.", &texts[2]},
         {"every", "K", "Ticks between rows of tracks or measures: 30 by default.", &texts[3]},
         {"format", "FORMAT", "csv, semicolon (with decimal commas) or xlsx.", &format},
         {"groups", NULL, "All the room's groups, as one table. For a teacher.", &groups},
         {"out", "FILE", "Write or replace this file, in place of standard output.", &path}},
        .most = 1,
    };
    Link link;
    int status;
    if (!remote_read_flags(&usage, argc, argv, &link, &status))
        return status;
    const char *given = usage.operands[0];
    int kind = given ? vocabulary_find(&export_words, given) : EXPORT_MEASURES;
    char list[100];
    if (kind < 0)
        return flags_mistake(&usage, "there is no export \"%s\": use %s", given,
                             vocabulary_list(&export_words, list, sizeof list));
    int format_number = format ? vocabulary_find(&table_format_words, format) : TABLE_CSV;
    if (format_number < 0)
        return flags_mistake(&usage, "there is no --format \"%s\": use %s", format,
                             vocabulary_list(&table_format_words, list, sizeof list));

    Buffer route = {0};
    buffer_printf(&route, "/r/%s/export/%s?", link.room,
                  vocabulary_word(&export_words, kind)->name);
    if (format)
        buffer_printf(&route, "format=%s&", table_format_info[format_number].word.name);
    if (groups)
        buffer_put_text(&route, "groups=true&");
    status = EXIT_USAGE;
    if (put_query(&usage, texts, &route)) {
        route.size--; // The last "&", or the "?".
        Download download = {&link, buffer_text(&route), "export", FILE_ORDINARY};
        status = path ? download_to_file(&download, path, true) : download_to_output(&download);
    }
    buffer_free(&route);
    return status;
}
