// The tables of a room's file, as the steps that build them: see docs/room-file.md.
#pragma once

enum { APPLICATION_ID = 0x48455244 }; // "HERD".

// A file's user_version is the number of steps that it has been through.
typedef struct {
    const char *const *steps;
    int count;
} Schema;

extern const Schema room_schema;
