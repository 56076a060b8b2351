// Draws many sprites in one call to the GPU, where there is a real one. Each sprite is copied into
// one texture when it is first seen, and from then on costs seven numbers a frame.
import {
  createBufferInfoFromArrays,
  createProgramInfo,
  createTexture,
  type ProgramInfo,
  setBuffersAndAttributes,
  setUniforms,
} from "twgl.js";
import type { Box, Point } from "../maths";
import type { Sprite } from "./atlas";
import type { Batch } from "./crowd";
import type { Pen } from "./view";

const TEXTURE_SIDE = 2048; // The most that every WebGL 2 must allow.
const MOST_IN_A_CALL = 8192;
const NUMBERS = 7;
// Some browsers imitate a GPU without saying so, or copy its picture back to the processor. Either
// makes the canvas wait for it, which is slower than having none.
const LONG_WAIT_MS = 8;
const MOST_LONG_WAITS = 5;

const VERTEX_SHADER = `#version 300 es
  uniform vec2 pictureSize;
  in vec2 corner;
  in vec4 box;
  in vec3 sourceAndOpacity;
  out vec2 texel;
  out float opacity;
  void main() {
    vec2 at = (box.xy + corner * box.zw) / pictureSize;
    gl_Position = vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0, 1);
    texel = sourceAndOpacity.xy + corner * box.zw;
    opacity = sourceAndOpacity.z;
  }`;

const FRAGMENT_SHADER = `#version 300 es
  precision highp float;
  uniform sampler2D sprites;
  in vec2 texel;
  in float opacity;
  out vec4 colour;
  void main() {
    vec4 own = texelFetch(sprites, ivec2(texel), 0);
    colour = vec4(own.rgb, 1) * own.a * opacity;
  }`;

class GpuBatch implements Batch {
  private readonly numbers = new Float32Array(MOST_IN_A_CALL * NUMBERS);
  private count = 0;
  /** Less the short ones since. */
  longWaits = 0;
  private corner = { x: 0, y: 0 };
  /** The texture is filled in rows, and begun again when it is full. */
  private sources = new WeakMap<Sprite, Point>();
  private row = { top: 0, bottom: 0, end: 0 };

  constructor(
    readonly gl: WebGL2RenderingContext,
    private readonly program: ProgramInfo,
  ) {
    const buffer = gl.createBuffer();
    const each = { buffer, type: gl.FLOAT, stride: 4 * NUMBERS, divisor: 1 };
    const buffers = createBufferInfoFromArrays(gl, {
      corner: { numComponents: 2, data: [0, 0, 1, 0, 0, 1, 1, 1] },
      box: { ...each, numComponents: 4 },
      sourceAndOpacity: { ...each, numComponents: 3, offset: 16 },
    });
    gl.useProgram(program.program);
    setBuffersAndAttributes(gl, program, buffers);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    createTexture(gl, {
      width: TEXTURE_SIDE,
      height: TEXTURE_SIDE,
      minMag: gl.NEAREST,
      auto: false,
    });
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  begin(box: Box): this {
    const { gl } = this;
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    if (width !== gl.canvas.width || height !== gl.canvas.height)
      Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    setUniforms(this.program, { pictureSize: [width, height] });
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.corner = { x: box.left, y: box.top };
    return this;
  }

  add(sprite: Sprite, x: number, y: number, opacity: number): void {
    const source = this.sources.get(sprite) ?? this.upload(sprite);
    const { numbers } = this;
    const at = NUMBERS * this.count++;
    numbers[at] = x - this.corner.x;
    numbers[at + 1] = y - this.corner.y;
    numbers[at + 2] = sprite.width;
    numbers[at + 3] = sprite.height;
    numbers[at + 4] = source.x;
    numbers[at + 5] = source.y;
    numbers[at + 6] = opacity;
    if (this.count === MOST_IN_A_CALL) this.flush();
  }

  finish(target: Pen): void {
    this.flush();
    const start = performance.now();
    target.drawImage(this.gl.canvas, this.corner.x, this.corner.y);
    const isLong = performance.now() - start > LONG_WAIT_MS;
    this.longWaits = Math.max(this.longWaits + (isLong ? 1 : -1), 0);
  }

  private flush(): void {
    const { gl } = this;
    gl.bufferData(gl.ARRAY_BUFFER, this.numbers.subarray(0, NUMBERS * this.count), gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.count);
    this.count = 0;
  }

  private upload(sprite: Sprite): Point {
    const { gl, row } = this;
    const { width, height, pixels } = sprite;
    if (row.end + width > TEXTURE_SIDE) Object.assign(row, { top: row.bottom, end: 0 });
    if (row.top + height > TEXTURE_SIDE) {
      this.flush();
      this.sources = new WeakMap();
      Object.assign(row, { top: 0, bottom: 0, end: 0 });
    }
    const [x, y, bytes] = [row.end, row.top, new Uint8Array(pixels.buffer)];
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    Object.assign(row, { end: x + width, bottom: Math.max(row.bottom, y + height) });
    this.sources.set(sprite, { x, y });
    return { x, y };
  }
}

/** Null where WebGL is missing or slow. */
let shared: GpuBatch | null | undefined;

/**
 * For sprites of up to about this side. One serves the whole page, since a browser allows few, and
 * is replaced if the GPU loses it.
 */
export function gpuBatch(widest: number): Batch | null {
  if (widest > TEXTURE_SIDE / 2) return null;
  if (shared === undefined || shared?.gl.isContextLost()) {
    const settings: WebGLContextAttributes = {
      failIfMajorPerformanceCaveat: true,
      antialias: false,
      depth: false,
    };
    const gl = document.createElement("canvas").getContext("webgl2", settings);
    const program = gl && createProgramInfo(gl, [VERTEX_SHADER, FRAGMENT_SHADER]);
    shared = program && new GpuBatch(gl, program);
  }
  if (shared && shared.longWaits >= MOST_LONG_WAITS) shared = null;
  return shared;
}
