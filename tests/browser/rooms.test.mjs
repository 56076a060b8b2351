// Groups and rooms, with a teacher on a tablet and one student.
import assert from "node:assert/strict";
import test from "node:test";
import { join } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { PAUSE } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import {
  audit,
  inSteps,
  launchBrowser,
  linkWith,
  stateWhere,
  TABLET,
  userFor,
} from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

const GROUPS = 20; // The most that can be made at once.

test("a teacher makes groups, watches them, and tidies up", async (t) => {
  const scenario = { size: 256, commands: [{ cmd: "scatter", species: "sheep", count: 7 }, PAUSE] };
  const server = await serverFor(t, { scenario });
  const step = inSteps(t);
  const enter = async (key, name, device) =>
    (await userFor(t, browser, linkWith(server, key), device)).join(name);
  const [teacher, ada] = await Promise.all([
    enter(server.teacherKey, "Teacher", TABLET),
    enter(server.joinCode, "Ada"),
  ]);
  const { page } = teacher;
  const card = page.getByRole("listitem", { name: "main-2", exact: true });

  await step("each group has a live thumbnail, a code and its members", async () => {
    for (const name of ["Menu", "Groups", "Make groups"]) await teacher.press(name);
    await teacher.slide("Groups", GROUPS);
    await teacher.press(`Make ${GROUPS} groups`);
    const code = await card.locator(".code").textContent();
    for (const name of ["Menu", "Join another room"]) await ada.press(name);
    await ada.page.keyboard.type(`${code}\n`);
    await card.getByText("1 here: Ada").waitFor();
    await ada.pick("Terrain", "Water");
    await ada.click(256, 256);
    await until("water in the thumbnail", () =>
      card.locator("canvas").evaluate((canvas) => {
        const [, green, blue] = canvas.getContext("2d").getImageData(144, 144, 1, 1).data;
        return blue > green + 25;
      }),
    );
    await teacher.press("Play all");
    await stateWhere(server, ({ paused }) => !paused, { room: `main-${GROUPS}` });
    await teacher.press("Freeze all");
    await ada.sees("Frozen.");
    await teacher.press("Pause all");
    await page.getByText("Frozen · Paused").nth(15).waitFor();
    await audit(teacher, "the groups");

    await teacher.press("Project main-2");
    await teacher.seesGround(await teacher.place(256, 256), "water");
    await teacher.sees(code);
    await page.keyboard.press("Escape");
    await teacher.press("Back to main");
  });

  await step("a renamed room takes its members with it", async () => {
    for (const name of ["Menu", "Rooms", "Rename main-2"]) await teacher.press(name);
    await page.getByRole("textbox", { name: "Name" }).fill("Red Team");
    await teacher.press("Save");
    await ada.sees("red-team · Student");
    assert.match(ada.page.url(), /\/r\/red-team\/$/);
    const watcher = await join(server, { room: "red-team" });
    const { people } = await watcher.sees("people");
    assert.equal(people.filter(({ name }) => name === "Ada").length, 1);
    await watcher.close();
  });

  await step("a room is archived, restored, downloaded, deleted and uploaded", async () => {
    for (const name of ["Archive red-team", "Archive"]) await teacher.press(name);
    await ada.sees(/archived/);
    await teacher.button("Restore red-team").waitFor();
    await audit(teacher, "the rooms");
    await teacher.press("Restore red-team");
    await teacher.button("Open red-team").waitFor();
    await ada.press("Try again");
    await ada.sees("red-team · Student");

    const download = await teacher.download("Download red-team");
    for (const name of ["Delete red-team", "Delete"]) await teacher.press(name);
    await ada.sees(/deleted/);
    await teacher.button("Open red-team").waitFor({ state: "detached" });
    const upload = (buffer) =>
      page.locator("input[type=file]").setInputFiles({
        name: download.name,
        buffer,
        mimeType: "application/octet-stream",
      });
    await upload(Buffer.from("not a room"));
    await page.getByRole("alert").waitFor();
    await upload(download.bytes);
    await teacher.sees("Uploaded as red-team.");
    const { animals, biomes } = await server.state({ room: "red-team" });
    assert.deepEqual([animals.length, biomes.water > 0], [7, true]);
  });
});
