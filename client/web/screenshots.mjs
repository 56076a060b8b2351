// Takes the pictures in docs/images again, from the real page.
// Usage: HERD_BIN=build/bin node client/web/screenshots.mjs
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crowdOf, warmServer } from "../../tests/bench/warm.mjs";
import {
  LAPTOP,
  launchBrowser,
  linkWith,
  PHONE,
  SCHOOL_HOST,
  User,
} from "../../tests/browser/browser.mjs";
import { student, teacher } from "../../tests/support/client.mjs";
import { caller } from "../../tests/support/lessons.mjs";
import { repository, run, until } from "../../tests/support/programs.mjs";
import { startServer } from "../../tests/support/server.mjs";

const readAsset = (path) => JSON.parse(readFileSync(join(repository, "assets", path), "utf8"));
const starter = readAsset("scenarios/starter.json");
// The animals come last, so that they are still where they were put.
const isSpawn = ({ cmd }) => cmd === "spawn";
const isGround = (command) => !isSpawn(command) && command.cmd !== "newcomers";
const server = await startServer({
  scenario: { ...starter, commands: starter.commands.filter(isGround) },
});
const script = await teacher(server, { name: "Assistant" });
await script.do(
  { cmd: "pause" },
  { cmd: "step", ticks: 2400 },
  { cmd: "bookmark", name: "Before the ice", tick: 2100 },
  {
    cmd: "paint",
    biome: "ice",
    size: 60,
    points: [
      [60, 150],
      [450, 150],
    ],
  },
  { cmd: "step", ticks: 1500 },
  { cmd: "seek", tick: 2300 },
  { cmd: "edge", mode: "repel", branch: true },
  { cmd: "name_branch", branch: 2, name: "No ice" },
  { cmd: "step", ticks: 2200 },
  { cmd: "bookmark", name: "The herds arrive" },
  { cmd: "edge", mode: "bounce" },
  ...starter.commands.filter(isSpawn),
  { cmd: "waypoint", species: "penguin", x: 330, y: 480 },
  { cmd: "step", ticks: 45 },
);

const browser = await launchBrowser();
const link = linkWith(server, server.teacherKey).replace("127.0.0.1", SCHOOL_HOST);
const user = await (await User.open(browser, link, LAPTOP)).join("Teacher");
const phone = await (await User.open(browser, link, { ...PHONE, deviceScaleFactor: 1.5 })).join(
  "Teacher",
);

async function shoot(who, file) {
  await who.page.evaluate(() => document.activeElement.blur());
  await who.drawn();
  await who.page.screenshot({
    path: join(repository, "docs/images", file),
    animations: "disabled",
  });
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
await watcher.close();
await clock.close();
await first.stop();

await phone.pick("Terrain", "Water");
await shoot(phone, "phone.jpg");

await user.press("Projector view");
await shoot(user, "projector.jpg");
await user.press("Leave the projector view");

await user.pick("Behaviour");
await user.press("Zoom in");
await user.press("Zoom in");
await user.map.hover();
await user.page.mouse.wheel(-400, -300);
await user.drawn();
await user.slide("View angle", 50); // Last, as it is drawn for only ten seconds.
await shoot(user, "behaviour.jpg");

await user.press("Show the whole world");
await user.page.reload(); // This ends the drawing of the angle.
await user.pick("Terrain", "Sand");
await user.slide("Playhead", (await user.tick()) - 40);
await user.sees("In the past.");
await user.press("Branches and bookmarks");
await shoot(user, "history.jpg");
await user.press("Close");

await user.press("Menu");
await user.press("New room");
await user.sees("Rolling Hills");
await user.press("Next terrain");
await until("the previews", () =>
  user.page.locator(".preview img").evaluateAll((all) => all.every((image) => image.complete)),
);
await shoot(user, "loader.jpg");
await user.press("Close");

// A lesson, with scripts for students.
await phone.close();
await script.do(
  { cmd: "seek", tick: 1e9 },
  { cmd: "policy", preset: "lesson" },
  { cmd: "announce", text: "Can you get a herd across the river?" },
);
await script.close();
const POINTERS = { Ada: [165, 215], Kwame: [420, 330], Ελένη: [310, 95], ليلى: [235, 372] };
const students = [];
for (const [name, [x, y]] of Object.entries(POINTERS)) {
  const member = await student(server, { name });
  await member.do({ cmd: "cursor", x, y, camera_x: 256, camera_y: 256, camera_span: 512 });
  students.push(member);
}
await user.press("Select");
await user.pick("Class");
await user.sees("Kwame");
await shoot(user, "class.jpg");

await user.press("Menu");
await user.press("Groups");
await user.press("Make groups");
await user.slide("Groups", 5);
await user.press("Make 5 groups");
await user.sees("main-5");
const { rooms } = await (await server.fetch("/rooms", { key: server.teacherKey })).json();
for (const [i, [name, [x, y]]] of Object.entries(POINTERS).entries()) {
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

// The lesson of the wolves, after five minutes.
await call("POST", "/rooms", { name: "wolves", lesson: "top-hunter" });
const warden = await teacher(server, { room: "wolves", name: "Assistant" });
await warden.do({ cmd: "step", ticks: 9000 });
await warden.close();
await user.page.goto(link.replace("/r/main/", "/r/wolves/"));
await user.join("Teacher");
await user.pick("Animals");
const shootDialog = (name) =>
  user.page.getByRole("dialog").screenshot({ path: join(repository, "docs/images", name) });
await user.press("Food web");
await user.page.locator(".arrow text", { hasText: /[1-9]/ }).first().waitFor();
await shootDialog("food-web.jpg");
await user.press("Close");
await user.press("Invent an animal");
await user.page.getByLabel("What is it called?").fill("Zoomer");
for (const name of ["Giraffe", "Orange", "Spots"])
  await user.page.getByRole("radio", { name }).click();
await shootDialog("designer.jpg");

// A colony on hills, and a pen.
const pen = [
  [300, 60],
  [460, 80],
  [440, 220],
  [320, 200],
];
const commands = [
  { cmd: "scatter", species: "sheep", count: 30 },
  { cmd: "nest", x: 120, y: 300 },
  { cmd: "spawn", species: "ant", x: 120, y: 300, count: 100 },
  { cmd: "food", x: 300, y: 380 },
  { cmd: "food", x: 200, y: 160, amount: 2000 },
  { cmd: "fence", points: [...pen, pen[0]] },
  { cmd: "gate", x: 380, y: 210, width: 30 },
  { cmd: "zone", name: "Pen", points: pen },
  { cmd: "pause" },
];
const ants = await warmServer({ model: 2, terrain: "hills", commands }, 3600);
const antKeeper = await User.open(browser, linkWith(ants.server, ants.server.joinCode));
await shoot(await antKeeper.join("Ada"), "ants.jpg");
await ants.server.stop();

// Sheep that differ, in an outbreak.
const evolving = [
  { cmd: "scatter", species: "sheep", count: 90 },
  { cmd: "scatter", species: "fox", count: 4 },
  { cmd: "foraging", on: true },
  { cmd: "inherit", species: "sheep", param: "max-velocity" },
  { cmd: "disease", range: 20 },
  { cmd: "infect", species: "sheep", count: 2, at: 1500 },
  { cmd: "pause" },
];
const genes = await warmServer({ model: 2, terrain: "hills", commands: evolving }, 1800);
const breeder = await User.open(browser, linkWith(genes.server, genes.server.joinCode));
await (await breeder.join("Ada")).pick("Measure");
await breeder.page.getByRole("switch", { name: "Colour the animals" }).click();
await shoot(breeder, "genes.jpg");
await genes.server.stop();

// The sheepdog trial, with the example bot as the only dog.
const trial = await startServer({ scenario: readAsset("lessons/13-sheepdog-trial.json") });
const judge = await (await User.open(browser, linkWith(trial, trial.teacherKey))).join("Teacher");
const bot = [linkWith(trial, trial.joinCode), "--name", "Fly", "--fast", 45];
await (await teacher(trial)).do({ cmd: "policy", time: true });
await run(join(repository, "client/python/sheepdog.py"), bot, { through: ["/usr/bin/python3"] });
await shoot(judge, "trial.jpg");
await trial.stop();

// A large world, from afar.
const large = await warmServer(crowdOf(100002, 4096));
const visitor = await User.open(browser, linkWith(large.server, large.server.joinCode));
await (await visitor.join("Ada")).sees("Zoom in to see every animal.");
await shoot(visitor, "large.jpg");

await browser.close();
await large.server.stop();
await Promise.all(students.map((member) => member.close()));
await server.stop();
