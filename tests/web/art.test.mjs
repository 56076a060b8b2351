// The drawings keep to the subset of SVG that assets/art/README.md allows.
import assert from "node:assert/strict";
import test from "node:test";
import { readArt } from "../../client/web/bundle.mjs";

const ELEMENTS = /^(svg|title|g|path|circle|ellipse|rect|polygon|line)$/;

test("every drawing has a title, and uses only plain shapes and colours", async () => {
  const art = Object.entries(await readArt());
  assert.ok(art.length > 50);
  for (const [name, svg] of art) {
    assert.match(svg, /^<svg [^>]*><title>/, name);
    for (const [, element] of svg.matchAll(/<(\w+)/g)) assert.match(element, ELEMENTS, name);
    assert.doesNotMatch(svg, /url\(|style=|class=|currentColor|<g [^>]*opacity/, name);
  }
});
