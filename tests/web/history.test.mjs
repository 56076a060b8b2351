import assert from "node:assert/strict";
import test from "node:test";
import { source } from "./source.mjs";

const { lineageLayout, clockLabel } = await source("state/lineage");

const TIMELINE = {
  branches: [
    { id: 1, tick: 0, first: 0, head: 900 },
    { id: 2, parent: 1, tick: 300, first: 0, head: 500 },
    { id: 3, parent: 2, tick: 400, first: 0, head: 450 },
    { id: 4, parent: 1, tick: 100, first: 0, head: 200 },
  ],
  bookmarks: [
    { id: 1, branch: 1, tick: 250 },
    { id: 2, branch: 1, tick: 600 },
    { id: 3, branch: 2, tick: 350 },
    { id: 4, branch: 4, tick: 150 },
  ],
};

function layoutOn(branch, head) {
  const { end, lanes, bookmarks } = lineageLayout(TIMELINE, { branch, tick: head, head });
  return {
    end,
    lanes: lanes.map((lane) => [lane.branch.id, lane.from]),
    bookmarks: bookmarks.map(({ id }) => id),
  };
}

test("other branches leave the track where they part from the one in view", () => {
  assert.deepEqual(layoutOn(3, 450), {
    end: 900,
    lanes: [
      [4, 100],
      [2, 400],
      [1, 300],
    ],
    bookmarks: [1, 3],
  });
  assert.deepEqual(layoutOn(1, 2000), {
    end: 2000,
    lanes: [
      [4, 100],
      [3, 300],
      [2, 300],
    ],
    bookmarks: [1, 2],
  });
});

test("ticks read as times", () => {
  assert.deepEqual([0, 29, 1950, 109950].map(clockLabel), ["0:00", "0:00", "1:05", "1:01:05"]);
});
