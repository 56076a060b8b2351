// The teacher's commands about the class.
#include <inttypes.h>
#include <stdio.h>

#include "common/text.h"
#include "proto/command_form.h"
#include "room/message.h"
#include "room/room_internal.h"

static bool set_policy(Room *room, const Command *command, Error *err) {
    if (command->preset != ABSENT)
        policy_take_preset(&room->config.policy, (Preset)command->preset);
    policy_change(&room->config.policy, &command->policy);
    return room_config_save(&room->config, room->timeline, err);
}

static void take_switch(bool *flag, int value) {
    if (value != ABSENT)
        *flag = value;
}

static bool change_member(Room *room, const Peer *sender, const Command *command, Error *err) {
    Person *person = people_find(&room->people, command->member);
    bool removes = command->kind == CMD_REMOVE;
    if (!person)
        return FAIL(err, ERROR_NOT_FOUND, "This room has no \"member\" %" PRId64 ".",
                    command->member);
    if (!removes && command->role == ROLE_OBSERVER)
        return FAIL(err, ERROR_INVALID,
                    "\"role\" must be student or teacher. Mute them, or remove them.");
    bool demotes =
        removes || command->muted == 1 || command->removed == 1 || command->role == ROLE_STUDENT;
    if (demotes && person->standing.has_key)
        return FAIL(err, ERROR_FORBIDDEN,
                    "Someone with the teacher key cannot be muted, demoted or removed.");
    if (demotes && person == sender->person)
        return FAIL(err, ERROR_FORBIDDEN, "You cannot mute, demote or remove yourself.");

    MemberRow *standing = &person->standing;
    take_switch(&standing->removed, removes ? 1 : command->removed);
    take_switch(&standing->muted, removes ? ABSENT : command->muted);
    if (demotes) {
        standing->promoted = false;
    } else if (command->role == ROLE_TEACHER && !standing->has_key) {
        standing->promoted = true;
        standing->muted = false;
    }
    if (command->name[0]) {
        TEXT_COPY(person->name, command->name);
        standing->named = true;
    }
    return decisions_publish(room, person, command->name[0], err) &&
           person_save(person, room->timeline, err);
}

static bool anonymise(Room *room, Error *err) {
    bool sound = decisions_forget_names(room, err) && worksheet_forget_names(room, err) &&
                 rows_wipe_names(timeline_store(room->timeline), err) && naming_forget(room, err);
    for (int i = 0; sound && i < room->people.count; i++) {
        Person *person = room->people.all[i];
        snprintf(person->name, sizeof person->name, "%s %" PRId64,
                 role_info[person_role(person)].label, person->standing.number);
        person->standing.named = true; // Or the next reconnection would bring the nickname back.
        sound = person_save(person, room->timeline, err);
    }
    room->changed = true;
    if (!sound || !storage_commit(room, err))
        return false;
    store_shrink(timeline_store(room->timeline));
    return true;
}

static bool renew_code(Room *room, Error *err) {
    if (!room->host.renew_code(room->host.owner, err))
        return false;
    for (Peer *peer = room->peers; peer; peer = peer->next)
        peer->lapsed = true;
    return true;
}

static bool gather(Room *room, const Peer *sender, const Command *command) {
    json_t *map = json_pack("{ss sI}", "type", "gather", "member", (json_int_t)sender->member);
    json_object_update_new(map, command_to_map(command));
    json_object_del(map, "cmd");
    room_tell(room, NEWS_GATHER, NULL, message_seal(map, NULL));
    return true;
}

static bool carry_out(Room *room, const Peer *sender, const Command *command, Error *err) {
    switch ((ClassKind)command->kind) {
    case CLASS_POLICY:
        return set_policy(room, command, err);
    case CLASS_ANONYMISE:
        return anonymise(room, err);
    case CLASS_LABEL:
        return naming_apply(room, sender, command, err);
    case CLASS_NEW_CODE:
        return renew_code(room, err);
    case CLASS_ANNOUNCE:
        TEXT_COPY(room->config.announcement, command->text);
        room->announcements++;
        return room_config_save(&room->config, room->timeline, err);
    case CLASS_RECALL: // The network sends them, and then tells their room whom to expect.
        return worksheet_end_copies(room, err) &&
               (sender || membership_admit(room, command->member, err));
    case CLASS_GATHER:
        return gather(room, sender, command);
    case CLASS_MEMBER:
    case CLASS_REMOVE:
        return sender ? change_member(room, sender, command, err)
                      : decisions_sync(room, false, err);
    }
    return FAIL(err, ERROR_INVALID, "That command is not about the class.");
}

bool teacher_apply(Room *room, const Peer *sender, const Command *command, Error *err) {
    if (!carry_out(room, sender, command, err))
        return false;
    if (command->kind == CMD_GATHER) // It changes nothing.
        return true;
    room->changed |= !room->broken;
    if (command->kind == CMD_LABEL) // It has told everyone, and is no news of the class.
        return true;
    room->stale = room->players_unchecked = true;
    membership_enforce(room);
    news_send_class(room);
    return true;
}
