#include "net/announce.h"

#include <string.h>
#include <unistd.h>

#include "proto/tables.h"
#include "proto/typed_json.h"

enum { URL_BYTES = 300 };

static void format_url(const char *host, int port, char url[URL_BYTES]) {
    snprintf(url, URL_BYTES, strchr(host, ':') ? "http://[%s]:%d" : "http://%s:%d", host, port);
}

// Leaves the URL alone if the machine is on no network.
static void find_outer_url(int port, char url[URL_BYTES]) {
    uv_interface_address_t *addresses;
    int count;
    if (uv_interface_addresses(&addresses, &count) != 0)
        return;
    char host[INET_ADDRSTRLEN];
    for (int i = count - 1; i >= 0; i--)
        if (!addresses[i].is_internal && addresses[i].address.address4.sin_family == AF_INET &&
            uv_ip4_name(&addresses[i].address.address4, host, sizeof host) == 0)
            format_url(host, port, url);
    uv_free_interface_addresses(addresses, count);
}

static void info_path(const Server *server, char path[PATH_BYTES]) {
    snprintf(path, PATH_BYTES, "%s/server.json", server->folder.root);
}

bool announce(Server *server, Error *err) {
    const char *listen = server->options.listen;
    bool everywhere = strcmp(listen, "0.0.0.0") == 0 || strcmp(listen, "::") == 0;
    char url[URL_BYTES], code[JOIN_CODE_BYTES], path[PATH_BYTES];
    format_url(everywhere ? "127.0.0.1" : listen, server->port, url);
    keys_join_code(&server->keys, MAIN_ROOM, code);
    info_path(server, path);
    if (!typed_json_write(path,
                          json_pack("{ss ss ss}", "url", url, "teacher_key", server->keys.teacher,
                                    "join_code", code),
                          err))
        return false;

    if (everywhere)
        find_outer_url(server->port, url);
    printf("HerdSim is running. Open these in a browser:\n\n"
           "  Teacher    %s/r/" MAIN_ROOM "/#key=%s\n"
           "  Students   %s/r/" MAIN_ROOM "/#key=%s\n"
           "  Observers  %s/\n\n"
           "The join code is %s. Ctrl+C stops the server, and the world is kept.\n",
           url, server->keys.teacher, url, code, url, code);
    if (strcmp(listen, "127.0.0.1") == 0)
        puts("Only this computer can connect. For a class, add --listen 0.0.0.0.");
    fflush(stdout);
    return true;
}

void announce_retract(const Server *server) {
    char path[PATH_BYTES];
    info_path(server, path);
    unlink(path);
}
