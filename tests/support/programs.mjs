// The built programs, and folders for them to work in.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect, isDeepStrictEqual } from "node:util";

export const repository = fileURLToPath(new URL("../..", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "herdsim-test-"));
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export function programPath(name) {
  return resolve(process.env.HERD_BIN ?? join(repository, "build/bin"), name);
}

/** A new, empty folder, removed when the tests end. */
export function newFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

/** Writes text, bytes, or anything else as JSON, to a new file, and returns its path. */
export function newFile(name, contents) {
  const path = join(newFolder(), name);
  const raw = typeof contents === "string" || contents instanceof Uint8Array;
  writeFileSync(path, raw ? contents : JSON.stringify(contents));
  return path;
}

/**
 * Starts a program. `output` gathers what it writes, and `ended` resolves to that with its status.
 * `through` is a command to run it under, such as ["prlimit", "--fsize=100000"].
 */
export function launch(name, args, { through = [], ...options } = {}) {
  const [command, ...rest] = [...through, programPath(name), ...args.map(String)];
  const child = spawn(command, rest, options);
  running.add(child);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on("error", () => {}); // It may end without reading.
  const ended = once(child, "close").then(([status, signal]) => {
    running.delete(child);
    return { ...output, status, signal };
  });
  return { child, output, ended };
}

/** Runs a program to its end: {status, stdout, stderr}. */
export function run(name, args, { input = "", ...options } = {}) {
  const { child, ended } = launch(name, args, options);
  child.stdin.end(input);
  return ended;
}

export function jsonLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Seconds after which a wait has failed. It only ends a hang; set it lower to see failures sooner. */
export const PATIENCE = Number(process.env.HERD_PATIENCE ?? 60);

/** Asks until the answer is truthy, and returns it. */
export async function until(what, ask, seconds = PATIENCE) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await new Promise((wake) => setTimeout(wake, 15));
  }
}

/** Asks until the answer is the one wanted. A failure shows the last answer. */
export async function untilEqual(ask, wanted) {
  let last;
  const matches = async () => {
    last = await ask();
    return isDeepStrictEqual(last, wanted);
  };
  await until("the value", matches).catch((error) => {
    throw new Error(`${error.message}: ${inspect(last)} is not ${inspect(wanted)}`);
  });
}
