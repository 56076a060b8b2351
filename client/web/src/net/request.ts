// One HTTP request to the server. A failure throws an Error whose message is for the user.

import { say } from "../sentences";
import { translateMessage } from "../translation";
import { record, type Shape, text } from "./shape";

const PATIENCE_MS = 60000; // For a JSON answer, but to a POST. Files may take as long as they need.
const REFUSAL = record({ code: text, message: text });

export interface Ask {
  url: string;
  /** Empty for none. */
  key: string;
  method?: "POST" | "PUT" | "DELETE";
  body?: BodyInit;
}

/** The server was reached, and said no. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly code: string,
    private readonly status: number,
  ) {
    super(message);
  }

  /** It may be tried again in a moment. */
  get passing(): boolean {
    return this.status === 429;
  }

  get tooLarge(): boolean {
    return this.status === 413;
  }
}

function unreachable(): never {
  throw new Error(say("refusal.server_cannot_reached"));
}

function senseless(): never {
  throw new Error(say("refusal.servers_answer_made"));
}

async function jsonOf(response: Response): Promise<unknown> {
  const body = await response.text().catch(unreachable);
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

export async function request(ask: Ask, signal?: AbortSignal): Promise<Response> {
  const { url, key, method, body } = ask;
  const headers: HeadersInit = key ? { Authorization: `Bearer ${key}` } : {};
  const response = await fetch(url, { method, headers, body, signal }).catch(unreachable);
  const { ok, status } = response;
  // No route answers with a page, but a network's own sign-in may.
  if (ok) return /html/.test(response.headers.get("Content-Type") ?? "") ? senseless() : response;
  const answer = await jsonOf(response);
  if (REFUSAL(answer) && answer.message)
    throw new Refused(translateMessage(answer.message), answer.code, status);
  throw new Refused(say("refusal.server_refused_status", { status }), "", status);
}

export async function requestJson<Answer>(ask: Ask, shape: Shape<Answer>): Promise<Answer> {
  const signal = ask.method === "POST" ? undefined : AbortSignal.timeout(PATIENCE_MS);
  const answer = await jsonOf(await request(ask, signal));
  return shape(answer) ? answer : senseless();
}

/** With the name that the server gives it, if any. */
export async function requestFile(ask: Ask): Promise<File> {
  const response = await request(ask);
  const [, name = ""] =
    /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  return new File([await response.blob().catch(unreachable)], name);
}
