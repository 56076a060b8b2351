// node manual.mjs PROGRAM PAGE OUT
//
// Makes a manual page from PAGE, with its line "@help@" replaced by what the program's --help says,
// and that of each of its commands. So a page cannot name other flags than its program has.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";

const [program, page, out] = process.argv.slice(2);
const ask = (...args) => execFileSync(program, args, { encoding: "utf8" });

const roff = (text) =>
  text.replaceAll("\\", "\\e").replaceAll("-", "\\-").replace(/^[.']/gm, "\\&$&");

/** A help is a usage line and some prose, with indented rows of commands and of flags. */
function readHelp(...command) {
  const [usage, ...lines] = ask(...command, "--help").split("\n");
  const help = { usage: usage.replace("Usage: ", ""), prose: [], flags: [], commands: [] };
  for (const line of lines.filter(Boolean)) {
    const flag = /^ {2}(--\S+)(?: (\S+))? +(.*)/.exec(line);
    const row = /^ {2}(\w+) {2,}/.exec(line);
    if (flag) help.flags.push({ name: flag[1], value: flag[2], text: flag[3] });
    else if (row) help.commands.push(row[1]);
    else help.prose.push(line.trim());
  }
  return help;
}

const synopsis = ({ usage }) => roff(usage).replace(/^[a-z ]+/, "\\fB$&\\fR");
const prose = (help) => roff(help.prose.join("\n"));
const describe = ({ name, value, text }) =>
  `.TP\n\\fB${roff(name)}\\fR${value ? ` \\fI${roff(value)}\\fR` : ""}\n${roff(text)}`;

const top = readHelp();
const parts = [".SH SYNOPSIS", synopsis(top), ".SH DESCRIPTION", prose(top)];
parts.push(".SH OPTIONS", ...top.flags.map(describe));
if (top.commands.length > 0) parts.push(".SH COMMANDS");
for (const command of top.commands) {
  const help = readHelp(command);
  const own = help.flags.filter(({ name }) => !top.flags.some((flag) => flag.name === name));
  parts.push(`.SS ${command}`, synopsis(help), ".PP", prose(help), ...own.map(describe));
}

const changed = process.env.SOURCE_DATE_EPOCH * 1000 || statSync(page).mtimeMs;
const values = {
  help: parts.join("\n"),
  version: ask("--version").trim().split(" ")[1],
  date: new Date(changed).toISOString().slice(0, 10),
};
writeFileSync(
  out,
  readFileSync(page, "utf8").replace(/@(help|version|date)@/g, (_, name) => values[name]),
);
