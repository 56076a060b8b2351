#include "data/keys.h"

#include <ctype.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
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

static bool write_keys(const Keys *keys, json_t *records, Error *err) {
    char hex[2 * SECRET_BYTES + 1];
    sodium_bin2hex(hex, sizeof hex, keys->secret, sizeof keys->secret);
    json_t *map = json_pack("{ss ss}", "teacher_key", keys->teacher, "secret", hex);
    json_object_update(map, records);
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
    static const char *const kinds[] = {"rooms",      "groups", "rulings",
                                        "colleagues", "owners", "authors"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (json_is_object(json_object_get(map, kinds[i])))
            json_object_set(keys->records, kinds[i], json_object_get(map, kinds[i]));
    json_decref(map);
    return sound;
}

bool keys_load(Keys *keys, const char *folder, Error *err) {
    *keys = (Keys){.records = json_pack("{s{} s{} s{} s{} s{}}", "rooms", "rulings", "colleagues",
                                        "owners", "authors"),
                   .reading = PTHREAD_MUTEX_INITIALIZER,
                   .writing = PTHREAD_MUTEX_INITIALIZER};
    if (sodium_init() < 0)
        return FAIL(err, ERROR_STORAGE, "This system has no source of random numbers.");
    snprintf(keys->path, sizeof keys->path, "%s/keys.json", folder);
    if (!file_exists(keys->path)) {
        random_text(keys->teacher);
        randombytes_buf(keys->secret, sizeof keys->secret);
        return write_keys(keys, keys->records, err);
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
    json_decref(keys->records);
}

const json_t *keys_lock(Keys *keys) {
    pthread_mutex_lock(&keys->reading);
    return keys->records;
}

void keys_unlock(Keys *keys) {
    pthread_mutex_unlock(&keys->reading);
}

json_t *keys_begin_change(Keys *keys) {
    pthread_mutex_lock(&keys->writing);
    json_t *copy = json_deep_copy(keys_lock(keys));
    keys_unlock(keys);
    return copy;
}

bool keys_end_change(Keys *keys, json_t *records, Error *err) {
    bool same = json_equal(records, keys_lock(keys));
    keys_unlock(keys);
    bool written = same || write_keys(keys, records, err);
    keys_lock(keys);
    if (written)
        SWAP(keys->records, records);
    json_decref(records);
    keys_unlock(keys);
    pthread_mutex_unlock(&keys->writing);
    return written;
}

static json_t *entry_of(const json_t *records, const char *room) {
    return json_object_get(json_object_get(records, "rooms"), room);
}

// At first, it is the room's name.
const char *keys_room_id(const json_t *records, const char *room) {
    const char *id = json_string_value(json_object_get(entry_of(records, room), "id"));
    return id ? id : room;
}

const char *keys_class_id(const json_t *records, const char *room) {
    const char *id = keys_room_id(records, room);
    const json_t *link = json_object_get(json_object_get(records, "groups"), id);
    const char *parent = json_string_value(json_object_get(link, "of"));
    return parent ? parent : id;
}

typedef struct {
    char id[MAX_SLUG_LENGTH + 2], class_id[MAX_SLUG_LENGTH + 2];
    long long generation;       // Of its join code.
    char owners_key[KEY_BYTES]; // Empty unless it is a colleague's.
} RoomKeys;

static RoomKeys keys_in(const json_t *records, const char *room) {
    RoomKeys found;
    TEXT_COPY(found.id, keys_room_id(records, room));
    TEXT_COPY(found.class_id, keys_class_id(records, room));
    found.generation = json_integer_value(json_object_get(entry_of(records, room), "edition"));
    const char *owner =
        json_string_value(json_object_get(json_object_get(records, "owners"), found.class_id));
    const char *key =
        json_string_value(json_object_get(json_object_get(records, "colleagues"), owner));
    TEXT_COPY(found.owners_key, key ? key : "");
    return found;
}

static RoomKeys room_keys(Keys *keys, const char *room) {
    RoomKeys found = keys_in(keys_lock(keys), room);
    keys_unlock(keys);
    return found;
}

static void set_entry(json_t *records, const char *room, RoomKeys own, bool moving) {
    json_object_set_new(json_object_get(records, "rooms"), room,
                        json_pack("{ss sI so*}", "id", own.id, "edition",
                                  (json_int_t)own.generation, "moving",
                                  moving ? json_true() : NULL));
}

bool keys_renew_code(Keys *keys, const char *room, Error *err) {
    json_t *records = keys_begin_change(keys);
    RoomKeys own = keys_in(records, room);
    own.generation++;
    set_entry(records, room, own, false);
    return keys_end_change(keys, records, err);
}

bool keys_begin_move(Keys *keys, const char *room, const char *new_name, Error *err) {
    json_t *records = keys_begin_change(keys);
    RoomKeys own = keys_in(records, room);
    set_entry(records, room, own, true);
    if (new_name)
        set_entry(records, new_name, own, true);
    return keys_end_change(keys, records, err);
}

static void settle_name(json_t *records, const char *room, bool keeps) {
    RoomKeys fresh = {0};
    random_text(fresh.id);
    set_entry(records, room, keeps ? keys_in(records, room) : fresh, false);
}

bool keys_end_move(Keys *keys, const char *room, const char *new_name, const char *keeper,
                   Error *err) {
    json_t *records = keys_begin_change(keys);
    settle_name(records, room, keeper == room);
    if (new_name)
        settle_name(records, new_name, keeper == new_name);
    return keys_end_change(keys, records, err);
}

// Before there are other threads.
bool keys_settle(Keys *keys, const Folder *folder, Error *err) {
    json_t *records = keys_begin_change(keys), *entry;
    const char *room;
    char path[PATH_BYTES];
    json_object_foreach (json_object_get(keys->records, "rooms"), room, entry)
        if (json_is_true(json_object_get(entry, "moving")))
            settle_name(records, room, folder_find_anywhere(folder, room, path, err));
    return keys_end_change(keys, records, err);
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
    snprintf(claim, sizeof claim, "join %s %lld", own.id, own.generation);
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

bool keys_find_colleague(Keys *keys, const char *key, char name[MAX_SLUG_LENGTH + 1]) {
    const char *each;
    json_t *theirs;
    name[0] = '\0';
    json_t *all = json_object_get(keys_lock(keys), "colleagues");
    json_object_foreach (all, each, theirs)
        if (json_string_length(theirs) >= MIN_TEACHER_KEY_LENGTH &&
            same_secret(key, json_string_value(theirs)))
            text_copy(name, MAX_SLUG_LENGTH + 1, each);
    keys_unlock(keys);
    return name[0];
}

bool keys_is_teachers(Keys *keys, const char *key) {
    return same_secret(key, keys->teacher) ||
           keys_find_colleague(keys, key, (char[MAX_SLUG_LENGTH + 1]){0});
}

bool keys_opens(Keys *keys, const char *key, const char *room) {
    RoomKeys own = room_keys(keys, room);
    return same_secret(key, keys->teacher) ||
           (own.owners_key[0] && same_secret(key, own.owners_key));
}

void keys_new_colleagues(char key[KEY_BYTES]) {
    snprintf(key, KEY_BYTES, COLLEAGUE_KEY_PREFIX "%s", random_text((char[RANDOM_LETTERS + 1]){0}));
}

bool keys_role(Keys *keys, const char *room, const char *key, Role *role, Error *err) {
    if (!key[0])
        *role = ROLE_OBSERVER;
    else if (keys_is_teachers(keys, key) && (!room || keys_opens(keys, key, room)))
        *role = ROLE_TEACHER;
    else if (keys_is_teachers(keys, key))
        return FAIL(err, ERROR_FORBIDDEN, NOT_YOUR_ROOM);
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

static void make_token(const Keys *keys, const RoomKeys *own, const char *id, int64_t member,
                       Role role, char token[KEY_BYTES]) {
    // A teacher's token dies with either key that it could have been given for.
    char claim[2 * KEY_BYTES + 128], hex[2 * TOKEN_MAC_BYTES + 1];
    uint8_t mac[crypto_auth_BYTES];
    snprintf(claim, sizeof claim, "token %s %" PRId64 " %d %s%s", id, member, role,
             role == ROLE_TEACHER ? keys->teacher : "",
             role == ROLE_TEACHER ? own->owners_key : "");
    sign(keys, claim, mac);
    snprintf(token, KEY_BYTES, "%" PRId64 ".%s", member,
             sodium_bin2hex(hex, sizeof hex, mac, TOKEN_MAC_BYTES));
}

void keys_token(Keys *keys, const char *room, int64_t member, Role role, char token[KEY_BYTES]) {
    RoomKeys own = room_keys(keys, room);
    make_token(keys, &own, own.class_id, member, role, token);
}

static bool is_token_of(const Keys *keys, const RoomKeys *own, const char *id, const char *token,
                        int64_t member, Role *role) {
    for (*role = 0; *role < ROLE_COUNT; ++*role) {
        char expected[KEY_BYTES];
        make_token(keys, own, id, member, *role, expected);
        if (same_secret(token, expected))
            return true;
    }
    return false;
}

// A group that release 1 made gave out tokens of its own.
bool keys_read_token(Keys *keys, const char *room, const char *token, int64_t *member, Role *role) {
    RoomKeys own = room_keys(keys, room);
    *member = strtoll(token, NULL, 10);
    return is_token_of(keys, &own, own.class_id, token, *member, role) ||
           is_token_of(keys, &own, own.id, token, *member, role);
}
