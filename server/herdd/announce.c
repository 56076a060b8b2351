#include "herdd/announce.h"

#include <qrencode.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "common/text.h"
#include "herdd/addresses.h"
#include "herdd/service.h"
#include "proto/tables.h"
#include "proto/typed_json.h"

enum { LINK_BYTES = URL_BYTES + KEY_BYTES + 32, QUIET_SQUARES = 4 };

// The server's top level, as people should type it.
typedef struct {
    char own[URL_BYTES];                   // From this machine.
    char shared[MAX_ADDRESSES][URL_BYTES]; // From others, the likeliest first.
    int count;
} Urls;

static void format_url(const Server *server, const char *host, char url[URL_BYTES]) {
    bool secure = server->tls.certificate;
    int length = snprintf(url, URL_BYTES, strchr(host, ':') ? "%s://[%s]" : "%s://%s",
                          secure ? "https" : "http", host);
    if (server->port != (secure ? 443 : 80))
        snprintf(url + length, URL_BYTES - (size_t)length, ":%d", server->port);
}

// The first of the server's public names that its certificate is good for.
static bool find_certified_name(const Server *server, char name[HOST_BYTES]) {
    for (const char *names = server->names; guard_next_name(&names, name);)
        if (tls_covers(&server->tls, name))
            return true;
    return false;
}

static bool is_loopback(const char *address) {
    return strncmp(address, "127.", strlen("127.")) == 0 || strcmp(address, "::1") == 0;
}

// An address that the certificate is good for comes first, as the others bring a warning.
static void add_reachable(const Server *server, Urls *urls) {
    Addresses addresses = addresses_find(strchr(server->address, ':'));
    for (int certified = 1; certified >= 0; certified--)
        for (int i = 0; i < addresses.count; i++)
            if (tls_covers(&server->tls, addresses.hosts[i]) == certified)
                format_url(server, addresses.hosts[i], urls->shared[urls->count++]);
    if (urls->count > 0 && server->tls.certificate && !tls_covers(&server->tls, "127.0.0.1"))
        TEXT_COPY(urls->own, urls->shared[0]);
}

static Urls find_urls(const Server *server) {
    Urls urls = {0};
    char name[HOST_BYTES];
    bool named = find_certified_name(server, name), everywhere = server_is_everywhere(server);
    format_url(server, named ? name : everywhere ? "127.0.0.1" : server->address, urls.own);
    if (server->options.public_url[0]) {
        text_copy(urls.shared[urls.count++], URL_BYTES, server->options.public_url);
    } else if (everywhere && !named) {
        add_reachable(server, &urls);
    } else if (!is_loopback(server->address)) {
        text_copy(urls.shared[urls.count++], URL_BYTES, urls.own);
    }
    return urls;
}

static bool is_dark(const QRcode *code, int x, int y) {
    return x >= 0 && x < code->width && y >= 0 && y < code->width &&
           code->data[y * code->width + x] & 1;
}

// Two rows of squares to a line, in black on white whatever the terminal's own colours are.
static void print_qr_code(const char *text) {
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code)
        return;
    puts("\nThe students' link:\n");
    for (int y = -QUIET_SQUARES; y < code->width + QUIET_SQUARES; y += 2) {
        fputs("  \033[30;107m", stdout);
        for (int x = -QUIET_SQUARES; x < code->width + QUIET_SQUARES; x++)
            fputs(blocks[is_dark(code, x, y) + 2 * is_dark(code, x, y + 1)], stdout);
        puts("\033[0m");
    }
    QRcode_free(code);
}

static void info_path(const Server *server, char path[PATH_BYTES]) {
    snprintf(path, PATH_BYTES, "%s/server.json", server->folder.root);
}

static void print_addresses(const Server *server, const Urls *urls) {
    for (int i = 1; i < urls->count; i++)
        printf("From this computer's other networks, it is at %s/\n", urls->shared[i]);
    if (urls->count == 0)
        puts(server_is_everywhere(server)
                 ? "This computer is on no network yet, so only it can connect."
                 : "Only this computer can connect. For a class, set --listen 0.0.0.0.");
}

bool announce(Server *server, Error *err) {
    Urls urls = find_urls(server);
    const char *url = urls.count > 0 ? urls.shared[0] : urls.own;
    char code[JOIN_CODE_BYTES], teacher[LINK_BYTES], students[LINK_BYTES], path[PATH_BYTES];
    keys_join_code(&server->keys, MAIN_ROOM, code);
    snprintf(teacher, sizeof teacher, "%s/r/" MAIN_ROOM "/#key=%s", url, server->keys.teacher);
    snprintf(students, sizeof students, "%s/r/" MAIN_ROOM "/#key=%s", url, code);
    info_path(server, path);
    if (!typed_json_write(path,
                          json_pack("{ss ss ss ss ss}", "url", urls.own, "teacher_key",
                                    server->keys.teacher, "join_code", code, "teacher_link",
                                    teacher, "student_link", students),
                          err))
        return false;

    // A log is kept for long, and read by people who are not teachers.
    bool with_keys = server->options.show_keys && !log_is_journal(STDOUT_FILENO);
    if (with_keys)
        printf("HerdSim is running. Open these in a browser:\n\n"
               "  Teacher    %s\n"
               "  Students   %s\n"
               "  Observers  %s/\n\n"
               "The join code is %s. Ctrl+C stops the server, and the world is kept.\n",
               teacher, students, url, code);
    else
        printf("HerdSim " HERD_VERSION " is running at %s/ and its links are in %s\n", url, path);
    print_addresses(server, &urls);
    if (with_keys && urls.count > 0 && isatty(STDOUT_FILENO))
        print_qr_code(students);
    fflush(stdout);
    service_notify("READY=1");
    return true;
}

void announce_retract(const Server *server) {
    char path[PATH_BYTES];
    info_path(server, path);
    unlink(path);
}
