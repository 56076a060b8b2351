// A private reader of the recording, for use on its timeline's thread.
#pragma once

#include "timeline/timeline.h"

typedef struct Review Review;

Review *review_new(Timeline *timeline); // Borrows it.
void review_free(Review *review);

// Shows the nearest moment that the branch has, and gives the branch's first and last ticks and
// whether the moment is before its end. ERROR_NOT_FOUND if there is no such branch.
typedef struct {
    Picture picture;
    int64_t first, head;
    bool past;
} Reviewed;
bool review_seek(Review *review, Moment moment, Reviewed *out, Error *err);
