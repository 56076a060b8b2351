// What a class can count on, as a teacher and a student meet it in the page.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher as scriptedTeacher, student } from "../support/client.mjs";
import { untilEqual } from "../support/programs.mjs";
import { listRooms, makeGroups, makeRoom, renameRoom, roomNames } from "../support/rooms.mjs";
import { EMPTY, seek, step as stepBy, stripe, tree } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { audit, inSteps, launchBrowser, linkWith, stateWhere, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

async function pressAll(user, ...names) {
  for (const name of names) await user.press(name);
}

test("a student stays themselves in a class whose teacher runs its groups", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const step = inSteps(t);
  const { join_code } = await makeRoom(server, "hills");
  await makeRoom(server, "hills-2");
  const link = (room, key) => `${server.url}/r/${room}/#key=${key}`;
  const teacher = await (await userFor(t, browser, link("hills", server.teacherKey))).join(
    "Teacher",
  );
  const ada = await (await userFor(t, browser, link("hills", join_code))).join("Ada");
  const script = await scriptedTeacher(server, { room: "hills" });
  const { member } = (await script.sees("people")).people.find(({ name }) => name === "Ada");
  async function goTo(code) {
    await pressAll(ada, "Menu", "Join another room");
    await ada.page.keyboard.type(`${code}\n`);
  }

  await step(
    "a mute goes with her to a group, and a message and a call reach her there",
    async () => {
      await script.do({ cmd: "member", member, muted: true }, { cmd: "policy", locked: true });
      await pressAll(teacher, "Menu", "Groups", "Make groups");
      await teacher.slide("Groups", 2);
      await audit(teacher, "making groups");
      await teacher.press("Make 2 groups");
      await teacher.page.locator(".group").first().waitFor();
      await teacher.sees("independent trials");
      await untilEqual(
        () => teacher.page.locator(".group h2").allTextContents(),
        ["hills-1", "hills-3"],
      );
      await goTo(await teacher.page.locator(".group .code").first().textContent());
      await ada.sees("hills-1 · Student");
      await ada.sees("The teacher has muted you.");

      for (const _ of ["posted", "posted again"]) {
        await teacher.press("Message all");
        await teacher.page.getByRole("textbox", { name: "Message" }).fill("Five minutes");
        await teacher.press("Post");
        await ada.sees("Five minutes");
        await ada.press("Hide the message");
      }
      await audit(teacher, "a class's groups");
      await pressAll(teacher, "Call back", "Call them back");
      await ada.sees("hills · Student");
      await ada.sees("The teacher has called everyone back.");
    },
  );

  await step("a new code and a new name, while she is away, do not lock her out", async () => {
    await ada.page.goto("about:blank");
    await script.do({ cmd: "new_code" });
    const renamed = await renameRoom(server, "hills", "dales");
    await ada.page.goto(link("dales", renamed.join_code));
    await ada.join("Ada");
    await ada.sees("The teacher has muted you.");
    await pressAll(ada, "Menu", "Leave, and forget me here");
    await ada.sees("Joins are locked");
    await audit(ada, "leaving");
  });

  await step("archiving a room takes its groups, and no other", async () => {
    await makeGroups(server, "hills-2", 1);
    await teacher.sees("dales · Teacher");
    await pressAll(teacher, "Menu", "Rooms", "Archive hills-2");
    await teacher.sees("Archive hills-2 and its 1 group?");
    await teacher.press("Archive");
    await teacher.button("Restore hills-2-1").waitFor();
    await audit(teacher, "rooms with groups");
    await pressAll(teacher, "Close", "Menu", "Groups", "Delete groups", "Delete");
    await teacher.sees("There are no groups yet.");
    assert.deepEqual((await roomNames(server)).sort(), [
      "(hills-2)",
      "(hills-2-1)",
      "dales",
      "main",
    ]);
    assert.equal((await listRooms(server)).filter((it) => it.parent).length, 1);
  });
});

test("a teacher finds a culprit, shows the class, undoes it all, and trims", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const step = inSteps(t);
  const teacher = await (await userFor(t, browser, linkWith(server, server.teacherKey))).join(
    "Teacher",
  );
  const ada = await (await userFor(t, browser, linkWith(server, server.joinCode))).join("Ada");
  const [bo, cy] = [await student(server, { name: "Bo" }), await student(server, { name: "Cy" })];
  await bo.do(stepBy(30), { cmd: "bookmark", name: "Dawn" });
  await bo.do({ ...stripe("ice"), gesture: 1 });
  await cy.do(stepBy(30));
  await bo.do({ ...stripe("ice", 300), gesture: 1 });
  await cy.do(stepBy(30), ...Array.from({ length: 110 }, (_, i) => tree(4 * i, 480)));
  await bo.do(seek(10), { ...tree(9), branch: true });
  const lines = teacher.page.getByRole("list", { name: "Activity" }).getByRole("listitem");

  await step("activity has older pages, and one person's lines", async () => {
    await teacher.pick("Class");
    await teacher.page.getByRole("radio", { name: "Activity" }).check();
    await teacher.sees("placed a tree in the past, and so began a branch");
    await teacher.press("Show older");
    await lines.getByText("added a bookmark").waitFor();
    await teacher.page.getByLabel("Whose activity").selectOption({ label: "Bo" });
    await lines.getByText("Cy").first().waitFor({ state: "detached" });
    await lines.getByText("painted ice").click();
    await teacher.seesGround(await teacher.place(120, 315), "ice");
    await audit(teacher, "one person's activity");
  });

  await step("a call from a review shows everyone that moment", async () => {
    await teacher.press("Call everyone");
    await ada.sees("Private review.");
    await ada.seesTick(60);
  });

  await step("undoing everything leads back to the class's branch", async () => {
    await teacher.page.getByRole("radio", { name: "People" }).check();
    await pressAll(teacher, "Manage Bo", "Everything", "Undo their changes");
    await teacher.sees("They began this branch");
    await audit(teacher, "the way back");
    await teacher.press("Go back");
    const { obstacles } = await stateWhere(server, (it) => it.branch === 1 && it.biomes.ice === 0);
    assert.equal(obstacles.length, 110);
    await teacher.sees("Their changes are undone.");
    await teacher.press("Close");
  });

  await step("a trim says what will go", async () => {
    await pressAll(teacher, "Branches and bookmarks", "Trim before 0:03");
    await teacher.sees("It deletes 1 bookmark: Dawn.");
    await teacher.sees("It leaves only the end of 1 branch");
    await audit(teacher, "a trim");
    await teacher.press("Trim");
    await teacher.sees("Starts at 0:03");
    await teacher.sees("There are none yet.");
  });
});

test("a page that nobody uses lets its room pause, and one click resumes it", async (t) => {
  const server = await serverFor(t, { scenario: {}, args: ["--idle-minutes", 0.03] });
  const boss = await scriptedTeacher(server, { interactive: true });
  await boss.do({ cmd: "policy", preset: "lesson", display: true });
  const ada = await (await userFor(t, browser, linkWith(server, server.joinCode))).join("Ada");
  await boss.do({ cmd: "policy", display: false });
  await ada.sees("as nobody was using the room");
  await audit(ada, "an idle room");
  const { tick } = await server.state();
  await ada.press("Resume");
  await boss.sees("frame", (it) => !it.paused);
  await stateWhere(server, (state) => {
    void ada.page.keyboard.press("Shift").catch(() => {});
    assert.equal(state.paused, false);
    return state.tick > tick + 90;
  });
});
