// The density map: a glow over the ground, from yellow where animals are few to red where most are.
import { clamp, mix } from "../maths";
import type { Pose } from "../state/track";
import { type Pen, penCreate, type View } from "./view";

const FINEST_CELL = 8; // Terrain pixels.
const MOST_ACROSS = 128;
const BLURS = 4;
const LEAST_PEAK = 0.3; // Animals to a cell, so that a lone one does not glow like a crowd.
const THIN = [255, 226, 80];
const THICK = [214, 30, 60];
const MOST_ALPHA = 200;

export class Density {
  private readonly across: number;
  private readonly pen: Pen;
  private readonly picture: ImageData;

  constructor(private readonly size: number) {
    this.across = Math.min(Math.ceil(size / FINEST_CELL), MOST_ACROSS);
    this.pen = penCreate(this.across, this.across);
    this.picture = new ImageData(this.across, this.across);
  }

  draw(pen: Pen, view: View, poses: Pose[]): void {
    const counts = this.count(poses);
    const peak = counts.reduce((most, count) => Math.max(most, count), LEAST_PEAK);
    const { data } = this.picture;
    counts.forEach((count, cell) => {
      const share = count / peak;
      for (let i = 0; i < 3; i++) data[4 * cell + i] = mix(THIN[i], THICK[i], share);
      data[4 * cell + 3] = MOST_ALPHA * Math.min(3 * share, 1);
    });
    this.pen.putImageData(this.picture, 0, 0);
    pen.imageSmoothingEnabled = true;
    pen.drawImage(this.pen.canvas, view.left, view.top, view.side, view.side);
  }

  /** Each pose is shared among the four cells about it, so that the glow glides with it. */
  private count(poses: Pose[]): Float32Array {
    const { across, size } = this;
    const place = (at: number) => clamp((at * across) / size - 0.5, 0, across - 1.001);
    let counts: Float32Array = new Float32Array(across * across);
    for (const pose of poses) {
      const [x, y] = [place(pose.x), place(pose.y)];
      const [u, v] = [x % 1, y % 1];
      const cell = Math.floor(y) * across + Math.floor(x);
      const [upper, lower] = [pose.weight * (1 - v), pose.weight * v];
      counts[cell] += (1 - u) * upper;
      counts[cell + 1] += u * upper;
      counts[cell + across] += (1 - u) * lower;
      counts[cell + across + 1] += u * lower;
    }
    for (let pass = 0; pass < 2 * BLURS; pass++) counts = blurredAndTurned(counts, across);
    return counts;
  }
}

/** Blurs the rows, and returns them as columns: twice over blurs both ways. */
function blurredAndTurned(counts: Float32Array, across: number): Float32Array {
  const turned = new Float32Array(counts.length);
  for (let row = 0; row < across; row++) {
    for (let column = 0, at = row * across; column < across; column++, at++) {
      const sides = counts[column > 0 ? at - 1 : at] + counts[column < across - 1 ? at + 1 : at];
      turned[column * across + row] = (counts[at] + sides) / 3;
    }
  }
  return turned;
}
