// One lesson, with a teacher at a laptop, a student on a phone, and a script for a classmate.
import assert from "node:assert/strict";
import test from "node:test";
import { student } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import {
  assertNear,
  audit,
  inSteps,
  launchBrowser,
  linkWith,
  PHONE,
  stateWhere,
  userFor,
} from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

const ODD_NAME = "<b>ليلى</b> 美咲";

test("a teacher runs a lesson", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const step = inSteps(t);
  const enter = async (key, name, device) =>
    (await userFor(t, browser, linkWith(server, key), device)).join(name);
  const [teacher, ada] = await Promise.all([
    enter(server.teacherKey, "Ms Okafor"),
    enter(server.joinCode, "Ada", PHONE),
  ]);
  const mate = await student(server, { name: ODD_NAME });
  t.after(() => mate.close());
  const animals = (count) => stateWhere(server, (state) => state.animals.length === count);
  const policy = (passes) => mate.sees("policy", passes);
  const flip = (name) => teacher.page.getByRole("switch", { name, exact: true }).click();
  const view = (user, name) => user.page.getByRole("radio", { name }).check();
  const zooms = (user, level) =>
    user.page.getByLabel("Zoom level").getByText(level, { exact: true }).waitFor();
  const barred = (user, name) => user.page.getByRole("button", { name, disabled: true }).waitFor();

  await step("cursors have names, and a camera can be followed and called to", async () => {
    const looking = {
      cmd: "cursor",
      x: 100,
      y: 400,
      camera_x: 140,
      camera_y: 380,
      camera_span: 256,
    };
    await mate.do(looking);
    const cursor = teacher.page.locator(".cursor", { hasText: ODD_NAME });
    const { x, y } = await teacher.place(100, 400);
    assertNear(await cursor.boundingBox(), [x, y], 2);
    await teacher.page.mouse.move(x, y);
    await mate.sees(
      "cursors",
      ({ cursors }) => cursors.filter((row) => Math.abs(row[1] - 100) < 1).length === 2,
    );

    await teacher.pick("Class");
    await teacher.sees("3 here · 0 observers");
    await teacher.press(`Follow ${ODD_NAME}`);
    await zooms(teacher, "2×");
    await mate.sees(
      "cursors",
      ({ cursors }) => cursors.filter((row) => row[3] === 140 && row[4] === 380).length === 2,
    );
    await audit(teacher, "the people");
    await teacher.press("Call everyone");
    await zooms(ada, "2×");
    await teacher.press("Show the whole world");
    await teacher.button("Stop following").waitFor({ state: "detached" });
    await ada.press("Show the whole world");
  });

  await step("undo takes back one change for each press, and the feed leads to it", async () => {
    await ada.pick("Animals", "Sheep");
    for (const x of [100, 200, 300]) await ada.click(x, 256);
    await animals(30);
    const { keyboard } = ada.page;
    await keyboard.down("Control");
    for (let repeat = 0; repeat < 3; repeat++) await keyboard.down("z");
    await keyboard.up("z");
    await keyboard.up("Control");
    await ada.click(400, 256);
    await stateWhere(server, (state) => state.animals.some(({ x }) => x > 370));
    await animals(30);
    await ada.press("Undo");
    await animals(20);

    await view(teacher, "Activity");
    await teacher.sees("Ada undid a change.");
    await teacher.page.getByRole("button", { name: "Ada added 10 sheep." }).last().click();
    await teacher.sees("Private review.");
    await audit(teacher, "the feed");
    await teacher.button("Undo Ada's changes since here").nth(2).click();
    await teacher.press("Undo their changes");
    assert.ok((await animals(10)).animals.every(({ x }) => x < 150));
  });

  await step("a student sees the rules before trying them", async () => {
    await teacher.press("Lesson");
    await view(teacher, "Rules");
    await flip("Erase");
    await teacher.slide("Animals each", 1);
    await barred(ada, "Eraser");
    await ada.page.locator('.tray input[max="5"]').waitFor();
    await ada.pick("Terrain", "Ice");
    await ada.page.locator('.tray input[max="60"]').waitFor();
    await barred(ada, "Fill");
    await ada.pick("Behaviour");
    await ada.sees("The teacher has turned off “Change behaviour”.");
    assert.ok(await ada.page.getByRole("slider", { name: "Herd size" }).isDisabled());
    await teacher.press("Play");
    await ada.press("Pause");
    await ada.sees("Private review.");
    assert.equal((await server.state()).paused, false);
    await ada.press("Go live");
    await teacher.press("Pause");

    await teacher.press("Message");
    await teacher.page.keyboard.type("Eyes <i>front</i>\n");
    await teacher.press("Freeze");
    await ada.sees("Eyes <i>front</i>");
    await ada.sees("Frozen.");
    await barred(ada, "Undo");
    await Promise.all([audit(teacher, "the rules"), audit(ada, "a frozen phone")]);
    await teacher.press("Unfreeze");
    await teacher.press("Take down");
    await teacher.press("Change the join code");
    await teacher.press("Change the code");
    await until(
      "a new code",
      async () => (await teacher.page.locator("b.code").textContent()) !== server.joinCode,
    );
    await policy(({ frozen, announcement, share }) => !frozen && !announcement && share === 5);
  });

  await step("a member is muted, renamed, promoted and undone", async () => {
    await view(teacher, "People");
    await teacher.press("Mute Ada");
    await ada.sees("The teacher has muted you.");
    await teacher.press("Manage Ada");
    await audit(teacher, "a member");
    await teacher.press("Rename");
    await teacher.page.getByRole("textbox", { name: "Name" }).fill("Ada L");
    await teacher.press("Save");
    await flip("Teacher in this room");
    await teacher.press("Promote");
    await ada.button("Freeze").waitFor();
    await ada.press("Menu");
    await ada.sees("Joined as Ada L");
    assert.equal(await ada.button("Rooms").or(ada.button("New room")).count(), 0);
    await flip("Teacher in this room");
    await ada.sees("main · Student");
    await teacher.press("Last minute");
    await teacher.press("Undo their changes");
    await animals(0);
  });

  await step("a removed member stays out until let back in", async () => {
    await teacher.press("Remove");
    await teacher.press("Remove them");
    await ada.button("Try again").waitFor();
    await policy(({ locked }) => locked);
    await ada.press("Try again");
    await ada.button("Just watch").click();
    await ada.sees("The teacher has removed you");
    await teacher.press("Let back in");
    await teacher.button("Remove").waitFor();
    await ada.page.reload();
    await ada.sees("main · Student");
    await teacher.press("Close");
    await view(teacher, "Rules");
    await teacher.press("Remove names");
    await teacher.press("Remove every name");
    const { people } = await mate.sees("people", (news) =>
      news.people.every(({ name }) => /^\w+ \d$/.test(name)),
    );
    assert.equal(people.length, 3);
  });

  await step("an observer can follow, until the room is closed to them", async () => {
    const guest = await (await userFor(t, browser, server.url)).join("Guest", null);
    await guest.press("Measure and Class");
    await guest.pick("Class");
    await guest.sees("3 here · 1 observer");
    await guest.press("Follow Student 3");
    await zooms(guest, "2×");
    await flip("Allow observers");
    await guest.sees("This room is closed to observers.");
  });
});
