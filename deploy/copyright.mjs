// node deploy/copyright.mjs server|desktop OUT
//
// Gathers the notices of all that is compiled into a part's programs.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const [part, out] = process.argv.slice(2);
const notices = [
  ["HerdSim", "LICENSE"],
  ["The font Nunito", "assets/font/OFL.txt"],
];
if (part === "server") {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const bundled = (name) => name !== "esbuild" && !name.includes("nunito");
  for (const name of Object.keys(dependencies).filter(bundled)) {
    const file = readdirSync(`node_modules/${name}`).find((it) => /^licen[cs]e/i.test(it));
    notices.push([`${name}, in the page`, `node_modules/${name}/${file}`]);
  }
}
const texts = notices.map(
  ([what, path]) => `${what}\n${"=".repeat(what.length)}\n\n${readFileSync(path, "utf8").trim()}\n`,
);
writeFileSync(out, [...texts, "The image decoder is from stb, in the public domain.\n"].join("\n"));
