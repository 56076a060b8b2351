#include "core/link.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/text.h"
#include "proto/tables.h"

#define EXAMPLE "Try one like http://192.168.1.20:8080"
#define WRAPPING " \t\r\n\"'<>" // What a link picks up when it is copied out of a message.

static char *trim(char *text, const char *unwanted) {
    text += strspn(text, unwanted);
    for (size_t end = strlen(text); end > 0 && strchr(unwanted, text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

// Ends the text at the first `mark`, and returns what followed it.
static char *split_at(char *text, char mark) {
    char *found = strchr(text, mark);
    if (!found)
        return text + strlen(text);
    *found = '\0';
    return found + 1;
}

static bool made_of(const char *text, const char *punctuation) {
    for (; *text; text++)
        if (!isalnum((unsigned char)*text) && !strchr(punctuation, *text))
            return false;
    return true;
}

static void unescape(char *text) {
    char *out = text;
    for (; *text; text++) {
        bool escaped =
            *text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        *out++ = (char)(escaped ? strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : *text);
        text += escaped ? 2 : 0;
    }
    *out = '\0';
}

static bool read_scheme(char **text, Link *link, Error *err) {
    char *scheme = *text, *end = strstr(scheme, "://");
    if (!end)
        return true;
    *end = '\0';
    *text = end + strlen("://");
    link->secure = strcasecmp(scheme, "https") == 0 || strcasecmp(scheme, "wss") == 0;
    if (link->secure || strcasecmp(scheme, "http") == 0 || strcasecmp(scheme, "ws") == 0)
        return true;
    return FAIL(err, ERROR_INVALID, "An address starts with http, https, ws or wss, not \"%.20s\".",
                scheme);
}

static bool read_authority(char *text, Link *link, Error *err) {
    if (strchr(text, '@'))
        return FAIL(err, ERROR_INVALID, "An address cannot have a user's name in it. " EXAMPLE);
    bool bracketed = *text == '[' && strchr(text, ']');
    char *host = text + bracketed, *port = split_at(host, bracketed ? ']' : ':');
    port += bracketed && *port == ':';
    if (!*host)
        return FAIL(err, ERROR_INVALID, "The address names no server. " EXAMPLE);
    if (strlen(host) >= sizeof link->host || !made_of(host, bracketed ? ":." : "-._"))
        return FAIL(err, ERROR_INVALID, "\"%.60s\" is not a server's name. " EXAMPLE, host);
    long long number = link->secure ? 443 : 80;
    if (*port && !text_to_integer(port, 1, UINT16_MAX, &number))
        return FAIL(err, ERROR_INVALID, "The port must be from 1 to 65535, not \"%.20s\".", port);
    text_make_small(host);
    TEXT_COPY(link->host, host);
    link->port = (int)number;
    return true;
}

// Where "/r/" starts, if the path ends with that and a name. `length` may cut the path short.
static char *find_room(char *path, size_t length) {
    char *slash = memrchr(path, '/', length);
    return slash && slash - path >= 2 && strncmp(slash - 2, "/r/", 3) == 0 ? slash - 2 : NULL;
}

static bool read_path(const char *text, Link *link, Error *err) {
    char path[LINK_BYTES + 1];
    snprintf(path, sizeof path, "/%s", text);
    char *last = strrchr(path, '/');
    bool is_route = strcmp(last, "/ws") == 0 || strcmp(last, "/state") == 0;
    if (strcmp(last, "/index.html") == 0 || (is_route && find_room(path, (size_t)(last - path))))
        *last = '\0';
    for (size_t end = strlen(path); end > 0 && path[end - 1] == '/'; end--)
        path[end - 1] = '\0';

    char *room = find_room(path, strlen(path));
    if (room) {
        *room = '\0';
        if (!link_set_room(link, room + strlen("/r/"), err))
            return false;
    }
    if (strlen(path) >= sizeof link->prefix || !made_of(path, "/-._~%!$&'()*+,;=:@"))
        return FAIL(err, ERROR_INVALID, "\"%.60s\" cannot be part of an address.", path);
    TEXT_COPY(link->prefix, path);
    return true;
}

// In a query or a fragment, which it cuts up. `name` ends in "=". NULL if it is not there.
static const char *find_value(char *text, const char *name) {
    while (*text) {
        char *pair = text;
        text = split_at(pair, '&');
        if (strncasecmp(pair, name, strlen(name)) == 0) {
            unescape(pair);
            return pair + strlen(name);
        }
    }
    return NULL;
}

bool link_parse(const char *text, Link *out, Error *err) {
    char copy[LINK_BYTES];
    if (strlen(text) >= sizeof copy)
        return FAIL(err, ERROR_LIMIT, "An address has at most %d characters.", LINK_BYTES - 1);
    TEXT_COPY(copy, text);
    char *rest = trim(copy, WRAPPING), *fragment = split_at(rest, '#');
    const char *language = find_value(split_at(rest, '?'), "lang="),
               *key = find_value(fragment, "key=");

    Link link = {.room = MAIN_ROOM};
    if (language && !catalogue_tidy_tag(bytes_of_text(language), link.language))
        link.language[0] = '\0';
    if (!read_scheme(&rest, &link, err))
        return false;
    char *path = split_at(rest, '/');
    if (!read_authority(rest, &link, err) || !read_path(path, &link, err) ||
        (key && !link_set_key(&link, key, err)))
        return false;
    *out = link;
    return true;
}

bool link_set_room(Link *link, const char *room, Error *err) {
    char name[MAX_SLUG_LENGTH + 2];
    TEXT_COPY(name, room);
    text_make_small(name);
    if (!text_is_slug(name))
        return FAIL(err, ERROR_INVALID,
                    "A room's name is 1 to %d letters, digits, - and _, starting with a letter or "
                    "a digit, and not \"%.60s\".",
                    MAX_SLUG_LENGTH, room);
    TEXT_COPY(link->room, name);
    return true;
}

bool link_set_key(Link *link, const char *key, Error *err) {
    char copy[LINK_BYTES];
    TEXT_COPY(copy, key);
    const char *bare = trim(copy, WRAPPING);
    int length = text_printable_length(bare);
    if (length < 0 || length > MAX_KEY_LENGTH)
        return FAIL(err, ERROR_INVALID, "A key is one line of at most %d characters.",
                    MAX_KEY_LENGTH);
    TEXT_COPY(link->key, bare);
    return true;
}

const char *link_authority(const Link *link, char out[LINK_BYTES]) {
    int length = snprintf(out, LINK_BYTES, strchr(link->host, ':') ? "[%s]" : "%s", link->host);
    if (link->port != (link->secure ? 443 : 80))
        snprintf(out + length, LINK_BYTES - (size_t)length, ":%d", link->port);
    return out;
}

const char *link_root(const Link *link, char out[LINK_BYTES]) {
    char authority[LINK_BYTES];
    snprintf(out, LINK_BYTES, "%s://%s%s", link->secure ? "https" : "http",
             link_authority(link, authority), link->prefix);
    return out;
}

const char *link_text(const Link *link, char out[LINK_BYTES]) {
    char root[LINK_BYTES], key[LINK_BYTES];
    snprintf(out, LINK_BYTES, "%s/r/%s/%s%s", link_root(link, root), link->room,
             link->key[0] ? "#key=" : "", link_escape(link->key, key, sizeof key));
    return out;
}

const char *link_escape(const char *text, char *out, size_t capacity) {
    size_t length = 0;
    out[0] = '\0';
    for (; *text && length + sizeof "%FF" <= capacity; text++) {
        bool plain = made_of((char[]){*text, '\0'}, "-._~");
        length += (size_t)sprintf(out + length, plain ? "%c" : "%%%02X", (unsigned char)*text);
    }
    return out;
}

bool link_is_local(const Link *link) {
    return strcmp(link->host, "localhost") == 0 || strcmp(link->host, "::1") == 0 ||
           strncmp(link->host, "127.", strlen("127.")) == 0;
}
