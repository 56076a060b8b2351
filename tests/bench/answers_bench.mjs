// How soon an answer shows in the teacher's grid, in a real browser, while 40 students type, each in
// a playing copy of their own.
import { setTimeout as pause } from "node:timers/promises";
import { launchBrowser, linkWith, User } from "../browser/browser.mjs";
import { student } from "../support/client.mjs";
import { caller, QUIZ } from "../support/lessons.mjs";
import { startServer } from "../support/server.mjs";
import { atMost, percentile, report } from "./report.mjs";

const STUDENTS = 40;
const SECONDS = 12;
const TYPING_MS = 300; // As often as a client sends.

const server = await startServer({ scenario: QUIZ });
await caller(server, server.teacherKey)("PUT", "/r/main/pace", { copies: "different" });
const browser = await launchBrowser();
const boss = await (await User.open(browser, linkWith(server, server.teacherKey))).join("Teacher");
await boss.press("Class progress");

async function enter(name) {
  const { token } = (await student(server, { name })).welcome;
  const call = caller(server, token);
  const copy = await call("POST", "/r/main/copy");
  await (await student(server, { name, room: copy.name, key: copy.join_code, token })).do({
    cmd: "play",
  });
  return (text) => call("PUT", `/r/${copy.name}/answers/3`, { text });
}
const writers = await Promise.all(Array.from({ length: STUDENTS }, (_, i) => enter(`S${i}`)));

// Each answer starts with the time at which it was sent. The age of a cell's text is greatest just
// before the next replaces it.
await boss.page.evaluate(() => {
  window.ages = [];
  new MutationObserver((changes) => {
    for (const { oldValue } of changes)
      if (/^\d{13}/.test(oldValue)) window.ages.push(Date.now() - Number.parseInt(oldValue, 10));
  }).observe(document.querySelector("table"), { subtree: true, characterDataOldValue: true });
});
const end = Date.now() + 1000 * SECONDS;
await Promise.all(
  writers.map(async (write) => {
    while (Date.now() < end)
      await Promise.all([write(`${Date.now()} ${"word ".repeat(60)}`), pause(TYPING_MS)]);
  }),
);
const ages = await boss.page.evaluate(() => window.ages);
const scene = `${STUDENTS} students typing, each in a playing copy`;
report("The grid: how old a cell gets, median", scene, percentile(ages, 0.5), "ms");
report(
  "The grid: how old a cell gets, 99th percentile",
  scene,
  percentile(ages, 0.99),
  "ms",
  atMost(1000),
);
await browser.close();
await server.stop();
