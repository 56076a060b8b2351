#include "store/lesson_rows.h"

#include "common/memory.h"
#include "store/query.h"

enum { MOST_STEPS = 255, MOST_ROWS = 3000 };

bool rows_get_pace(Store *store, PaceRow *out, Error *err) {
    Query query =
        query_start(store, "SELECT held, shown, named, copies, time FROM pace WHERE id = 1", NULL);
    *out = (PaceRow){0};
    if (query_next(&query))
        *out = (PaceRow){(int)query_int(&query, 0, 0, MOST_STEPS),
                         (int)query_int(&query, 1, 0, MOST_STEPS), query_int(&query, 2, 0, 1),
                         (Copies)query_int(&query, 3, 0, COPIES_DIFFERENT),
                         query_int(&query, 4, 0, MAX_SERIAL)};
    return query_end(&query, err);
}

bool rows_put_pace(Store *store, const PaceRow *it, Error *err) {
    return query_write(
        store, "REPLACE INTO pace VALUES (1, ?, ?, ?, ?, ?)",
        VALUES(INT(it->held), INT(it->shown), INT(it->named), INT(it->copies), INT(it->time)), err);
}

static Exposure read_exposure(Query *query, int column) {
    Exposure exposure = {.lived = query_int(query, column + 1, 0, MAX_SERIAL)};
    query_text(query, column, exposure.room, sizeof exposure.room);
    return exposure;
}

bool rows_get_progress(Store *store, int64_t member, ProgressRow **out, int *count, Error *err) {
    Query query =
        query_start(store,
                    "SELECT member, step, furthest, stuck, time, room, lived, seen"
                    " FROM progress"
                    " WHERE member BETWEEN ? AND ? LIMIT ?",
                    VALUES(INT(member), INT(member ? member : INT64_MAX), INT(MOST_ROWS)));
    *out = NULL;
    *count = 0;
    for (int capacity = 0; query_next(&query); ++*count) {
        RESERVE(*out, capacity, *count + 1);
        (*out)[*count] = (ProgressRow){
            .member = query_int(&query, 0, 1, 2 * MAX_SERIAL),
            .step = (int)query_int(&query, 1, 1, MOST_STEPS),
            .furthest = (int)query_int(&query, 2, 1, MOST_STEPS),
            .stuck = query_int(&query, 3, 0, 1),
            .time = query_int(&query, 4, 0, MAX_SERIAL),
            .exposure = read_exposure(&query, 5),
            .seen = query_int(&query, 7, 0, 1),
        };
    }
    return query_end(&query, err);
}

bool rows_put_progress(Store *store, const ProgressRow *it, Error *err) {
    return query_write(store, "REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                       VALUES(INT(it->member), INT(it->step), INT(it->furthest), INT(it->stuck),
                              INT(it->time), TEXT(it->exposure.room), INT(it->exposure.lived),
                              INT(it->seen)),
                       err);
}

bool rows_each_response(Store *store, int64_t member, int step, ResponseVisitor *visit,
                        void *context, Error *err) {
    Query query = query_start(store,
                              "SELECT step, value, room, lived FROM responses"
                              " WHERE member = ? AND step BETWEEN ? AND ? ORDER BY step",
                              VALUES(INT(member), INT(step), INT(step ? step : MOST_STEPS)));
    while (query_next(&query)) {
        ResponseRow row = {member, (int)query_int(&query, 0, 1, MOST_STEPS), query_blob(&query, 1),
                           read_exposure(&query, 2)};
        query_require(&query, 1, row.value.size <= MAX_RESPONSE_ROW_BYTES);
        if (!query.bad_column)
            visit(context, &row);
    }
    return query_end(&query, err);
}

bool rows_put_response(Store *store, const ResponseRow *it, Error *err) {
    if (it->value.size == 0)
        return query_write(store, "DELETE FROM responses WHERE member = ? AND step = ?",
                           VALUES(INT(it->member), INT(it->step)), err);
    return query_write(store, "REPLACE INTO responses VALUES (?, ?, ?, ?, ?)",
                       VALUES(INT(it->member), INT(it->step), BLOB(it->value),
                              TEXT(it->exposure.room), INT(it->exposure.lived)),
                       err);
}

static RoundRow read_round(Query *query) {
    return (RoundRow){query_int(query, 0, 1, MAX_SERIAL),
                      (int)query_int(query, 1, 1, INT32_MAX - 1),
                      (int)query_int(query, 2, 1, MAX_SETUPS),
                      query_int(query, 3, 0, MAX_SERIAL),
                      query_int(query, 4, 0, 1),
                      query_int(query, 5, 0, MAX_TICK)};
}

bool rows_find_round(Store *store, int64_t branch, RoundRow *out, Error *err) {
    Query query = query_start(
        store,
        "WITH RECURSIVE line(id) AS (SELECT ?1 UNION SELECT parent FROM branches"
        "  JOIN line USING (id) WHERE id NOT IN (SELECT branch FROM rounds))"
        " SELECT branch, iif(branch = ?1, number, (SELECT max(number) + 1 FROM rounds)), setup,"
        " start, dealt, ticks FROM line JOIN rounds ON branch = id",
        VALUES(INT(branch)));
    *out = query_next(&query) ? read_round(&query) : (RoundRow){0};
    return query_end(&query, err);
}

bool rows_each_round(Store *store, int64_t branch, int most, RoundVisitor *visit, void *context,
                     Error *err) {
    Query query =
        query_start(store,
                    "SELECT branch, number, setup, start, dealt, ticks, scores"
                    " FROM rounds JOIN branches ON id = branch WHERE ticks > 0 AND NOT hidden"
                    " ORDER BY branch != ?1, branch DESC LIMIT ?2",
                    VALUES(INT(branch), INT(most)));
    while (query_next(&query)) {
        RoundRow row = read_round(&query);
        row.scores = query_blob(&query, 6);
        if (!query.bad_column)
            visit(context, &row);
    }
    return query_end(&query, err);
}

bool rows_put_round(Store *store, const RoundRow *it, Error *err) {
    return query_write(store, "REPLACE INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?)",
                       VALUES(INT(it->branch), INT(it->number), INT(it->setup), INT(it->start),
                              INT(it->dealt), INT(it->ticks), BLOB(it->scores)),
                       err);
}
