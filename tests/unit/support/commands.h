// Commands, and other JSON, written with ' for ". A mistake in one ends the program.
#pragma once

#include <stdarg.h>
#include <stdio.h>

#include "proto/command_form.h"

static inline json_t *load_json(char *text) {
    for (char *c = text; *c; c++)
        *c = *c == '\'' ? '"' : *c;
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!value) {
        fprintf(stderr, "Not JSON: %s\n", text);
        abort();
    }
    return value;
}

static inline Command parse_list(const char *format, va_list args) {
    char text[1000];
    vsnprintf(text, sizeof text, format, args);
    json_t *map = load_json(text);
    Command command;
    Error err;
    if (!command_from_map(map, &command, &err)) {
        fprintf(stderr, "%s: %s\n", text, err.message);
        abort();
    }
    json_decref(map);
    return command;
}

// The caller frees the command.
PRINTF_LIKE(1) static inline Command parse(const char *format, ...) {
    va_list args;
    va_start(args, format);
    Command command = parse_list(format, args);
    va_end(args);
    return command;
}

// Any edit of a species, which a world may well refuse. It names only a few, so that they meet.
static inline Command random_design(Random *random) {
    static const char *const names[] = {"wolf", "hare", "moth", "newt", "sheep", "fox", "swallow"};
    static const char *const flags[] = {"true", "false", "null"};
    int picks[6];
    for (int i = 0; i < 6; i++)
        picks[i] = (int)random_below(random, 420);
    const char *name = names[picks[0] % 4], *other = names[picks[1] % 7];
    const char *one = flags[picks[2] % 3], *two = flags[picks[3] % 3];
    switch (picks[5] % 10) {
    case 0:
        return parse("{'cmd':'species','name':'%s','like':'%s','flies':%s}", name, other, one);
    case 1:
        return parse("{'cmd':'species','name':'%s','like':'%s','home':'%s','grazes':%s}", name,
                     other, biome_info[picks[4] % BIOME_COUNT].word.name, one);
    case 2:
        return parse("{'cmd':'species','name':'%s','flies':%s,'grazes':%s,'size':%d,"
                     "'top_speed':%d,'sight':%d}",
                     name, one, two, MIN_SIZE + picks[4] % 39, 1 + picks[4] % 100,
                     2 + picks[1] % 199);
    case 3:
        return parse("{'cmd':'relation','species':'%s','other':'%s','eats':%s,'follows':%s,"
                     "'feared':true}",
                     name, other, flags[picks[4] % 2], two);
    case 4:
        return parse("{'cmd':'relation','species':'%s','other':'%s','eats':true,'flees':%s}", other,
                     name, one);
    case 5:
        return parse("{'cmd':'remove_species','species':'%s','erase':%s}", name, one);
    case 6:
        return parse("{'cmd':'set','species':'%s','param':'hunger-threshold','value':0}", name);
    case 7:
        return parse("{'cmd':'erase','size':150,'points':[[%d,%d]]}", picks[3] % 256,
                     picks[4] % 256);
    default:
        return parse("{'cmd':'scatter','species':'%s','count':8}", name);
    }
}
