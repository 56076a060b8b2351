// Disk space that the server holds back, because trimming a room has to write before it frees
// anything. It is a file with no name, so it is given up when the server ends. The functions are
// safe on any thread.
#pragma once

#include <pthread.h>
#include <stdint.h>

typedef struct {
    pthread_mutex_t lock;
    int file; // Or -1, if it could not be made.
    int64_t wanted, held;
    int borrowers;
} Reserve;

// `path` is one that nothing else uses. It takes at most half of what is free.
void reserve_open(Reserve *reserve, const char *path, int64_t quota_bytes);
void reserve_close(Reserve *reserve);

// The space is free for as long as anyone has borrowed it.
void reserve_borrow(Reserve *reserve);
void reserve_give_back(Reserve *reserve);
