// Takes the pictures in docs/images again, from the real page.
// Usage: HERD_BIN=build/bin node client/web/screenshots.mjs
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  LAPTOP,
  launchBrowser,
  linkWith,
  SCHOOL_HOST,
  User,
} from "../../tests/browser/browser.mjs";
import { student, teacher } from "../../tests/support/client.mjs";
import { caller } from "../../tests/support/lessons.mjs";
import { newFolder, repository, run, until } from "../../tests/support/programs.mjs";
import { startServer } from "../../tests/support/server.mjs";

const readAsset = (path) => JSON.parse(readFileSync(join(repository, "assets", path), "utf8"));
const starter = readAsset("scenarios/starter.json");
const server = await startServer({ scenario: starter });
const browser = await launchBrowser();
const link = linkWith(server, server.teacherKey).replace("127.0.0.1", SCHOOL_HOST);
const user = await (await User.open(browser, link, LAPTOP)).join("Teacher");

async function shoot(who, file) {
  await who.page.evaluate(() => document.activeElement.blur());
  await who.drawn();
  await who.page.screenshot({
    path: join(repository, "docs/images", file),
    animations: "disabled",
  });
}

/** The README's moving picture, put together by ImageMagick: ice is painted, and then time runs back. */
async function film(who, boss) {
  const folder = newFolder();
  let count = 0;
  const frames = async (ticks, length) => {
    for (let i = 0; i < length; i++) {
      const now = await who.tick();
      await who.seesTick(
        (await boss.do(ticks > 0 ? { cmd: "step", ticks } : { cmd: "seek", tick: now + ticks }))
          .tick,
      );
      await who.drawn();
      await who.page.screenshot({
        path: join(folder, `${1000 + count++}.png`),
        animations: "disabled",
      });
    }
  };
  await who.seesTick((await boss.do({ cmd: "pause" })).tick);
  await frames(8, 14);
  await who.pick("Terrain", "Ice");
  for (let x = 60; x < 420; x += 45) {
    await who.stroke([x, 150 + x / 3], [x + 45, 165 + x / 3]);
    await frames(8, 1);
  }
  await frames(8, 10);
  await frames(-26, 9);
  const gif = join(repository, "docs/images/herdsim.gif");
  execFileSync("convert", [
    "-delay",
    "14",
    join(folder, "*.png"),
    "-resize",
    "820",
    "+dither",
    "+remap",
    "-fuzz",
    "4%",
    "-layers",
    "Optimize",
    gif,
  ]);
}

// The first world, untouched for a whole lesson.
const first = await startServer({
  scenario: { ...starter, commands: [...starter.commands, { cmd: "pause" }] },
});
const clock = await teacher(first);
await clock.do({ cmd: "step", ticks: 49 * 60 * 30 });
const watcher = await (await User.open(browser, linkWith(first, first.teacherKey), LAPTOP)).join(
  "Teacher",
);
await watcher.pick("Animals", "Sheep");
await watcher.press("Play");
await until("it to play", async () => (await watcher.tick()) > 49 * 60 * 30 + 10);
await shoot(watcher, "herdsim.png");
await film(watcher, clock);
await watcher.close();
await clock.close();
await first.stop();

await user.press("Menu");
await user.press("New room");
await user.sees("Rolling Hills");
await user.page.getByRole("radio", { name: "Lesson" }).first().check();
await shoot(user, "lessons.jpg");
await user.press("Close");

// Groups, with scripts for students.
const STROKES = { Ada: [165, 215], Kwame: [420, 330], Ελένη: [310, 95], ليلى: [235, 372] };
const students = [];
await user.press("Menu");
await user.press("Groups");
await user.press("Make groups");
await user.slide("Groups", 5);
await user.press("Make 5 groups");
await user.sees("main-5");
const { rooms } = await (await server.fetch("/rooms", { key: server.teacherKey })).json();
for (const [i, [name, [x, y]]] of Object.entries(STROKES).entries()) {
  const room = `main-${i + 1}`;
  const key = rooms.find((each) => each.name === room).join_code;
  const member = await student(server, { room, key, name });
  const biome = ["ice", "sand", "rock", "water"][i];
  await member.do({
    cmd: "paint",
    biome,
    size: 60,
    points: [
      [x, y],
      [512 - y, 512 - x],
    ],
  });
  students.push(member);
}
await user.press("Play all");
await user.page.waitForTimeout(4000); // For the groups' herds to go their own ways.
await user.page.screenshot({
  path: join(repository, "docs/images/groups.jpg"),
  clip: { x: 0, y: 0, width: LAPTOP.viewport.width, height: 376 },
});

// The lesson of the foxes, some way back from its end.
const room = "foxes";
await server.fetch("/rooms", {
  key: server.teacherKey,
  json: { name: room, lesson: "predators-and-prey" },
});
const keeper = await teacher(server, { room, name: "Assistant" });
await keeper.do(...[1, 2, 3].map(() => ({ cmd: "step", ticks: 9000 })));
await keeper.close();
await user.page.goto(link.replace("/r/main/", `/r/${room}/`));
await user.join("Teacher");
await user.pick("Measure");
await user.page.getByText("Predators and prey").click();
await user.slide("Playhead", 19500);
await user.seesTick(19500);
await user.drawn();
const offCentre = ({ x, y }) => Math.hypot(x - 256, y - 256);
const [sheep] = (await server.state({ room })).animals
  .filter(({ species }) => species === "sheep")
  .sort((a, b) => offCentre(a) - offCentre(b));
await user.click(sheep.x, sheep.y - 6);
await user.sees("It sees");
await user.press("Follow");
await user.press("Zoom out");
await shoot(user, "measure.jpg");

// A class part of the way through the first lesson, with scripts for students.
const call = caller(server, server.teacherKey);
const herds = await call("POST", "/rooms", { name: "herds", lesson: "herds" });
for (let i = 0; i < 14; i++) {
  const member = await student(server, {
    room: "herds",
    key: herds.join_code,
    name: `Student ${i + 1}`,
  });
  const put = (path, json) => caller(server, member.welcome.token)("PUT", `/r/herds/${path}`, json);
  const step = 2 + ((i * 5) % 4);
  await put("answers/1", { choice: [0, 1, 0, 2, 1, 0][i % 6] });
  for (let done = 2; done < step; done++)
    await put(`answers/${done}`, { text: `${[12, 9, 17][done - 2] + (i % 3) / 2}` });
  await put("place", { step, stuck: i === 4 });
  await member.close();
}
await user.page.goto(link.replace("/r/main/", "/r/herds/"));
await user.join("Teacher");
await user.press("Class progress");
await user.sees("14 of 14 have answered");
await user.page.screenshot({ path: join(repository, "docs/images/progress.jpg") });

await user.press("Back to herds");
while ((await user.button("Run the experiment").count()) === 0) await user.press("Next step");
await user.press("Run the experiment");
await user.sees("Done, 90 of 90 runs");
await user.sees("Click a dot");
await user.page.screenshot({ path: join(repository, "docs/images/experiment.jpg") });

await user.page.goto(link);
await user.pick("Animals");
await user.press("Invent an animal");
await user.page.getByLabel("What is it called?").fill("Zoomer");
for (const name of ["Giraffe", "Orange", "Spots"])
  await user.page.getByRole("radio", { name }).click();
await user.page
  .getByRole("dialog")
  .screenshot({ path: join(repository, "docs/images/designer.jpg") });

// The sheepdog trial, with the example bot as the only dog.
const trial = await startServer({ scenario: readAsset("lessons/13-sheepdog-trial.json") });
const judge = await (await User.open(browser, linkWith(trial, trial.teacherKey))).join("Teacher");
const bot = [linkWith(trial, trial.joinCode), "--name", "Fly", "--fast", 45];
await (await teacher(trial)).do({ cmd: "policy", time: true });
await run(join(repository, "client/python/sheepdog.py"), bot, { through: ["/usr/bin/python3"] });
await shoot(judge, "trial.jpg");
await trial.stop();

await browser.close();
await Promise.all(students.map((member) => member.close()));
await server.stop();
