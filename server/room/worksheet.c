// A class's work on its lesson: who is at which step, what they have answered, and the teacher's
// pace. See "Answers" in docs/http.md.
//
// It is all in the file of the room that the groups were made from, so that one table has the whole
// class, and outlasts the groups. A request first asks the student's own room who they are and how
// far its world has run, and then comes here.
#include <string.h>
#include <time.h>

#include "common/text.h"
#include "proto/field.h"
#include "proto/lesson_plan.h"
#include "proto/pack.h"
#include "room/response.h"
#include "room/room_internal.h"

enum {
    MAX_ANSWERING = 200,    // Students.
    PACE_SECONDS = 90 * 60, // Then a hold and a showing end, so that they do not meet an absentee.
    TEACHER_SECONDS = 10 * 60, // For which a class counts as taught, since a teacher was seen.
    HERE_SECONDS = 10,         // A client asks every second.
};

static const Rate write_rate = {.burst = 100, .per_second = 10};

static const Word copies_info[] = {{"off"}, {"same"}, {"different"}};
static const Vocabulary copies_words = VOCABULARY("Copies", copies_info);

typedef struct {
    Room *room;
    Store *store;
    const json_t *lesson;
    int64_t member, now;
    const Asker *who;
    PaceRow pace;
    ProgressRow progress; // The asker's. Its step is 0 if they have none.
} Worksheet;

// Whether the asker's world has run since then. Any other room counts as a fresh start.
static bool has_run_since(const Worksheet *sheet, const Exposure *then) {
    const Exposure *now = &sheet->who->exposure;
    return now->lived > (strcmp(now->room, then->room) == 0 ? then->lived : 0);
}

// ---- Reading

static void list_response(void *list, const ResponseRow *row) {
    json_t *value = unpack_message(row->value, NULL, &(Error){0});
    if (!value)
        return;
    json_object_set_new(value, "step", json_integer(row->step));
    json_array_append_new(list, value);
}

// Of one step, or with 0 of all. The caller owns the list. NULL after a failure.
static json_t *responses_of(const Worksheet *sheet, int64_t member, int step, Error *err) {
    json_t *list = json_array();
    if (rows_each_response(sheet->store, member, step, list_response, list, err))
        return list;
    json_decref(list);
    return NULL;
}

// Takes the answers.
static json_t *describe_student(const Worksheet *sheet, const ProgressRow *row, json_t *answers) {
    const Person *person = people_find(&sheet->room->people, row->member);
    bool here = person && person->polled_at && clock_seconds() < person->polled_at + HERE_SECONDS;
    return json_pack("{sI ss ss sb si sb sI so so* so*}", "member", (json_int_t)row->member, "name",
                     person ? person->name : role_info[ROLE_STUDENT].label, "room",
                     row->exposure.room, "here", here, "step", row->step, "stuck", row->stuck,
                     "seconds", (json_int_t)MAX(sheet->now - row->time, 0), "answers", answers,
                     "muted", message_if_true(person && person->standing.muted), "removed",
                     message_if_true(person && person->standing.removed));
}

// With their answers to one step, or with 0 to all. The caller owns the list.
static json_t *list_students(const Worksheet *sheet, int step, Error *err) {
    ProgressRow *rows;
    int count;
    json_t *students = json_array();
    bool ok = rows_get_progress(sheet->store, NO_MEMBER, &rows, &count, err);
    for (int i = 0; ok && i < count; i++) {
        const Person *person = people_find(&sheet->room->people, rows[i].member);
        json_t *answers = responses_of(sheet, rows[i].member, step, err);
        if ((ok = answers) &&
            (json_array_size(answers) > 0 || !(person && person->standing.removed)))
            json_array_append_new(students,
                                  describe_student(sheet, &rows[i], json_incref(answers)));
        json_decref(answers);
    }
    free(rows);
    if (!ok)
        json_decref(students);
    return ok ? students : NULL;
}

// Only what was said: a room's name could tell whose an answer is. The order is that of the
// members' numbers, which are random.
static json_t *list_shown(const Worksheet *sheet, Error *err) {
    json_t *students = list_students(sheet, sheet->pace.shown, err), *student;
    json_t *shown = students ? json_array() : NULL;
    size_t i;
    json_array_foreach (students, i, student) {
        json_t *answer = json_array_get(json_object_get(student, "answers"), 0);
        if (!answer || json_object_get(student, "muted") || json_object_get(student, "removed"))
            continue;
        json_object_del(answer, "room_id");
        json_object_del(answer, "locked");
        if (sheet->pace.named)
            json_object_set(answer, "name", json_object_get(student, "name"));
        json_array_append(shown, answer);
    }
    json_decref(students);
    return shown;
}

static bool has_teacher(const Room *room) {
    for (const Peer *peer = room->peers; peer; peer = peer->next)
        if (membership_role(peer) == ROLE_TEACHER)
            return true;
    return false;
}

static bool may_copy(const Worksheet *sheet) {
    return sheet->who->role == ROLE_STUDENT && !sheet->who->muted &&
           strcmp(sheet->who->exposure.room, sheet->room->name) == 0 &&
           (sheet->pace.copies != COPIES_OFF || clock_seconds() >= sheet->room->taught_until);
}

static bool add(json_t *map, const char *key, json_t *value) {
    return json_object_set_new(map, key, value) == 0;
}

static json_t *describe(const Worksheet *sheet, Error *err) {
    const PaceRow *pace = &sheet->pace;
    json_t *map = json_pack("{ss si si sb ss si sb sb}", "room", sheet->room->name, "held",
                            pace->held, "shown", pace->shown, "named", pace->named, "copies",
                            copies_info[pace->copies].name, "step", sheet->progress.step, "stuck",
                            sheet->progress.stuck, "may_copy", may_copy(sheet));
    if (add(map, "answers", responses_of(sheet, sheet->member, 0, err)) &&
        (!pace->shown || add(map, "shown_answers", list_shown(sheet, err))) &&
        (sheet->who->role != ROLE_TEACHER || add(map, "students", list_students(sheet, 0, err))))
        return map;
    json_decref(map);
    return NULL;
}

// ---- Writing

// Those who have been removed give up their places.
static bool count_students(const Worksheet *sheet, int *count, Error *err) {
    ProgressRow *rows;
    bool ok = rows_get_progress(sheet->store, NO_MEMBER, &rows, count, err);
    for (int i = *count; i-- > 0;) {
        const Person *person = people_find(&sheet->room->people, rows[i].member);
        *count -= person && person->standing.removed;
    }
    free(rows);
    return ok;
}

// A student who has only ever been in a group is listed here too, under the name that they have
// there.
static bool enrol(Worksheet *sheet, Error *err) {
    Room *room = sheet->room;
    if (sheet->who->role != ROLE_STUDENT || sheet->member == NO_MEMBER)
        return FAIL(err, ERROR_FORBIDDEN,
                    "Only a student can answer, with their token as the key.");
    if (!sheet->progress.step) {
        int count;
        if (!count_students(sheet, &count, err))
            return false;
        if (count >= MAX_ANSWERING)
            return FAIL(err, ERROR_FULL, "A lesson takes the answers of %d students.",
                        MAX_ANSWERING);
        sheet->progress = (ProgressRow){sheet->member, 1, 1};
    }
    room->news.people |= !people_find(&room->people, sheet->member);
    if (!membership_admit(room, sheet->member, err))
        return false;
    Person *person = people_find(&room->people, sheet->member);
    if (bucket_is_full(&person->usage.answers, write_rate, clock_seconds()))
        return FAIL(err, ERROR_TOO_FAST,
                    "That is too much, too fast. Wait a moment, and try again.");
    bucket_spend(&person->usage.answers, write_rate, 1, clock_seconds());
    if (person->peers > 0 || person->standing.named)
        return true;
    people_name(&room->people, person, sheet->who->name);
    return person_save(person, room->timeline, err);
}

static bool save_progress(Worksheet *sheet, Error *err) {
    ProgressRow *progress = &sheet->progress;
    bool is_further = progress->step > progress->furthest;
    if (strcmp(progress->exposure.room, sheet->who->exposure.room) != 0) // They have just come.
        progress->exposure.lived = sheet->who->at_start ? sheet->who->exposure.lived : 0;
    TEXT_COPY(progress->exposure.room, sheet->who->exposure.room);
    if (is_further) {
        progress->furthest = progress->step;
        progress->exposure = sheet->who->exposure;
        progress->seen = false;
    }
    progress->time = sheet->now;
    return rows_put_progress(sheet->store, progress, err);
}

static bool read_step(const Worksheet *sheet, const json_t *body, const char *name, int least,
                      int *step, Error *err) {
    const json_t *value = field_find(body, name);
    int64_t number = *step;
    bool sound =
        !value || field_integer(value, name, least, MAX(lesson_step_count(sheet->lesson), least),
                                &number, err);
    *step = (int)number;
    return sound;
}

static bool read_flag(const json_t *body, const char *name, bool *flag, Error *err) {
    const json_t *value = field_find(body, name);
    *flag = value ? json_is_true(value) : *flag;
    return !value || field_is_flag(value, name, err);
}

static bool set_place(Worksheet *sheet, const json_t *body, Error *err) {
    return enrol(sheet, err) && read_step(sheet, body, "step", 1, &sheet->progress.step, err) &&
           read_flag(body, "stuck", &sheet->progress.stuck, err) && save_progress(sheet, err);
}

static bool put_response(const Worksheet *sheet, ResponseRow row, const json_t *response,
                         Error *err) {
    Buffer packed = {0};
    if (json_object_size(response) > 0)
        pack_message(response, NULL, &packed);
    row.value = buffer_bytes(&packed);
    bool ok = rows_put_response(sheet->store, &row, err);
    buffer_free(&packed);
    return ok;
}

// A first prediction is taken even after the run, but is marked so. `*stands` is set if it is a
// locked one that has only been sent again.
static bool check_prediction(const Worksheet *sheet, int step, json_t *response, bool *stands,
                             Error *err) {
    json_t *earlier = responses_of(sheet, sheet->member, step, err);
    const json_t *old = json_array_get(earlier, 0);
    *stands = json_object_get(old, "locked");
    bool same = json_equal(json_object_get(old, "choice"), json_object_get(response, "choice"));
    const ProgressRow *progress = &sheet->progress;
    bool has_seen = step == progress->furthest
                        ? progress->seen || has_run_since(sheet, &progress->exposure)
                        : step < progress->furthest && sheet->who->exposure.lived > 0;
    if (old ? json_object_get(old, "late") != NULL : has_seen)
        add(response, "late", json_true());
    bool sound =
        earlier && (!*stands || same ||
                    FAIL(err, ERROR_CONFLICT,
                         "The world has run since you made that prediction, so it is locked."));
    json_decref(earlier);
    return sound;
}

static bool set_answer(Worksheet *sheet, int step, const json_t *body, Error *err) {
    json_t *response = enrol(sheet, err) ? response_read(body, sheet->lesson, step, err) : NULL;
    bool stands = false;
    bool ok =
        response && save_progress(sheet, err) &&
        (lesson_question_kind(sheet->lesson, step) != ASK_PREDICTION ||
         check_prediction(sheet, step, response, &stands, err)) &&
        (stands ||
         put_response(sheet, (ResponseRow){sheet->member, step, .exposure = sheet->who->exposure},
                      response, err));
    json_decref(response);
    return ok;
}

static bool set_pace(Worksheet *sheet, const json_t *body, Error *err) {
    if (sheet->who->role != ROLE_TEACHER)
        return FAIL(err, ERROR_FORBIDDEN, "Only a teacher can set the lesson's pace.");
    PaceRow *pace = &sheet->pace;
    const json_t *given = field_find(body, "copies");
    int copies = (int)pace->copies;
    if (!read_step(sheet, body, "held", 0, &pace->held, err) ||
        !read_step(sheet, body, "shown", 0, &pace->shown, err) ||
        !read_flag(body, "named", &pace->named, err) ||
        (given && !field_word(given, "copies", &copies_words, &copies, err)))
        return false;
    pace->copies = (Copies)copies;
    pace->time = sheet->now;
    return rows_put_pace(sheet->store, pace, err);
}

// A member's answers, to be changed and then written again.
typedef struct {
    ResponseRow rows[MAX_LESSON_STEPS];
    json_t *values[MAX_LESSON_STEPS];
    int count;
} Answers;

static void collect(void *context, const ResponseRow *row) {
    Answers *it = context;
    if (it->count < MAX_LESSON_STEPS &&
        (it->values[it->count] = unpack_message(row->value, NULL, &(Error){0})))
        it->rows[it->count++] = *row;
}

// `change` returns whether it has changed an answer.
static bool change_answers(const Worksheet *sheet, int64_t member,
                           bool (*change)(const Worksheet *, const ResponseRow *, json_t *),
                           Error *err) {
    Answers answers = {0};
    bool ok = rows_each_response(sheet->store, member, 0, collect, &answers, err);
    for (int i = 0; i < answers.count; i++) {
        if (ok && change(sheet, &answers.rows[i], answers.values[i])) {
            sheet->room->changed = true;
            ok = put_response(sheet, answers.rows[i], answers.values[i], err);
        }
        json_decref(answers.values[i]);
    }
    return ok;
}

static bool lock(const Worksheet *sheet, const ResponseRow *row, json_t *value) {
    return lesson_question_kind(sheet->lesson, row->step) == ASK_PREDICTION &&
           !json_object_get(value, "locked") && has_run_since(sheet, &row->exposure) &&
           add(value, "locked", json_true());
}

// What a student has seen is written down at once, so that it follows them to any other room.
static bool note_run(Worksheet *sheet, Error *err) {
    ProgressRow *progress = &sheet->progress;
    if (!progress->step || sheet->room->broken)
        return true;
    bool is_news = !progress->seen && has_run_since(sheet, &progress->exposure);
    progress->seen |= is_news;
    sheet->room->changed |= is_news;
    return (!is_news || rows_put_progress(sheet->store, progress, err)) &&
           change_answers(sheet, sheet->member, lock, err);
}

static bool load(Worksheet *sheet, Error *err) {
    ProgressRow *rows = NULL;
    int count = 0;
    bool ok = rows_get_pace(sheet->store, &sheet->pace, err) &&
              (sheet->member == NO_MEMBER ||
               rows_get_progress(sheet->store, sheet->member, &rows, &count, err));
    if (ok && count > 0)
        sheet->progress = rows[0];
    free(rows);
    if (sheet->now > sheet->pace.time + PACE_SECONDS)
        sheet->pace.held = sheet->pace.shown = 0;
    return ok;
}

static bool carry_out(Worksheet *sheet, const WorksheetQuery *query, Error *err) {
    if (query->kind == WORKSHEET_READ)
        return true;
    if (query->kind == WORKSHEET_COPY)
        return (may_copy(sheet) && sheet->member != NO_MEMBER) ||
               FAIL(err, ERROR_FORBIDDEN, "The teacher has not given you a copy of your own.");
    if (sheet->room->broken)
        return FAIL(err, ERROR_STORAGE, "The server cannot write to its disk just now.");
    sheet->room->changed = true;
    return query->kind == WORKSHEET_ANSWER  ? set_answer(sheet, query->step, query->body, err)
           : query->kind == WORKSHEET_PLACE ? set_place(sheet, query->body, err)
                                            : set_pace(sheet, query->body, err);
}

static bool admits(const Room *room, const StateQuery *query, Error *err) {
    if (!room->config.lesson)
        return FAIL(err, ERROR_NOT_FOUND, "This room has no lesson.");
    return query->who.role != ROLE_OBSERVER ||
           FAIL(err, ERROR_FORBIDDEN, "Answers are for the class: join with the room's code.");
}

bool worksheet_serve(Room *room, StateQuery *query) {
    Error *err = &query->err;
    if (!storage_open(room, err) || !admits(room, query, err))
        return false;
    if (query->who.role == ROLE_TEACHER || has_teacher(room))
        room->taught_until = clock_seconds() + TEACHER_SECONDS;
    WorksheetQuery *asked = &query->worksheet;
    Worksheet sheet = {
        room,       timeline_store(room->timeline), room->config.lesson, query->member, time(NULL),
        &query->who};
    if (!load(&sheet, err) || !note_run(&sheet, err) || !carry_out(&sheet, asked, err)) {
        if (err->code == ERROR_STORAGE && !room->broken)
            storage_fault(room, err);
        return false;
    }
    Person *person = people_find(&room->people, query->member);
    if (person)
        person->polled_at = clock_seconds();
    asked->copies = sheet.pace.copies;
    if ((asked->sheet = describe(&sheet, err)))
        query->outcome = QUERY_PAST;
    return asked->kind != WORKSHEET_READ && asked->kind != WORKSHEET_COPY;
}

bool worksheet_end_copies(Room *room, Error *err) {
    Store *store = timeline_store(room->timeline);
    PaceRow pace;
    if (!rows_get_pace(store, &pace, err))
        return false;
    bool were_on = pace.copies != COPIES_OFF;
    pace.copies = COPIES_OFF;
    return !were_on || rows_put_pace(store, &pace, err);
}

// ---- Removing names

// Someone who is called "Fox" must not take the foxes out of every answer.
static bool is_a_name_only(const Room *room, const char *word) {
    return vocabulary_find(&role_words, word) < 0 &&
           settings_find_species(&timeline_world(room->timeline)->settings, word) < 0;
}

static bool hide_names(const Worksheet *sheet, const ResponseRow *row, json_t *value) {
    (void)row;
    const People *people = &sheet->room->people;
    for (int i = 0; i < people->count; i++) {
        char name[NAME_BYTES];
        TEXT_COPY(name, people->all[i]->name);
        for (char *rest = name, *word; (word = strtok_r(rest, " ", &rest));)
            if (is_a_name_only(sheet->room, word))
                response_hide_name(value, word);
    }
    return true;
}

bool worksheet_forget_names(Room *room, Error *err) {
    Worksheet sheet = {room, timeline_store(room->timeline)};
    ProgressRow *students;
    int count;
    bool ok = rows_get_progress(sheet.store, NO_MEMBER, &students, &count, err);
    for (int i = 0; ok && i < count; i++)
        ok = change_answers(&sheet, students[i].member, hide_names, err);
    free(students);
    return ok;
}
