// What each HTTP route does: see docs/http.md.
#pragma once

#include "http/exchange.h"
#include "lab/export.h"

// Returns 0, or the status to refuse the request with.
int routes_find(int method, const char *path, const Route **route, PathNames *names, Error *err);

// For an Allow header.
void routes_list_methods(const char *path, char *out, size_t capacity);

// The values of a query.

// The request's query value, or NULL.
const char *routes_query(const Exchange *exchange, const char *name);

// Each leaves `*out` alone if the value is not given.
bool routes_query_integer(const Exchange *exchange, const char *name, long long low, long long high,
                          long long *out, Error *err);
bool routes_query_word(const Exchange *exchange, const char *name, const Vocabulary *words,
                       int *out, Error *err);

// Each sets ABSENT for a value that is not given, or is empty, as a form leaves it.
bool routes_query_optional(const Exchange *exchange, const char *name, long long low,
                           long long high, int64_t *out, Error *err);
bool routes_query_span(const Exchange *exchange, Span *out, Error *err);
bool routes_query_moment(const Exchange *exchange, Moment *moment, Error *err);

// A span, and `every`. With `sampled`, the ticks asked for must be ones that have measures.
bool routes_query_samples(const Exchange *exchange, bool sampled, Span *span, int64_t *every,
                          Error *err);

bool routes_query_flag(const Exchange *exchange, const char *name, bool *out, Error *err);

// routes_state.c
RouteStep routes_ask_admission, routes_ask_file, routes_ask_state, routes_ask_for_groups,
    routes_write_state;

// Has the room admit the asker and answer the query, before the route's work, or before its own
// `answered`. The second passes the same query to any room.
bool routes_ask_room(Exchange *exchange, StateQuery query, Error *err);
bool routes_ask_again(Exchange *exchange, const char *room, Error *err);

// For the work that follows: fails if the room has refused.
bool routes_check_answered(const Exchange *exchange, Error *err);

// For work that follows routes_ask_room(): calls `work` with the room's file, unless the room has
// refused. The file is not moved meanwhile.
typedef bool FileWork(Exchange *exchange, const char *path, Error *err);
bool routes_read_file(Exchange *exchange, FileWork *work, Error *err);

// For work that follows routes_ask_state(), once. The caller frees the world.
bool routes_take_world(Exchange *exchange, World *world, Error *err);

// routes_lab.c
RouteStep routes_write_measures, routes_ask_animal, routes_write_animal;

// routes_files.c
RouteStep routes_backup, routes_ask_export, routes_write_export;

// What a file to save is. Its name is the room's, the branch's if that is not 0, and the subject.
typedef struct {
    const char *subject;
    int64_t branch;
    bool json; // Or else it is a table, in the format that the query asks for.
} Download;

// Responds with whatever `fill` writes.
typedef bool ExportFiller(Export *export, void *context, Error *err);
bool routes_give_export(Exchange *exchange, Download download, ExportFiller *fill, void *context,
                        Error *err);

// routes_experiments.c
RouteStep routes_list_experiments, routes_start_experiment, routes_get_experiment,
    routes_cancel_experiment, routes_write_experiment_table, routes_write_experiment_scenario,
    routes_watch_run;

// routes_species.c
RouteStep routes_write_species, routes_open_species;

// routes_languages.c
RouteStep routes_list_languages, routes_get_language;

// routes_lessons.c
RouteStep routes_list_lessons, routes_get_lesson, routes_put_lesson, routes_delete_lesson,
    routes_write_start;

// routes_answers.c
RouteStep routes_ask_worksheet, routes_ask_to_answer, routes_ask_to_place, routes_ask_to_pace,
    routes_ask_to_copy, routes_write_worksheet, routes_write_gradebook;

// routes_colleagues.c
RouteStep routes_list_colleagues, routes_add_colleague, routes_revoke_colleague;
void routes_dismiss_colleague(Exchange *exchange);

// routes_recording.c
RouteStep routes_write_playlist, routes_write_chunk, routes_write_tile;

// routes_rooms.c
RouteStep routes_count_members, routes_list_rooms, routes_join, routes_create_room,
    routes_upload_room;
RouteStep routes_clear_to_rename, routes_rename_room, routes_clear_to_archive, routes_archive_rooms,
    routes_clear_to_restore, routes_restore_rooms, routes_clear_to_delete,
    routes_clear_to_delete_groups, routes_delete_rooms;
json_t *routes_read_body(Exchange *exchange, Error *err);       // A map, which the exchange owns.
json_t *routes_describe_room(Server *server, const char *name); // The caller owns it.

// routes_groups.c
RouteStep routes_make_groups, routes_make_copy;

// routes_terrains.c
RouteStep routes_list_terrains, routes_preview_terrain, routes_upload_terrain,
    routes_delete_terrain;

// metrics.c
RouteStep routes_metrics;
