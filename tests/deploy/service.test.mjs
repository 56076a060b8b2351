// herdd as a terminal, the journal and a service manager see it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { constants, open } from "node:fs/promises";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { launch, newFile, newFolder, programPath, run, until } from "../support/programs.mjs";
import { EMPTY, PAUSE, step, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const infoOf = (data) => JSON.parse(readFileSync(join(data, "server.json")));

function decodeQrCode(text) {
  const lines = text
    .split("\x1b[30;107m")
    .slice(1)
    .map((line) => line.split("\x1b")[0]);
  const rows = lines.flatMap((line) =>
    ["▀█", "▄█"].map((dark) =>
      [...line].map((it) => (dark.includes(it) ? "1111" : "0000")).join(""),
    ),
  );
  const picture = `P1 ${rows[0].length} ${4 * rows.length}\n${rows.map((row) => `${row}\n`.repeat(4)).join("")}`;
  const args = ["--quiet", "--raw", "--nodbus", newFile("code.pbm", picture)];
  return execFileSync("zbarimg", args, { encoding: "utf8" }).trim();
}

test("a terminal gets a QR code of the students' link", async () => {
  const env = { ...process.env, SHELL: "/bin/sh", HERDD: programPath("herdd"), DATA: newFolder() };
  const command = 'exec "$HERDD" --port 0 --data "$DATA" --public-url http://lab.test:8080';
  const { child, output, ended } = launch("/usr/bin/script", ["-qec", command, "/dev/null"], {
    env,
  });
  await until("the links", () => output.stdout.includes("students' link"));
  child.stdin.write("\x03");
  assert.equal((await ended).status, 0);
  const link = `http://lab.test:8080/r/main/#key=${infoOf(env.DATA).join_code}`;
  assert.equal(decodeQrCode(output.stdout), link);
});

test("the journal gets priorities, and neither keys nor forged lines", async (t) => {
  const journal = 'export JOURNAL_STREAM=$(stat -Lc %d:%i /proc/$$/fd/1); exec "$@" 2>&1';
  const [through, data] = [["sh", "-c", journal, "sh"], newFolder()];
  mkdirSync(join(data, "rooms"));
  writeFileSync(join(data, "rooms/x\n<0>forged.herd"), "");
  const server = await serverFor(t, { scenario: EMPTY, data, through });
  const { child, output } = server.process;
  await until("the complaint", () => output.stdout.includes("left out"));
  child.kill("SIGHUP");
  await until("the answer", () => output.stdout.includes("need a restart\n"));
  const starts = output.stdout
    .trim()
    .split("\n")
    .map((line) => line.slice(0, 3));
  assert.deepEqual(starts, ["Her", "Onl", "<4>", "<6>"]);
  assert.ok(!output.stdout.includes(server.teacherKey) && !output.stdout.includes(server.joinCode));

  const second = ["--port", 0, "--data", data];
  assert.match((await run("herdd", second, { through })).stdout, /^<3>herdd: Another.*\n$/);
  const env = { JOURNAL_STREAM: "1:1" }; // Inherited from a service, but not its own.
  assert.match((await run("herdd", second, { env })).stderr, /^herdd: Another/);
});

test("SIGTERM saves and ends, despite stalled clients, a pile-up and a stuck request", async (t) => {
  const pile = { cmd: "spawn", species: "sheep", x: 256, y: 256, count: 10000, radius: 1 };
  const server = await serverFor(t, { scenario: { commands: [pile, PAUSE] } });
  const owner = await teacher(server);
  await owner.do(tree(1));
  owner.send(step(1e6));
  (await teacher(server)).socket.pause();
  for (const start of ["", "GET / HT", "POST /join HTTP/1.1\r\nContent-Length: 99\r\n\r\n{"]) {
    const socket = connect(server.port, "127.0.0.1").on("error", () => {});
    await once(socket, "connect");
    socket.write(start);
    t.after(() => socket.destroy());
  }
  // A pipe in place of an upload holds a worker for good, as a disk that hangs would.
  const pipe = join(server.data, "terrains/stuck.png");
  mkdirSync(dirname(pipe));
  execFileSync("mkfifo", [pipe]);
  server.fetch("/terrains/stuck/preview").catch(() => {});
  const writer = await until("a worker to open it", () =>
    open(pipe, constants.O_WRONLY | constants.O_NONBLOCK).catch(() => false),
  );
  t.after(() => writer.close());

  const { output } = server.process;
  await server.stop();
  assert.match(output.stderr, /^stopping without waiting for requests: 1 in hand\n$/);
  assert.ok(!readdirSync(join(server.data, "rooms")).includes("main.herd-wal"));
  assert.equal((await (await server.start()).state()).obstacles.length, 1);
});
