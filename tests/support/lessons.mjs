// A lesson with a question of each kind, and ways to call the routes for lessons and answers.
import assert from "node:assert/strict";
import { PAUSE } from "./scenes.mjs";

export const QUIZ = {
  lesson: {
    title: "One fox",
    question: "Is it safer in a herd?",
    steps: [
      "Who is caught first?",
      "How many are left?",
      "Why?",
      "Show it.",
      "Was it fun?",
      "Tidy up.",
    ],
    questions: [
      { kind: "prediction", choices: ["A stray", "One in the herd"] },
      { kind: "number", unit: "sheep" },
      { kind: "text" },
      { kind: "evidence" },
      { kind: "choice", choices: ["Yes", "No"] },
    ],
    measures: ["population", "herds"],
    note: "The strays go first.",
  },
  model: 2,
  size: 256,
  commands: [
    { cmd: "scatter", species: "sheep", count: 12 },
    { cmd: "scatter", species: "fox" },
    PAUSE,
  ],
};

/** `call(METHOD, path, body)` with one key. It must succeed; `call.refused` resolves to the status and the message. */
export function caller(server, key) {
  const send = async (method, path, json) => {
    const response = await server.fetch(path, { key, json, method });
    return [response.status, await response.json()];
  };
  const call = async (...request) => {
    const [status, body] = await send(...request);
    assert.ok(status < 300, `${request[1]}: ${body.message}`);
    return body;
  };
  call.refused = async (...request) => {
    const [status, body] = await send(...request);
    assert.ok(status >= 400, `${request[1]} was accepted`);
    return `${status} ${body.message}`;
  };
  return call;
}

/** Each student's answers by their name, as the teacher is sent them. */
export async function answersByName(server, room = "main") {
  const { students } = await caller(server, server.teacherKey)("GET", `/r/${room}/answers`);
  return Object.fromEntries(students.map((student) => [student.name, student]));
}

/** A game of two teams, each with a zone that its dogs start outside. */
export const RACE = {
  lesson: {
    title: "Race",
    question: "Who is first?",
    steps: ["Run."],
    game: {
      measure: "zone:Goal",
      gives: "dog",
      seconds: 20,
      target: 1,
      start: "Start",
      teams: [{ name: "Red" }, { name: "Blue", measure: "zone:Far" }],
      setups: [
        { name: "Open" },
        {
          name: "Fenced",
          commands: [
            {
              cmd: "fence",
              points: [
                [100, 0],
                [100, 256],
              ],
            },
          ],
        },
      ],
    },
  },
  model: 2,
  size: 256,
  commands: [
    ...Object.entries({ Start: 0, Goal: 120, Far: 196 }).map(([name, x]) => ({
      cmd: "zone",
      name,
      points: [
        [x, 90],
        [x + 60, 90],
        [x + 60, 160],
        [x, 160],
      ],
    })),
    PAUSE,
  ],
};
