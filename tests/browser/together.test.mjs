// Two editors and an observer in one room.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { until } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { inSteps, launchBrowser, linkWith, stateWhere, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

const NAME = "<b>Zoë</b> 小明"; // It must stay text.

test("two editors and an observer", async (t) => {
  const server = await serverFor(t, { scenario: { terrain: "hills" } });
  const script = await teacher(server);
  t.after(() => script.close());
  await script.do({ cmd: "step", ticks: 600 });
  const when = (passes) => stateWhere(server, passes);
  const step = inSteps(t);

  const host = await (await userFor(t, browser, linkWith(server, server.teacherKey))).join(
    "Teacher",
  );
  const pupil = await (await userFor(t, browser, server.url)).join(
    NAME,
    server.joinCode.toLowerCase(),
  );
  const guest = await (await userFor(t, browser, `${server.url}/r/main/`)).join("Guest", null);
  const everyone = [host, pupil, guest];
  const seeGround = (users, x, y, biome) =>
    Promise.all(users.map(async (user) => user.seesGround(await user.place(x, y), biome)));

  await step("each sees what the others spawn and paint", async () => {
    assert.equal(host.page.url(), `${server.url}/r/main/`, "the key has left the address");
    assert.equal(await guest.page.getByRole("tab").count(), 0);
    await host.pick("Terrain", "Water");
    await host.stroke([60, 100], [200, 100]);
    await pupil.pick("Animals", "Elephant");
    await pupil.click(350, 350);
    await seeGround(everyone, 130, 100, "water");
    await host.pick("Animals");
    await host.button("Elephant 10").waitFor();
    const { tick } = await script.do({ cmd: "step", ticks: 300 });
    await Promise.all(everyone.map((user) => user.seesTick(tick)));
    await until("both editors to show the same picture", async () => {
      const [a, b] = await Promise.all([host, pupil].map((user) => user.picture()));
      return a === b;
    });
  });

  await step("an observer can select and follow an animal", async () => {
    const front = (await server.state()).animals.sort((a, b) => b.y - a.y)[0];
    await guest.click(front.x, front.y - 8);
    await guest.sees(`Elephant ${front.id}`);
    await guest.press("Follow");
    await guest.sees("3×");
    await guest.press("Zoom in");
    const middle = await guest.place(256, 256);
    await guest.press("Deselect");
    await guest.page.mouse.click(middle.x, middle.y - 8 * 4 * middle.scale);
    await guest.sees(`Elephant ${front.id}`);
    await guest.press("Deselect");
    await guest.press("Show the whole world");
  });

  await step("an observer freezes and reviews, and the room goes on", async () => {
    await host.press("Play");
    await guest.button("Pause").waitFor();
    await guest.click(20, 20);
    await guest.sees("Private review.");
    const frozen = await guest.tick();
    await when((state) => state.tick > frozen + 15);
    assert.equal(await guest.tick(), frozen);
    await guest.slide("Playhead", 100);
    await seeGround([guest], 130, 100, "grass");
    await guest.press("Play");
    await until("the review to play", async () => (await guest.tick()) > 105);
    assert.ok((await server.state()).tick > frozen);
    await guest.click(20, 20);
    await seeGround([guest], 130, 100, "water");
    await host.press("Pause");
    await when((state) => state.paused);
  });

  await step(
    "the past names who moved there, and anyone else is asked before branching",
    async () => {
      await pupil.page.keyboard.press("b");
      await pupil.page.getByRole("textbox", { name: "Name" }).fill("Pond <i>made</i>");
      await pupil.press("Save");
      await pupil.slide("Playhead", 300);
      for (const user of [host, guest]) await user.sees(`${NAME} moved the playhead`);
      await host.pick("Terrain", "Sand");
      await host.stroke([60, 200], [200, 200]);
      await host.sees("Start a new branch?");
      await seeGround([host], 130, 200, "sand"); // Only as the stroke's own preview.
      await host.press("Cancel");
      await seeGround([host], 130, 200, "grass");
      assert.equal((await server.state()).branch, 1);
      await host.stroke([60, 200], [200, 200]);
      await host.press("Start a branch");
      await seeGround(everyone, 130, 200, "sand");
      const { branch, biomes, tick } = await server.state();
      assert.deepEqual([branch, biomes.water, tick], [2, 0, 300]);
    },
  );

  await step("an editor reviews another branch privately, and cannot edit there", async () => {
    await pupil.page.locator(".lane").click();
    await pupil.sees("Private review.");
    await pupil.slide("Playhead", 700);
    await seeGround([pupil], 130, 100, "water");
    await pupil.click(50, 50);
    await pupil.sees("Go back to the room to edit.");
    assert.equal((await server.state()).branch, 2);
    await pupil.press("Back to the room");
    await seeGround([pupil], 130, 100, "grass");
  });

  await step("branches are named, checked out and deleted, and history trimmed", async () => {
    const label = (await script.sees("timeline", ({ branches }) => branches.length === 2))
      .branches[1].name;
    await pupil.press("Branches and bookmarks");
    assert.equal(await pupil.button(`Delete ${label}`).count(), 0);
    await pupil.press(`Rename ${label}`);
    await pupil.page.getByRole("textbox", { name: "Name" }).fill("Desert");
    await pupil.page.keyboard.press("Enter");
    await pupil.press("Take the room to Pond <i>made</i>");
    await seeGround(everyone, 130, 100, "water");

    await host.press("Branches and bookmarks");
    await host.press("Check out Desert");
    await when((state) => state.branch === 2);
    await host.press("Branches and bookmarks");
    await host.press("Check out Main");
    await when((state) => state.branch === 1);
    await host.press("Branches and bookmarks");
    for (const name of ["Desert", "Pond <i>made</i>"]) {
      await host.press(`Delete ${name}`);
      await host.press("Delete");
    }
    await script.sees(
      "timeline",
      ({ branches, bookmarks }) => branches.length === 1 && bookmarks.length === 0,
    );
    await host.page.getByRole("button", { name: /^Trim before/ }).click();
    await host.press("Trim");
    const [{ first }] = (await script.sees("timeline", ({ branches }) => branches[0].first > 0))
      .branches;
    await guest.page.locator(`.scrubber input[min="${first}"]`).waitFor();
  });
});

test("the server's notices are shown until they are dismissed", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY, args: ["--quota-mb", 1] });
  const user = await (await userFor(t, browser, server.url)).join("Guest", null);
  const script = await teacher(server);
  t.after(() => script.close());
  await script.do({ cmd: "scatter", species: "swallow", count: 1000 });
  await until("the disk to fill", async () => {
    await script.send({ cmd: "step", ticks: 100 });
    return script.latest.notice;
  });
  const notice = user.page.locator(".notice", { hasText: (await script.sees("notice")).message });
  await notice.getByRole("button", { name: "Dismiss" }).click();
  await notice.waitFor({ state: "detached" });
});
