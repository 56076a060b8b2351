// Getting into a room, and staying in it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { newFolder } from "../support/programs.mjs";
import { EMPTY } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { LAPTOP, launchBrowser, linkWith, SCHOOL_HOST, stateWhere, userFor } from "./browser.mjs";

const browser = await launchBrowser();
test.after(() => browser.close());

/** The member that the room takes a user for, learned from who it says moved the playhead. */
async function memberOf(user, server) {
  const script = await teacher(server);
  await script.do({ cmd: "step", ticks: 30 }, { cmd: "seek", tick: 20 });
  await user.seesTick(20);
  await user.slide("Playhead", 10);
  const { moved_by } = await script.sees(
    "timeline",
    (timeline) => timeline.moved_by && timeline.moved_by.name !== "Teacher",
  );
  await user.press("Back to the present");
  await stateWhere(server, (state) => !state.paused);
  await script.close();
  return moved_by;
}

/** A school's reverse proxy, which serves the server under /sim/. */
async function proxyFor(t, server, tls) {
  const sockets = new Set();
  const inner = (request) => request.url.replace(/^\/sim\//, "/");
  const target = { host: "127.0.0.1", port: server.port };
  const proxy = (tls ? https : http).createServer(tls ?? {}, (request, response) => {
    const { method, headers, url } = request;
    if (!url.startsWith("/sim/")) return response.writeHead(404).end();
    const onward = http.request({ ...target, method, headers, path: inner(request) }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    return request.pipe(onward.on("error", () => response.destroy()));
  });
  proxy.on("connection", (socket) => sockets.add(socket));
  proxy.on("upgrade", (request, socket) => {
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const onward = connect(target);
    onward.write(`GET ${inner(request)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    for (const [from, to] of [
      [socket, onward],
      [onward, socket],
    ]) {
      from
        .on("error", () => {})
        .on("close", () => to.destroy())
        .pipe(to);
    }
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => {
    proxy.close();
    cut();
  });
  return { cut, url: `${tls ? "https" : "http"}://${SCHOOL_HOST}:${proxy.address().port}/sim` };
}

function selfSigned() {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(newFolder(), name));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${SCHOOL_HOST}`;
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], {
    stdio: "ignore",
  });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}

test("a member is the same after a reload, a sleep and a restart", async (t) => {
  const server = await serverFor(t, { scenario: {} });
  const user = await userFor(t, browser, linkWith(server, server.joinCode));
  await user.page.reload(); // The key has left the address by now, but is not lost.
  await user.join("Ada");
  const member = await memberOf(user, server);
  assert.equal(member.name, "Ada");

  await user.page.reload();
  await user.drawn();
  assert.deepEqual(await memberOf(user, server), member);
  assert.equal(await user.button("Take the tour").count(), 0, "the tour is offered once");

  await user.press("Zoom in");
  await user.pick("Animals", "Fox");
  await server.stop("SIGKILL");
  await user.sees("Connection lost.");
  await user.click(256, 256);
  await user.sees("until the connection is back");
  await server.start();
  await user.page.getByText("Connection lost.").waitFor({ state: "detached" });
  assert.deepEqual(await memberOf(user, server), member);
  await user.page.getByText("In the past.").waitFor({ state: "detached" });
  await user.click(256, 256);
  await user.button("Fox 10").waitFor();
  await user.sees("1.5×");

  const device = await user.page.context().newCDPSession(user.page);
  await device.send("Page.setWebLifecycleState", { state: "frozen" });
  await server.restart();
  await device.send("Page.setWebLifecycleState", { state: "active" });
  assert.deepEqual(await memberOf(user, server), member);
  assert.equal((await server.state()).animals.length, 10);
});

test("a wrong code or link says so, and a code finds its own room", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const made = await (
    await server.fetch("/rooms", { key: server.teacherKey, json: { name: "year-9", size: 1024 } })
  ).json();
  const user = await userFor(t, browser, linkWith(server, "WRONG1"));
  const { page } = user;
  await page.getByLabel("Nickname").fill("Ada");
  await user.press("Join");
  const refusal = await page.getByRole("alert").textContent();
  assert.match(refusal, /key|code/);
  await page.getByLabel("Join code").fill("WRONG2");
  await user.press("Join");
  await page.getByRole("alert").filter({ hasNotText: refusal }).waitFor();

  await user.join("Ada", ` ${made.join_code.replace(/.../, "$&-")} `);
  assert.equal(page.url(), `${server.url}/r/year-9/`);
  await user.sees("year-9 · Student");
  await user.sees("½×");
  await user.press("Invite");
  assert.equal(await page.locator(".join-code").textContent(), made.join_code);
  await user.press("Close");

  await user.press("Menu");
  await user.press("Leave, and forget me here");
  await user.press("Leave");
  await page.getByLabel("Join code").waitFor();
  assert.doesNotMatch(
    await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])),
    /Ada/,
  );
});

test("a student stays the same person through a new code and a rename, and can hand over", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const post = (path, json) => server.fetch(path, { key: server.teacherKey, json });
  const made = await (await post("/rooms", { name: "old", ...EMPTY })).json();
  const user = await (await userFor(t, browser, server.url)).join("Ada", made.join_code);
  const boss = await teacher(server, { room: "old" });
  await boss.do({ cmd: "policy", locked: true }, { cmd: "new_code" });
  const { join_code: code } = await boss.sees("policy", (it) => it.join_code !== made.join_code);
  await user.page.goto(server.url);
  await user.join("Ada", code);
  await user.sees("old · Student");

  await user.page.goto(server.url);
  assert.ok((await post("/rooms/old/rename", { name: "new" })).ok);
  await user.join("Ada", code);
  await user.sees("new · Student");
  const again = await teacher(server, { room: "new" });
  const students = async (count) => {
    const of = ({ people }) => people.filter(({ role }) => role === "student");
    return of(await again.sees("people", (it) => of(it).length === count));
  };
  const [ada] = await students(1);

  await again.do({ cmd: "remove", member: ada.member }, { cmd: "policy", locked: false });
  await user.press("Try again");
  await user.sees("The teacher has removed you");
  await Promise.all([user.page.waitForEvent("load"), user.press("I am someone else")]);
  await user.join("Bo", code);
  assert.equal((await students(2))[1].name, "Bo");
});

test("a teacher who tries the students' link in another tab stays the teacher", async (t) => {
  const server = await serverFor(t, { scenario: EMPTY });
  const user = await (await userFor(t, browser, server.url)).join("Teacher", server.teacherKey);
  const tab = await user.page.context().newPage();
  await tab.goto(linkWith(server, server.joinCode));
  await tab.getByRole("button", { name: "Join" }).click();
  await tab.getByText("main · Student").waitFor();
  await user.page.reload();
  await user.sees("main · Teacher");
});

for (const secure of [false, true]) {
  test(`it works under a proxy's prefix, over ${secure ? "HTTPS" : "plain HTTP"}`, async (t) => {
    const server = await serverFor(t, { scenario: EMPTY });
    const proxy = await proxyFor(t, server, secure ? selfSigned() : undefined);
    const user = await userFor(t, browser, `${proxy.url}/`, { ...LAPTOP, ignoreHTTPSErrors: true });
    const requested = [];
    user.page.on("request", (request) => requested.push(request.url()));
    await user.page.reload();
    await user.join("Ada", server.joinCode);
    assert.equal(await user.page.evaluate(() => isSecureContext), secure);

    const back = user.page.waitForEvent("websocket");
    proxy.cut();
    await back;
    await user.page.getByText("Connection lost.").waitFor({ state: "detached" });
    await user.pick("Animals", "Sheep");
    await user.click(200, 200);
    await user.button("Sheep 10").waitFor();

    await user.press("Projector view");
    await user.page.getByRole("img", { name: "QR code" }).waitFor();
    await user.page.getByRole("region", { name: "Population" }).waitFor();
    assert.equal(
      await user.page.getByRole("link").getAttribute("href"),
      `${proxy.url}/r/main/#key=${server.joinCode}`,
    );
    assert.equal(await user.page.locator(".panel, .media, .header").count(), 0);
    assert.deepEqual(
      requested.filter((url) => !url.startsWith(`${proxy.url}/`) && !url.startsWith("data:")),
      [],
    );
  });
}
