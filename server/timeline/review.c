// Pictures of any moment: for the room's playhead, and for private reviews.
#include "timeline/review.h"

#include "common/memory.h"
#include "timeline/timeline_internal.h"

struct Review {
    Timeline *timeline;
    Replayer *replayer;
};

static bool show(Timeline *timeline, Replayer *replayer, const Branch *branch, Mark mark,
                 Picture *out, Error *err) {
    HistoryPosition position = history_position(&timeline->history, branch, mark);
    Recorder *recorder = &timeline->recorder;
    Recorded recorded = {&recorder->scene, &timeline->world.ground};
    bool live = branch == timeline_branch(timeline) && mark_same(mark, branch->head);
    bool unsaved = chunk_find(&recorder->chunk, position) >= recorder->saved_records;
    if (!live && ((unsaved && !recorder_flush(recorder, err)) ||
                  !replayer_show(replayer, position, &timeline->world.ground, &recorded, err)))
        return false;
    *out = (Picture){{branch->id, mark.tick, mark.seq}, recorded.scene, recorded.ground};
    return true;
}

bool timeline_picture(Timeline *timeline, Picture *out, Error *err) {
    RoomRow *room = &timeline->history.room;
    const Branch *branch = timeline_branch(timeline);
    if (show(timeline, timeline->replayer, branch, room->at, out, err))
        return true;
    if (err->code == ERROR_DAMAGED) { // Or the room would be stuck there, after a restart too.
        playback_jump(timeline, branch->head, NO_MEMBER);
        room->paused = true;
        room->play_to = 0;
    }
    return false;
}

Review *review_new(Timeline *timeline) {
    Review *review = NEW(Review, 1);
    *review = (Review){timeline, replayer_new(&timeline->history, stepper_pool(timeline->stepper))};
    return review;
}

void review_free(Review *review) {
    if (!review)
        return;
    replayer_free(review->replayer);
    free(review);
}

bool review_seek(Review *review, Moment moment, Reviewed *out, Error *err) {
    const History *history = &review->timeline->history;
    const Branch *branch = history_visible(history, moment.branch, err);
    Mark mark;
    if (!branch)
        return false;
    out->first = history_first(history, branch).tick;
    // A review that rewinds asks for a tick before 0, to reach the start. Here -1 is not ABSENT.
    if (!(moment.tick < 0 ? history_start(history, branch, &mark, err)
                          : history_nearest(history, branch, moment.tick, moment.seq, &mark, err)))
        return false;
    out->head = branch->head.tick;
    out->past = mark_before(mark, branch->head);
    return show(review->timeline, review->replayer, branch, mark, &out->picture, err);
}
