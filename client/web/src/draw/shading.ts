// Colours the ground, pixel by pixel and at any scale: contour bands like layers of cut paper,
// lit from the upper left, with smooth outlines between biomes. It needs no canvas.
import { clamp, mix } from "../maths";
import { CONTOUR_BANDS, type GroundCopy } from "../net/ground_copy";
import type { BiomeRow } from "../net/tables";
import type { Grazing } from "../state/grazing";
import { Outline } from "./outline";
import { type Pane, Samples } from "./samples";

const HILL_SHADE = 0.11;
const CONTOUR_LINE = 0.14;
const BAND_SHADOW = 0.15;
const BAND_GLINT = 0.09;
const BIOME_LINE = 0.14;
const FOAM = 0.55;
/** What grass turns to as it is grazed, and the levels at which it has done so. */
const STRAW = { dark: 0xa39a4a, light: 0xe9dc96, level: 1.8 };
const EARTH = { dark: 0x7d5c3c, light: 0xc7a67c, level: 3 };
/** How far a change to the ground shows beyond itself, in terrain pixels at a scale of 1 or more. */
export const SHADING_REACH = 4;

export class Shader {
  /** By biome, then by channel: the lowest band's colour, its change by band, and full shade. */
  private readonly base: Float32Array;
  private readonly perBand: Float32Array;
  private readonly deep: Float32Array;
  private readonly outline: Outline;
  private readonly grass: number;
  /** At the pixel in hand. */
  private grazed = 0;

  constructor(
    private readonly ground: GroundCopy,
    private readonly biomes: BiomeRow[],
    private readonly grazing: Grazing,
  ) {
    const channels = (rgb: number) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
    const ramps = [...biomes, STRAW, EARTH];
    const light = ramps.flatMap((biome) => channels(biome.light));
    this.base = Float32Array.from(ramps.flatMap((biome) => channels(biome.dark)));
    this.perBand = this.base.map((dark, i) => (light[i] - dark) / (CONTOUR_BANDS - 1));
    this.deep = this.base.map((dark) => 225 * (dark / 255) ** 2.4);
    this.grass = biomes.findIndex(({ grazed }) => grazed);
    this.outline = new Outline(biomes.length);
  }

  /** Fills `out` with the pane's rows, as RGBA. */
  shade(pane: Pane, out: Uint8ClampedArray): void {
    const samples = new Samples(this.ground, this.grazing, pane);
    const { across, level, riseX, riseY, biome, mixed, grazed } = samples;
    const { side, scale, density } = pane;
    const cell = scale * samples.stride; // Device pixels to a sample.
    const line = 0.5 * density * Math.min(0.7 + scale / density / 4, 1.6); // Half its width.
    const shadow = 3 * Math.sqrt(scale * density);
    const bandHeight = this.ground.relief / CONTOUR_BANDS;
    for (let row = 0, to = 0; row < side; row++) {
      const y = (pane.top + row + 0.5) / cell - 0.5 - samples.firstY;
      const v = y - (y | 0);
      for (let column = 0; column < side; column++, to += 4) {
        const x = (pane.left + column + 0.5) / cell - 0.5 - samples.firstX;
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
        const band = height | 0;
        const bandWidth = scale / rise;
        const toAbove = band < CONTOUR_BANDS - 1 ? (band + 1 - height) * bandWidth : 1e9;
        const toBelow = band > 0 && rise > 1e-6 ? (height - band) * bandWidth : 1e9;
        const room = Math.min(bandWidth / (8 * line), 1); // Lines fade where they would crowd.
        light -= room * CONTOUR_LINE * clamp(line + 0.5 - Math.min(toAbove, toBelow), 0, 1);
        if (toAbove < shadow)
          light -= room * BAND_SHADOW * (1 - toAbove / shadow) * (0.6 - 0.4 * facing);
        if (facing > 0 && toBelow < 4 * line)
          light += room * BAND_GLINT * facing * (1 - toBelow / (4 * line));
        const blend = band + Math.max(0.5 - toAbove, 0) - Math.max(0.5 - toBelow, 0);

        this.grazed = grazed ? between(grazed, at, across, u, v) : 0;
        if (mixed[at]) {
          this.outline.find(samples, at, u, v, band, Math.min(toAbove, toBelow) / cell);
          this.putOutlined(out, to, blend, light, cell, line);
        } else this.put(out, to, biome[at], blend, light);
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

  /** The same for a biome, as grazed as the pixel in hand is. */
  private colour(biome: number, i: number, band: number, light: number): number {
    const { grazed } = this;
    if (grazed === 0 || biome !== this.grass) return this.channel(3 * biome + i, band, light);
    const straw = 3 * this.biomes.length + i;
    const dry = grazed > STRAW.level;
    return mix(
      this.channel(straw, band, light),
      this.channel(dry ? straw + 3 : 3 * biome + i, band, light),
      (grazed - STRAW.level) / ((dry ? EARTH.level : 0) - STRAW.level),
    );
  }

  private put(
    out: Uint8ClampedArray,
    to: number,
    biome: number,
    band: number,
    light: number,
  ): void {
    out[to] = this.colour(biome, 0, band, light);
    out[to + 1] = this.colour(biome, 1, band, light);
    out[to + 2] = this.colour(biome, 2, band, light);
    out[to + 3] = 255;
  }

  /** Near the outline that was last found. `cell` and `line` are in device pixels. */
  private putOutlined(
    out: Uint8ClampedArray,
    to: number,
    band: number,
    light: number,
    cell: number,
    line: number,
  ): void {
    const { biome, neighbour, distance } = this.outline;
    const inside = distance * cell;
    const foam = this.biomes[biome].flows ? FOAM * clamp(1.3 - inside / (3 * line), 0, 1) : 0;
    const wet = this.biomes[biome].flows || this.biomes[neighbour].flows; // Foam in place of ink.
    const lit = wet ? light : light - BIOME_LINE * clamp(line + 0.5 - inside, 0, 1);
    for (let i = 0; i < 3; i++) {
      const own = mix(this.colour(biome, i, band, lit), 255, foam);
      const other = this.colour(neighbour, i, band, lit);
      out[to + i] = mix(
        own,
        this.biomes[neighbour].flows ? mix(other, 255, FOAM) : other,
        Math.max(0.5 - inside, 0),
      );
    }
    out[to + 3] = 255;
  }
}

function between(values: Float32Array, at: number, across: number, u: number, v: number): number {
  const upper = values[at] + (values[at + 1] - values[at]) * u;
  const lower = values[at + across] + (values[at + across + 1] - values[at + across]) * u;
  return upper + (lower - upper) * v;
}
