// What a class can count on, as a teacher and a student meet it in the desktop client.
import assert from "node:assert/strict";
import test from "node:test";
import { stateWhere } from "../browser/browser.mjs";
import { student, teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { makeGroups, roomNames } from "../support/rooms.mjs";
import { EMPTY, seek, step, stripe, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { ICE, windowIn } from "./window.mjs";

test("a student stays themselves in a group and back, and the next pupil does not", async (t) => {
  const server = await serverFor(t, { scenario: {}, args: ["--idle-minutes", 0.03] });
  const boss = await teacher(server, { interactive: true });
  await boss.do({ cmd: "policy", preset: "lesson" });
  const window = await windowIn(t, server, server.joinCode);
  await window.click("No, thanks");
  await window.sees("as nobody was using the room.");
  window.shoot("idle");
  await window.click("Resume");
  await boss.sees("frame", ({ paused }) => !paused);

  const { member } = boss.latest.people.people[1];
  await boss.do(
    { cmd: "member", member, muted: true },
    { cmd: "policy", locked: true },
    { cmd: "new_code" },
  );
  await window.click("Invite");
  await window.sees(/^The join code has changed/);
  await window.press("Escape");
  const [group] = await makeGroups(server, "main", 1);
  await window.clicks("Menu", "Join another room");
  await window.answer("Join code", group.join_code);
  await window.sees("main-1 · Student");
  await window.sees("The teacher has muted you.");
  await boss.do({ cmd: "recall" });
  await window.sees("main · Student");
  await window.sees("The teacher has called everyone back.");

  await boss.do({ cmd: "remove", member }, { cmd: "policy", locked: false });
  await window.sees(/removed/);
  window.shoot("removed");
  await window.click("I am someone else");
  await window.fill("Nickname", "Bo");
  await window.fill("Address or link", server.url);
  await window.answer("Join code", (await boss.sees("policy")).join_code);
  await window.sees("New here?");
  await boss.sees("people", ({ people }) => people[2]?.name === "Bo");
});

test("a teacher finds a culprit, undoes it all, trims, and runs the groups", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const [bo, cy] = [await student(server, { name: "Bo" }), await student(server, { name: "Cy" })];
  await bo.do(step(30), { cmd: "bookmark", name: "Dawn" });
  await bo.do({ ...stripe("ice"), gesture: 1 });
  await cy.do(step(30));
  await bo.do({ ...stripe("ice", 300), gesture: 1 });
  await cy.do(step(30), ...Array.from({ length: 110 }, (_, i) => tree(4 * i, 480)));
  await bo.do(seek(10), { ...tree(9), branch: true });
  const window = await windowIn(t, server, server.teacherKey);
  await window.click("No, thanks");

  await window.choose("Class", "Activity");
  await window.control("Show older");
  await window.clicks("Whose activity", "Bo");
  await window.control("Bo placed a tree in the past, and so began a branch.");
  await window.click("Bo painted ice.");
  await window.seesColour([120, 315], ICE);
  window.shoot("activity");
  await window.click("Call everyone");
  assert.equal((await cy.sees("gather")).tick, 60);

  await window.choose("People");
  await window.clicks("Manage Bo", "Everything", "Undo their changes", "Go back");
  await stateWhere(
    server,
    (it) => it.branch === 1 && it.biomes.ice === 0 && it.obstacles.length === 110,
  );
  await window.sees("Their changes are undone.");
  await window.press("Escape");

  await window.clicks("Branches and bookmarks", "Trim history");
  await window.sees(/It deletes 1 bookmark: Dawn\. It leaves only the end of 1 branch/);
  window.shoot("trim");
  await window.click("Trim");
  await window.sees("There are none yet.");
  await window.press("Escape");

  const [group] = await makeGroups(server, "main", 2);
  const di = await student(server, { room: group.name, key: group.join_code });
  await window.clicks("Menu", "Groups", "Message all");
  await window.answer("Message", "Five minutes");
  await di.sees("policy", (it) => it.announcement === "Five minutes");
  await window.sees("Every group has the message.");
  window.shoot("groups");
  await window.clicks("Call back", "Call them back");
  assert.equal((await di.sees("bye")).code, "recalled");
  await window.sees("Everyone has been called back.");
  await window.clicks("Delete all", "Delete");
  await until("the groups to go", async () => (await roomNames(server)).length === 1);
});
