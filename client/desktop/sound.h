// The generated soundtrack, or else a folder of the user's own music. Off until it is asked for.
#pragma once

#include <SDL_mixer.h>

#include "common/file.h"
#include "core/soundtrack.h"

enum { MAX_TUNES = 2000 };

// Owns its tunes. Starts as {0}, and must stay where it is while it plays.
typedef struct {
    bool playing;
    Soundtrack track; // The audio thread's, while it plays.
    int channels;
    char **tunes; // Paths, in order of name.
    int tune_count, next_tune;
    Mix_Music *tune;
} Sound;

void sound_free(Sound *sound);

// Plays this folder's files from now on, in place of the soundtrack. With "", goes back to that.
bool sound_use_folder(Sound *sound, const char *folder, Error *err);

bool sound_start(Sound *sound, Error *err);
void sound_stop(Sound *sound);

// Starts the next tune when one has ended. Fails, and stops, if none can be played.
bool sound_poll(Sound *sound, Error *err);
