// The tables of a room's file, as the steps that build them: see docs/room-file.md.
#pragma once

#include "common/error.h"

enum { APPLICATION_ID = 0x48455244 }; // "HERD".

// A file's user_version is the number of steps that it has been through.
typedef struct {
    const char *const *steps;
    int count;
} Schema;

extern const Schema room_schema;

// For `return DAMAGED(err, "the reason is %s", ...)`, when what was stored makes no sense.
#define DAMAGED(...) (store_damage(__VA_ARGS__), false)
PRINTF_LIKE(2) void store_damage(Error *err, const char *format, ...);
