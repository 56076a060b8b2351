// A room's file in the test's folder, and short ways to drive its timeline.
#pragma once

#include <string.h>

#include "support/commands.h"
#include "support/test.h"
#include "timeline/archive.h"
#include "timeline/review.h"

enum { ADA = 11, BEN = 12 }; // Members.

// Check notes each assertion that passes with a system call, which a long loop cannot afford.
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

typedef struct {
    char path[200];
    Stepper *stepper;
    Timeline *timeline; // NULL while closed.
    Receipt receipt;    // Of the last command that was accepted.
} Lesson;

// An empty world of the smallest size, on hills.
World small_world(uint64_t seed);

// Makes and opens a room with small_world().
Lesson lesson_start(const char *name, const Cue *cues, int cue_count);

// The same, with sheep, swallows, a hungry fox and a boulder, and paused.
Lesson lesson_with_animals(void);

void lesson_open(Lesson *lesson);
void lesson_close(Lesson *lesson); // As a crash would.
void lesson_commit(Lesson *lesson);
void lesson_restart(Lesson *lesson); // Commits first.
void lesson_end(Lesson *lesson);
void end_sound(Lesson *lesson); // Verifies the file first.

PRINTF_LIKE(4) bool offer(Lesson *lesson, int64_t member, Error *err, const char *format, ...);
PRINTF_LIKE(2) void give(Lesson *lesson, const char *format, ...); // From ADA. It must be accepted.
PRINTF_LIKE(3) void give_as(Lesson *lesson, int64_t member, const char *format, ...);

int advance(Lesson *lesson, int ticks);
void step(Lesson *lesson, int ticks); // Gives the command, and sees it through.

// Three members edit, undo and revert at random, among steps and restarts. The world must stay
// sound.
void mix_edits_and_undos(Lesson *lesson, uint64_t seed, Command (*random_edit)(Random *));

Playhead playhead(const Lesson *lesson);
const World *live_world(const Lesson *lesson);
uint64_t live_hash(const Lesson *lesson);

// Of all that a picture shows, velocities aside; and the same for what a world would look like.
uint64_t picture_hash(const Picture *picture);
uint64_t looks_hash(const World *world);
uint64_t shown_hash(Lesson *lesson); // At the playhead.

// Compares one member of the outline with JSON written as for commands.
void expect_outline(Lesson *lesson, const char *key, const char *expected);

// Makes an edit, restarts, and undoes it. The world must change, and then be as it was.
void expect_no_trace(Lesson *lesson, const char *edit);

Verified expect_sound(const char *path);

// Runs SQL on a closed file, as any other program could, and gives the last number that it selects.
int64_t run_sql(const char *path, const char *sql);

// Of the names and the contents of all the files in the test's folder.
uint64_t folder_hash(void);
int64_t file_size(const char *path);

// Plays on, restarts, and looks back: each moment must show as it did. Then an edit that changes
// nothing starts a branch half-way, which must lead to the same world again.
void expect_own_past(Lesson *lesson, const char *idle_edit);
