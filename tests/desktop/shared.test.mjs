// The tests that both clients share, done in the window.
import test from "node:test";
import { testCards } from "../support/following.mjs";
import { serverFor } from "../support/server.mjs";
import { testTruths } from "../support/truths.mjs";
import { windowIn } from "./window.mjs";

const PANEL = [6, 400];
const NAMES = { Play: "Play or pause", Clear: "Clear waypoint", Invent: "Invent an animal" };

async function enter(t, server, room, key) {
  const window = await windowIn(t, server, key, { room });
  const shownValue = (name) =>
    Number.parseFloat(window.shown.controls.find((it) => it.name === name).value);
  async function reach(name) {
    const { controls } = await window.waitFor(name, (shown) => window.has(name) && shown);
    const below = controls.find((it) => it.name === name).box[1] > PANEL[1];
    await window.scrollTo(name, PANEL, below ? 5 : 4);
  }
  return {
    tab: (name) => window.choose(name),
    async tool(name) {
      await reach(name);
      await window.choose(name);
    },
    async press(label) {
      const name = NAMES[label] ?? label;
      if ((await window.control(name)).box[3] <= 0) await reach(name);
      await window.click(name);
    },
    fill: (name, text) => window.fill(name, text),
    sees: (text) => window.sees(text),
    undo: () => window.press("ctrl+z"),
    colours: (points) => points.map((it) => window.place(it)).map(window.picture()),
    async choose(name) {
      await reach(name);
      await window.choose(name);
    },
    node: (name) => window.choose(`Food web: ${name}`),
    async agree(name) {
      await window.control("Cancel");
      await window.click(name);
      await window.waitFor("the question to go", () => !window.has("Cancel"));
    },
    watchRun: () => window.sees(/^This step's experiment runs in a browser/),
    async flip(name) {
      await reach(name);
      await window.click(name);
    },
    /** From the left end, a step at a time. */
    async set(name, value) {
      await reach(name);
      await window.click(name, 0);
      await window.waitFor("the left end", () => shownValue(name) <= Math.min(value, 4));
      for (let now = shownValue(name); now < value; now = shownValue(name)) {
        await window.press("Right");
        await window.waitFor("a step", () => shownValue(name) > now);
      }
    },
    click: (point) => window.clickMap(point),
    drag: (from, to) => window.dragMap(from, to),
    holding: (arrow, action) => window.holding(arrow, action),
    async point(right, down) {
      const [x, y] = await window.along("Map");
      await window.xdo("mousemove", x + right, y + down, "click", 1);
    },
    team: (name) => window.choose(name),
    scrub: (share) => window.click("Playhead", share),
    seesTick: (tick) => window.control("Playhead", { value: `${tick}` }),
    async seesChart(name) {
      await window.choose("Measure");
      await window.control(`Time in the chart of ${name}`);
    },
    figures: (chart) => ({
      when: window.shown.texts.find((text) => /^At \d/.test(text)),
      values: window.shown.controls
        .filter(({ name }) => name.startsWith(`${chart} of `))
        .map((it) => it.value),
    }),
    hint() {
      const { texts } = window.shown;
      const at = texts.findIndex((text) => /^\d+ of \d+/.test(text));
      return at < 0 ? {} : { place: texts[at], text: texts[at + 2] };
    },
    seesDone: () => window.sees(/Done!$/),
    async step(number) {
      const place = await window.sees(new RegExp(`^Step ${number} of`));
      const after = window.shown.texts.slice(window.shown.texts.indexOf(place) + 1);
      const teachers = after[0].startsWith("Your teacher does this.");
      return { text: after[teachers ? 1 : 0], teachers, count: Number(place.split(" ")[3]) };
    },
  };
}

testCards(test, serverFor, enter);
testTruths(test, serverFor, enter);
