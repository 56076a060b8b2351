// The load generator, and what a benchmark needs to know of the server that it loads.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { jsonLines, launch, until } from "./programs.mjs";

export async function metric(server, name) {
  const text = await (await server.fetch("/metrics")).text();
  return Number(text.match(new RegExp(`^herdsim_${name}\\S* (\\S+)$`, "m"))[1]);
}

const ownFile = (server, name) => readFileSync(`/proc/${server.process.child.pid}/${name}`, "utf8");

export const peakMegabytes = (server) =>
  ownFile(server, "status").match(/VmHWM:\s*(\d+)/)[1] / 1024;

export const residentMegabytes = (server) =>
  ownFile(server, "status").match(/VmRSS:\s*(\d+)/)[1] / 1024;

export const descriptors = (server) => readdirSync(`/proc/${server.process.child.pid}/fd`).length;
export const threads = (server) => readdirSync(`/proc/${server.process.child.pid}/task`).length;

async function reading(server) {
  const [user, system] = ownFile(server, "stat").split(") ")[1].split(" ").slice(11, 13);
  return {
    at: performance.now() / 1000,
    worked: (Number(user) + Number(system)) / 100,
    ticks: await metric(server, "ticks_total"),
    skipped: await metric(server, "skipped_frames_total"),
  };
}

/** Resolves to the server's `share` of a core, its `ticksPerSecond`, and the frames `skipped`, during some work. */
export async function measuring(server, work) {
  const before = await reading(server);
  await work();
  const after = await reading(server);
  const seconds = after.at - before.at;
  return {
    share: (after.worked - before.worked) / seconds,
    ticksPerSecond: (after.ticks - before.ticks) / seconds,
    skipped: after.skipped - before.skipped,
  };
}

/**
 * Runs herdload with these flags, through `url` if that is a proxy's. Resolves to its results, with
 * those of measuring() over the same time.
 */
export async function runLoad(server, flags, url = server.url) {
  const args = Object.entries(flags).flatMap(([name, value]) =>
    value === true ? [`--${name}`] : [`--${name}`, value],
  );
  const { child, output, ended } = launch("herdload", [`${url}/#key=${server.joinCode}`, ...args]);
  const printed = (lines) =>
    until(
      "herdload",
      () => output.stdout.split("\n").length > lines || child.exitCode !== null,
      3800,
    );
  await printed(1);
  const load = await measuring(server, () => printed(2));
  const { status, stdout, stderr } = await ended;
  assert.equal(status, 0, stderr);
  return { ...jsonLines(stdout)[1], ...load };
}

/** How many others an animal has in its view cone, over a few hundred animals of a state. */
export function meanNeighbours({ animals, params }) {
  const every = Math.ceil(animals.length / 300);
  const counts = animals
    .filter((_, i) => i % every === 0)
    .map((it) => {
      const range = params[it.species]["flockmate-range"];
      const least = Math.cos((params[it.species]["view-angle"] * Math.PI) / 180);
      const sees = (other) => {
        const [dx, dy] = [other.x - it.x, other.y - it.y];
        const ahead = dx * it.vx + dy * it.vy;
        const distance = Math.hypot(dx, dy, other.z - it.z);
        return distance <= range && ahead >= least * distance * Math.hypot(it.vx, it.vy);
      };
      const alike = (other) => (other.species === "swallow") === (it.species === "swallow");
      const near = animals.filter((other) => Math.abs(other.x - it.x) <= range);
      return near.filter((other) => other !== it && alike(other) && sees(other)).length;
    });
  return counts.reduce((sum, count) => sum + count) / counts.length;
}
