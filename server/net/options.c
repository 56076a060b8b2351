#include "net/options.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/flags.h"
#include "common/log.h"
#include "common/memory.h"
#include "common/pool.h"
#include "common/text.h"
#include "common/typed.h"

enum {
    LISTEN,
    PORT,
    HOSTS,
    PUBLIC_URL,
    TLS_CERT,
    TLS_KEY,
    SHOW_KEYS,
    DATA,
    SCENARIO,
    TERRAIN,
    QUOTA,
    IDLE,
    THREADS,
    CONNECTIONS,
    EMBED,
    EXPERIMENTS,
    SETTING_COUNT
};
enum { MAX_CONFIG_BYTES = 64 << 10 };

// A number has a range, and text does not.
static const struct Setting {
    const char *name, *value, *initial, *help;
    double min, max;
    bool whole;
} settings[SETTING_COUNT] = {
    [LISTEN] = {"listen", "ADDRESS", "127.0.0.1",
                "Where to listen: 127.0.0.1, or 0.0.0.0 for a class."},
    [PORT] = {"port", "N", "8080", "8080 by default; 0 picks a free one.", 0, 65535, true},
    [HOSTS] = {"hosts", "NAME,...", "", "Public DNS names that it is reached by."},
    [PUBLIC_URL] = {"public-url", "URL", "", "Where people find it, if that is behind a proxy."},
    [TLS_CERT] = {"tls-cert", "FILE", "", "Serve HTTPS, with this PEM certificate and its chain."},
    [TLS_KEY] = {"tls-key", "FILE", "", "The certificate's private key."},
    [SHOW_KEYS] = {"show-keys", "yes|no", "yes", "With no, the links that it prints have no keys."},
    [DATA] = {"data", "DIR", "herd-data", "Where rooms and keys are kept: herd-data by default."},
    [SCENARIO] = {"scenario", "FILE", "", "What the room \"main\" starts from, when it is made."},
    [TERRAIN] = {"terrain", "NAME|IMAGE", "", "Its terrain, likewise: a landscape or a heightmap."},
    [QUOTA] = {"quota-mb", "N", "4096", "Disk space for each room: 4096 by default.", 0.1, 1e7},
    [IDLE] = {"idle-minutes", "N", "30", "How long a room plays for observers alone: 30.", 0, 1e6},
    [THREADS] = {"threads", "N", "0", "For a room's step. 0, the default, suits the machine.", 0,
                 MAX_THREADS, true},
    [CONNECTIONS] = {"max-connections", "N", "2000", "Members at once: 2000 by default.", 1, 100000,
                     true},
    [EMBED] = {"embed-sites", "URL,...", "",
               "Sites that may show a room in a frame: none by default."},
    [EXPERIMENTS] = {"experiment-processes", "N", "-1",
                     "For experiments. -1, the default, is one for each core.", -1, MAX_THREADS,
                     true},
};

static bool set_text(char *to, size_t capacity, const char *name, const char *text, Error *err) {
    text_copy(to, capacity, text);
    return strlen(text) < capacity || FAIL(err, ERROR_INVALID, "%s is too long.", name);
}

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._"

static bool set_hosts(Options *options, const char *text, Error *err) {
    char *hosts = options->hosts;
    if (!set_text(hosts, sizeof options->hosts, "hosts", text, err))
        return false;
    for (char *space; (space = strstr(hosts, "\u00a0"));) // As pasted from a page.
        space[0] = space[1] = ' ';
    return !hosts[strspn(hosts, NAME_LETTERS ", ")] ||
           FAIL(err, ERROR_INVALID,
                "hosts must be bare names, such as herd.school.example, not \"%s\".", text);
}

static bool set_public_url(Options *options, const char *text, Error *err) {
    char *url = options->public_url;
    if (!set_text(url, sizeof options->public_url, "public-url", text, err))
        return false;
    for (size_t end = strlen(url); end > 0 && url[end - 1] == '/'; end--)
        url[end - 1] = '\0';
    bool has_scheme = strcasestr(url, "http://") == url || strcasestr(url, "https://") == url;
    return !text[0] || (has_scheme && !url[strspn(url, NAME_LETTERS ":/[]~%")]) ||
           FAIL(err, ERROR_INVALID,
                "public-url must be like https://herd.school.example, not \"%s\".", text);
}

// They go into a header, with a space before each.
static bool set_embed_sites(Options *options, const char *text, Error *err) {
    char list[HOSTS_BYTES / 2], *sites = options->embed_sites;
    if (!set_text(list, sizeof list, "embed-sites", text, err))
        return false;
    *sites = '\0';
    for (char *rest = list, *site; (site = strtok_r(rest, ", ", &rest));) {
        int scheme = strncasecmp(site, "https://", 8) == 0  ? 8
                     : strncasecmp(site, "http://", 7) == 0 ? 7
                                                            : 0;
        const char *host = site + scheme + (strncmp(site + scheme, "*.", 2) == 0 ? 2 : 0);
        const char *end = host + strspn(host, NAME_LETTERS ":");
        if (!scheme || end == host || (*end && strcmp(end, "/") != 0))
            return FAIL(
                err, ERROR_INVALID,
                "embed-sites must be like https://moodle.school.example, with no path, not \"%s\".",
                site);
        sites += sprintf(sites, " %.*s", (int)(end - site), site);
    }
    return true;
}

static bool set_switch(bool *to, const char *name, const char *text, Error *err) {
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(text, words[i]) == 0) {
            *to = i % 2;
            return true;
        }
    return FAIL(err, ERROR_INVALID, "%s must be yes or no, not \"%s\".", name, text);
}

static bool set(Options *options, int which, const char *text, Error *err) {
    const struct Setting *it = &settings[which];
    double number = 0;
    if (it->max > 0 && (!text_to_number(text, it->min, it->max, &number) ||
                        (it->whole && number != floor(number))))
        return FAIL(err, ERROR_INVALID, "%s must be a %snumber from %.10g to %.10g, not \"%s\".",
                    it->name, it->whole ? "whole " : "", it->min, it->max, text);
    if (!text[0] && it->initial[0])
        return FAIL(err, ERROR_INVALID, "%s needs a value.", it->name);
    switch (which) {
    case LISTEN:
        return set_text(options->listen, sizeof options->listen, it->name, text, err);
    case HOSTS:
        return set_hosts(options, text, err);
    case PUBLIC_URL:
        return set_public_url(options, text, err);
    case EMBED:
        return set_embed_sites(options, text, err);
    case TLS_CERT:
        return set_text(options->tls_cert, sizeof options->tls_cert, it->name, text, err);
    case TLS_KEY:
        return set_text(options->tls_key, sizeof options->tls_key, it->name, text, err);
    case SHOW_KEYS:
        return set_switch(&options->show_keys, it->name, text, err);
    case DATA:
        return set_text(options->data, sizeof options->data, it->name, text, err);
    case SCENARIO:
        return set_text(options->scenario, sizeof options->scenario, it->name, text, err);
    case TERRAIN:
        return set_text(options->terrain, sizeof options->terrain / 4, it->name, text, err);
    case PORT:
        options->port = (int)number;
        break;
    case QUOTA:
        options->room.quota_bytes = (int64_t)(number * (1 << 20));
        break;
    case IDLE:
        options->room.idle_seconds = number * 60;
        break;
    case THREADS: // Rooms share the machine, so none takes it all.
        options->room.threads = number > 0 ? (int)number : MIN(pool_processors(), 4);
        break;
    case EXPERIMENTS:
        options->experiment_processes = number < 0 ? pool_processors() : (int)number;
        break;
    default:
        options->max_connections = (int)number;
    }
    return true;
}

typedef struct {
    Options *options;
    const char *left;
    int line;
    bool seen[SETTING_COUNT];
    Error err; // The first mistake.
} Config;

// inih would take an indented line to go on from the one before, and would split a long one.
static char *next_line(char *line, int capacity, void *stream) {
    Config *config = stream;
    if (!*config->left || config->err.message[0])
        return NULL;
    const char *start = config->left + strspn(config->left, " \t");
    size_t length = strcspn(start, "\n");
    config->left = start + length + (start[length] == '\n');
    config->line++;
    if (*start == '#' || *start == ';')
        length = 0;
    if (length >= (size_t)capacity) {
        error_set(&config->err, ERROR_INVALID, "A line may have %d characters.", capacity - 1);
        return NULL;
    }
    text_copy(line, length + 1, start);
    return line;
}

// Drops a comment after the value, and quotes round it.
static void tidy_value(char *value) {
    for (char *hash = value; (hash = strchr(hash, '#')); hash++)
        if (hash > value && isblank((unsigned char)hash[-1]))
            *hash = '\0', hash--;
    size_t length = strlen(value);
    while (length > 0 && isblank((unsigned char)value[length - 1]))
        value[--length] = '\0';
    if (length >= 2 && strchr("\"'", value[0]) && value[length - 1] == value[0])
        text_copy(value, length - 1, value + 1);
}

static int take_line(void *user, const char *section, const char *name, const char *value) {
    (void)section;
    Config *config = user;
    char key[64], text[PATH_BYTES];
    TEXT_COPY(key, name);
    TEXT_COPY(text, value);
    tidy_value(text);
    for (char *bar = key; (bar = strchr(bar, '_'));)
        *bar = '-';
    for (int which = 0; which < SETTING_COUNT; which++) {
        if (strcasecmp(key, settings[which].name) != 0)
            continue;
        if (config->seen[which])
            return FAIL(&config->err, ERROR_INVALID, "%s is set twice.", name);
        config->seen[which] = true;
        return set(config->options, which, text, &config->err);
    }
    return FAIL(&config->err, ERROR_INVALID, "There is no setting \"%s\".", name);
}

static bool read_config(Options *options, const char *path, Error *err) {
    Buffer text = {0};
    bool sound = typed_read_file(path, MAX_CONFIG_BYTES, &text, err);
    Config config = {options, buffer_text(&text)};
    int bad_line = sound ? ini_parse_stream(next_line, &config, take_line, &config) : 0;
    buffer_free(&text);
    if (bad_line > 0 && (!config.err.message[0] || bad_line < config.line))
        return FAIL(err, ERROR_INVALID, "%s: line %d: write a setting as name = value.", path,
                    bad_line);
    if (config.err.message[0])
        return FAIL(err, ERROR_INVALID, "%s: line %d: %s", path, config.line, config.err.message);
    return sound;
}

bool options_read(Options *options, int argc, char **argv, int *status) {
    const char *given[SETTING_COUNT] = {0}, *config = NULL;
    Usage usage = {
        "herdd", "[flags]",
        "The HerdSim server. It prints the links to open, and runs until it is stopped."};
    for (int which = 0; which < SETTING_COUNT; which++)
        usage.flags[which] = (Flag){settings[which].name, settings[which].value,
                                    settings[which].help, &given[which]};
    usage.flags[SETTING_COUNT] =
        (Flag){"config", "FILE", "Reads any of the above, as lines of name = value.", &config};
    if (!flags_read(&usage, argc, argv, status))
        return false;

    Error err;
    for (int which = 0; which < SETTING_COUNT; which++)
        set(options, which, settings[which].initial, &err);
    if (config && !read_config(options, config, &err)) {
        log_at(LOG_FAILURE, "herdd: %s", err.message);
        *status = EXIT_FAILURE;
        return false;
    }
    for (int which = 0; which < SETTING_COUNT; which++)
        if (given[which] && !set(options, which, given[which], &err)) {
            *status = flags_mistake(&usage, "--%s", err.message);
            return false;
        }
    if (!options->tls_cert[0] == !options->tls_key[0])
        return true;
    *status = flags_mistake(&usage, "TLS needs both tls-cert and tls-key");
    return false;
}
