// Reads the benchmarks' results (see report.h), and prints them as one Markdown table.
import { printTable, readResults } from "./markdown.mjs";

const HEADINGS = ["What", "Scene", "Figure", "Target", "Result"];
printTable(HEADINGS, await readResults(HEADINGS.length));
