#include "net/keys.h"

#include <ctype.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "common/typed.h"
#include "proto/field.h"
#include "proto/typed_json.h"

enum {
    RANDOM_LETTERS = 26,
    MIN_TEACHER_KEY_LENGTH = 12,
    TOKEN_MAC_BYTES = 16,
    MAX_KEYS_FILE_BYTES = 16 << 20
};

// Without 0, 1, I, L and O, which are mistaken for each other on a projector.
static const char alphabet[] = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
enum { LETTERS = sizeof alphabet - 1 };

// With 128 bits of chance in it.
static const char *random_text(char text[RANDOM_LETTERS + 1]) {
    for (int i = 0; i < RANDOM_LETTERS; i++)
        text[i] = alphabet[randombytes_uniform(LETTERS)];
    text[RANDOM_LETTERS] = '\0';
    return text;
}

static bool write_keys(const Keys *keys, json_t *rooms, Error *err) {
    char hex[2 * SECRET_BYTES + 1];
    sodium_bin2hex(hex, sizeof hex, keys->secret, sizeof keys->secret);
    json_t *map =
        json_pack("{ss ss sO}", "teacher_key", keys->teacher, "secret", hex, "rooms", rooms);
    return typed_json_write(keys->path, map, err);
}

static bool read_keys(Keys *keys, Bytes text, Error *err) {
    json_t *map = typed_json_parse(text, &(Error){0}); // Its message could quote a secret.
    const char *hex = json_string_value(json_object_get(map, "secret"));
    size_t size = 0;
    bool sound =
        hex &&
        sodium_hex2bin(keys->secret, SECRET_BYTES, hex, strlen(hex), NULL, &size, NULL) == 0 &&
        size == SECRET_BYTES;
    if (!sound)
        error_set(err, ERROR_DAMAGED, "It is damaged; delete it to get new keys and join codes.");
    sound = sound && field_text(json_object_get(map, "teacher_key"), "teacher_key",
                                MIN_TEACHER_KEY_LENGTH, MAX_KEY_LENGTH, keys->teacher, err);
    json_object_update(keys->rooms, json_object_get(map, "rooms"));
    json_decref(map);
    return sound;
}

bool keys_load(Keys *keys, const char *folder, Error *err) {
    *keys = (Keys){.rooms = json_object(),
                   .reading = PTHREAD_MUTEX_INITIALIZER,
                   .writing = PTHREAD_MUTEX_INITIALIZER};
    if (sodium_init() < 0)
        return FAIL(err, ERROR_STORAGE, "This system has no source of random numbers.");
    snprintf(keys->path, sizeof keys->path, "%s/keys.json", folder);
    if (!file_exists(keys->path)) {
        random_text(keys->teacher);
        randombytes_buf(keys->secret, sizeof keys->secret);
        return write_keys(keys, keys->rooms, err);
    }
    Buffer text = {0};
    bool read = typed_read_file(keys->path, MAX_KEYS_FILE_BYTES, &text, err);
    bool sound = read && read_keys(keys, buffer_bytes(&text), err);
    if (read && !sound)
        error_prefix(err, "%s", keys->path);
    buffer_free(&text);
    return sound;
}

void keys_free(Keys *keys) {
    json_decref(keys->rooms);
}

typedef struct {
    char id[MAX_SLUG_LENGTH + 2]; // What the room's keys are derived from: at first, its name.
    long long edition;            // Of its join code.
} RoomKeys;

static RoomKeys room_keys(Keys *keys, const char *room) {
    RoomKeys found;
    pthread_mutex_lock(&keys->reading);
    const json_t *entry = json_object_get(keys->rooms, room);
    const char *id = json_string_value(json_object_get(entry, "id"));
    snprintf(found.id, sizeof found.id, "%s", id ? id : room);
    found.edition = json_integer_value(json_object_get(entry, "edition"));
    pthread_mutex_unlock(&keys->reading);
    return found;
}

// Takes over the changes, a map like `rooms`. The caller holds `writing`.
static bool change_rooms(Keys *keys, json_t *changes, Error *err) {
    json_t *rooms = json_deep_copy(keys->rooms);
    json_object_update_new(rooms, changes);
    bool written = write_keys(keys, rooms, err);
    if (written) {
        pthread_mutex_lock(&keys->reading);
        json_t *old = keys->rooms;
        keys->rooms = rooms;
        rooms = old;
        pthread_mutex_unlock(&keys->reading);
    }
    json_decref(rooms);
    return written;
}

static json_t *describe(const char *id, long long edition) {
    return json_pack("{ss sI}", "id", id, "edition", (json_int_t)edition);
}

bool keys_renew_code(Keys *keys, const char *room, Error *err) {
    pthread_mutex_lock(&keys->writing);
    RoomKeys now = room_keys(keys, room);
    bool written =
        change_rooms(keys, json_pack("{so}", room, describe(now.id, now.edition + 1)), err);
    pthread_mutex_unlock(&keys->writing);
    return written;
}

bool keys_begin_move(Keys *keys, const char *room, const char *new_name, Error *err) {
    pthread_mutex_lock(&keys->writing);
    RoomKeys now = room_keys(keys, room);
    json_t *entry = describe(now.id, now.edition), *changes = json_pack("{so}", room, entry);
    json_object_set_new(entry, "moving", json_true());
    if (new_name)
        json_object_set(changes, new_name, entry);
    bool written = change_rooms(keys, changes, err);
    pthread_mutex_unlock(&keys->writing);
    return written;
}

static void settle_name(Keys *keys, const char *room, bool keeps, json_t *changes) {
    RoomKeys now = room_keys(keys, room);
    char fresh[RANDOM_LETTERS + 1];
    json_object_set_new(changes, room,
                        keeps ? describe(now.id, now.edition) : describe(random_text(fresh), 0));
}

bool keys_end_move(Keys *keys, const char *room, const char *new_name, const char *keeper,
                   Error *err) {
    pthread_mutex_lock(&keys->writing);
    json_t *changes = json_object();
    settle_name(keys, room, keeper == room, changes);
    if (new_name)
        settle_name(keys, new_name, keeper == new_name, changes);
    bool written = change_rooms(keys, changes, err);
    pthread_mutex_unlock(&keys->writing);
    return written;
}

// Before there are other threads.
bool keys_settle(Keys *keys, const Folder *folder, Error *err) {
    json_t *changes = json_object(), *entry;
    const char *room;
    char path[PATH_BYTES];
    json_object_foreach (keys->rooms, room, entry)
        if (json_is_true(json_object_get(entry, "moving")))
            settle_name(keys, room, folder_find_anywhere(folder, room, path, err), changes);
    if (json_object_size(changes) > 0)
        return change_rooms(keys, changes, err);
    json_decref(changes);
    return true;
}

static void sign(const Keys *keys, const char *claim, uint8_t mac[crypto_auth_BYTES]) {
    crypto_auth(mac, (const uint8_t *)claim, strlen(claim), keys->secret);
}

// In a time that does not tell how much of a guess was right.
static bool same_secret(const char *one, const char *other) {
    char padded[2][KEY_BYTES] = {0};
    memcpy(padded[0], one, strnlen(one, KEY_BYTES));
    memcpy(padded[1], other, strnlen(other, KEY_BYTES));
    return sodium_memcmp(padded[0], padded[1], KEY_BYTES) == 0;
}

void keys_join_code(Keys *keys, const char *room, char code[JOIN_CODE_BYTES]) {
    RoomKeys own = room_keys(keys, room);
    char claim[128];
    uint8_t mac[crypto_auth_BYTES];
    snprintf(claim, sizeof claim, "join %s %lld", own.id, own.edition);
    sign(keys, claim, mac);
    uint64_t number;
    memcpy(&number, mac, sizeof number);
    for (int i = 0; i < JOIN_CODE_BYTES - 1; i++, number /= LETTERS)
        code[i] = alphabet[number % LETTERS];
    code[JOIN_CODE_BYTES - 1] = '\0';
}

static bool is_join_code(Keys *keys, const char *room, const char *key) {
    char code[JOIN_CODE_BYTES], typed[KEY_BYTES] = "";
    keys_join_code(keys, room, code);
    for (size_t length = 0; *key && length < sizeof typed - 1; key++)
        if (*key != ' ' && *key != '-')
            typed[length++] = (char)toupper((unsigned char)*key);
    return same_secret(typed, code);
}

bool keys_is_teachers(const Keys *keys, const char *key) {
    return same_secret(key, keys->teacher);
}

bool keys_role(Keys *keys, const char *room, const char *key, Role *role, Error *err) {
    if (!key[0])
        *role = ROLE_OBSERVER;
    else if (keys_is_teachers(keys, key))
        *role = ROLE_TEACHER;
    else if (!room)
        return FAIL(err, ERROR_FORBIDDEN, "That is not the teacher key.");
    else if (is_join_code(keys, room, key))
        *role = ROLE_STUDENT;
    else
        return FAIL(
            err, ERROR_FORBIDDEN,
            "That is not this room's join code, or the teacher key. Check it, and try again.");
    return true;
}

int64_t keys_new_member(void) {
    uint64_t number;
    randombytes_buf(&number, sizeof number);
    return (int64_t)(number >> 12) + 1;
}

void keys_token(Keys *keys, const char *room, int64_t member, Role role, char token[KEY_BYTES]) {
    // A teacher's token dies with the key that it was given for.
    RoomKeys own = room_keys(keys, room);
    char claim[KEY_BYTES + 128], hex[2 * TOKEN_MAC_BYTES + 1];
    uint8_t mac[crypto_auth_BYTES];
    snprintf(claim, sizeof claim, "token %s %" PRId64 " %d %s", own.id, member, role,
             role == ROLE_TEACHER ? keys->teacher : "");
    sign(keys, claim, mac);
    snprintf(token, KEY_BYTES, "%" PRId64 ".%s", member,
             sodium_bin2hex(hex, sizeof hex, mac, TOKEN_MAC_BYTES));
}

bool keys_read_token(Keys *keys, const char *room, const char *token, int64_t *member, Role *role) {
    *member = strtoll(token, NULL, 10);
    for (*role = 0; *role < ROLE_COUNT; ++*role) {
        char expected[KEY_BYTES];
        keys_token(keys, room, *member, *role, expected);
        if (same_secret(token, expected))
            return true;
    }
    return false;
}
