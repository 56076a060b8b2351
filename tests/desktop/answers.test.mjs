// A student answers a lesson in the real window.
import assert from "node:assert/strict";
import test from "node:test";
import { teacher } from "../support/client.mjs";
import { answersByName, caller, QUIZ } from "../support/lessons.mjs";
import { newFolder, until } from "../support/programs.mjs";
import { step } from "../support/scenes.mjs";
import { serverFor } from "../support/server.mjs";
import { windowIn } from "./window.mjs";

const adaWhere = (server, passes) =>
  until(`an Ada for whom ${passes}`, async () => {
    const { Ada } = await answersByName(server);
    return Ada && passes(Ada) && Ada;
  });

async function goOn(window, number) {
  await window.click("Next step");
  await window.sees(`Step ${number} of 6`);
}

test("each kind of answer, through a restart, under the teacher's pace", async (t) => {
  const server = await serverFor(t, { scenario: QUIZ });
  const boss = await teacher(server);
  const window = await windowIn(t, server, server.joinCode);
  await window.choose("One in the herd");
  await window.sees("Saved");
  await boss.do(step(90));
  await window.control("A stray", { disabled: true });
  await goOn(window, 2);
  await window.fill("Your answer, in sheep", "ten");
  await window.sees(/^Write just a number/);
  await window.fill("Your answer, in sheep", "10");
  await goOn(window, 3);

  await server.stop("SIGKILL");
  const first = "Many eyes see a fox sooner than two do, so the herd runs in time.";
  await window.fill("Your answer", first);
  await window.xdo("key", "Return", "type", "Mostly");
  await window.press("Home", "Left", "BackSpace");
  await window.sees(/^Not sent yet/);
  await window.shoot("answer-words");
  await server.start();
  await window.sees("Saved");
  await window.seesNo("Connection lost.");
  await goOn(window, 4);
  await window.click("Use this moment");
  await window.choose("Herds at 0:03", "I'm stuck");
  await window.shoot("answer-evidence");
  const { answers } = await adaWhere(
    server,
    (it) => it.stuck && it.answers[1].number && it.answers[3]?.measure === "herds",
  );
  assert.deepEqual(
    answers.map(({ choice, number, text, tick }) => choice ?? number ?? text ?? tick),
    [1, 10, `${first.slice(0, -1)}\nMostly`, 90],
  );

  await caller(server, server.teacherKey)("PUT", "/r/main/pace", {
    held: 1,
    shown: 1,
    named: true,
  });
  await window.sees("Step 1 of 6");
  await window.control("Next step", { disabled: true });
  await window.sees("Ada");
  await window.shoot("answer-held");
});

test("what was typed with no server is sent by the next window", async (t) => {
  const lesson = { title: "T", steps: ["Why?"], questions: [{ kind: "text" }] };
  const server = await serverFor(t, { scenario: { ...QUIZ, lesson } });
  const home = newFolder();
  const window = await windowIn(t, server, server.joinCode, { home });
  await window.control("Your answer");
  await server.stop();
  await window.fill("Your answer", "Because");
  await window.quit();
  await server.start();
  await windowIn(t, server, server.joinCode, { home });
  await adaWhere(server, (it) => it.answers[0]?.text === "Because");
});

test("a lesson hides the controls that it does not give, and a student takes a copy", async (t) => {
  const lesson = { ...QUIZ.lesson, tools: ["parameters"], sliders: ["noise"] };
  const server = await serverFor(t, { scenario: { ...QUIZ, lesson } });
  const window = await windowIn(t, server, server.joinCode);
  await window.control("Noise");
  assert.deepEqual(
    ["Animals", "Terrain", "Eraser", "Cohesion", "Newcomers"].filter((it) => window.has(it)),
    [],
  );
  await window.control("Do this lesson on my own");
  await window.shoot("answer-limited");
  await window.click("Do this lesson on my own");
  await window.sees("main-1 · Student");
  await window.choose("A stray");
  assert.equal((await adaWhere(server, (it) => it.answers.length > 0)).room, "main-1");
});
