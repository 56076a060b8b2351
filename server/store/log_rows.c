// The command log, and what is kept beside its edits for taking them back.
#include "store/query.h"
#include "store/rows.h"

bool rows_put_command(Store *store, const CommandRow *row, int64_t seconds, Error *err) {
    return query_write(store,
                       "INSERT INTO commands (branch, tick, seq, edit, member, gesture, rules,"
                       " command, aspects, zones, takes_back, kind, time)"
                       " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       VALUES(INT(row->branch), MARK(row->at), INT(row->edit), INT(row->member),
                              INT(row->gesture), INT(row->rules), BLOB(row->command),
                              INT(row->reach.aspects), INT((int64_t)row->reach.sectors),
                              BLOB(row->takes_back), TEXT(row->kind), INT(seconds)),
                       err);
}

bool rows_get_command(Store *store, int64_t seq, Buffer *command, Error *err) {
    Query query =
        query_start(store, "SELECT command FROM commands WHERE seq = ?", VALUES(INT(seq)));
    if (query_next(&query))
        query_append(&query, 0, command, MAX_COMMAND_BYTES);
    return query_end(&query, err);
}

// Each has two forms, so that the one for a member can use its index. Steering, of which there may
// be a row for every tick, is left out.
#define IN_RANGE " FROM commands AS it WHERE seq > ?1 AND seq <= ?2 AND kind != 'steering'"
#define BY_MEMBER " AND member = ?4"
#define RANGE_VALUES(range, count)                                                                 \
    VALUES(INT((range).after), INT((range).until), INT(count),                                     \
           (range).member < 0 ? (Value){VALUE_END} : INT((range).member))

#define LOGGED_ROWS                                                                                \
    "SELECT branch, tick, seq, edit, member, gesture, command, time, edit AND seq = (SELECT seq"   \
    " FROM commands WHERE branch = it.branch AND edit = 1 ORDER BY tick, seq LIMIT 1)"             \
    " AND EXISTS (SELECT 1 FROM branches WHERE id = it.branch AND joined)" IN_RANGE

bool rows_visit_commands(Store *store, LogRange range, int limit,
                         void (*visit)(void *context, const LoggedRow *row), void *context,
                         Error *err) {
    Query query = query_start(store,
                              range.member < 0 ? LOGGED_ROWS " ORDER BY seq LIMIT ?3"
                                               : LOGGED_ROWS BY_MEMBER " ORDER BY seq LIMIT ?3",
                              RANGE_VALUES(range, limit));
    while (query_next(&query)) {
        CommandRow row = {
            .branch = query_int(&query, 0, 1, MAX_SERIAL),
            .at = query_mark(&query, 1),
            .edit = query_int(&query, 3, 0, 1),
            .member = query_int(&query, 4, INT64_MIN, INT64_MAX),
            .gesture = query_int(&query, 5, -1, INT64_MAX),
            .command = query_blob(&query, 6),
        };
        visit(context, &(LoggedRow){row, query_int(&query, 7, INT64_MIN, INT64_MAX),
                                    query_int(&query, 8, 0, 1)});
    }
    return query_end(&query, err);
}

bool rows_count_back(Store *store, LogRange range, int count, int64_t *after, Error *err) {
    return query_number(
        store,
        range.member < 0 ? "SELECT seq" IN_RANGE " ORDER BY seq DESC LIMIT 1 OFFSET ?3"
                         : "SELECT seq" IN_RANGE BY_MEMBER " ORDER BY seq DESC LIMIT 1 OFFSET ?3",
        RANGE_VALUES(range, count), after, err);
}

bool rows_first_time(Store *store, int64_t *time, Error *err) {
    return query_number(store, "SELECT time FROM commands ORDER BY seq LIMIT 1", NULL, time, err);
}

bool rows_first_edit_by(Store *store, int64_t member, int64_t *seq, Error *err) {
    return query_number(store,
                        "SELECT seq FROM commands INDEXED BY edits_by_member"
                        " WHERE member = ? AND edit = 1 ORDER BY seq",
                        VALUES(INT(member)), seq, err);
}

// From a query's first five columns.
static EditRow read_edit(Query *query, int64_t low_seq, int64_t high_seq) {
    return (EditRow){
        .at = {query_int(query, 0, 0, MAX_TICK), query_int(query, 1, low_seq, high_seq)},
        .member = query_int(query, 2, 0, INT64_MAX),
        .gesture = query_int(query, 3, -1, INT64_MAX),
        .time = query_int(query, 4, 0, INT64_MAX),
    };
}

bool rows_visit_edits(Store *store, int64_t branch, Mark until, unsigned skipped, int limit,
                      bool (*visit)(void *context, const EditRow *row), void *context, Error *err) {
    Query query = query_start(store,
                              "SELECT tick, seq, member, gesture, time, aspects, zones, takes_back"
                              " FROM commands INDEXED BY commands_in_order"
                              " WHERE branch = ? AND edit = 1 AND (tick, seq) <= (?, ?)"
                              " AND aspects != ? ORDER BY tick DESC, seq DESC LIMIT ?",
                              VALUES(INT(branch), MARK(until), INT(skipped), INT(limit)));
    for (int64_t last = until.seq; query_next(&query);) {
        EditRow row = read_edit(&query, 1, last);
        row.reach = (Footprint){(unsigned)query_int(&query, 5, 0, INT32_MAX),
                                (uint64_t)query_int(&query, 6, INT64_MIN, INT64_MAX)};
        row.takes_back = query_blob(&query, 7);
        query_require(&query, 7, visit(context, &row));
        last = row.at.seq - 1;
    }
    return query_end(&query, err);
}

bool rows_visit_named_edits(Store *store, int64_t branch, Mark after, Mark until,
                            bool (*visit)(void *context, const EditRow *row, const char *kind,
                                          Error *err),
                            void *context, Error *err) {
    Query query = query_start(store,
                              "SELECT tick, seq, member, gesture, time, kind"
                              " FROM commands INDEXED BY commands_in_order"
                              " WHERE branch = ? AND edit = 1 AND (tick, seq) > (?, ?)"
                              " AND (tick, seq) <= (?, ?) ORDER BY tick, seq",
                              VALUES(INT(branch), MARK(after), MARK(until)));
    bool ok = true;
    while (ok && query_next(&query)) {
        EditRow row = read_edit(&query, 1, MAX_SERIAL);
        char kind[NAME_BYTES];
        query_text(&query, 5, kind, sizeof kind);
        ok = query.bad_column || visit(context, &row, kind, err);
    }
    return query_end(&query, err) && ok;
}

bool rows_last_edit(Store *store, int64_t branch, Mark until, int64_t *seq, Error *err) {
    return query_number(store,
                        "SELECT seq FROM commands WHERE branch = ? AND edit = 1"
                        " AND (tick, seq) <= (?, ?) ORDER BY tick DESC, seq DESC",
                        VALUES(INT(branch), MARK(until)), seq, err);
}

bool rows_last_set_up(Store *store, int64_t branch, int64_t tick, unsigned skipped, int64_t *seq,
                      Error *err) {
    return query_number(store,
                        "SELECT seq FROM commands WHERE branch = ? AND edit = 1 AND tick = ?"
                        " AND member = 0 AND aspects != ? ORDER BY seq DESC",
                        VALUES(INT(branch), INT(tick), INT(skipped)), seq, err);
}

bool rows_next_edit(Store *store, int64_t branch, Mark after, int64_t *seq, int64_t *member,
                    Buffer *command, Error *err) {
    Query query = query_start(store,
                              "SELECT seq, member, command FROM commands"
                              " INDEXED BY commands_in_order"
                              " WHERE branch = ? AND edit = 1 AND tick = ? AND seq > ?"
                              " ORDER BY seq",
                              VALUES(INT(branch), MARK(after)));
    *seq = query_next(&query) ? query_int(&query, 0, after.seq + 1, MAX_SERIAL) : 0;
    if (*seq) {
        *member = query_int(&query, 1, 0, MAX_MEMBER);
        query_append(&query, 2, command, MAX_COMMAND_BYTES);
    }
    return query_end(&query, err);
}

bool rows_first_edit(Store *store, int64_t branch, EditRow *out, int64_t *left, Error *err) {
    Query query = query_start(store,
                              "SELECT tick, seq, member, gesture, time, (SELECT branch"
                              " FROM commands WHERE seq < first.seq ORDER BY seq DESC LIMIT 1)"
                              " FROM commands AS first WHERE branch = ? AND edit = 1"
                              " ORDER BY tick, seq LIMIT 1",
                              VALUES(INT(branch)));
    bool found = query_next(&query);
    *out = found ? read_edit(&query, 1, MAX_SERIAL) : (EditRow){0};
    *left = found ? query_int(&query, 5, 0, MAX_SERIAL) : 0;
    return query_end(&query, err);
}

bool rows_put_reversal(Store *store, int64_t seq, Bytes data, Error *err) {
    return query_write(store, "INSERT INTO reversals VALUES (?, ?)", VALUES(INT(seq), BLOB(data)),
                       err);
}

bool rows_get_reversal(Store *store, int64_t seq, Buffer *data, Error *err) {
    Query query = query_start(store, "SELECT data FROM reversals WHERE seq = ?", VALUES(INT(seq)));
    if (query_next(&query))
        query_append(&query, 0, data, SIZE_MAX);
    return query_end(&query, err);
}

bool rows_visit_births(Store *store, void (*visit)(void *context, const Birth *birth),
                       void *context, Error *err) {
    Query query = query_start(
        store, "SELECT member, branch, seq, first, last FROM litters WHERE member > 0", NULL);
    while (query_next(&query)) {
        Birth birth = {query_int(&query, 0, 1, MAX_MEMBER), query_int(&query, 1, 1, MAX_SERIAL),
                       query_int(&query, 2, 0, MAX_SERIAL),
                       (uint32_t)query_int(&query, 3, 1, UINT32_MAX)};
        birth.last = (uint32_t)query_int(&query, 4, birth.first, UINT32_MAX);
        visit(context, &birth);
    }
    return query_end(&query, err);
}
