// Loads the page's TypeScript modules into Node, and makes the values that they work on.
import { bundle, webDir } from "../../client/web/bundle.mjs";

/** The exports of the named modules under client/web/src, such as "state/camera". */
export async function source(...modules) {
  const contents = modules.map((name) => `export * from "./src/${name}";`).join("\n");
  const { outputFiles } = await bundle({
    stdin: { contents, resolveDir: webDir },
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

/** A seeded source of numbers from `least` up to `most`. */
export function seeded(seed) {
  let state = seed;
  return (least = 0, most = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return least + ((most - least) * state) / 2 ** 32;
  };
}

/** Lets every promise that can settle do so. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));

export const WELCOME = {
  type: "welcome",
  role: "student",
  member: 7,
  name: "Ada",
  token: "token-1",
  size: 512,
  relief: 128,
  limits: { brush: 200 },
  tables: {
    actions: [],
    biomes: [],
    obstacles: [],
    edges: [{ name: "bounce" }],
    species: [{ name: "sheep", size: 12, traits: ["walks"] }],
    params: [{ name: "view-angle", overlay: "cone" }, { name: "cohesion" }],
  },
};
