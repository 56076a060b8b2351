// The page in other languages.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { pseudo, pseudoLink, untranslated } from "../support/languages.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { audit, LAPTOP, launchBrowser, linkWith, stateWhere, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

async function enter(user, nickname, join) {
  await user.page.getByLabel(nickname).fill("Ada");
  await user.press(join);
  await user.drawn();
}

test("each person has their own language, in one room", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const spanish = await userFor(t, browser, linkWith(server, server.joinCode), {
    ...LAPTOP,
    locale: "es-ES",
  });
  await enter(spanish, "Apodo", "Entrar");
  const other = await userFor(t, browser, `${server.url}/?lang=fr#key=${server.joinCode}`);
  await enter(other, "Pseudo", "Rejoindre");
  await spanish.pick("Animales", "Oveja");
  await spanish.click(200, 200);
  await other.button("Mouton 10").waitFor();
  assert.equal(
    (await stateWhere(server, ({ animals }) => animals.length > 0)).animals[0].species,
    "sheep",
  );

  await other.press("Menu");
  await other.page.getByRole("combobox", { name: "Langue" }).selectOption({ label: "Deutsch" });
  await other.button("Schaf 10").waitFor();
  assert.equal(await other.page.locator("html").getAttribute("lang"), "de");
  await audit(other, "German");
  const { people } = await (await teacher(server)).sees("people", (it) => it.people.length >= 3);
  assert.equal(people.length, 3);
});

/** Runs in the page: every text that is shown or spoken, and those that do not fit their box. */
function readPage() {
  const [texts, clipped] = [[], []];
  for (const it of document.querySelectorAll("#app *:not(code)")) {
    if (!(it.closest("select") ?? it).checkVisibility()) continue;
    for (const name of ["aria-label", "title", "alt", "aria-valuetext"])
      texts.push(it.getAttribute(name) ?? "");
    const own = [...it.childNodes].filter(
      (node) => node.nodeType === Node.TEXT_NODE && node.data.trim(),
    );
    texts.push(...own.map(({ data }) => data));
    if (own.length === 0 || it.closest(".unseen, select, svg, .until-focused")) continue;
    const range = document.createRange();
    range.selectNodeContents(it);
    const words = range.getBoundingClientRect();
    for (let box = it; box.id !== "app"; box = box.parentElement) {
      const { overflowX } = getComputedStyle(box);
      const { left, right, width } = box.getBoundingClientRect();
      const confines = overflowX !== "visible" || box.matches("button, .option, .card");
      if (confines && width > 1 && (words.left < left - 1 || words.right > right + 1))
        clipped.push(it.textContent);
      if (confines) break;
    }
  }
  return { texts, clipped };
}

test("in a long pseudo-language, no text is left in English or cut off", async (t) => {
  const user = await userFor(t, browser, await pseudoLink(t));
  const { page } = user;
  const faults = new Set();
  async function look(where) {
    await page.getByText(pseudo("Loading…")).first().waitFor({ state: "detached" });
    if (process.env.HERD_SHOTS)
      await page.screenshot({ path: `${process.env.HERD_SHOTS}/pseudo ${where}.png` });
    const { texts, clipped } = await page.evaluate(readPage);
    for (const text of untranslated(texts)) faults.add(`English: ${text}`);
    for (const text of clipped) faults.add(`Cut off: ${text}`);
  }
  await page.getByLabel(pseudo("Nickname")).waitFor();
  await look("join");
  await enter(user, pseudo("Nickname"), pseudo("Join"));
  await user.map.press("n");
  await user.sees(pseudo("Ground"));
  for (const tab of ["Animals", "Terrain", "Behaviour", "Class", "Measure"]) {
    await user.pick(pseudo(tab));
    await look(tab);
  }
  for (const presses of [
    ["Experiments"],
    ["Help"],
    ["Invite"],
    ["Branches and bookmarks"],
    ["Class progress"],
    ["Menu"],
    ["Menu", "The map in words"],
    ["Menu", "Rooms"],
    ["Menu", "Groups"],
    ["Menu", "Save as a lesson"],
    ["Menu", "New room"],
    ["Invent an animal"],
    ["More: the food web, ants, genes or a disease"],
    ["More: the food web, ants, genes or a disease", "Food web"],
    ["Projector view"],
  ]) {
    if (/^(Invent|More)/.test(presses[0])) await user.pick(pseudo("Animals"));
    for (const name of presses)
      await page
        .getByRole("button", { name: new RegExp(`(^|: )${pseudo(name)}$`) })
        .last()
        .click();
    await look(presses.at(-1));
    if (presses[1] === "New room") {
      await page.locator(".starts label", { hasText: pseudo("Lesson") }).click();
      await look("lessons");
    }
    const back = page
      .getByRole("button", { name: pseudo("Back to ") })
      .filter({ hasText: new RegExp(`^${pseudo("Back")}$`) });
    if (await back.isVisible()) await back.click();
    else await page.keyboard.press("Escape");
    await user.map.waitFor();
  }
  assert.deepEqual([...faults], []);

  await user.press(pseudo("Menu"));
  await user.press(pseudo("New room"));
  await page.getByLabel(pseudo("Room name")).fill("main");
  await user.press(pseudo("Start Simulation"));
  assert.deepEqual(untranslated([await page.getByRole("alert").textContent()]), []);
});
