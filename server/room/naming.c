// The labels of a room's species, and which of them are hidden: see proto/labels.h.
#include "proto/command_table.h"
#include "proto/labels.h"
#include "room/room_internal.h"
#include "store/class_rows.h"

void naming_send(Room *room, Peer *only) {
    Blob *versions[2];
    for (int to_teacher = 0; to_teacher < 2; to_teacher++)
        versions[to_teacher] = message_seal(json_pack("{ss so}", "type", "labels", "labels",
                                                      labels_show(room->config.labels, to_teacher)),
                                            NULL);
    for (Peer *peer = only ? only : room->peers; peer; peer = only ? NULL : peer->next)
        room_tell(room, NEWS_LABELS, peer,
                  blob_retain(versions[membership_role(peer) == ROLE_TEACHER]));
    blob_release(versions[0]);
    blob_release(versions[1]);
}

static bool is_in_world(const Room *room, const char *species) {
    return settings_find_species(&timeline_world(room->timeline)->settings, species) >= 0 ||
           builtin_named(species);
}

static bool refuse_unknown(const char *species, Error *err) {
    return FAIL(err, ERROR_NOT_FOUND, "This room has no species \"%s\".", species);
}

bool naming_allows(const Room *room, const Peer *student, const Command *command, Error *err) {
    const json_t *labels = room->config.labels;
    if (labels_hide(labels, command->species) ||
        (command_invents(command) && labels_hide(labels, command->other)))
        return FAIL(err, ERROR_FORBIDDEN, "The teacher has hidden that species.");
    if (command->label[0] && labels_are_fixed(labels, command->species))
        return FAIL(err, ERROR_FORBIDDEN, "The teacher has named that species.");
    if (command->kind == CMD_LABEL && command->hidden != ABSENT)
        return FAIL(err, ERROR_FORBIDDEN, "Only a teacher can use \"hidden\".");
    const char *old = labels_text(labels, command->species);
    if (command_invents(command)) // A label holds for its name on every branch.
        return !old || strcmp(old, command->label) == 0 ||
               FAIL(err, ERROR_CONFLICT,
                    "This room has already had a species named \"%s\". Choose another \"name\".",
                    command->species);
    if (command->kind != CMD_LABEL && !command->label[0])
        return true;
    if (!is_in_world(room, command->species))
        return refuse_unknown(command->species, err);
    const Settings *settings = &timeline_world(room->timeline)->settings;
    Species species = settings_find_species(settings, command->species);
    return (species >= 0 && settings->species[species].owner == student->member) ||
           FAIL(err, ERROR_FORBIDDEN, "You can rename only a species of your own.");
}

// The oldest goes, of those whose species the world no longer has.
static bool make_room(Room *room, Error *err) {
    json_t *labels = room->config.labels, *entry;
    const char *species;
    json_object_foreach (labels, species, entry) {
        if (json_object_size(labels) < MAX_LABELS)
            break;
        if (is_in_world(room, species))
            continue;
        bool deleted = rows_delete_label(timeline_store(room->timeline), species, err);
        json_object_del(labels, species);
        return deleted;
    }
    return true;
}

bool naming_apply(Room *room, const Peer *sender, const Command *command, Error *err) {
    json_t *labels = room->config.labels;
    const char *species = command->species;
    bool is_known = json_object_get(labels, species), renames = command->label[0];
    bool hides = command->kind == CMD_LABEL && command->hidden != ABSENT;
    if (command->kind == CMD_LABEL) {
        if (!renames && !hides)
            return FAIL(err, ERROR_INVALID, "The command label needs \"label\" or \"hidden\".");
        if (sender && !is_known && !is_in_world(room, species))
            return refuse_unknown(species, err);
    } else if (is_known && !renames) {
        return true;
    }
    if (!is_known && !make_room(room, err))
        return false;
    bool by_teacher = !sender || membership_role(sender) == ROLE_TEACHER;
    labels_set(labels, species, renames ? command->label : labels_text(labels, species),
               hides ? command->hidden : labels_hide(labels, species),
               renames ? by_teacher : labels_are_fixed(labels, species));
    naming_send(room, NULL);
    return room_config_save_labels(&room->config, species, room->timeline, err);
}

bool naming_forget(Room *room, Error *err) {
    json_t *entry;
    const char *species;
    json_object_foreach (room->config.labels, species, entry)
        json_object_del(entry, "label");
    return room_config_save_labels(&room->config, NULL, room->timeline, err);
}
