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
  // With no name of its own, each line of a stack trace would quote the whole module.
  const code = `${outputFiles[0].text}\n//# sourceURL=page.js`;
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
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

/** A row of one of the server's tables. */
export const word = (name, more) => ({ name, label: name, help: "", ...more });

export const speciesRow = (name, one, many) =>
  word(name, {
    ...{ size: 12, traits: ["walks"], one, many, colour: 0, dot: 0, picture_width: 2 },
    ...{ eats: [], flees: [], follows: [] },
  });

const param = (name, more) =>
  word(name, { unit: "", min: 0, max: 9, step: 1, initial: {}, ...more });

export const WELCOME = {
  type: "welcome",
  server: "1.0",
  room: "main",
  role: "student",
  member: 7,
  name: "Ada",
  token: "token-1",
  size: 512,
  relief: 128,
  limits: { brush: 200, name: 40 },
  tables: {
    species: [speciesRow("sheep", "a sheep", "sheep")],
    more_species: [],
    params: [param("view-angle", { overlay: "cone" }), param("cohesion")],
    biomes: [
      word("grass", {
        dark: 0,
        light: 0xffffff,
        flows: false,
        grazed: true,
        mark: "",
        mark_colour: 0,
      }),
    ],
    obstacles: [word("tree", { radius: 8, one: "a tree", picture_width: 3, picture_foot: 0.8 })],
    edges: [word("bounce")],
    shapes: [word("circle")],
    sculpts: [word("raise")],
    roles: [word("student")],
    actions: [word("spawn")],
    presets: [word("sandbox")],
    looks: [word("sheep", { width: 2, above: false, winged: false })],
    markings: [word("plain")],
    colours: [word("red", { colour: 0xff0000 })],
    zone_measures: [word("zone"), word("entries")],
    topics: [word("ecology")],
    genes: [word("cohesion")],
    healths: [word("well")],
    disease: [param("range", { initial: 12 })],
    upkeep: [word("living", { price: 0.15 })],
  },
};
