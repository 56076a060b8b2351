// Saves a file without keeping its caller waiting, and never in place of another.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "common/file.h"
#include "core/http.h"

// Makes a file's contents, on another thread. It must free its context.
typedef bool Maker(void *context, Buffer *out, Error *err);

// Owns everything in it, and must stay where it is while it is busy. Starts as {0}.
typedef struct {
    Draft draft; // Its `path` is where the file will be, or is.
    Request request;
    bool started;   // Whether any of the response has come.
    bool too_large; // As the request's, and kept until the next file is begun.

    // The last step, which waits for the disk.
    bool finishing;
    pthread_t thread;
    atomic_bool finished;
    Maker *make;
    void *context;
    Error trouble;
} Download;

// The user's folder for downloads, or else their home.
void download_usual_folder(char out[PATH_BYTES]);

// Begins a file called, say, "main.herd" in the folder, or else "main-2.herd" and so on.
bool download_begin(Download *download, const char *folder, const char *stem, const char *extension,
                    mode_t mode, Error *err);

// After that, one of these fills it.
void download_fetch(Download *download, Network *network, const Link *link, const char *route);
void download_make(Download *download, Maker *make, void *context);

static inline bool download_is_busy(const Download *download) {
    return download->finishing || request_is_waiting(&download->request);
}

// As request_poll(). Call it a few times a second while it is busy. A failure leaves no file.
RequestState download_poll(Download *download, Error *err);

// Cancels it, unless it is at its last step.
void download_free(Download *download);
