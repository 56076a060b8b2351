// Every command that changes a world: the simulation's own edits, and restores.
#pragma once

#include "proto/command_table.h"
#include "sim/edit.h"
#include "timeline/restore.h"

// Whether this world can take it. The error names the field or the limit.
static inline bool change_check(const World *world, const Command *edit, Error *err) {
    return edit->kind == CMD_RESTORE ? restore_check(world, buffer_bytes(&edit->effect), err)
                                     : edit_check(world, edit, err);
}

// For one that the check accepts. The result depends on nothing but the world and the command.
static inline void change_apply(World *world, const Command *edit) {
    if (edit->kind == CMD_RESTORE)
        restore_apply(world, buffer_bytes(&edit->effect));
    else
        edit_apply(world, edit);
}

static inline bool change_spares_things(CommandKind kind) {
    return !(command_info[kind].changes & CHANGES_THINGS);
}
