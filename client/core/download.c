#include "core/download.h"

#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "common/typed.h"

enum { MAX_SETTINGS_BYTES = 64 << 10 };

// Moves past a word, if that is what comes next.
static bool skip(const char **text, const char *word) {
    bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

// As a shell reads it, but with no variable other than the home.
static void read_value(const char *at, const char *home, char out[PATH_BYTES]) {
    char quote = *at == '"' || *at == '\'' ? *at++ : '\0';
    bool under_home = skip(&at, "$HOME") || skip(&at, "${HOME}") || skip(&at, "~");
    text_copy(out, PATH_BYTES, under_home ? home : "");
    size_t length = strlen(out);
    for (; *at && *at != '\n' && *at != (quote ? quote : ' ') && length < PATH_BYTES - 1; at++) {
        at += at[0] == '\\' && at[1];
        out[length++] = *at;
    }
    out[length] = '\0';
}

// Desktops name the folder, in the user's language, in a line such as
// XDG_DOWNLOAD_DIR="$HOME/Téléchargements". The last such line counts.
static void read_named_folder(const char *home, char out[PATH_BYTES]) {
    const char *config = getenv("XDG_CONFIG_HOME");
    bool elsewhere = config && config[0];
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s%s/user-dirs.dirs", elsewhere ? config : home,
             elsewhere ? "" : "/.config");
    Buffer text = {0};
    Error err;
    const char *at =
        typed_read_file(path, MAX_SETTINGS_BYTES, &text, &err) ? buffer_text(&text) : "";
    for (; *at; at += strcspn(at, "\n")) {
        at += strspn(at, " \t\n");
        if (skip(&at, "XDG_DOWNLOAD_DIR") && strspn(at, " \t=") > 0)
            read_value(at + strspn(at, " \t="), home, out);
    }
    buffer_free(&text);
}

void download_usual_folder(char out[PATH_BYTES]) {
    const char *home = getenv("HOME");
    home = home && home[0] ? home : ".";
    snprintf(out, PATH_BYTES, "%s/Downloads", home);
    read_named_folder(home, out);
    if (!file_exists(out))
        snprintf(out, PATH_BYTES, "%s", home);
}

bool download_begin(Download *download, const char *folder, const char *stem, const char *extension,
                    mode_t mode, Error *err) {
    download_free(download);
    download->too_large = false;
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s.%s", folder, stem, extension);
    if (strlen(path) > PATH_BYTES / 2) // Numbers that were cut off would never give a new name.
        return FAIL(err, ERROR_LIMIT, "That folder's path is too long.");
    for (int number = 2; file_exists(path); number++)
        snprintf(path, sizeof path, "%s/%s-%d.%s", folder, stem, number, extension);
    return draft_begin(&download->draft, path, mode, err);
}

void download_fetch(Download *download, Network *network, const Link *link, const char *route) {
    download->started = false;
    request_start(&download->request, network, link, "GET", route, (Bytes){0});
}

static void *finish(void *context) {
    Download *download = context;
    Error *err = &download->trouble;
    Buffer made = {0};
    if ((!download->make || download->make(download->context, &made, err)) &&
        draft_write(&download->draft, buffer_bytes(&made), err))
        draft_finish(&download->draft, false, err);
    buffer_free(&made);
    atomic_store(&download->finished, true);
    return NULL;
}

void download_make(Download *download, Maker *make, void *context) {
    download->make = make;
    download->context = context;
    download->trouble = (Error){0};
    atomic_store(&download->finished, false);
    if (pthread_create(&download->thread, NULL, finish, download) != 0)
        abort(); // As when memory runs out.
    download->finishing = true;
}

RequestState download_poll(Download *download, Error *err) {
    if (download->finishing) {
        if (!atomic_load(&download->finished))
            return REQUEST_WAITING;
        download_free(download);
        if (!download->trouble.message[0])
            return REQUEST_DONE;
        *err = download->trouble;
        return REQUEST_FAILED;
    }
    Buffer *body = &download->request.body;
    RequestState state = request_poll(&download->request, err);
    if (state == REQUEST_IDLE)
        return state;
    download->too_large = download->request.too_large;
    // No file of a room's is empty, or starts as a page does.
    if (!download->started && (body->size > 0 ? body->data[0] == '<' : state == REQUEST_DONE))
        state = request_fail_as_malformed(err);
    download->started |= body->size > 0;
    if (state == REQUEST_FAILED || !draft_write(&download->draft, buffer_bytes(body), err)) {
        download_free(download);
        return REQUEST_FAILED;
    }
    body->size = 0;
    if (state == REQUEST_DONE)
        download_make(download, NULL, NULL);
    return REQUEST_WAITING;
}

void download_free(Download *download) {
    if (download->finishing)
        pthread_join(download->thread, NULL);
    download->finishing = false;
    request_free(&download->request);
    draft_free(&download->draft);
}
