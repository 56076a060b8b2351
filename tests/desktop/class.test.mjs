// A class, from a student's window and from the teacher's, each checked against the server.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { stateWhere } from "../browser/browser.mjs";
import { student, teacher } from "../support/client.mjs";
import { launch, newFile, newFolder, until } from "../support/programs.mjs";
import { listRooms } from "../support/rooms.mjs";
import { EMPTY, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { windowIn } from "./window.mjs";

const PANEL = [160, 400];
const CLOSE_UP = { camera_x: 128, camera_y: 128, camera_span: 256 };

/** A paused room with a scripted member in it, and a window that has joined with this key. */
async function classFor(t, role, name, keyName) {
  const server = await serverFor(t, { scenario: EMPTY });
  const other = await role(server, { name });
  t.after(() => other.close());
  const window = await windowIn(t, server, server[keyName]);
  await window.click("No, thanks");
  return { server, other, window, when: (passes) => stateWhere(server, passes) };
}

test("a student undoes, sees the others, and is held to the teacher's rules", async (t) => {
  const { server, other: boss, window, when } = await classFor(t, teacher, "معلم", "joinCode");
  const { member } = (await boss.sees("people", ({ people }) => people.length === 2)).people[1];
  await window.choose("Sheep");
  for (const x of [100, 200, 300]) await window.clickMap([x, 300]);
  await when(({ animals }) => animals.length === 30);
  await boss.sees("cursors", ({ cursors }) => cursors.some(([, x]) => Math.abs(x - 300) < 2));
  // Each further keydown is a repeat.
  await window.xdo(..."keydown ctrl keydown z keydown z keydown z keyup z keyup ctrl".split(" "));
  await window.choose("Class", "Activity");
  await window.control("Ada undid a change.");
  assert.equal((await server.state()).animals.length, 20);
  await window.click("Undo");
  await when(({ animals }) => animals.length === 10);
  await window.click("Ada added 10 sheep.");
  await window.sees("Private review.");

  await boss.do({ cmd: "gather", ...CLOSE_UP }, { cmd: "announce", text: "Where do they go?" });
  for (const text of ["معلم called everyone here.", "2×", "Where do they go?"])
    await window.sees(text);
  await window.seesNo("Private review.");
  await window.click("Hide the message");
  await window.seesNo("Where do they go?");
  boss.tell({ cmd: "cursor", x: 128, y: 128, ...CLOSE_UP, camera_span: 128 });
  await window.sees("معلم");
  await window.choose("People", "Follow معلم");
  await window.sees("4×");
  await window.press("0");
  await window.control("Follow معلم", { on: false });

  await boss.do({ cmd: "policy", preset: "lesson", brush: 20 });
  await window.sees("Your view only");
  await window.choose("Terrain", "Sand");
  await window.control("Size", { value: "20 px" });
  await window.control("Fill", { disabled: true });
  await window.choose("Behaviour");
  await window.control("Wrap", { disabled: true });
  await boss.do({ cmd: "step", ticks: 30 });
  await window.click("Step back");
  await window.sees("Private review.");
  assert.equal((await server.state()).tick, 30);
  await boss.do({ cmd: "policy", frozen: true });
  await window.sees("Frozen.");
  await window.control("Eraser", { disabled: true });
  await boss.do({ cmd: "member", member, muted: true });
  await window.sees("The teacher has muted you.");
  await boss.do({ cmd: "member", member, muted: false, role: "teacher", name: "Ada L" });
  await window.sees("main · Teacher");
  await window.click("Menu");
  await window.sees(/^Joined as Ada L /);
  assert.ok(!window.has("Rooms"));

  await boss.do({ cmd: "member", member, role: "student" }, { cmd: "remove", member });
  await window.sees(/removed/);
  await boss.do({ cmd: "member", member, removed: false }, { cmd: "policy", locked: true });
  await window.click("Open main");
  await window.sees("main · Student");
  await boss.sees("people", ({ people }) => people.length === 2 && people[1].here);

  const made = await server.fetch("/rooms", { key: server.teacherKey, json: { name: "group" } });
  await window.clicks("Menu", "Join another room");
  await window.answer("Join code", "WRONG1");
  await window.sees(/^(?!Join code).* code/);
  await window.control("Join code", { value: "WRONG1" });
  await window.answer("Join code", (await made.json()).join_code);
  await window.sees("group · Student");
});

test("a teacher runs the class", async (t) => {
  const { server, other: bo, window, when } = await classFor(t, student, "Bo", "teacherKey");
  const policy = (passes) => bo.sees("policy", passes);
  const person = (passes) => bo.sees("people", ({ people }) => passes(people[0]));
  await bo.do(tree(100), tree(200), tree(300));
  await window.click("Freeze");
  await policy(({ frozen }) => frozen);
  await window.control("Unfreeze");
  await window.press("x");
  await policy(({ frozen }) => !frozen);
  await window.choose("Class", "Lesson");
  await policy(({ preset }) => preset === "lesson");
  await window.click("Message");
  await window.answer("Message", "Look north");
  await policy(({ announcement }) => announcement === "Look north");
  await window.click("Take down");
  await policy(({ announcement }) => !announcement);

  await window.choose("Mute Bo");
  await person(({ muted }) => muted);
  await window.clicks("Manage Bo", "Muted", "Teacher in this room", "Promote");
  await person(({ role, muted }) => role === "teacher" && !muted);
  await window.click("Rename");
  await window.answer("Name", "Bob");
  await person(({ name }) => name === "Bob");
  await window.control("Rename");
  await window.click("Close");

  await window.choose("Rules");
  await window.click(bo.latest.welcome.tables.actions[0].label);
  await policy(({ spawn }) => !spawn);
  await window.scrollTo("Remove names", PANEL);
  await window.click("Animals each", 0);
  await window.click("Widest brush", 1);
  await window.click("Allow observers");
  await policy(({ share, brush, observers }) => share === 0 && brush === 200 && !observers);
  await window.control("Allow observers", { on: false });
  await window.choose("Allow observers"); // The state is read as an observer.
  await window.clicks("Change the join code", "Change the code");
  await window.seesNo(server.joinCode);
  const [{ join_code: key }] = await listRooms(server);
  await window.sees(key);
  await window.clicks("Remove names", "Remove every name");
  await person(({ name }) => name !== "Bob");

  await window.scrollTo("Lesson", PANEL, 4);
  await window.choose("People");
  await window.clicks(`Manage ${bo.latest.people.people[0].name}`, "Remove", "Remove them");
  await bo.sees("bye", ({ code }) => code === "removed");
  assert.ok(bo.latest.policy.locked);
  await window.click("Let back in");
  await window.control("Remove");
  await window.clicks("Everything", "Undo their changes");
  await when(({ obstacles }) => obstacles.length === 0);
  await window.sees("Their changes are undone.");
  await window.press("Escape");

  const back = await student(server, { key, token: bo.latest.welcome.token });
  t.after(() => back.close());
  await back.do(tree(100), tree(200));
  const { name } = back.latest.welcome;
  await window.choose("Activity");
  await window.waitFor(
    "five trees",
    ({ controls }) => controls.filter((it) => it.name === `${name} placed a tree.`).length === 5,
  );
  await window.clicks(`Undo ${name}'s changes since here`, "Undo their changes");
  await when(({ obstacles }) => obstacles.length === 1);
  await window.click("Call everyone");
  await back.sees("gather", ({ camera_span }) => camera_span === 512);
});

test("the holder of the key manages rooms, and their members follow or are told", async (t) => {
  const { server, window } = await classFor(t, student, "Bo", "teacherKey");
  const rooms = (names) =>
    until(names, async () => {
      const list = (await listRooms(server)).map((it) => it.name + (it.archived ? "*" : ""));
      return list.sort().join(" ") === names;
    });
  await window.clicks("Menu", "New room");
  await window.choose("256", "Lesson");
  await window.click("Start Simulation");
  await window.sees("hills · Teacher");
  const other = await teacher(server, { room: "hills" });
  t.after(() => other.close());
  await other.sees("policy", ({ preset }) => preset === "lesson");
  assert.equal(other.latest.welcome.relief, 64);
  await window.clicks("Menu", "Groups");
  await window.sees(/overview .* only in the browser/);
  await window.click("Groups", 0);
  await window.click("Make 1 group");
  await rooms("hills hills-1 main");

  const flags = ["--url", server.url, "--room", "hills", "--key", server.teacherKey];
  const scripts = ["send", "watch"].map((verb) => launch("herdctl", [verb, ...flags]));
  t.after(() => scripts.map(({ child }) => child.kill()));
  await other.sees("people", ({ people }) => people.length === 4);
  await window.click("Rename hills");
  await window.answer("Name", "Year 9");
  await window.sees("year-9 · Teacher");
  for (const { ended } of scripts) {
    const { status, stderr } = await ended;
    assert.equal(status, 1);
    assert.match(stderr, /now called year-9/);
  }

  const folder = newFolder();
  await window.click("Download year-9");
  await window.answer("Path", folder);
  await window.sees(/^Saved as /);
  assert.deepEqual(readdirSync(folder), ["year-9.herd"]);
  await window.click("Upload a room");
  await window.answer("Path", join(folder, "year-9.herd"));
  await window.sees("Uploaded as year-9-2.");
  assert.equal((await server.state({ room: "year-9-2" })).size, 256);
  await window.control("Delete year-9-2");
  await window.clicks("Delete hills-1", "Delete");
  await window.seesNo("hills-1");
  await window.clicks("Archive year-9", "Archive");
  await window.sees("main · Teacher");
  await rooms("main year-9* year-9-2");
  await window.clicks("Menu", "Rooms", "Restore year-9");
  await window.control("Open year-9");
  await window.click("Upload a room");
  await window.answer("Path", newFile("notes.herd", "Not a room"));
  await window.sees(/not a .*room/i);
  await rooms("main year-9 year-9-2");
});
