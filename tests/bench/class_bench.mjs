// The time from sending a command to having decoded the frame that shows it, in the scripted lesson:
// 30 editors, 100 observers and a flood, on 2,000 animals in a 1024 world. Takes about half a minute.
import { runLesson } from "../support/lesson.mjs";
import { decodeAll } from "../support/picture.mjs";
import { mixed } from "../support/scenes.mjs";
import { startServer } from "../support/server.mjs";

const FRAME_MILLISECONDS = 1000 / 15;
const shown = new Map(); // For each editor's connection: when each frame had been decoded.
const sent = [];

// Keeping every message of 130 clients would measure this script's garbage collector.
function forget(client) {
  client.messages = null;
}

const hooks = {
  watching: forget,
  joined(client) {
    const times = [];
    shown.set(client, times);
    const { take } = decodeAll(client, (frame) => times.push([frame.seq, performance.now()]));
    // One thread here stands in for thirty computers, so it is spared their ground.
    client.listen((message) => message.type === "frame" && take(message));
    forget(client);
  },
  async send(client, command) {
    // A hand does not keep time with the frames.
    await new Promise((resolve) => setTimeout(resolve, Math.random() * FRAME_MILLISECONDS));
    const at = performance.now();
    const answer = await client.send(command);
    if (answer.type === "ack")
      sent.push({ client, at, seq: answer.seq, answered: performance.now() });
    return answer;
  },
};

const server = await startServer({ scenario: mixed(400, { size: 1024 }) });
const { members } = await runLesson(server, { edits: 80, hooks });
const frames = members[0].messages.filter((it) => it.type === "frame" && !it.key).slice(-100);
const { animals } = await server.state();
await server.stop();

function report(what, times) {
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(0);
  console.log(
    `${what}: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, worst ${at(1)} ms (${times.length} commands)`,
  );
}
report(
  "Command to decoded frame",
  sent.map(({ client, at, seq }) => shown.get(client).find(([shows]) => shows >= seq)[1] - at),
);
report(
  "Command to answer",
  sent.map(({ at, answered }) => answered - at),
);
const bits =
  frames.reduce((sum, frame) => sum + 8 * frame.data.length, 0) / frames.length / animals.length;
console.log(`Frame data at the end: ${bits.toFixed(1)} bits for each of ${animals.length} animals`);
