// What the code relies on. assert() is on in every build, and is for where it costs nothing.
// ASSERT() is for inner loops and costly checks, and is on only in the builds for tests and
// fuzzers.
#pragma once

#include <assert.h>

#if HERD_ASSERTS
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif
