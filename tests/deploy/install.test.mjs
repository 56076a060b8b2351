// What `cmake --install` and the Debian packages leave, used far from the source and the build.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import {
  launch,
  newFile,
  newFolder,
  programPath,
  repository,
  run,
  until,
} from "../support/programs.mjs";
import { step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";

const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });
const build = dirname(dirname(programPath("herdd")));
const prefix = newFolder();
const installed = (path) => join(prefix, path);
const install = () => output("cmake", "--install", build, "--prefix", prefix);
install();

/** A command that runs another with empty folders over the build and the source. */
function hideTrees(t) {
  const cover = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"';
  const own = process.getuid() === 0 ? "--mount" : "-rm";
  const command = ["unshare", own, "sh", "-c", cover, "sh", build, repository];
  if (spawnSync(command[0], [...command.slice(1), "true"]).status === 0) return command;
  t.diagnostic("this system allows no mount namespace, so the trees are not hidden");
  return [];
}

test("the installed programs do the main job", async (t) => {
  const away = { through: hideTrees(t), cwd: newFolder() };
  const args = ["--config", installed("etc/herdsim/herdd.conf")];
  const server = await serverFor(t, { ...away, program: installed("bin/herdd"), args });
  assert.match(await (await server.fetch("/app.js")).text(), /herdsim\.v1/);
  const key = server.teacherKey;
  const body = await (await server.fetch("/terrains/island/preview")).arrayBuffer();
  assert.equal((await server.fetch("/terrains?name=a", { key, method: "POST", body })).status, 201);
  await (await teacher(server)).do(
    { cmd: "spawn", species: "fox", x: 9, y: 9, count: 1 },
    step(30),
  );

  const lesson = installed("share/herdsim/lessons/1-herds.json");
  for (const command of [
    ["doctor", "--url", server.url],
    ["backup", "a.herd", "--url", server.url, "--key", key],
    ["verify", "a.herd"],
    ["run", lesson, "--ticks", 30],
  ]) {
    const { status, stderr } = await run(installed("bin/herdctl"), command, away);
    assert.equal(status, 0, stderr);
  }
});

test("the installed desktop client plays alone, with the server that is beside it", async (t) => {
  const home = newFolder();
  const env = {
    PATH: "/usr/bin:/bin",
    HOME: home,
    SDL_VIDEODRIVER: "dummy",
    SDL_AUDIODRIVER: "dummy",
  };
  const args = ["--alone", "--software", "--describe"];
  const client = launch(installed("bin/herdsim"), args, { through: hideTrees(t), cwd: home, env });
  t.after(() => {
    client.child.kill();
    return client.ended;
  });
  await until("its server's terrains", () => {
    assert.equal(client.child.exitCode, null, client.output.stderr);
    return client.output.stdout.includes("Hills");
  });
  assert.equal(
    output("desktop-file-validate", installed("share/applications/herdsim.desktop")),
    "",
  );
  assert.ok(existsSync(installed("share/icons/hicolor/scalable/apps/herdsim.svg")));
});

const flagsOf = async (program, ...command) =>
  (await run(program, [...command, "--help"])).stdout.match(/(?<=^ {2}--)[\w-]+/gm);

test("the configuration file names every setting, is sound with all set, and is kept", async (t) => {
  const path = installed("etc/herdsim/herdd.conf");
  const text = readFileSync(path, "utf8").replace(/^#(?=\w)/gm, "");
  const settings = (await flagsOf("herdd")).filter((it) => !/^(config|help|version)$/.test(it));
  assert.deepEqual(text.match(/^[\w-]+/gm), settings);
  const args = [
    "--config",
    newFile("herdd.conf", text),
    "--tls-cert=",
    "--tls-key=",
    "--scenario=",
  ];
  await serverFor(t, { args });

  writeFileSync(path, "# Mine\n");
  install();
  assert.equal(readFileSync(path, "utf8"), "# Mine\n");
});

test("the manual pages are sound, and have every flag", async () => {
  for (const [page, program, ...command] of [
    ["man8/herdd.8", "herdd"],
    ["man1/herdsim.1", "herdsim"],
    ["man1/herdctl.1", "herdctl", "sweep"],
    ["man1/herdctl.1", "herdctl", "snapshot"],
  ]) {
    const args = ["--warnings", "--nh", "-l", installed(`share/man/${page}`)];
    const { stdout, stderr } = spawnSync("man", args, {
      encoding: "utf8",
      env: { PATH: "/usr/bin:/bin" },
    });
    assert.equal(stderr, "");
    for (const flag of await flagsOf(program, ...command))
      assert.ok(stdout.includes(`--${flag}`), flag);
  }
});

test("systemd accepts the units, which run the installed programs in a sandbox", () => {
  const folder = installed("lib/systemd/system");
  const units = readdirSync(folder).map((name) => join(folder, name));
  const checked = spawnSync("systemd-analyze", ["verify", "--man=no", ...units], {
    encoding: "utf8",
  });
  assert.equal(checked.status, 0, checked.stderr);
  assert.doesNotMatch(checked.stderr, /herdd/);
  for (const unit of units.filter((path) => path.endsWith(".service"))) {
    assert.ok(readFileSync(unit, "utf8").includes(`ExecStart=${installed("bin")}/`));
    output("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit);
  }
});

test("the packages depend on what their programs load, and hold their notices", () => {
  const out = newFolder();
  execFileSync(join(repository, "deploy/debian/pack"), [build, out, "server", "desktop"], {
    stdio: "pipe",
    env: { ...process.env, DPKG_DEB_COMPRESSOR_TYPE: "none" },
  });
  const [server, desktop] = ["herdsim-server_", "herdsim_"].map((start) =>
    join(
      out,
      readdirSync(out).find((name) => name.startsWith(start)),
    ),
  );
  const needs = (file) => output("dpkg-deb", "--field", file, "Depends");
  for (const name of ["libsqlite3-0", "libssl3", "evlib-uv"])
    assert.ok(needs(server).includes(name));
  assert.doesNotMatch(needs(server), /sdl/);
  assert.match(needs(desktop), /libsdl2-2.*herdsim-server \(= /);
  assert.equal(output("dpkg-deb", "--info", server, "conffiles"), "/etc/herdsim/herdd.conf\n");

  output("dpkg-deb", "--extract", server, out);
  const read = (path) => readFileSync(join(out, path), "utf8");
  assert.match(read("usr/lib/systemd/system/herdd.service"), /=\/usr\/bin\/herdd --config \/etc\//);
  assert.match(read("usr/share/doc/herdsim-server/copyright"), /MIT.*Open Font.*preact/s);
});
