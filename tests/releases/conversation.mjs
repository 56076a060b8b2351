// Takes the turns of a conversation with a server, for recording it and for holding it again.
import { connect } from "../support/client.mjs";
import { newFile, run } from "../support/programs.mjs";

/** In a recording, binary is base64. */
export const toJson = (value) =>
  JSON.stringify(value, function (key, item) {
    return this[key] instanceof Uint8Array ? Buffer.from(this[key]).toString("base64") : item;
  });

export const fromJson = (text) =>
  JSON.parse(text, (key, item) => (key === "data" ? Buffer.from(item, "base64") : item));

export class Conversation {
  clients = {};

  constructor(server, scenario) {
    this.server = server;
    // What differs with each server is written by name.
    this.names = {
      $URL: server.url,
      $TEACHER_KEY: server.teacherKey,
      $JOIN_CODE: server.joinCode,
      $SCENARIO: newFile("scenario.json", scenario),
    };
  }

  fill(turn) {
    return JSON.parse(JSON.stringify(turn), (_, item) => this.names[item] ?? item);
  }

  /** Resolves to what came of the turn. */
  async take(turn) {
    const { who, says, hears, path, program, args, ...options } = this.fill(turn);
    if (says) return this.say(who, says);
    if (hears) return this.clients[who].sees(hears);
    if (path) return this.fetch(path, options);
    const { status, stdout } = await run(program, args, { input: options.input });
    return { status, output: outline(stdout) };
  }

  async say(who, command) {
    this.clients[who] ??= await connect(this.server);
    const answer = await this.clients[who].send(command);
    if (answer.type === "welcome") {
      this.clients[who].welcome = answer;
      this.names[`$MEMBER_${who}`] = answer.member;
      this.names[`$TOKEN_${who}`] = answer.token;
    }
    return answer;
  }

  async fetch(path, { method, key, json }) {
    const response = await this.server.fetch(path, { key, json, ...(method && { method }) });
    const type = response.headers.get("content-type").split(";")[0];
    const text = await response.text();
    return {
      status: response.status,
      type,
      body: /^(text|.*json)/.test(type) ? outline(text) : "",
    };
  }
}

/** What a program would rely on in some output: its JSON, its metrics, its flags or its columns. */
function outline(text) {
  if (text.startsWith("{")) return JSON.parse(firstValue(text));
  const names = text.match(/(?<=^# TYPE )\w+ \w+|(?<=^ +)--[\w-]+/gm);
  if (names) return Object.fromEntries(names.map((name) => [name, true]));
  return { columns: text.replace("\uFEFF", "").split(/\r?\n/)[0].split(",") };
}

function firstValue(text) {
  const [line] = text.split("\n");
  return line.endsWith("}") ? line : text;
}
