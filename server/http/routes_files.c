// Responses that are files to save: a room's backup, and its exports.
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/groups.h"
#include "http/routes.h"
#include "timeline/archive.h"

// The file can then be closed.
static bool give_file(Exchange *exchange, int file, const char *type, const char *stem,
                      const char *extension, Error *err) {
    struct stat status;
    void *start = file >= 0 && fstat(file, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
    if (start == MAP_FAILED)
        return FAIL(err, ERROR_STORAGE, "The copy cannot be read: %s.", strerror(errno));
    snprintf(exchange->scratch, sizeof exchange->scratch, "attachment; filename=\"%s.%s\"", stem,
             extension);
    exchange->response = (Response){200,
                                    type,
                                    "content-disposition:",
                                    exchange->scratch,
                                    .body = {start, (size_t)status.st_size},
                                    .mapped = true};
    return true;
}

static bool give_backup(Exchange *exchange, const char *path, Error *err) {
    const Folder *folder = &exchange->server->folder;
    char copy[PATH_BYTES];
    struct stat status;
    folder_scratch_path(folder, copy);
    if (!folder_check_space(folder, stat(path, &status) == 0 ? status.st_size : 0, err) ||
        !archive_backup(path, copy, err))
        return false;
    int file = open(copy, O_RDONLY | O_CLOEXEC);
    bool given = give_file(exchange, file, "application/vnd.sqlite3", exchange->name, "herd", err);
    if (file >= 0)
        close(file);
    unlink(copy);
    return given;
}

bool routes_backup(Exchange *exchange, Error *err) {
    Folder *folder = &exchange->server->folder;
    FileHold hold;
    if (!folder_hold_room(folder, ROOMS_ARCHIVED, exchange->name, &hold, err) &&
        !folder_hold_room(folder, ROOMS_OPEN, exchange->name, &hold, err))
        return false;
    bool given = give_backup(exchange, hold.path, err);
    folder_release(folder, &hold);
    return given;
}

// It is made in a file with no name.
bool routes_give_export(Exchange *exchange, Download download, ExportFiller *fill, void *context,
                        Error *err) {
    int format = TABLE_CSV;
    if (download.json && routes_query(exchange, "format"))
        return FAIL(err, ERROR_INVALID, "Only a table has a \"format\": a scenario is JSON.");
    if (!routes_query_word(exchange, "format", &table_format_words, &format, err))
        return false;
    char branch[32] = "", stem[128];
    if (download.branch)
        snprintf(branch, sizeof branch, "-branch-%" PRId64, download.branch);
    snprintf(stem, sizeof stem, "%s%s-%s", exchange->name, branch, download.subject);

    Server *server = exchange->server;
    Export export = {{(TableFormat)format}, .labels = exchange->state.place.labels};
    export.file =
        folder_open_download(&server->folder, server->options.room.quota_bytes, &export.limit, err);
    if (!export.file)
        return false;
    const TableFormatInfo *info = &table_format_info[format];
    bool given = export_begin(&export, stem, server->folder.scratch, err) &&
                 export_end(&export, fill(&export, context, err), err) &&
                 give_file(exchange, fileno(export.file),
                           download.json ? "application/json" : info->media_type, stem,
                           download.json ? "json" : info->extension, err);
    fclose(export.file);
    return given;
}

bool routes_ask_export(Exchange *exchange, Error *err) {
    char list[100];
    if (vocabulary_find(&export_words, exchange->leaf) < 0)
        return FAIL(err, ERROR_NOT_FOUND, "There is no export \"%s\": use %s.", exchange->leaf,
                    vocabulary_list(&export_words, list, sizeof list));
    return routes_ask_file(exchange, err);
}

typedef struct {
    Exchange *exchange;
    ExportKind kind;
    Span span;
    int64_t every;
    Excerpt *excerpt; // Of the room itself.
} HistoryExport;

static bool fill_from_room(Export *export, void *context, Error *err) {
    const HistoryExport *asked = context;
    export->every = asked->every;
    return export_history(export, asked->excerpt, asked->kind, err);
}

// A group that is archived, or has none of the ticks, has no rows.
static bool add_group(Export *export, const HistoryExport *asked, bool surveys, Error *err) {
    Folder *folder = &asked->exchange->server->folder;
    FileHold hold;
    if (!folder_hold_room(folder, ROOMS_OPEN, export->group, &hold, err))
        return true;
    Excerpt *excerpt = excerpt_open(hold.path, asked->span, err);
    bool ok =
        excerpt && (!excerpt_check_span(excerpt, err) ||
                    (surveys ? export_survey : export_history)(export, excerpt, asked->kind, err));
    excerpt_close(excerpt);
    folder_release(folder, &hold);
    if (!ok)
        error_prefix(err, "%s", export->group);
    return ok;
}

static bool fill_from_groups(Export *export, void *context, Error *err) {
    const HistoryExport *asked = context;
    Server *server = asked->exchange->server;
    json_t *groups = groups_of(&server->keys, &server->folder, asked->exchange->name);
    export->every = asked->every;
    bool ok = true;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; ok && (export->group = json_string_value(json_array_get(groups, i)));
             i++)
            ok = add_group(export, asked, pass == 0, err);
    json_decref(groups);
    return ok && (export->table.row > 0 ||
                  FAIL(err, ERROR_NOT_FOUND, "This room has no groups, or none with those ticks."));
}

static bool give_groups(HistoryExport *asked, Error *err) {
    if (asked->exchange->role != ROLE_TEACHER)
        return FAIL(err, ERROR_FORBIDDEN, "Only a teacher can export all the groups.");
    if (asked->kind == EXPORT_SCENARIO || asked->span.branch != ABSENT)
        return FAIL(err, ERROR_INVALID,
                    "With \"groups\", ask for a table, and for no \"branch\": each has its own.");
    char subject[32];
    snprintf(subject, sizeof subject, "groups-%s",
             vocabulary_word(&export_words, asked->kind)->name);
    return routes_give_export(asked->exchange, (Download){subject}, fill_from_groups, asked, err);
}

static bool give_history(Exchange *exchange, const char *path, Error *err) {
    HistoryExport asked = {exchange, vocabulary_find(&export_words, exchange->leaf)};
    bool of_groups;
    if (!routes_query_samples(exchange, asked.kind == EXPORT_MEASURES, &asked.span, &asked.every,
                              err) ||
        !routes_query_flag(exchange, "groups", &of_groups, err))
        return false;
    if (of_groups)
        return give_groups(&asked, err);
    if (!(asked.excerpt = excerpt_open(path, asked.span, err)))
        return false;
    Download download = {vocabulary_word(&export_words, asked.kind)->name,
                         excerpt_span(asked.excerpt).branch, asked.kind == EXPORT_SCENARIO};
    bool given = routes_give_export(exchange, download, fill_from_room, &asked, err);
    excerpt_close(asked.excerpt);
    return given;
}

bool routes_write_export(Exchange *exchange, Error *err) {
    return routes_read_file(exchange, give_history, err);
}
