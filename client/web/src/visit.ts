// Starts and ends visits to rooms, with the browser's sockets, clock and memory.

import {
  type Address,
  addressLink,
  addressSocket,
  isColleaguesKey,
  LONGEST_JOIN_CODE,
  plainCode,
} from "./net/address";
import { Connection, type ConnectionOptions, type Credentials } from "./net/connection";
import { Routes } from "./net/http";
import type { Command } from "./net/protocol.gen";
import { socketDialler } from "./net/socket";
import { memberKeep, memberRead, memberRooms, membersForget, preferenceWrite } from "./preferences";
import { say } from "./sentences";
import { Session } from "./state/session";

const POLL_MS = 200;
const COMMAND_MS = 20000; // How long another room is given to answer.
const MOST_OTHER_TOKENS = 5;
const SIGNS_OF_USE = ["pointerdown", "pointermove", "keydown", "wheel"];

export interface Visit {
  /** With the key that was used. */
  address: Address;
  session: Session;
  routes: Routes;
  /** Hangs up, and stops listening to the browser. */
  close(): void;
}

export type VisitOptions = Pick<ConnectionOptions, "watch" | "renamed" | "sight">;

function wiring(address: Address): Pick<ConnectionOptions, "dial" | "now"> {
  return {
    dial: socketDialler(addressSocket(address), `${address.root}healthz`),
    now: () => performance.now(),
  };
}

export function visitStart(
  place: Address,
  credentials: Credentials,
  options: VisitOptions = {},
): Visit {
  const address = { ...place, key: credentials.key };
  history.replaceState(null, "");
  // The camera starts on the whole world, which nearly fills the window.
  const sight = { pixels: Math.max(Math.min(innerWidth, innerHeight), 1) };
  const session = new Session({
    ...wiring(address),
    sight,
    ...options,
    credentials,
    otherTokens: visitOtherTokens(address),
  });
  session.welcomed.listen(({ name, token }) => {
    if (!options.watch) memberKeep(address, { name, token, key: address.key });
  });

  const listening = new AbortController();
  const wake = () => session.connection.wake();
  window.addEventListener("online", wake, { signal: listening.signal });
  document.addEventListener("visibilitychange", wake, { signal: listening.signal });
  for (const type of SIGNS_OF_USE)
    window.addEventListener(type, () => session.noteUse(), {
      signal: listening.signal,
      capture: true,
      passive: true,
    });
  const timer = setInterval(() => session.poll(), POLL_MS);
  session.poll();
  const close = () => {
    listening.abort();
    clearInterval(timer);
    session.connection.close();
  };
  const member = { room: address.room, token: () => session.connection.credentials.token };
  return { address, session, routes: new Routes(address.root, address.key, member), close };
}

function memberOf(address: Address, name: string): Credentials {
  return memberRead(address) ?? { name, key: address.key, token: visitToken(address) };
}

/** Looks into a room with the teacher key, and is no member of it. */
export function visitWatch(address: Address, options: VisitOptions): Visit {
  return visitStart(
    address,
    { name: "", key: address.key, token: "" },
    { ...options, watch: true },
  );
}

/** Steps into another room just to give one command, and decodes none of it. Resolves to why it failed, or to "". */
export async function visitCommand(address: Address, name: string, command: Command) {
  let settle = (_failure: string) => {};
  const outcome = new Promise<string>((resolve) => {
    settle = resolve;
  });
  const connection: Connection = new Connection({
    ...wiring(address),
    credentials: memberOf(address, name),
    sight: { pixels: 1 },
    onNews() {},
    onStatus() {
      if (connection.status === "online") memberKeep(address, connection.credentials);
      else if (connection.refusal) settle(connection.refusal.message);
    },
  });
  void connection
    .send(command)
    .then((answer) => settle(answer.type === "error" ? answer.message : ""));
  setTimeout(() => settle(say("refusal.server_did_not")), COMMAND_MS);
  const timer = setInterval(() => connection.poll(), POLL_MS);
  connection.poll();
  const failure = await outcome;
  clearInterval(timer);
  connection.close();
  return failure;
}

/** Goes on, as the same member, to a room's new name, or back from a group to its room. */
export function visitFollow({ address, session }: Visit, room: string, renamed: boolean): Visit {
  const next = { ...address, room, key: "" };
  const credentials = { ...session.connection.credentials };
  if (renamed) memberKeep(address, null);
  else credentials.key = studentKey(memberRead(next)) || credentials.key;
  memberKeep(next, credentials);
  history.replaceState(null, "", addressLink(next));
  return visitStart(next, credentials, { renamed });
}

/** Nobody takes over a teacher's place, or gives a student's the teacher key. */
function studentKey(holder: { key: string } | null): string {
  return holder && holder.key.length <= LONGEST_JOIN_CODE ? holder.key : "";
}

/** A student is who they were, though the room has had a new code since. */
export function visitToken(address: Address): string {
  const kept = memberRead({ ...address, key: "" });
  return studentKey(kept) && address.key === studentKey(address) ? (kept?.token ?? "") : "";
}

/** And in its groups, and under its new name. Only the server knows which rooms those are. */
export function visitOtherTokens(address: Address): string[] {
  if (!studentKey(address)) return [];
  const hasCode = ({ key }: Credentials) => Number(plainCode(key) === plainCode(address.key));
  const students = memberRooms(address)
    .flatMap((room) => memberRead(room) ?? [])
    .filter((member) => studentKey(member) && member.token)
    .sort((a, b) => hasCode(b) - hasCode(a) || (b.at ?? 0) - (a.at ?? 0));
  return [...new Set(students.map(({ token }) => token))].slice(0, MOST_OTHER_TOKENS);
}

/** Where a typed code leads. Throws if it leads nowhere. */
export async function visitFind(here: Address, code: string): Promise<Address> {
  if (code.length > LONGEST_JOIN_CODE && !isColleaguesKey(code)) return { ...here, key: code };
  return { ...here, key: code, room: await new Routes(here.root).roomOfCode(code) };
}

/** Loads another room's page, which joins without asking for the nickname again. */
export function visitMove(address: Address, name: string): void {
  preferenceWrite("nickname", name);
  memberKeep(address, memberOf(address, name));
  location.assign(addressLink({ ...address, key: "" }));
}

/** Leaves nothing on a shared computer that would let its next user in. */
export function visitLeave(address: Address): void {
  membersForget(address);
  preferenceWrite("lessonDraft", null);
  preferenceWrite("unsent", null);
  preferenceWrite("nickname", null);
  preferenceWrite("tutorial", null);
  location.reload();
}
