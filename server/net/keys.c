#include "net/keys.h"

#include <ctype.h>
#include <inttypes.h>
#include <jansson.h>
#include <sodium.h>
#include <string.h>

#include "common/file.h"
#include "common/typed.h"
#include "proto/field.h"
#include "proto/typed_json.h"

enum {
    TEACHER_KEY_LENGTH = 26,
    MIN_TEACHER_KEY_LENGTH = 12,
    TOKEN_MAC_BYTES = 16,
    MAX_KEYS_FILE_BYTES = 64 << 10
};

// Without 0, 1, I, L and O, which are mistaken for each other on a projector.
static const char alphabet[] = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
enum { LETTERS = sizeof alphabet - 1 };

static bool create_keys(Keys *keys, const char *path, Error *err) {
    *keys = (Keys){0};
    for (int i = 0; i < TEACHER_KEY_LENGTH; i++)
        keys->teacher[i] = alphabet[randombytes_uniform(LETTERS)];
    randombytes_buf(keys->secret, sizeof keys->secret);

    char hex[2 * SECRET_BYTES + 1];
    Buffer text = {0};
    buffer_printf(&text, "{\"teacher_key\": \"%s\", \"secret\": \"%s\"}\n", keys->teacher,
                  sodium_bin2hex(hex, sizeof hex, keys->secret, sizeof keys->secret));
    bool written = file_write(path, buffer_bytes(&text), 0600, err);
    buffer_free(&text);
    return written;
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
    json_decref(map);
    return sound;
}

bool keys_load(Keys *keys, const char *folder, Error *err) {
    if (sodium_init() < 0)
        return FAIL(err, ERROR_STORAGE, "This system has no source of random numbers.");
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/keys.json", folder);
    if (!file_exists(path))
        return create_keys(keys, path, err);

    Buffer text = {0};
    bool read = typed_read_file(path, MAX_KEYS_FILE_BYTES, &text, err);
    bool sound = read && read_keys(keys, buffer_bytes(&text), err);
    if (read && !sound)
        error_prefix(err, "%s", path);
    buffer_free(&text);
    return sound;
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

void keys_join_code(const Keys *keys, const char *room, char code[JOIN_CODE_LENGTH + 1]) {
    char claim[128];
    uint8_t mac[crypto_auth_BYTES];
    snprintf(claim, sizeof claim, "join %s", room);
    sign(keys, claim, mac);
    uint64_t number;
    memcpy(&number, mac, sizeof number);
    for (int i = 0; i < JOIN_CODE_LENGTH; i++, number /= LETTERS)
        code[i] = alphabet[number % LETTERS];
    code[JOIN_CODE_LENGTH] = '\0';
}

static bool is_join_code(const Keys *keys, const char *room, const char *key) {
    char code[JOIN_CODE_LENGTH + 1], typed[KEY_BYTES] = "";
    keys_join_code(keys, room, code);
    for (size_t length = 0; *key && length < sizeof typed - 1; key++)
        if (*key != ' ' && *key != '-')
            typed[length++] = (char)toupper((unsigned char)*key);
    return same_secret(typed, code);
}

bool keys_role(const Keys *keys, const char *room, const char *key, Role *role, Error *err) {
    if (!key[0])
        *role = ROLE_OBSERVER;
    else if (same_secret(key, keys->teacher))
        *role = ROLE_TEACHER;
    else if (room && is_join_code(keys, room, key))
        *role = ROLE_STUDENT;
    else
        return FAIL(
            err, ERROR_FORBIDDEN, "%s",
            room ? "That is not this room's join code, or the teacher key. Check it, and try again."
                 : "That is not the teacher key.");
    return true;
}

int64_t keys_new_member(void) {
    uint64_t number;
    randombytes_buf(&number, sizeof number);
    return (int64_t)(number >> 12) + 1;
}

void keys_token(const Keys *keys, const char *room, int64_t member, Role role,
                char token[KEY_BYTES]) {
    // A teacher's token dies with the key that it was given for.
    char claim[KEY_BYTES + 128], hex[2 * TOKEN_MAC_BYTES + 1];
    uint8_t mac[crypto_auth_BYTES];
    snprintf(claim, sizeof claim, "token %s %" PRId64 " %d %s", room, member, role,
             role == ROLE_TEACHER ? keys->teacher : "");
    sign(keys, claim, mac);
    snprintf(token, KEY_BYTES, "%" PRId64 ".%s", member,
             sodium_bin2hex(hex, sizeof hex, mac, TOKEN_MAC_BYTES));
}

bool keys_read_token(const Keys *keys, const char *room, const char *token, int64_t *member,
                     Role *role) {
    *member = strtoll(token, NULL, 10);
    for (*role = 0; *role < ROLE_COUNT; ++*role) {
        char expected[KEY_BYTES];
        keys_token(keys, room, *member, *role, expected);
        if (same_secret(token, expected))
            return true;
    }
    return false;
}
