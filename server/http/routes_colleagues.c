// Routes with which the administrator gives out colleagues' keys, and revokes them.
#include <string.h>

#include "data/colleagues.h"
#include "http/routes.h"
#include "net/member.h"
#include "proto/field.h"
#include "room/message.h"

bool routes_list_colleagues(Exchange *exchange, Error *err) {
    (void)err;
    exchange_give_json(exchange, 200,
                       json_pack("{so}", "colleagues", colleagues_list(&exchange->server->keys)));
    return true;
}

bool routes_add_colleague(Exchange *exchange, Error *err) {
    char name[MAX_SLUG_LENGTH + 1], key[KEY_BYTES];
    if (!routes_read_body(exchange, err) ||
        !field_name(field_find(exchange->notes, "name"), "name", name, sizeof name, err) ||
        !colleagues_add(&exchange->server->keys, name, key, err))
        return false;
    exchange_give_json(exchange, 201, json_pack("{ss ss}", "name", name, "key", key));
    return true;
}

bool routes_revoke_colleague(Exchange *exchange, Error *err) {
    if (!colleagues_revoke(&exchange->server->keys, exchange->name, err))
        return false;
    exchange_give_json(exchange, 200, json_object());
    return true;
}

// A token does not say which key it was given for, so every teacher in their rooms must come in
// again.
void routes_dismiss_colleague(Exchange *exchange) {
    Blob *bye = message_bye("revoked", "The key of this room's teacher has been revoked.", NULL);
    for (RoomHandle *handle = exchange->server->handles; handle; handle = handle->next) {
        char owner[MAX_SLUG_LENGTH + 1];
        colleagues_find_owner(&exchange->server->keys, handle->name, owner);
        for (Member *member = handle->members, *next; member; member = next) {
            next = member->next;
            if (member->peer->key == ROLE_TEACHER && strcmp(owner, exchange->name) == 0)
                member_dismiss(member, bye);
        }
    }
    blob_release(bye);
}
