// Builds the page: `node client/web/build.mjs OUTDIR` writes the four files that herdd serves,
// each also compressed.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { artDir, bundle, webDir } from "./bundle.mjs";

if (process.argv.length !== 3) {
  console.error("Usage: node build.mjs OUTDIR");
  process.exit(2);
}
const outdir = resolve(process.argv[2]);
await mkdir(outdir, { recursive: true });
await bundle({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/style/app.css", out: "app" },
  ],
  outdir,
  minify: true,
});
await copyFile(join(webDir, "index.html"), join(outdir, "index.html"));
await copyFile(join(artDir, "tools/logo.svg"), join(outdir, "icon.svg"));
for (const name of ["index.html", "app.js", "app.css", "icon.svg"]) {
  const path = join(outdir, name);
  await writeFile(`${path}.gz`, gzipSync(await readFile(path), { level: 9 }));
}
