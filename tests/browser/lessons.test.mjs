// A teacher writes a lesson and runs it, and several students answer it, in real browsers.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { answersByName, caller, QUIZ } from "../support/lessons.mjs";
import { until, untilEqual } from "../support/programs.mjs";
import { mixed, step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { audit, launchBrowser, linkWith, TABLET, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

const enter = async (t, link, name, device) => (await userFor(t, browser, link, device)).join(name);
const field = ({ page }, name) => page.getByRole("textbox", { name, exact: true });
const tick = ({ page }, name) => page.getByLabel(name, { exact: true }).check();
const flip = ({ page }, name) => page.getByRole("switch", { name }).click();

async function goTo(user, number) {
  while (!(await user.page.getByText(`Step ${number} of`).isVisible()))
    await user.press("Next step");
}

test("a teacher writes a lesson through a reload, and a colleague opens it elsewhere", async (t) => {
  const server = await serverFor(t, { scenario: mixed(4, { size: 256 }) });
  await (await teacher(server)).do(step(60));
  const boss = await enter(t, linkWith(server, server.teacherKey), "Boss");
  await boss.press("Menu");
  await boss.press("Save as a lesson");
  await boss.sees("as it was at 0:02");
  await field(boss, "Title").fill("Noisy <b>sheep</b>");
  await field(boss, "Step 1").fill("Will they scatter?");
  await boss.page.getByLabel("What step 1 asks").selectOption("prediction");
  await field(boss, "Choices, one to a line").fill("Yes");
  await boss.press("Save the lesson");
  await boss.sees("Step 1 needs 2 to 8 choices");
  await field(boss, "Choices, one to a line").fill("Yes\nNo\n");
  await boss.page.reload();
  await boss.press("Menu");
  await boss.press("Go on with your lesson");
  await boss.page.locator(".editor-side").getByLabel("No").check();
  await audit(boss, "the editor");
  await tick(boss, "Noise");
  await tick(boss, "Polarisation");
  await field(boss, "A note that only teachers see").fill("They do.");
  await boss.press("Save the lesson");
  await boss.button("Change").waitFor();
  await audit(boss, "the shelf");
  const file = await boss.download("Download");

  const other = await serverFor(t, { scenario: {} });
  const { key } = await caller(other, other.teacherKey)("POST", "/colleagues", { name: "maths" });
  const colleague = await enter(t, `${other.url}/#key=${key}`, "Maths");
  await colleague.press("Menu");
  await colleague.press("New room");
  await colleague.page.getByRole("group", { name: "Start from" }).getByLabel("Lesson").check();
  await colleague.upload("Open a lesson's file", file.name, file.bytes);
  await colleague.sees("Will they scatter?");
  await colleague.press("Start Simulation");
  await colleague.page.waitForURL(/noisy-b-sheep-b/);
  const { rooms } = await caller(other, key)("GET", "/rooms");

  const ada = await enter(t, `${other.url}/r/${rooms[1].name}/#key=${rooms[1].join_code}`, "Ada");
  await ada.sees("Noisy <b>sheep</b>");
  await ada.page.getByRole("slider", { name: "Noise" }).waitFor();
  assert.deepEqual(await ada.page.getByRole("tab").allTextContents(), [
    "Behaviour",
    "Measure",
    "Class",
  ]);
  assert.equal(await ada.page.locator(".panel [type=range], .panel [role=switch]").count(), 1);
  assert.equal(await ada.page.getByText(/Eraser|They do\./).count(), 0);
  await audit(ada, "a lesson's own controls");
});

test("a built-in lesson is copied and changed, and the loader opens a scenario's file", async (t) => {
  const server = await serverFor(t, { scenario: {} });
  const call = caller(server, server.teacherKey);
  const boss = await enter(t, linkWith(server, server.teacherKey), "Boss");
  await boss.press("Menu");
  await boss.press("New room");
  await boss.page.getByRole("group", { name: "Start from" }).getByLabel("Lesson").check();
  await boss.press("Copy and change");
  await boss.press("Remove step 2");
  await boss.press("Save the lesson");
  await boss.button("Change").waitFor();
  const [old, copy] = await Promise.all(
    ["herds", "what-makes-a-herd-copy"].map((name) => call("GET", `/lessons/${name}`)),
  );
  for (const key of ["steps", "questions", "needs"])
    assert.deepEqual(copy.lesson[key], old.lesson[key].toSpliced(1, 1));
  assert.deepEqual(copy.commands, old.commands);

  await tick(boss, "Landscape");
  await boss.upload(
    "Open a scenario's file",
    "My Farm.json",
    Buffer.from(`// Mine\n${JSON.stringify(mixed(2))}`),
  );
  await boss.page.waitForURL(/my-farm/);
});

test("a class answers through a restart, and the teacher paces, shows and collects", async (t) => {
  const server = await serverFor(t, { scenario: QUIZ });
  const boss = await enter(t, linkWith(server, server.teacherKey), "Boss");
  const [ada, bo, cy] = await Promise.all(
    [["Ada"], ["Bo", TABLET], ["Cy"]].map(([name, device]) =>
      enter(t, linkWith(server, server.joinCode), name, device),
    ),
  );
  await Promise.all([tick(ada, "A stray"), tick(bo, "A stray"), tick(cy, "One in the herd")]);
  await Promise.all([ada, bo, cy].map((user) => user.sees("Saved")));
  await (await teacher(server)).do(step(150));
  await ada.sees("your prediction is locked");

  await goTo(ada, 2);
  await field(ada, "Your answer, in sheep").fill("1,200");
  await ada.sees("Write just a number");
  await field(ada, "Your answer, in sheep").fill("11");
  await goTo(ada, 3);
  await goTo(cy, 3);
  await server.stop("SIGKILL");
  const words = "<i>Many</i> eyes.\n\n群れ";
  await field(ada, "Your answer").fill(words);
  await field(cy, "Your answer").fill("Typed, and then closed");
  await ada.sees("Not sent yet");
  await cy.page.goto("about:blank");
  await server.start();
  await cy.page.goto(`${server.url}/r/main/`);
  await Promise.all([ada.sees("Saved"), cy.sees("Step ")]);
  await goTo(ada, 4);
  await ada.press("Use this moment");
  await ada.page.getByLabel("Chart", { exact: true }).selectOption("herds");
  await ada.page.locator(".evidence canvas").waitFor();
  await audit(ada, "evidence");
  await bo.press("I'm stuck");

  await boss.press("Class progress");
  const row = (name) => boss.page.getByRole("row", { name });
  await row("Bo").getByText("Stuck").waitFor();
  await row("Cy").getByText("Typed, and then closed").waitFor();
  await row("Ada").locator("[aria-current]", { hasText: "Herds at 0:05" }).waitFor();
  await flip(boss, "Hold everyone on this step");
  await flip(boss, "Show the class these answers");
  await ada.sees("Step 1 of");
  assert.equal(await ada.button("Next step").getAttribute("aria-disabled"), "true");
  await ada.sees("The class's answers");
  await untilEqual(
    () => ada.page.locator(".tally li").allTextContents(),
    ["A stray 2", "One in the herd 1"],
  );
  await audit(ada, "a held step");
  await audit(boss, "the grid");
  await flip(boss, "With names");
  await boss.press("Put on the projector");
  await boss.sees(/Ada.*Bo/);
  await audit(boss, "the tally");
  await boss.press("Leave the projector view");

  assert.ok(
    (await boss.download("Table")).bytes.toString().includes(`11,"${words}",,herds at 0:05`),
  );
  await boss.press("Print");
  await boss.page.locator(".paper .evidence canvas").waitFor();
  await boss.sees("<i>Many</i> eyes.");
  await audit(boss, "the printed pages");
  assert.equal((await boss.page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length, 3);
  await boss.press("Back");

  await (await teacher(server)).do(step(60));
  await boss.press("Step 4");
  await boss.press("Open this moment: Ada");
  await boss.sees("Private review.");
  await boss.seesTick(150);
  await untilEqual(() => boss.page.locator(".chart").first().getAttribute("aria-label"), "Herds");
});

test("each student is sent to a copy, and an absent one takes theirs from the same link", async (t) => {
  const server = await serverFor(t, { scenario: QUIZ });
  const late = await enter(t, linkWith(server, server.joinCode), "Late");
  await late.press("Do this lesson on my own");
  await late.page.waitForURL(/main-1/);
  await tick(late, "A stray");

  const boss = await enter(t, linkWith(server, server.teacherKey), "Boss");
  const ada = await enter(t, linkWith(server, server.joinCode), "Ada");
  await tick(ada, "One in the herd");
  await boss.press("Class progress");
  await boss.page.getByLabel("A copy each, different luck").click();
  await ada.page.waitForURL(/main-2/);
  await goTo(ada, 4);
  await ada.press("Step forward");
  await ada.seesTick(1);
  await ada.press("Use this moment");
  const { Ada, Late } = await until("the evidence", async () => {
    const all = await answersByName(server);
    return all.Ada.answers.length === 2 && all;
  });
  assert.deepEqual([Ada.room, Late.room, Late.answers[0].choice], ["main-2", "main-1", 0]);
  await boss.press("Step 4");
  await boss.press("Open this moment: Ada");
  await boss.page.waitForURL(/main-2/);
  await boss.sees("Private review.");
});

test("the administrator gives a colleague a link, and revokes it", async (t) => {
  const server = await serverFor(t, { scenario: {} });
  const boss = await enter(t, linkWith(server, server.teacherKey), "Boss");
  for (const name of ["Menu", "Rooms", "Colleagues"]) await boss.press(name);
  await field(boss, "A colleague's name").fill("Year 9 Biology");
  await boss.press("Give them a key");
  const link = await boss.page.locator(".colleague-link").textContent();
  await audit(boss, "colleagues");
  const colleague = await enter(t, link, "Biology");
  await boss.press("Revoke year-9-biology");
  await boss.press("Revoke");
  await colleague.sees("has been revoked");
});
