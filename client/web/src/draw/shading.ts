// Colours the ground, pixel by pixel and at any scale: contour bands like layers of cut paper,
// lit from the upper left, with smooth outlines between biomes. It needs no canvas.
import { clamp, mix } from "../maths";
import { CONTOUR_BANDS, type Ground, HEIGHT_STEPS } from "../net/ground";
import type { BiomeRow } from "../net/messages";

const HILL_SHADE = 0.11;
const CONTOUR_LINE = 0.14;
const BAND_SHADOW = 0.15;
const BAND_GLINT = 0.09;
const BIOME_LINE = 0.24;
const FOAM = 0.6;
/** How far a change to the ground shows beyond itself, in terrain pixels at a scale of 1 or more. */
export const SHADING_REACH = 4;

/** A square of device pixels, measured from the world's corner. */
export interface Patch {
  left: number;
  top: number;
  side: number;
  scale: number;
  density: number;
}

/** The ground under a patch, thinned to no more than about one sample for each device pixel. */
class Samples {
  readonly stride: number;
  readonly firstX: number;
  readonly firstY: number;
  readonly across: number;
  /** Heights in bands, and their rise for each terrain pixel. */
  readonly level: Float32Array;
  readonly riseX: Float32Array;
  readonly riseY: Float32Array;
  readonly biome: Uint8Array;
  /** Whether the 4 by 4 samples about the cell to the lower right are of more than one biome. */
  readonly mixed: Uint8Array;

  constructor(ground: Ground, { left, top, side, scale }: Patch) {
    const stride = Math.max(Math.floor(1 / scale), 1);
    const across = Math.ceil(side / scale / stride) + 6;
    this.stride = stride;
    this.across = across;
    this.firstX = Math.floor(left / scale / stride) - 2;
    this.firstY = Math.floor(top / scale / stride) - 2;
    this.level = new Float32Array(across * across);
    this.riseX = new Float32Array(across * across);
    this.riseY = new Float32Array(across * across);
    this.biome = new Uint8Array(across * across);
    this.mixed = new Uint8Array(across * across);
    this.read(ground);
    this.markMixed();
  }

  private read(ground: Ground): void {
    const { across, stride } = this;
    const toBands = CONTOUR_BANDS / HEIGHT_STEPS;
    const reach = 2 * stride;
    const toRise = toBands / (2 * reach);
    for (let row = 0, at = 0; row < across; row++) {
      const y = (this.firstY + row) * stride + (stride >> 1);
      for (let column = 0; column < across; column++, at++) {
        const x = (this.firstX + column) * stride + (stride >> 1);
        this.level[at] = ground.heightAt(x, y) * toBands;
        this.riseX[at] = (ground.heightAt(x + reach, y) - ground.heightAt(x - reach, y)) * toRise;
        this.riseY[at] = (ground.heightAt(x, y + reach) - ground.heightAt(x, y - reach)) * toRise;
        this.biome[at] = ground.biomeAt(x, y);
      }
    }
  }

  private markMixed(): void {
    const { across, biome, mixed } = this;
    for (let at = 0; at < biome.length - across - 1; at++) {
      const own = biome[at];
      if (own === biome[at + 1] && own === biome[at + across] && own === biome[at + across + 1])
        continue;
      for (let row = at - across; row <= at + across; row += across) {
        mixed.fill(1, Math.max(row - 1, 0), Math.max(row + 2, 0));
      }
    }
  }
}

export class Shader {
  /** By biome, then by channel: the lowest band's colour, its change by band, and full shade. */
  private readonly base: Float32Array;
  private readonly perBand: Float32Array;
  private readonly deep: Float32Array;
  private readonly shares: Float32Array;
  private readonly weights = new Float32Array(8);

  constructor(
    private readonly ground: Ground,
    private readonly biomes: BiomeRow[],
  ) {
    const channels = (rgb: number) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
    const light = biomes.flatMap((biome) => channels(biome.light));
    this.base = Float32Array.from(biomes.flatMap((biome) => channels(biome.dark)));
    this.perBand = this.base.map((dark, i) => (light[i] - dark) / (CONTOUR_BANDS - 1));
    this.deep = this.base.map((dark) => 225 * (dark / 255) ** 2.4);
    this.shares = new Float32Array(biomes.length);
  }

  /** Fills `out` with the patch's rows, as RGBA. */
  shade(patch: Patch, out: Uint8ClampedArray): void {
    const samples = new Samples(this.ground, patch);
    const { across, level, riseX, riseY, biome, mixed } = samples;
    const { side, scale, density } = patch;
    const cell = scale * samples.stride; // Device pixels to a sample.
    const line = 0.5 * density * Math.min(0.7 + scale / density / 4, 1.6); // Half its width.
    const shadow = 3 * Math.sqrt(scale * density);
    const bandHeight = this.ground.relief / CONTOUR_BANDS;
    for (let row = 0, to = 0; row < side; row++) {
      const y = (patch.top + row + 0.5) / cell - 0.5 - samples.firstY;
      const v = y - (y | 0);
      for (let column = 0; column < side; column++, to += 4) {
        const x = (patch.left + column + 0.5) / cell - 0.5 - samples.firstX;
        const u = x - (x | 0);
        const at = (y | 0) * across + (x | 0);
        const height = between(level, at, across, u, v);
        const dx = between(riseX, at, across, u, v);
        const dy = between(riseY, at, across, u, v);
        const rise = Math.sqrt(dx * dx + dy * dy) + 1e-9;
        const facing = ((dx + dy) * Math.SQRT1_2) / rise; // 1 towards the light, -1 away from it.
        const slope = rise * bandHeight;
        let light = 1 + (HILL_SHADE * facing * slope) / (0.45 + slope);

        // How far it is to the contours above and below, in device pixels.
        let band = height | 0;
        const bandWidth = scale / rise;
        const toAbove = band < CONTOUR_BANDS - 1 ? (band + 1 - height) * bandWidth : 1e9;
        const toBelow = band > 0 && rise > 1e-6 ? (height - band) * bandWidth : 1e9;
        const room = Math.min(bandWidth / (8 * line), 1); // Lines fade where they would crowd.
        light -= room * CONTOUR_LINE * clamp(line + 0.5 - Math.min(toAbove, toBelow), 0, 1);
        if (toAbove < shadow)
          light -= room * BAND_SHADOW * (1 - toAbove / shadow) * (0.6 - 0.4 * facing);
        if (facing > 0 && toBelow < 4 * line)
          light += room * BAND_GLINT * facing * (1 - toBelow / (4 * line));
        band += Math.max(0.5 - toAbove, 0) - Math.max(0.5 - toBelow, 0);

        if (mixed[at])
          this.putBorder(out, to, band, light, this.weigh(samples, at, u, v), cell, line);
        else this.put(out, to, biome[at], band, light);
      }
    }
  }

  /** One channel of a band's colour. Shade deepens a biome's own hue, so that snow stays clean. */
  private channel(index: number, band: number, light: number): number {
    const plain = this.base[index] + this.perBand[index] * band;
    return light < 1
      ? plain + (this.deep[index] - plain) * (1 - light) * 1.5
      : plain + (300 - plain) * (light - 1) * 1.1;
  }

  private put(
    out: Uint8ClampedArray,
    to: number,
    biome: number,
    band: number,
    light: number,
  ): void {
    out[to] = this.channel(3 * biome, band, light);
    out[to + 1] = this.channel(3 * biome + 1, band, light);
    out[to + 2] = this.channel(3 * biome + 2, band, light);
    out[to + 3] = 255;
  }

  /** Each biome's share of the neighbourhood. The blur rounds off the pixels' corners. */
  private weigh({ across, biome }: Samples, at: number, u: number, v: number): Float32Array {
    const { shares, weights } = this;
    splineWeights(u, weights, 0);
    splineWeights(v, weights, 4);
    shares.fill(0);
    for (let row = 0; row < 4; row++) {
      for (let column = 0; column < 4; column++) {
        shares[biome[at + (row - 1) * across + column - 1]] += weights[column] * weights[4 + row];
      }
    }
    return shares;
  }

  private putBorder(
    out: Uint8ClampedArray,
    to: number,
    band: number,
    light: number,
    shares: Float32Array,
    cell: number,
    line: number,
  ): void {
    let first = 0;
    let second = 1;
    for (let biome = 1; biome < shares.length; biome++) {
      if (shares[biome] > shares[first]) [first, second] = [biome, first];
      else if (shares[biome] > shares[second]) second = biome;
    }
    const lead = shares[first] - shares[second];
    const inside = (cell * lead) / (1.3 * Math.sqrt(1.001 - lead)); // Device pixels from the border.
    const ink = clamp(line + 0.5 - inside, 0, 1);
    const foam = this.biomes[first].flows ? FOAM * clamp(3.5 * line + 0.5 - inside, 0, 1) : 0;
    const other = Math.max(0.5 - inside, 0);
    const lit = light - BIOME_LINE * ink;
    for (let i = 0; i < 3; i++) {
      const own = mix(this.channel(3 * first + i, band, lit), 255, foam * (1 - ink));
      out[to + i] = mix(own, this.channel(3 * second + i, band, lit), other);
    }
    out[to + 3] = 255;
  }
}

function between(values: Float32Array, at: number, across: number, u: number, v: number): number {
  const upper = values[at] + (values[at + 1] - values[at]) * u;
  const lower = values[at + across] + (values[at + across + 1] - values[at + across]) * u;
  return upper + (lower - upper) * v;
}

/** A cubic B-spline's four weights, for a point `t` of the way between the middle two samples. */
function splineWeights(t: number, out: Float32Array, at: number): void {
  const s = 1 - t;
  out[at] = (s * s * s) / 6;
  out[at + 1] = (3 * t * t * t - 6 * t * t + 4) / 6;
  out[at + 2] = (3 * s * s * s - 6 * s * s + 4) / 6;
  out[at + 3] = (t * t * t) / 6;
}
