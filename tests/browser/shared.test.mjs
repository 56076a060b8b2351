// The tests that both clients share, done in the page.
import test from "node:test";
import { testCards } from "../support/following.mjs";
import { serverFor } from "../support/server.mjs";
import { testTruths } from "../support/truths.mjs";
import { launchBrowser, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

async function enter(t, server, room, key) {
  const user = await userFor(t, browser, `${server.url}/r/${room}/#key=${key}`);
  const { page } = user;
  await page.getByLabel("Nickname").fill("Ada");
  await user.press("Join");
  await user.drawn();
  const { size } = await server.state({ room });
  const place = (point) => user.place(...point, size);
  const tour = page.getByRole("region", { name: "Tour" });
  return {
    tab: (name) => user.pick(name),
    tool: (name) => page.locator(".tile", { hasText: name }).click(),
    press: (name) =>
      page
        .getByRole("button")
        .getByText(name, { exact: true })
        .or(user.button(name))
        .first()
        .click(),
    choose: (name) => page.getByRole("radio", { name }).click(),
    node: (name) => page.locator(".node .tile", { hasText: name }).click(),
    agree: (name) => page.getByRole("dialog").last().getByRole("button", { name }).click(),
    async watchRun() {
      await user.press("Run the experiment");
      await page.locator(".figure .dot").first().dispatchEvent("click");
      await user.sees(/View angle \d+°, seed/);
    },
    fill: (name, text) => page.getByLabel(name).fill(text),
    sees: (text) => user.sees(text),
    undo: () => user.press("Undo"),
    colours: (points) => Promise.all(points.map(async (it) => user.pixels(await place(it)))),
    flip: (name) => page.getByRole("switch", { name }).click(),
    set: (name, value) => user.slide(name, value),
    async click(point) {
      await user.drawn();
      const { x, y } = await place(point);
      await page.mouse.click(x, y);
    },
    drag: async (from, to) => user.drag(await place(from), await place(to)),
    async holding(arrow, action) {
      await page.keyboard.down(`Arrow${arrow}`);
      await action();
      await page.keyboard.up(`Arrow${arrow}`);
    },
    async point(right, down) {
      const { x, y, width, height } = await page.locator("canvas.map").boundingBox();
      await page.mouse.click(x + width / 2 + right, y + height / 2 + down);
    },
    team: (name) => page.getByRole("button", { name: new RegExp(`^${name}`) }).click(),
    async scrub(share) {
      const { x, y, width, height } = await page
        .getByRole("slider", { name: "Playhead" })
        .boundingBox();
      await page.mouse.click(x + 2 + share * (width - 4), y + height / 2);
    },
    seesTick: (tick) => user.seesTick(tick),
    async seesChart(name) {
      await user.pick("Measure");
      await page.getByRole("region", { name, exact: true }).waitFor();
    },
    compare: (label) => page.getByLabel("Compare with").selectOption({ label }),
    async figures(name) {
      const parts = page.getByRole("region", { name }).locator(".figures :is(.when, b)");
      const [when, ...values] = await parts.allTextContents();
      return { when, values };
    },
    async hint() {
      const [place, text] = await tour.locator("p").allTextContents();
      return { place, text };
    },
    seesDone: () => tour.getByText("Done!").waitFor(),
    async step(number) {
      const place = await page.getByText(new RegExp(`^Step ${number} of`)).textContent();
      const step = await page.locator(".lesson .step-text").evaluate((item) => ({
        text: item.lastChild.textContent,
        teachers: item.textContent.startsWith("Your teacher does this."),
      }));
      return { ...step, count: Number(place.split(" ")[3]) };
    },
  };
}

testCards(test, serverFor, enter);
testTruths(test, serverFor, enter);
