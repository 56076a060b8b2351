// Finds which biome a point of the screen is in, and how far it is from the next, so that a biome
// has a smooth outline at any zoom although it is stored as square pixels.
import type { Samples } from "./samples";

const LEAST_WEIGHT = 0.02;

export class Outline {
  /** The findings of the last `find`. The distance is in samples. */
  biome = 0;
  neighbour = 0;
  distance = 0;

  /** By biome: the votes of nearby samples in the point's own contour band, and in others. */
  private readonly within: Float32Array;
  private readonly beyond: Float32Array;

  constructor(biomeCount: number) {
    this.within = new Float32Array(biomeCount);
    this.beyond = new Float32Array(biomeCount);
  }

  /**
   * The point is `u` and `v` past sample `at`. Only its own band votes, so that a filled band ends
   * exactly at its contour, which is `toContour` samples away.
   */
  find(samples: Samples, at: number, u: number, v: number, band: number, toContour: number): void {
    const { within, beyond } = this;
    let total = this.vote(samples, at, u, v, band);
    if (total < LEAST_WEIGHT) {
      // On a cliff, a band may be too thin to hold any sample.
      within.set(beyond);
      total = within.reduce((sum, votes) => sum + votes);
    }
    this.biome = leader(within, -1);
    this.neighbour = leader(within, this.biome);
    const lead = (within[this.biome] - within[this.neighbour]) / total;
    this.distance = lead / (1.1 * Math.sqrt(1.001 - lead));

    const across = leader(beyond, -1);
    if (across !== this.biome && beyond[across] > 0 && toContour < this.distance) {
      this.neighbour = across;
      this.distance = toContour;
    }
  }

  /** Returns the weight of the votes from within the band. */
  private vote(
    { across, biome, level }: Samples,
    at: number,
    u: number,
    v: number,
    band: number,
  ): number {
    const { within, beyond } = this;
    let total = 0;
    within.fill(0);
    beyond.fill(0);
    for (let row = -1; row <= 2; row++) {
      for (let column = -1; column <= 2; column++) {
        const i = at + row * across + column;
        const weight = closeness(column - u) * closeness(row - v);
        if ((level[i] | 0) !== band) beyond[biome[i]] += weight;
        else {
          within[biome[i]] += weight;
          total += weight;
        }
      }
    }
    return total;
  }
}

/** The widest blur that still leaves a line of one pixel in sight. */
function closeness(gap: number): number {
  const near = 1 - (gap * gap) / 4;
  return near * near * near;
}

function leader(votes: Float32Array, except: number): number {
  let best = except === 0 ? 1 : 0;
  for (let i = 0; i < votes.length; i++) if (i !== except && votes[i] > votes[best]) best = i;
  return best;
}
