#include "store/class_rows.h"

#include "common/memory.h"
#include "common/species.h"
#include "store/query.h"
#include "store/rows.h"

bool rows_get_members(Store *store, int limit, MemberRow **out, int *count, Error *err) {
    Query query = query_start(store,
                              "SELECT number, member, has_key, promoted, muted, removed, named"
                              " FROM standings ORDER BY number LIMIT ?",
                              VALUES(INT(limit)));
    *out = NULL;
    *count = 0;
    for (int capacity = 0; query_next(&query); ++*count) {
        RESERVE(*out, capacity, *count + 1);
        (*out)[*count] = (MemberRow){
            .number = query_int(&query, 0, 1, MAX_SERIAL),
            .member = query_int(&query, 1, 1, 2 * MAX_SERIAL),
            .has_key = query_int(&query, 2, 0, 1),
            .promoted = query_int(&query, 3, 0, 1),
            .muted = query_int(&query, 4, 0, 1),
            .removed = query_int(&query, 5, 0, 1),
            .named = query_int(&query, 6, 0, 1),
        };
    }
    return query_end(&query, err);
}

bool rows_put_member(Store *store, const MemberRow *it, Error *err) {
    return query_write(store, "REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?)",
                       VALUES(INT(it->number), INT(it->member), INT(it->has_key), INT(it->promoted),
                              INT(it->muted), INT(it->removed), INT(it->named)),
                       err);
}

bool rows_delete_member(Store *store, int64_t member, Error *err) {
    return query_write(store, "DELETE FROM standings WHERE member = ?", VALUES(INT(member)), err);
}

bool rows_visit_labels(Store *store, int limit, LabelVisitor *visit, void *context, Error *err) {
    Query query =
        query_start(store, "SELECT species, label, hidden, fixed FROM labels ORDER BY id LIMIT ?",
                    VALUES(INT(limit)));
    while (query_next(&query)) {
        char species[SPECIES_NAME_BYTES], label[NAME_BYTES];
        query_text(&query, 0, species, sizeof species);
        query_require(&query, 0, species_check_name("species", species, &(Error){0}));
        query_text(&query, 1, label, sizeof label);
        visit(context,
              &(LabelRow){species, label, query_int(&query, 2, 0, 1), query_int(&query, 3, 0, 1)});
    }
    return query_end(&query, err);
}

bool rows_put_label(Store *store, const LabelRow *row, Error *err) {
    return query_write(
        store, "REPLACE INTO labels VALUES (NULL, ?, ?, ?, ?)",
        VALUES(TEXT(row->species), TEXT(row->label), INT(row->hidden), INT(row->fixed)), err);
}

bool rows_delete_label(Store *store, const char *species, Error *err) {
    return query_write(store, "DELETE FROM labels WHERE species = ?", VALUES(TEXT(species)), err);
}

// The usual setting leaves pages that are freed whole as they were.
bool rows_wipe_names(Store *store, Error *err) {
    return query_script(store, "PRAGMA secure_delete = ON", err) &&
           query_write(store, "DELETE FROM members", NULL, err) &&
           query_write(store, "DELETE FROM labels", NULL, err) &&
           query_script(store, "PRAGMA secure_delete = FAST", err);
}

bool rows_get_class(Store *store, Buffer *policy, char announcement[ANNOUNCEMENT_BYTES],
                    Error *err) {
    Query query = query_start(store, "SELECT policy, announcement FROM class WHERE id = 1", NULL);
    announcement[0] = '\0';
    if (query_next(&query)) {
        query_append(&query, 0, policy, MAX_MESSAGE_BYTES);
        query_text(&query, 1, announcement, ANNOUNCEMENT_BYTES);
    }
    return query_end(&query, err);
}

bool rows_put_class(Store *store, Bytes policy, const char *announcement, Error *err) {
    return query_write(store, "REPLACE INTO class VALUES (1, ?, ?)",
                       VALUES(BLOB(policy), TEXT(announcement)), err);
}

bool rows_get_idle(Store *store, bool *idle, Error *err) {
    int64_t count;
    bool ok = query_number(store, "SELECT count(*) FROM idle", NULL, &count, err);
    *idle = count > 0;
    return ok;
}

bool rows_put_idle(Store *store, bool idle, Error *err) {
    return query_write(store, idle ? "REPLACE INTO idle VALUES (1)" : "DELETE FROM idle", NULL,
                       err);
}

bool rows_get_lesson(Store *store, Buffer *plan, Error *err) {
    Query query = query_start(store, "SELECT plan FROM lesson WHERE id = 1", NULL);
    if (query_next(&query))
        query_append(&query, 0, plan, MAX_MESSAGE_BYTES);
    return query_end(&query, err);
}

bool rows_put_lesson(Store *store, Bytes plan, Error *err) {
    return query_write(store, "REPLACE INTO lesson VALUES (1, ?)", VALUES(BLOB(plan)), err);
}
