// A quiet soundtrack, made up as it plays: wind, slow chords and a few chimes.
import { Signal } from "./state/signal";

const VOLUME = 0.22;
const BAR_SECONDS = 8;
const KEYNOTE_HZ = 146.83;
// In semitones above the keynote. Every note of this scale suits every chord.
const SCALE = [0, 2, 4, 7, 9];
const CHORDS = [
  [0, 7, 16],
  [-3, 4, 12],
  [-7, 0, 9],
  [-5, 2, 14],
];

export class Soundtrack {
  readonly changed = new Signal();
  private stop: (() => void) | null = null;

  get playing(): boolean {
    return this.stop !== null;
  }

  /** Browsers only allow sound to start from a click or a key. */
  play(wanted: boolean): void {
    this.stop?.();
    this.stop = wanted ? start() : null;
    this.changed.emit();
  }
}

function start(): () => void {
  const audio = new AudioContext();
  const out = new GainNode(audio, { gain: 0 });
  out.gain.setTargetAtTime(VOLUME, 0, 0.8);
  out.connect(audio.destination);
  playWind(audio, out);
  let bar = 0;
  const keepAhead = () => {
    // A hidden tab's timers run late. The bars that it missed are skipped.
    bar = Math.max(bar, Math.floor(audio.currentTime / BAR_SECONDS));
    if (bar * BAR_SECONDS < audio.currentTime + 2) playBar(audio, out, bar++);
  };
  keepAhead();
  const timer = setInterval(keepAhead, 1000);
  return () => {
    clearInterval(timer);
    out.gain.setTargetAtTime(0, audio.currentTime, 0.1);
    setTimeout(() => audio.close(), 600);
  };
}

function playWind(audio: AudioContext, out: AudioNode): void {
  const buffer = audio.createBuffer(1, 4 * audio.sampleRate, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer, loop: true });
  const filter = new BiquadFilterNode(audio, { type: "lowpass", frequency: 380 });
  const gusts = new OscillatorNode(audio, { frequency: 0.07 });
  gusts.connect(new GainNode(audio, { gain: 180 })).connect(filter.frequency);
  noise
    .connect(filter)
    .connect(new GainNode(audio, { gain: 0.22 }))
    .connect(out);
  noise.start();
  gusts.start();
}

function playBar(audio: AudioContext, out: AudioNode, bar: number): void {
  const from = bar * BAR_SECONDS;
  const play = (semitones: number, at: number, gain: number, swell: number, fade: number) => {
    const tone = new OscillatorNode(audio, { frequency: KEYNOTE_HZ * 2 ** (semitones / 12) });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, at).linearRampToValueAtTime(gain, at + swell);
    level.gain.exponentialRampToValueAtTime(1e-4, at + swell + fade);
    tone.connect(level).connect(out);
    tone.start(at);
    tone.stop(at + swell + fade);
  };
  for (const note of CHORDS[bar % CHORDS.length]) play(note, from, 0.12, 3, 2 * BAR_SECONDS);
  for (let beat = 1; beat < BAR_SECONDS; beat++) {
    const note = 24 + SCALE[Math.floor(Math.random() * SCALE.length)];
    if (Math.random() < 0.35) play(note, from + beat, 0.07, 0.02, 4);
  }
}
