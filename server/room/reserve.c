#include "room/reserve.h"

#include <fcntl.h>
#include <unistd.h>

#include "common/file.h"
#include "common/maths.h"

// A trim writes a checkpoint and a part of what it drops to the log, which must then fit the file.
enum { LEAST_BYTES = 8 << 20, MOST_BYTES = 64 << 20, SHARE_OF_QUOTA = 16 };

// What it had, and half of anything more.
static void refill(Reserve *reserve) {
    int64_t spare = file_free_bytes(reserve->file), had = MIN(reserve->held, spare);
    reserve->held = MIN(had + (spare - had) / 2, reserve->wanted);
    // If this fails, whatever it did get is still of use.
    (void)!fallocate(reserve->file, FALLOC_FL_KEEP_SIZE, 0, reserve->held);
}

void reserve_open(Reserve *reserve, const char *path, int64_t quota_bytes) {
    *reserve = (Reserve){PTHREAD_MUTEX_INITIALIZER,
                         open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
                         CLAMP(quota_bytes / SHARE_OF_QUOTA, LEAST_BYTES, MOST_BYTES)};
    unlink(path);
    refill(reserve);
}

void reserve_close(Reserve *reserve) {
    if (reserve->file >= 0)
        close(reserve->file);
}

void reserve_borrow(Reserve *reserve) {
    pthread_mutex_lock(&reserve->lock);
    if (reserve->borrowers++ == 0)
        (void)!ftruncate(reserve->file, 0);
    pthread_mutex_unlock(&reserve->lock);
}

void reserve_give_back(Reserve *reserve) {
    pthread_mutex_lock(&reserve->lock);
    if (--reserve->borrowers == 0)
        refill(reserve);
    pthread_mutex_unlock(&reserve->lock);
}
