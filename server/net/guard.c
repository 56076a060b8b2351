#include "net/guard.h"

#include <arpa/inet.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/maths.h"
#include "common/memory.h"
#include "common/text.h"

static const Rate miss_rate = {.burst = 150, .per_second = 1}; // Five typos each for a class.

#define LEAST_DELAY 1.0
#define MOST_DELAY 8.0 // Within the time that clients wait for a welcome.
#define TURN 0.05      // Between tries that have waited.

void guard_count_miss(Guesses *guesses, double now) {
    bucket_spend(&guesses->misses, miss_rate, 1, now);
    guesses->misses.level = fmin(guesses->misses.level, miss_rate.burst + 30); // It soon lifts.
}

double guard_delay(Guesses *guesses, double now) {
    if (!bucket_is_full(&guesses->misses, miss_rate, now))
        return 0;
    guesses->last_turn = fmin(fmax(guesses->last_turn + TURN, now + LEAST_DELAY), now + MOST_DELAY);
    return guesses->last_turn - now;
}

typedef struct {
    char name[HOST_BYTES];
    const char *port; // With its colon, or "".
} Site;

static Site split_site(const char *text) {
    Site site;
    bool bracketed = text[0] == '[';
    size_t length = strcspn(text + bracketed, bracketed ? "]" : ":/");
    site.port = text + bracketed + length;
    site.port += *site.port == ']';
    length -= length > 0 && text[bracketed + length - 1] == '.';
    text_copy(site.name, length < sizeof site.name ? length + 1 : 1, text + bracketed);
    return site;
}

void guard_name_of(const char *site, char name[HOST_BYTES]) {
    const char *scheme_end = strstr(site, "://");
    Site split = split_site(scheme_end ? scheme_end + 3 : site);
    text_copy(name, HOST_BYTES, split.name);
}

bool guard_next_name(const char **names, char name[HOST_BYTES]) {
    *names += strspn(*names, ", ");
    size_t length = strcspn(*names, ", ");
    text_copy(name, length < HOST_BYTES ? length + 1 : HOST_BYTES, *names);
    *names += length;
    return length > 0;
}

static bool is_listed(const char *name, const char *names) {
    for (char listed[HOST_BYTES]; guard_next_name(&names, listed);)
        if (strcasecmp(listed, name) == 0)
            return true;
    return false;
}

// Whether no stranger can have made it lead here: an address, or a name that public DNS cannot
// hold.
static bool is_local(const char *name) {
    static const char *const endings[] = {".local",    ".localhost", ".localdomain", ".lan",
                                          ".internal", ".home.arpa", ".test"};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (length > strlen(endings[i]) &&
            strcasecmp(name + length - strlen(endings[i]), endings[i]) == 0)
            return true;
    char own[256] = "";
    gethostname(own, sizeof own - 1);
    return (length > 0 && !strchr(name, '.')) || strcasecmp(name, own) == 0 ||
           inet_pton(AF_INET, name, &(struct in_addr){0}) == 1 ||
           inet_pton(AF_INET6, name, &(struct in6_addr){0}) == 1;
}

bool guard_may_pin(const char *host, const char *names) {
    Site asked = split_site(host);
    return (!asked.port[0] || strcmp(asked.port, ":443") == 0) && !is_local(asked.name) &&
           is_listed(asked.name, names);
}

bool guard_check_site(const char *host, const char *origin, const char *names, Error *err) {
    Site asked = split_site(host);
    if (host[0] && !is_local(asked.name) && !is_listed(asked.name, names))
        return FAIL(err, ERROR_FORBIDDEN,
                    "This server does not know itself as \"%.100s\". Its administrator can add "
                    "that to --hosts.",
                    asked.name);
    if (!origin[0])
        return true;

    // A proxy may have left the port out of Host.
    const char *scheme_end = strstr(origin, "://");
    Site page = split_site(scheme_end ? scheme_end + 3 : "");
    const char *usual_port = strncasecmp(origin, "https:", strlen("https:")) == 0 ? ":443" : ":80";
    bool same = page.name[0] && strcasecmp(page.name, asked.name) == 0 &&
                (!asked.port[0] || strcmp(page.port[0] ? page.port : usual_port, asked.port) == 0);
    return same || is_listed(page.name, names) ||
           FAIL(err, ERROR_FORBIDDEN,
                "A page from %.100s may not use this server. Its administrator can add that name "
                "to --hosts.",
                origin);
}

bool path_match(const char *pattern, const char *path, PathNames *names) {
    *names = (PathNames){0};
    for (char *name = names->name; *pattern; pattern++) {
        if (*pattern != '*' && *pattern != *path++)
            return false;
        if (*pattern != '*')
            continue;
        size_t length = strcspn(path, "/");
        if (length == 0 && name == names->name)
            return false;
        text_copy(name, MIN(length, MAX_SLUG_LENGTH + 1) + 1, path);
        name = names->leaf;
        path += length;
    }
    return !*path;
}
