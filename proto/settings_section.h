// A world's settings and its species, as sections of a frame: see docs/frames.md.
#pragma once

#include "common/bytes.h"
#include "common/settings.h"

// Appends the settings section, and then the species section if there is need.
void settings_section_write(const Settings *settings, Buffer *out);

// Each reads one section's body, and is safe on any bytes. The first replaces all the settings,
// with the usual species.
bool settings_section_read(Reader *body, int world_size, Settings *out);
bool species_section_read(Reader *body, int world_size, Settings *settings);

// Reads all that settings_section_write() wrote.
bool settings_sections_read(Bytes sections, int world_size, Settings *out);
