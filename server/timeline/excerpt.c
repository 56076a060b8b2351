#include "timeline/excerpt.h"

#include <inttypes.h>

#include "common/memory.h"
#include "proto/command_table.h"
#include "timeline/excerpt_internal.h"
#include "timeline/rebuild.h"
#include "timeline/undo_stack.h"

static Mark end_of(int64_t tick) {
    return (Mark){tick, INT64_MAX};
}

static void find_legs(Excerpt *excerpt) {
    excerpt->segments = NEW(Segment, excerpt->history.count);
    Mark last = excerpt->branch->head;
    for (const Branch *it = excerpt->branch; it;
         it = history_joined_parent(&excerpt->history, it)) {
        excerpt->segments[excerpt->segment_count++] = (Segment){it->id, it->first, last};
        last = it->first;
    }
}

Excerpt *excerpt_open(const char *path, Span wanted, Error *err) {
    Excerpt *excerpt = NEW(Excerpt, 1);
    History *history = &excerpt->history;
    if (history_open(history, path, STORE_READ, err) || history_blame(path, err))
        excerpt->branch = history_visible(
            history, wanted.branch == ABSENT ? history->room.branch : wanted.branch, err);
    if (!excerpt->branch) {
        excerpt_close(excerpt);
        return NULL;
    }
    int64_t first = history_first(history, excerpt->branch).tick, head = excerpt->branch->head.tick;
    excerpt->span = (Span){excerpt->branch->id, MAX(wanted.from, first),
                           wanted.to == ABSENT ? head : MIN(wanted.to, head), first, head};
    excerpt->after = (Mark){excerpt->span.from, 0};
    excerpt->until = end_of(excerpt->span.to);
    find_legs(excerpt);
    return excerpt;
}

void excerpt_close(Excerpt *excerpt) {
    if (!excerpt)
        return;
    history_close(&excerpt->history);
    free(excerpt->segments);
    free(excerpt);
}

Span excerpt_span(const Excerpt *excerpt) {
    return excerpt->span;
}

bool excerpt_check_span(const Excerpt *excerpt, Error *err) {
    Span span = excerpt->span;
    return span.from <= span.to ||
           FAIL(err, ERROR_NOT_FOUND,
                "Branch %" PRId64 " has only ticks %" PRId64 " to %" PRId64 ".", span.branch,
                span.first, span.head);
}

static int64_t first_multiple(Span span, int64_t every) {
    return (span.from + every - 1) / every * every;
}

int64_t span_count(Span span, int64_t every) {
    int64_t first = first_multiple(span, every);
    return first > span.to ? 0 : (span.to - first) / every + 1;
}

bool excerpt_samples(Excerpt *excerpt, int64_t every, SampleVisitor *visit, void *context,
                     Error *err) {
    const History *history = &excerpt->history;
    Span span = excerpt->span;
    for (int64_t tick = first_multiple(span, every); tick <= span.to; tick += every) {
        Sample sample;
        if (!history_sample(history, history_position(history, excerpt->branch, end_of(tick)),
                            &sample, err) ||
            !visit(context, tick, &sample, err))
            return false;
    }
    return true;
}

// What seems to be damage may be history that was dropped after the excerpt was opened.
static void explain_loss(const Excerpt *excerpt, Error *err) {
    History now = {excerpt->history.store};
    bool known = rows_get_branches(now.store, &now.branches, &now.count, &(Error){0});
    for (const Segment *segment = excerpt->segments;
         known && segment < excerpt->segments + excerpt->segment_count; segment++) {
        const Branch *branch = history_branch(&now, segment->owner);
        if (!branch || !mark_same(branch->first, segment->first) ||
            mark_before(branch->head, segment->last))
            error_set(err, ERROR_CONFLICT, "That history was trimmed or deleted meanwhile.");
    }
    free(now.branches);
}

bool excerpt_scenes(Excerpt *excerpt, int64_t every, SceneVisitor *visit, void *context,
                    Error *err) {
    const History *history = &excerpt->history;
    store_follow(history->store); // This is the one that takes long.
    Replayer *replayer = replayer_new(history, NULL);
    Span span = excerpt->span;
    bool ok = true;
    for (int64_t tick = first_multiple(span, every); ok && tick <= span.to; tick += every) {
        Mark mark;
        Recorded recorded;
        ok = history_nearest(history, excerpt->branch, tick, ABSENT, &mark, err) &&
             replayer_show(replayer, history_position(history, excerpt->branch, mark), NULL,
                           &recorded, err) &&
             visit(context, tick, recorded.scene, err);
    }
    if (!ok && err->code == ERROR_DAMAGED)
        explain_loss(excerpt, err);
    replayer_free(replayer);
    return ok;
}

typedef struct {
    Store *store;
    int64_t owner;
    bool in_full;
    EditVisitor *visit;
    void *context;
} EditWalk;

static bool pass_edit(void *context, const EditRow *row, const char *kind, Error *err) {
    const EditWalk *visitor = context;
    int number = vocabulary_find(&command_words, kind);
    if (number < 0 || !command_is_edit(number))
        return DAMAGED(err, "edit %" PRId64 " is of no known kind", row->at.seq);
    LoggedEdit edit = {
        {visitor->owner, row->at.tick, row->at.seq}, row->member, row->gesture, row->time, number};
    if (!visitor->in_full)
        return visitor->visit(visitor->context, &edit, err);

    Buffer packed = {0};
    Command command = {0};
    char name[NAME_BYTES];
    edit.command = &command;
    edit.name = name;
    bool ok = rows_get_name(visitor->store, row->member, name, err) &&
              rows_get_command(visitor->store, row->at.seq, &packed, err) &&
              history_unpack(buffer_bytes(&packed), &command, err) &&
              visitor->visit(visitor->context, &edit, err);
    command_free(&command);
    buffer_free(&packed);
    return ok;
}

bool excerpt_edits(Excerpt *excerpt, bool in_full, EditVisitor *visit, void *context, Error *err) {
    for (int i = excerpt->segment_count - 1; i >= 0; i--) {
        const Segment *segment = &excerpt->segments[i];
        EditWalk visitor = {excerpt->history.store, segment->owner, in_full, visit, context};
        if (!rows_visit_named_edits(visitor.store, segment->owner, excerpt->after,
                                    mark_earlier(segment->last, excerpt->until), pass_edit,
                                    &visitor, err))
            return false;
    }
    return true;
}

bool excerpt_standing_edits(Excerpt *excerpt, int64_t seq, EditVisitor *visit, void *context,
                            Error *err) {
    Mark until = seq == ABSENT ? excerpt->until : (Mark){excerpt->span.to, seq};
    UndoStack stack = {&excerpt->history, excerpt->branch, until};
    int count = 0;
    bool ok;
    while ((ok = undo_stack_read(&stack, count, err)) && count < stack.count &&
           mark_before(excerpt->after, stack.entries[count].row.at))
        count++;
    while (ok && count-- > 0) {
        const UndoEntry *entry = &stack.entries[count];
        if (!undo_entry_stands(entry))
            continue;
        Command command;
        ok = undo_stack_command(&stack, entry, &command, err) &&
             visit(context,
                   &(LoggedEdit){{excerpt->span.branch, entry->row.at.tick, entry->row.at.seq},
                                 entry->row.member,
                                 .kind = command.kind,
                                 .command = &command},
                   err);
        command_free(&command);
    }
    undo_stack_free(&stack);
    return ok;
}

bool excerpt_later_cues(Excerpt *excerpt, EditVisitor *visit, void *context, Error *err) {
    Buffer packed = {0};
    Command command = {0};
    CuePlace place = {excerpt->span.to + 1};
    bool ok = true;
    while (ok && (ok = rows_next_cue(excerpt->history.store, &place, MAX_TICK, &packed, err)) &&
           place.id) {
        ok = history_unpack(buffer_bytes(&packed), &command, err);
        LoggedEdit cue = {.at.tick = place.tick, .kind = command.kind, .command = &command};
        ok = ok && visit(context, &cue, err);
        command_free(&command);
        packed.size = 0;
    }
    buffer_free(&packed);
    return ok;
}

static bool refuse_other_rules(Error *err) {
    return FAIL(err, ERROR_CONFLICT,
                "That was recorded under other rules, so no scenario can reproduce it.");
}

// Fails at the latest checkpoint from `after` on that the log does not lead to, or lead on from.
static bool check_unbroken(const Excerpt *excerpt, Error *err) {
    for (const Segment *segment = excerpt->segments;
         segment < excerpt->segments + excerpt->segment_count; segment++) {
        CheckpointRow row;
        if (!rows_last_break(excerpt->history.store, segment->owner, excerpt->after,
                             mark_earlier(segment->last, excerpt->until), RULES_VERSION, &row, err))
            return false;
        if (row.at.tick == ABSENT)
            continue;
        if (row.rules != RULES_VERSION)
            return refuse_other_rules(err);
        return FAIL(err, ERROR_CONFLICT,
                    "What came before tick %" PRId64 " was recorded under other rules, so no "
                    "scenario can reproduce it. Set \"from\" to that tick or a later one.",
                    row.at.tick);
    }
    return true;
}

bool excerpt_start(Excerpt *excerpt, World *out, Error *err) {
    const History *history = &excerpt->history;
    // From the very beginning, edits stay commands that people can read, if the rules allow.
    excerpt->after = history_first(history, excerpt->branch);
    if (excerpt->span.from > excerpt->span.first || !check_unbroken(excerpt, err)) {
        if (!history_nearest(history, excerpt->branch, excerpt->span.from, ABSENT, &excerpt->after,
                             err) ||
            !check_unbroken(excerpt, err))
            return false;
    }
    Rebuilt rebuilt;
    if (!rebuild_alone(history, history_position(history, excerpt->branch, excerpt->after),
                       REBUILD_SECONDS, &rebuilt, err))
        return false;
    *out = rebuilt.world;
    if (rebuilt.exact || rebuilt.current)
        return true;
    world_free(out);
    return refuse_other_rules(err);
}
