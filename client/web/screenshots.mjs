// Takes the pictures in docs/images again, from the real page.
// Usage: HERD_BIN=build/bin node client/web/screenshots.mjs
import { join } from "node:path";
import {
  LAPTOP,
  launchBrowser,
  linkWith,
  PHONE,
  SCHOOL_HOST,
  User,
} from "../../tests/browser/browser.mjs";
import { teacher } from "../../tests/support/client.mjs";
import { repository, until } from "../../tests/support/programs.mjs";
import { startServer } from "../../tests/support/server.mjs";
import { source } from "../../tests/web/source.mjs";

const { Ground } = await source("net/ground");
const SIZE = 512;
// The biome of each contour band that is not grass.
const BANDS = {
  0: "water",
  1: "water",
  2: "water",
  3: "sand",
  11: "rock",
  12: "snow",
  13: "snow",
  14: "ice",
};
const ANIMALS = [
  ["sheep", 16, 110, 130, 6, 1],
  ["sheep", 14, 400, 385, -6, -1],
  ["sheep", 9, 250, 150, -5, 2],
  ["elephant", 4, 395, 165, -8, 3],
  ["flamingo", 10, 210, 245, 9, 3],
  ["penguin", 13, 120, 450, 5, 0],
  ["swallow", 12, 60, 330, 28, -6],
  ["fox", 1, 300, 385, 10, 0],
];
const OBSTACLES = {
  tree: [
    [30, 95],
    [52, 112],
    [28, 135],
    [470, 130],
    [492, 152],
    [462, 178],
    [300, 232],
    [445, 262],
    [40, 405],
    [255, 470],
    [282, 488],
    [480, 440],
    [215, 40],
    [120, 290],
    [150, 305],
  ],
  bush: [
    [75, 70],
    [190, 100],
    [330, 120],
    [215, 335],
    [235, 345],
    [492, 412],
    [350, 455],
    [470, 300],
  ],
  boulder: [
    [400, 50],
    [200, 420],
    [330, 300],
  ],
};

/** A fill for each connected part of the bands that BANDS names. */
async function fills(script) {
  await script.sees("ground", ({ left }) => left === 0);
  const ground = new Ground(SIZE, 128);
  for (const { type, data } of script.messages) if (type === "ground") ground.decode(data);
  const bands = Int8Array.from(ground.heights, (height) => (height * 15) >> 16);
  const commands = [];
  bands.forEach((band, start) => {
    if (!BANDS[band]) return;
    commands.push({
      cmd: "fill",
      biome: BANDS[band],
      x: start % SIZE,
      y: Math.floor(start / SIZE),
    });
    for (const open = [start]; open.length > 0; ) {
      const at = open.pop();
      if (bands[at] !== band) continue;
      bands[at] = -1;
      open.push(at - SIZE, at + SIZE);
      if (at % SIZE > 0) open.push(at - 1);
      if (at % SIZE < SIZE - 1) open.push(at + 1);
    }
  });
  return commands;
}

const server = await startServer({ scenario: { terrain: "valley" } });
const script = await teacher(server);
await script.do({ cmd: "pause" }, ...(await fills(script)));
await script.do(
  ...Object.entries(OBSTACLES).flatMap(([kind, all]) =>
    all.map(([x, y]) => ({ cmd: "obstacle", kind, x, y })),
  ),
  {
    cmd: "paint",
    biome: "water",
    size: 15,
    points: [
      [0, 212],
      [14, 221],
      [30, 228],
      [48, 232],
      [64, 232],
      [82, 229],
    ],
  },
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
  ...ANIMALS.map(([species, count, x, y, vx, vy]) => ({
    cmd: "spawn",
    species,
    count,
    x,
    y,
    vx,
    vy,
  })),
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

await user.pick("Animals", "Sheep");
await user.press("Play");
await shoot(user, "herdsim.png");
await user.press("Pause");
await phone.pick("Terrain", "Water");
await shoot(phone, "phone.jpg");

await user.press("Projector view");
await user.press("Show the join code");
await shoot(user, "projector.jpg");
await user.press("Leave the projector view");

await user.pick("Behaviour");
await user.slide("View angle", 50);
await user.press("Zoom in");
await user.press("Zoom in");
await user.map.hover();
await user.page.mouse.wheel(-400, -300);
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

await browser.close();
await script.close();
await server.stop();
