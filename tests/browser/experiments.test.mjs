// Experiments, large charts and video, on a page that is no secure context, as a school's is not.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { caller } from "../support/lessons.mjs";
import { PAUSE, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import {
  audit,
  inSteps,
  launchBrowser,
  linkWith,
  SCHOOL_HOST,
  stateWhere,
  userFor,
} from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

const READY = {
  vary: ["sheep.view-angle=30,180"],
  ticks: 60,
  seeds: 3,
  measure: "nearest_neighbour",
};
const SCENARIO = {
  lesson: { title: "Views", steps: ["Run it."], experiments: [READY], measures: ["population"] },
  model: 2,
  size: 256,
  commands: [
    { cmd: "set", species: "sheep", param: "noise", value: 0 },
    { cmd: "scatter", species: "sheep", count: 20 },
    { cmd: "scatter", species: "elephant", count: 2 },
    PAUSE,
  ],
};

async function enter(t, server, key) {
  const link = linkWith(server, key).replace("127.0.0.1", SCHOOL_HOST);
  return (await userFor(t, browser, link)).join("Ada");
}

const start = (t) => serverFor(t, { scenario: SCENARIO, args: ["--hosts", SCHOOL_HOST] });
const field = (user, label) => user.page.getByLabel(label, { exact: true });

/** The words of a saved SVG, as the browser reads the file. */
function wordsOf(user, { bytes }) {
  return user.page.evaluate(
    (text) =>
      [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("text")].map(
        (it) => it.textContent,
      ),
    bytes.toString(),
  );
}

test("a student asks, sees, watches and takes away an experiment", async (t) => {
  const server = await start(t);
  const [ada, boss, then] = [
    await enter(t, server, server.joinCode),
    await teacher(server),
    inSteps(t),
  ];
  const call = caller(server, server.teacherKey);

  await then("a lesson's step runs one, from its start whatever has been done since", async () => {
    await boss.do({ cmd: "scatter", species: "sheep", count: 5 }, step(45));
    await ada.seesTick(45);
    await ada.press("Run the experiment");
    await ada.seesCount(".figure .dot", 6);
    await ada.sees("6 runs take about");
    await audit(ada);
    const words = await wordsOf(ada, await ada.download("Save as SVG"));
    for (const wanted of [
      "Sheep: Nearest neighbour, by View angle",
      "Nearest neighbour (px)",
      "One run",
    ])
      assert.ok(words.includes(wanted), wanted);
    await field(ada, "Format of tables").selectOption("semicolon");
    const { name, bytes } = await ada.download("Table");
    assert.equal(name, "main-branch-1-experiment-1.csv");
    assert.match(bytes.toString(), /\n1;sheep;30;20;/);
  });

  await then("a dot's run plays privately, and ends on the dot's value", async () => {
    const { results } = await call("GET", "/r/main/experiments/1");
    const value = results.find(({ run }) => run === 0).measures.sheep.nearest_neighbour.toFixed(1);
    await ada.page.locator(".figure .dot").first().click();
    await ada.sees("Sheep: View angle 30°, seed 1");
    await ada.page.getByRole("button", { name: "Pause" }).waitFor();
    await ada.seesTick(60);
    await ada.page.locator(".figures li", { hasText: `Sheep ${value}` }).waitFor();
    await audit(ada);
    assert.equal((await server.state()).tick, 45);
    await ada.press("Close");
  });

  await then(
    "from a later moment, repeats that are the same are one dot, and it says so",
    async () => {
      await field(ada, "From 0:01").check();
      await ada.sees("Every run starts from these same animals");
      await ada.press("Run");
      await ada.sees("4 of the 6 runs came out exactly like another");
      await ada.seesCount(".figure .dot", 2);
    },
  );

  await then("two factors make a heat map, and a mistake is explained", async () => {
    await field(ada, "From the start").check();
    await ada.press("Vary another thing");
    await field(ada, "What").nth(1).selectOption("sheep.noise");
    const values = ada.page.getByLabel("Values to try").nth(1);
    await values.fill("0, 7");
    await ada.sees("must be from 0 to 1, not 7");
    await values.fill("0; 0,5; 1");
    await ada.sees("18 runs take");
    await ada.press("Run");
    await ada.seesCount(".figure .cell", 6);
    await ada.sees("Click a square");
    await ada.page.locator(".cell").nth(1).click();
    await ada.page
      .getByRole("button", { name: "watch Sheep: View angle 30°, Sheep: Noise 0.5, seed 3" })
      .waitFor();
    await ada.page.getByText("As a table").click();
    await ada.seesCount("table .button", 18);
    await audit(ada);
  });

  await then("a long one is cancelled, and the teacher can switch them off", async () => {
    await field(ada, "Length of a run").fill("20:00");
    await field(ada, "Repeats").fill("300");
    await ada.sees(/1,800 runs take about \d+ minutes/);
    await ada.press("Run");
    await ada.press("Cancel");
    await ada.sees("Cancelled after");
    await boss.do({ cmd: "policy", experiments: false });
    await ada.page.locator(".reason", { hasText: "Run experiments" }).waitFor();
  });
});

test("a teacher runs until a time, and takes home a large chart and a video", async (t) => {
  const server = await start(t);
  const [boss, then] = [await enter(t, server, server.teacherKey), inSteps(t)];
  await boss.pick("Measure");

  await then("the room stops on the tick", async () => {
    await field(boss, "Run until").fill("0:04");
    await boss.press("Run");
    await boss.seesTick(120);
    await stateWhere(server, ({ paused, head }) => paused && head === 120);
  });

  await then(
    "a large chart has two axes, a span's mean, and one measure against another",
    async () => {
      await boss.press("Open Population large");
      await field(boss, "Mean from").fill("0:02");
      await field(boss, "Mean from").press("Enter");
      await boss.sees("Sheep: mean 20.0");
      await audit(boss);
      const file = await boss.download("Save as SVG");
      assert.equal(file.name, "main-branch-1-population.svg");
      const words = await wordsOf(boss, file);
      for (const wanted of [
        "Population over time",
        "Sheep: Population (animals)",
        "Elephant: Population (animals)",
        "Elephant (right axis): mean 2.0",
      ])
        assert.ok(words.includes(wanted), `${wanted} is not in ${words}`);
      await field(boss, "Along the bottom").selectOption("mean_speed");
      await boss.sees("Population against Mean speed");
      const { bytes } = await boss.download("Save as PNG");
      assert.deepEqual([bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16)], ["PNG", 1760]);
      await boss.press("Close");
    },
  );

  await then(
    "a video plays, for about as long as its span, and the room has not moved",
    async () => {
      await boss.press("Video");
      await field(boss, "From").fill("0:02");
      const { name, bytes } = await boss.download("Record");
      assert.match(name, /^main-branch-1-2-to-4s\.(mp4|webm)$/);
      const player = await browser.newPage();
      const [width, seconds] = await player.evaluate(async (data) => {
        const video = Object.assign(document.createElement("video"), {
          muted: true,
          src: `data:video/mp4;base64,${data}`,
        });
        await video.play();
        video.currentTime = 1000;
        await new Promise((done) => video.addEventListener("ended", done));
        return [video.videoWidth, video.currentTime];
      }, bytes.toString("base64"));
      assert.ok(width > 500 && seconds > 1, `${width} pixels, ${seconds} seconds`);
      await boss.seesTick(120);
      assert.equal((await server.state()).tick, 120);
    },
  );

  await then("the editor keeps a step's experiment, as it is changed", async () => {
    await boss.press("Menu");
    await boss.press("Save as a lesson");
    await field(boss, "Repeats").fill("7");
    await boss.press("Save the lesson");
    await boss.sees("New room");
    const { lesson } = await caller(server, server.teacherKey)("GET", "/lessons/views");
    assert.deepEqual(lesson.experiments, [{ ...READY, seeds: 7, species: "sheep" }]);
  });
});
