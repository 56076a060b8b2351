// A limit on a rate that allows bursts: spending fills the bucket, and it drains as time passes.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double burst, per_second;
} Rate;

// Starts as {0}. Times are in seconds.
typedef struct {
    double level, at;
} Bucket;

static inline void bucket_spend(Bucket *bucket, Rate rate, double amount, double now) {
    bucket->level = fmax(bucket->level - (now - bucket->at) * rate.per_second, 0) + amount;
    bucket->at = now;
}

static inline bool bucket_is_full(Bucket *bucket, Rate rate, double now) {
    bucket_spend(bucket, rate, 0, now);
    return bucket->level >= rate.burst;
}
