// The room, its branches and bookmarks, and the nicknames, answers and cues.
#include "common/maths.h"
#include "common/memory.h"
#include "store/query.h"
#include "store/rows.h"

bool rows_get_room(Store *store, RoomRow *out, Error *err) {
    Query query = query_start(store,
                              "SELECT size, relief, last_seq, last_branch, last_bookmark, epoch,"
                              " branch, tick, seq, speed, paused, step_to, moved_by"
                              " FROM room WHERE id = 1",
                              NULL);
    bool found = query_next(&query);
    if (found) {
        *out = (RoomRow){
            .size = (int)query_int(&query, 0, MIN_WORLD_SIZE, MAX_WORLD_SIZE),
            .relief = (float)query_real(&query, 1, 0, MAX_RELIEF),
            .last_seq = query_int(&query, 2, 0, MAX_SERIAL),
            .last_branch = query_int(&query, 3, 1, MAX_SERIAL),
            .last_bookmark = query_int(&query, 4, 0, MAX_SERIAL),
            .epoch = query_int(&query, 5, 0, MAX_SERIAL),
            .branch = query_int(&query, 6, 1, MAX_SERIAL),
            .at = query_mark(&query, 7),
            .speed = (int)query_int(&query, 9, -4, 4),
            .paused = query_int(&query, 10, 0, 1),
            .step_to = query_int(&query, 11, -1, MAX_TICK),
            .moved_by = query_int(&query, 12, INT64_MIN, INT64_MAX),

        };
        query_require(&query, 9, out->speed != 0);
        if (!out->paused) { // A step is always paused, so the two share a column.
            out->play_to = MAX(out->step_to, 0);
            out->step_to = -1;
        }
    }
    return query_end(&query, err) && (found || DAMAGED(err, "it holds no room"));
}

bool rows_put_room(Store *store, const RoomRow *room, Error *err) {
    return query_write(store, "REPLACE INTO room VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       VALUES(INT(room->size), REAL(room->relief), INT(room->last_seq),
                              INT(room->last_branch), INT(room->last_bookmark), INT(room->epoch),
                              INT(room->branch), MARK(room->at), INT(room->speed),
                              INT(room->paused), INT(room->play_to ? room->play_to : room->step_to),
                              INT(room->moved_by)),
                       err);
}

bool rows_get_branches(Store *store, Branch **out, int *count, Error *err) {
    Query query = query_start(store,
                              "SELECT id, name, parent, fork_tick, fork_seq, first_tick, first_seq,"
                              " head_tick, head_seq, joined, hidden FROM branches ORDER BY id",
                              NULL);
    int64_t last = 0;
    *out = NULL;
    *count = 0;
    for (int capacity = 0; *count <= MAX_BRANCHES && query_next(&query); ++*count) {
        RESERVE(*out, capacity, *count + 1);
        Branch *branch = &(*out)[*count];
        last = query_int(&query, 0, last + 1, MAX_SERIAL);
        *branch = (Branch){
            .id = last,
            .parent = query_int(&query, 2, 0, last - 1), // So there can be no cycle.
            .fork = query_mark(&query, 3),
            .first = query_mark(&query, 5),
            .head = query_mark(&query, 7),
            .joined = query_int(&query, 9, 0, 1),
            .hidden = query_int(&query, 10, 0, 1),
        };
        query_text(&query, 1, branch->name, sizeof branch->name);
    }
    return query_end(&query, err) &&
           (*count <= MAX_BRANCHES || DAMAGED(err, "it has over %d branches", MAX_BRANCHES));
}

bool rows_put_branch(Store *store, const Branch *branch, Error *err) {
    return query_write(store, "REPLACE INTO branches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       VALUES(INT(branch->id), TEXT(branch->name), INT(branch->parent),
                              MARK(branch->fork), MARK(branch->first), MARK(branch->head),
                              INT(branch->joined), INT(branch->hidden)),
                       err);
}

bool rows_delete_branch(Store *store, int64_t id, Error *err) {
    return rows_drop_after(store, id, (Mark){-1, 0}, err) &&
           query_write(store, "DELETE FROM branches WHERE id = ?", VALUES(INT(id)), err);
}

bool rows_get_bookmarks(Store *store, Bookmark **out, int *count, Error *err) {
    Query query =
        query_start(store, "SELECT id, name, branch, tick, seq FROM bookmarks ORDER BY id", NULL);
    *out = NULL;
    *count = 0;
    for (int capacity = 0; *count <= MAX_BOOKMARKS && query_next(&query); ++*count) {
        RESERVE(*out, capacity, *count + 1);
        Bookmark *bookmark = &(*out)[*count];
        *bookmark = (Bookmark){
            .id = query_int(&query, 0, 1, MAX_SERIAL),
            .branch = query_int(&query, 2, 1, MAX_SERIAL),
            .at = query_mark(&query, 3),
        };
        query_text(&query, 1, bookmark->name, sizeof bookmark->name);
    }
    return query_end(&query, err) &&
           (*count <= MAX_BOOKMARKS || DAMAGED(err, "it has over %d bookmarks", MAX_BOOKMARKS));
}

bool rows_put_bookmark(Store *store, const Bookmark *bookmark, Error *err) {
    return query_write(
        store, "REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?)",
        VALUES(INT(bookmark->id), TEXT(bookmark->name), INT(bookmark->branch), MARK(bookmark->at)),
        err);
}

bool rows_delete_bookmark(Store *store, int64_t id, Error *err) {
    return query_write(store, "DELETE FROM bookmarks WHERE id = ?", VALUES(INT(id)), err);
}

bool rows_put_name(Store *store, int64_t member, const char *name, Error *err) {
    return query_write(store, "REPLACE INTO members VALUES (?, ?)", VALUES(INT(member), TEXT(name)),
                       err);
}

bool rows_get_name(Store *store, int64_t member, char name[NAME_BYTES], Error *err) {
    Query query = query_start(store, "SELECT name FROM members WHERE id = ?", VALUES(INT(member)));
    name[0] = '\0';
    if (query_next(&query))
        query_text(&query, 0, name, NAME_BYTES);
    return query_end(&query, err);
}

bool rows_put_answer(Store *store, const char *key, Bytes answer, int keep, Error *err) {
    // A key keeps its id, so ids have no gaps, and can be counted back from the last.
    return query_write(store,
                       "INSERT INTO answers (key, answer) VALUES (?1, ?2)"
                       " ON CONFLICT (key) DO UPDATE SET answer = ?2",
                       VALUES(TEXT(key), BLOB(answer)), err) &&
           rows_forget_answers(store, keep, err);
}

bool rows_forget_answers(Store *store, int keep, Error *err) {
    return query_write(store, "DELETE FROM answers WHERE id <= (SELECT max(id) FROM answers) - ?",
                       VALUES(INT(keep)), err);
}

bool rows_get_answer(Store *store, const char *key, Buffer *answer, Error *err) {
    Query query = query_start(store, "SELECT answer FROM answers WHERE key = ?", VALUES(TEXT(key)));
    if (query_next(&query))
        query_append(&query, 0, answer, MAX_MESSAGE_BYTES);
    return query_end(&query, err);
}

bool rows_count_cues(Store *store, int64_t *count, Error *err) {
    return query_number(store, "SELECT count(*) FROM cues", NULL, count, err);
}

bool rows_put_cue(Store *store, int64_t tick, Bytes command, Error *err) {
    return query_write(store, "INSERT INTO cues (tick, command) VALUES (?, ?)",
                       VALUES(INT(tick), BLOB(command)), err);
}

bool rows_next_cue(Store *store, CuePlace *place, int64_t last_tick, Buffer *command, Error *err) {
    Query query = query_start(store,
                              "SELECT tick, id, command FROM cues WHERE tick = ?1 AND id > ?2"
                              " UNION ALL SELECT tick, id, command FROM cues"
                              " WHERE tick > ?1 AND tick <= ?3 ORDER BY tick, id LIMIT 1",
                              VALUES(INT(place->tick), INT(place->id), INT(last_tick)));
    place->id = 0;
    if (query_next(&query)) {
        *place = (CuePlace){query_int(&query, 0, 0, MAX_TICK), query_int(&query, 1, 1, MAX_SERIAL)};
        query_append(&query, 2, command, MAX_COMMAND_BYTES);
    }
    return query_end(&query, err);
}
