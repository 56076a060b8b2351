// What the two tables of results share: reading lines of results, and printing rows.
import { availableParallelism, cpus, machine, totalmem, type } from "node:os";
import { text } from "node:stream/consumers";

/** Each line of standard input, as so many cells. */
export async function readResults(cells) {
  return (await text(process.stdin))
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      if (line.split("\t").length !== cells) throw new Error(`this line is not a result: ${line}`);
      return line.split("\t");
    });
}

const tidy = (cell) => cell.replaceAll("|", "\\|").replace(/\B(?=(\d{3})+ animals)/g, ",");

/** Under a line that describes the machine. */
export function printTable(headings, body) {
  const rows = [headings, ...body.map((row) => row.map(tidy))];
  const widths = headings.map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  const rule = widths.map((width) => "-".repeat(width));
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(
    `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory}, ${type()} on ${machine()}\n`,
  );
  for (const row of [rows[0], rule, ...rows.slice(1)])
    console.log(`| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`);
}
