// The time from sending a command to having decoded the frame that shows it, in the scripted lesson:
// 30 editors, 100 observers and a flood, on 2,000 animals in a 1024 world. Takes about half a minute.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { runAudience, runLesson } from "../support/lesson.mjs";
import { decodeAll } from "../support/picture.mjs";
import { mixed } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";
import { atMost, percentile, report, scene } from "./report.mjs";

const EDITS = 80;
const FRAME_MILLISECONDS = 1000 / 15;
const WARM_UP_MILLISECONDS = 2000; // While this script makes all its connections at once.

// Two threads here stand in for 130 computers, so they are spared what they can be.
function forget(client) {
  client.messages = null;
}

function reportTimes(what, times, target) {
  const where = `${scene(1024, 2002)}, 131 members`;
  report(`${what}, median`, where, percentile(times, 0.5), "ms");
  report(`${what}, 99th percentile`, where, percentile(times, 0.99), "ms", target);
}

async function measure() {
  const shown = new Map(); // For each editor's connection: when each frame had been decoded.
  const sent = [];
  const hooks = {
    joined(client) {
      const times = [];
      shown.set(client, times);
      const { take } = decodeAll(client, (frame) => times.push([frame.seq, performance.now()]));
      client.listen((message) => message.type === "frame" && take(message));
      forget(client);
    },
    async send(client, command) {
      // A hand does not keep time with the frames.
      await new Promise((resolve) => setTimeout(resolve, Math.random() * FRAME_MILLISECONDS));
      const at = performance.now();
      const answer = await client.send(command);
      if (answer.type === "ack" && at > start + WARM_UP_MILLISECONDS)
        sent.push({ client, at, seq: answer.seq, answered: performance.now() });
      return answer;
    },
  };

  const server = await startServer({ scenario: mixed(400, { size: 1024 }) });
  const observers = new Worker(new URL(import.meta.url), { workerData: { url: server.url } });
  const audience = () => once(observers, "message").then(() => []);
  const start = performance.now();
  await runLesson(server, { edits: EDITS, audience, hooks });
  await server.stop();

  const shownAt = ({ client, seq }) => shown.get(client).find(([shows]) => shows >= seq)[1];
  reportTimes(
    "Command to frame",
    sent.map((it) => shownAt(it) - it.at),
    atMost(100),
  );
  reportTimes(
    "Command to answer",
    sent.map((it) => it.answered - it.at),
  );
}

if (isMainThread) {
  await measure();
} else {
  await runAudience(workerData, EDITS, forget);
  parentPort.postMessage("all here");
}
