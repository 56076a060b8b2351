// How the client's source is bundled: for the page, and for tests and benchmarks of its modules.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const webDir = fileURLToPath(new URL(".", import.meta.url));
export const artDir = join(webDir, "../../assets/art");

/** Every drawing's SVG text, by names such as "animals/fox-0". */
export async function readArt() {
  const art = {};
  const entries = await readdir(artDir, { withFileTypes: true });
  for (const { name: folder } of entries.filter((entry) => entry.isDirectory())) {
    const files = (await readdir(join(artDir, folder))).filter((file) => file.endsWith(".svg"));
    for (const file of files.sort()) {
      const text = await readFile(join(artDir, folder, file), "utf8");
      art[`${folder}/${file.slice(0, -".svg".length)}`] = text.replace(/>\s+</g, "><").trim();
    }
  }
  return art;
}

const artModule = {
  name: "art",
  setup(hooks) {
    hooks.onResolve({ filter: /^herdsim:art$/ }, ({ path }) => ({ path, namespace: "art" }));
    hooks.onLoad({ filter: /.*/, namespace: "art" }, async () => ({
      contents: JSON.stringify(await readArt()),
      loader: "json",
    }));
  },
};

// uPlot throws as it loads if the browser's language is one that Intl does not know, such as "C".
// The page formats every number itself.
const plainPlots = {
  name: "plain-plots",
  setup(hooks) {
    hooks.onLoad({ filter: /uPlot\.esm\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll("nav.language", '"en"'),
    }));
  },
};

/** Runs esbuild from the client's folder, with `options` on top of the usual ones. */
export function bundle(options) {
  return build({
    absWorkingDir: webDir,
    bundle: true,
    target: ["chrome108", "firefox121", "safari16"],
    loader: { ".woff2": "binary" },
    plugins: [artModule, plainPlots],
    logLevel: "warning",
    ...options,
  });
}
