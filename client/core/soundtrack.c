#include "core/soundtrack.h"

#include "common/memory.h"
#include "core/geometry.h"

#define VOLUME 0.22F
#define KEYNOTE_HZ 146.83F
#define SILENT 1e-4F

enum { BAR_SECONDS = 8 };

// In semitones above the keynote. Every note of this scale suits every chord.
static const int scale[] = {0, 2, 4, 7, 9};
static const int chords[][3] = {{0, 7, 16}, {-3, 4, 12}, {-7, 0, 9}, {-5, 2, 14}};

// `swell` and `fade` are in seconds.
static void strike(Soundtrack *track, int semitones, float peak, float swell, float fade) {
    float rate = (float)track->rate;
    Tone *quietest = track->tones;
    for (Tone *tone = track->tones; tone < track->tones + MAX_TONES; tone++)
        if (tone->level + tone->peak < quietest->level + quietest->peak)
            quietest = tone;
    *quietest = (Tone){.step = KEYNOTE_HZ * exp2f((float)semitones / 12) / rate,
                       .peak = peak,
                       .swell = peak / (swell * rate),
                       .decay = powf(SILENT / peak, 1 / (fade * rate))};
}

static void start_second(Soundtrack *track, int64_t second) {
    const int *chord = chords[second / BAR_SECONDS % COUNT_OF(chords)];
    if (second % BAR_SECONDS == 0)
        for (size_t i = 0; i < COUNT_OF(*chords); i++)
            strike(track, chord[i], 0.12F, 3, 2 * BAR_SECONDS);
    else if (random_unit(&track->random) < 0.35F)
        strike(track, 24 + scale[random_below(&track->random, COUNT_OF(scale))], 0.07F, 0.02F, 4);
}

static float sound_tone(Tone *tone) {
    if (tone->peak == 0 && tone->level < SILENT)
        return 0;
    tone->level = tone->peak > 0 ? tone->level + tone->swell : tone->level * tone->decay;
    if (tone->level >= tone->peak)
        tone->peak = 0;
    tone->phase = wrap(tone->phase + tone->step, 1);
    return tone->level * sinf(TURN * tone->phase);
}

// Noise through two low-pass filters, whose pitch rises and falls with the gusts.
static float sound_wind(Soundtrack *track, double seconds) {
    float pitch = 380 + 180 * (float)sin(TURN * 0.07 * seconds);
    float share = fminf(1.5F * TURN * pitch / (float)track->rate, 1);
    track->wind[0] = mix(track->wind[0], random_between(&track->random, -1, 1), share);
    track->wind[1] = mix(track->wind[1], track->wind[0], share);
    return 0.22F * track->wind[1];
}

void soundtrack_play(Soundtrack *track, int16_t *samples, size_t frames, int channels) {
    for (size_t frame = 0; frame < frames; frame++, track->played++) {
        double seconds = (double)track->played / track->rate;
        if (track->played % track->rate == 0)
            start_second(track, track->played / track->rate);
        float sum = sound_wind(track, seconds);
        for (int i = 0; i < MAX_TONES; i++)
            sum += sound_tone(&track->tones[i]);
        for (int channel = 0; channel < channels; channel++)
            *samples++ = (int16_t)(INT16_MAX * VOLUME * (float)fmin(seconds / 2, 1) * sum);
    }
}
