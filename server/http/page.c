#include "http/page.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "common/embedded.h"
#include "common/memory.h"
#include "net/room_handles.h"
#include "proto/catalogue.h"

#define HTML "text/html; charset=utf-8"
#define PLAIN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

extern const Embedded page_files[];

static const char *type_of(const char *file) {
    static const struct {
        const char *extension, *type;
    } types[] = {
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(strrchr(file, '.'), types[i].extension) == 0)
            return types[i].type;
    return HTML;
}

bool page_give_file(Exchange *exchange, Error *err) {
    const char *last = strrchr(exchange->route->pattern, '/') + 1,
               *name = last[0] ? last : "index.html";
    char file[32];
    snprintf(file, sizeof file, "%s%s", name, exchange->takes_gzip ? ".gz" : "");
    Response *response = &exchange->response;
    *response = (Response){200, type_of(name), .body = embedded_find(page_files, file),
                           .encoding = exchange->takes_gzip ? "gzip" : NULL};
    snprintf(response->tag, sizeof response->tag, "\"%016" PRIx64 "\"",
             XXH3_64bits(response->body.data, response->body.size));

    // The page itself says that there is no such room, in a way that people can act on.
    if (exchange->name[0] && !room_handle_find(exchange->server, exchange->name, err) && !last[0]) {
        response->status = 404;
    } else if (strstr(exchange->known_tags, response->tag)) {
        response->status = 304;
        response->body = (Bytes){0};
    }
    return true;
}

static void redirect(Exchange *exchange) {
    exchange->response = (Response){302, "text/plain", "location:", exchange->scratch};
}

// The page's links are relative, so its path must end in a slash.
bool page_add_slash(Exchange *exchange, Error *err) {
    if (!room_handle_find(exchange->server, exchange->name, err))
        return false;
    const char *given = json_string_value(json_object_get(exchange->query, "lang"));
    char language[LANGUAGE_BYTES];
    bool has_language = given && catalogue_tidy_tag(bytes_of_text(given), language);
    snprintf(exchange->scratch, sizeof exchange->scratch, "%s/%s%s", exchange->name,
             has_language ? "?lang=" : "", has_language ? language : "");
    redirect(exchange);
    return true;
}

// The path has been unescaped, so only plain letters of it go into the header.
bool page_mend_link(Exchange *exchange, const char *path) {
    const char *slash = strrchr(path, '/'), *room = slash ? slash + 1 : path;
    const char *mark = room + strspn(room, PLAIN_LETTERS);
    size_t length = strlen("#key=");
    if (strncmp(mark, "#key=", length) != 0 || mark[length + strspn(mark + length, PLAIN_LETTERS)])
        return false;
    snprintf(exchange->scratch, sizeof exchange->scratch, "./%.*s%s%s", (int)(mark - room), room,
             mark > room ? "/" : "", mark);
    redirect(exchange);
    return true;
}

void page_say_missing(Exchange *exchange, const Error *err) {
    Buffer *text = &exchange->response.text;
    exchange->response.type = HTML;
    text->size = 0;
    buffer_put_text(
        text, "<!doctype html>\n<html lang=\"en\"><title>Not found - HerdSim</title>\n"
              "<meta name=\"viewport\" content=\"width=device-width\">\n<h1>Not found</h1>\n<p>");
    for (const char *letter = err->message; *letter; letter++)
        buffer_printf(text, strchr("<>&", *letter) ? "&#%d;" : "%c", *letter);
    buffer_put_text(text, "\n<p>Check the link, or <a href=\"/\">go to the first room</a> and type "
                          "your join code.\n");
}
