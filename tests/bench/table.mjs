// Reads the benchmarks' results (see report.h), and prints them as one Markdown table.
import { availableParallelism, cpus, machine, totalmem, type } from "node:os";
import { text } from "node:stream/consumers";

const HEADINGS = ["What", "Scene", "Figure", "Target", "Result"];

function cellsOf(line) {
  const cells = line.split("\t");
  if (cells.length !== HEADINGS.length) throw new Error(`this line is not a result: ${line}`);
  return cells.map((cell) => cell.replaceAll("|", "\\|").replace(/\B(?=(\d{3})+ animals)/g, ","));
}

const rows = (await text(process.stdin)).split("\n").filter(Boolean).map(cellsOf);
const widths = HEADINGS.map((_, i) => Math.max(...[HEADINGS, ...rows].map((row) => row[i].length)));
const rule = widths.map((width) => "-".repeat(width));
const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;

console.log(
  `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory}, ${type()} on ${machine()}\n`,
);
for (const row of [HEADINGS, rule, ...rows])
  console.log(`| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`);
