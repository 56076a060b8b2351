#include "desktop/sound.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>

#include "common/memory.h"

enum { RATE = 44100, CHUNK_FRAMES = 4096 };

static void forget_tunes(Sound *sound) {
    for (int i = 0; i < sound->tune_count; i++)
        free(sound->tunes[i]);
    free(sound->tunes);
    sound->tunes = NULL;
    sound->tune_count = sound->next_tune = 0;
}

void sound_free(Sound *sound) {
    sound_stop(sound);
    forget_tunes(sound);
}

static int is_music(const struct dirent *entry) {
    static const char *const endings[] = {".flac", ".mp3", ".oga", ".ogg", ".opus", ".wav"};
    const char *ending = strrchr(entry->d_name, '.');
    for (size_t i = 0; ending && entry->d_name[0] != '.' && i < COUNT_OF(endings); i++)
        if (strcasecmp(ending, endings[i]) == 0)
            return true;
    return false;
}

bool sound_use_folder(Sound *sound, const char *folder, Error *err) {
    struct dirent **entries = NULL;
    int count = folder[0] ? scandir(folder, &entries, is_music, alphasort) : 0;
    if (count < 0)
        return FAIL(err, ERROR_NOT_FOUND, "Cannot read the folder %s: %s.", folder,
                    strerror(errno));
    if (count == 0 && folder[0]) {
        free(entries);
        return FAIL(err, ERROR_NOT_FOUND, "%s has no FLAC, MP3, Ogg, Opus or WAV files.", folder);
    }
    sound_free(sound);
    sound->tunes = NEW(char *, MIN(count, MAX_TUNES));
    for (int i = 0; i < count; i++) {
        char path[PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        if (i < MAX_TUNES)
            sound->tunes[sound->tune_count++] = memory_copy_text(path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

static void fill(void *context, uint8_t *stream, int bytes) {
    Sound *sound = context;
    soundtrack_play(&sound->track, (int16_t *)stream,
                    (size_t)bytes / sizeof(int16_t) / (size_t)sound->channels, sound->channels);
}

bool sound_start(Sound *sound, Error *err) {
    sound_stop(sound);
    if (Mix_OpenAudio(RATE, AUDIO_S16SYS, 2, CHUNK_FRAMES) != 0)
        return FAIL(err, ERROR_NOT_FOUND, "There is no sound on this computer: %s.",
                    Mix_GetError());
    int rate;
    Mix_QuerySpec(&rate, NULL, &sound->channels);
    sound->playing = true;
    sound->track = soundtrack_new(rate, SDL_GetPerformanceCounter());
    if (sound->tune_count == 0)
        Mix_HookMusic(fill, sound);
    return sound_poll(sound, err);
}

void sound_stop(Sound *sound) {
    if (!sound->playing)
        return;
    Mix_HookMusic(NULL, NULL);
    Mix_FreeMusic(sound->tune);
    Mix_CloseAudio();
    Mix_Quit();
    sound->tune = NULL;
    sound->playing = false;
}

bool sound_poll(Sound *sound, Error *err) {
    if (!sound->playing || sound->tune_count == 0 || Mix_PlayingMusic())
        return true;
    for (int tried = 0; tried < sound->tune_count; tried++) {
        Mix_FreeMusic(sound->tune);
        sound->tune = Mix_LoadMUS(sound->tunes[sound->next_tune]);
        sound->next_tune = (sound->next_tune + 1) % sound->tune_count;
        if (sound->tune && Mix_PlayMusic(sound->tune, 0) == 0)
            return true;
    }
    error_set(err, ERROR_DAMAGED, "None of that music can be played: %s.", Mix_GetError());
    sound_stop(sound);
    return false;
}
