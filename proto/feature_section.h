// The sections that change a frame's fences, zones, sites and glow: see docs/frames.md.
#pragma once

#include "common/features.h"

// Appends the body that leads from one list to another.
void feature_section_write(FeatureList list, const Blob *old, const Blob *now, Buffer *out);

// Makes in a list the changes that a body holds. Safe on any bytes.
bool feature_section_read(FeatureList list, Reader *body, int world_size, Blob **records);

// Appends a whole section for each list that differs.
void feature_sections_write(const Features *old, const Features *now, Buffer *out);

// Likewise, but of about `allowance` bytes at most, and updates what the client `has`. `turn`
// should differ from call to call, so that of records which keep changing, none waits for ever.
void feature_sections_approach(Features *has, const Features *goal, size_t allowance, size_t turn,
                               Buffer *out);
