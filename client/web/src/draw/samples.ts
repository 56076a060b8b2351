// The ground under one square of the screen, in the form that shading reads.
import { CONTOUR_BANDS, type GroundCopy, HEIGHT_STEPS } from "../net/ground_copy";
import type { Grazing } from "../state/grazing";

/** A square of device pixels, measured from the world's corner. */
export interface Pane {
  left: number;
  top: number;
  side: number;
  scale: number;
  density: number;
}

/** The ground under a pane, thinned to no more than about one sample for each device pixel. */
export class Samples {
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
  /** From 0, lush, to 3, bare. Null if all is lush. */
  readonly grazed: Float32Array | null;

  constructor(ground: GroundCopy, grazing: Grazing, { left, top, side, scale }: Pane) {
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
    this.grazed = grazing.worn ? new Float32Array(across * across) : null;
    this.read(ground, grazing);
    this.markMixed();
  }

  private read(ground: GroundCopy, grazing: Grazing): void {
    const { across, stride, grazed } = this;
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
        if (grazed) grazed[at] = grazing.at(x, y);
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
